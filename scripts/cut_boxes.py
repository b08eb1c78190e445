"""Cuts pictures of one to three freehand boxes out of real flow charts, and writes them with their counts.

The pages and their labels are those of hdBPMN; models/README.md has the credit and the format. The writers are split in
two. The half in `studied` may be looked at, and the half in `aside` is only scored.

Usage: cut_boxes.py PEN_PAGES TO
"""

import gzip
import itertools
import json
import random
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

# The shortest side of a box that is used, in pixels of the page.
MIN_BOX_SIDE = 45
# The range of the margin on each side of the boxes, in pixels of the page.
MIN_MARGIN, MAX_MARGIN = 12, 70
# How many margins are tried for one set of boxes. They get narrower each time.
MARGIN_TRIES = 12
# The largest ratio of a picture's sides.
MAX_ASPECT = 3.5
# The width of the strip at a lane's left end that holds its name, in pixels of the page.
LANE_HEADER_WIDTH = 50
# The pages were reduced, so the pictures are enlarged to about the size that a phone gives.
ZOOM = 2


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def contains(self, other: "Box", margin: float = 0) -> bool:
        gaps = (other.left - self.left, other.top - self.top, self.right - other.right, self.bottom - other.bottom)
        return min(gaps) >= margin

    def sides(self) -> list[float]:
        """Its width and height, the shorter first."""
        return sorted((self.right - self.left, self.bottom - self.top))


def window_around(boxes: Sequence[Box], shapes: list[tuple[str, Box]], page: Box, rng: random.Random) -> Box | None:
    """A part of the page that shows these `boxes` and no other of its `shapes`, if there is one."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    for attempt in range(MARGIN_TRIES):
        left, top, right, bottom = (rng.uniform(MIN_MARGIN, MAX_MARGIN - 4 * attempt) for _ in range(4))
        window = Box(min(lefts) - left, min(tops) - top, max(rights) + right, max(bottoms) + bottom)
        with_header = window._replace(left=window.left - LANE_HEADER_WIDTH)
        is_clear = all(
            box in boxes
            or not box.overlaps(window)
            or (kind in ("participant", "lane") and box.contains(with_header, MIN_MARGIN))
            for kind, box in shapes
        )
        short, long = window.sides()
        if is_clear and page.contains(window) and long <= MAX_ASPECT * short:
            return window
    return None


def windows(label: dict[str, Any], page: Box, rng: random.Random) -> list[tuple[int, Box]]:
    """Up to two windows of a page, each with its number of boxes: one with several, and one with a single box."""
    shapes = []
    for shape in label["shapes"]:
        x, y, width, height = shape["box"]
        shapes.append((shape["kind"], Box(x, y, x + width, y + height)))
    tasks = [box for kind, box in shapes if kind == "task" and box.sides()[0] > MIN_BOX_SIDE]
    sets = [boxes for count in (3, 2, 1) for boxes in itertools.combinations(tasks, count)]
    found = [(len(boxes), window) for boxes in sets if (window := window_around(boxes, shapes, page, rng))]
    kinds = [[entry for entry in found if entry[0] > 1], [entry for entry in found if entry[0] == 1]]
    return [entry for entries in kinds for entry in rng.sample(entries, min(1, len(entries)))]


def main() -> None:
    source, target = (Path(argument) for argument in sys.argv[1:])
    rng = random.Random(1)
    manifests: dict[str, list[str]] = {"aside": [], "studied": []}
    for half in manifests:
        (target / half).mkdir(parents=True, exist_ok=True)
    with gzip.open(source / "labels.jsonl.gz", "rt") as lines:
        labels = [json.loads(line) for line in lines]
    for label in labels:
        half = list(manifests)[zlib.crc32(label["writer"].encode()) % 2]
        page = Image.open(source / label["file"])
        for number, (count, window) in enumerate(windows(label, Box(0, 0, *page.size), rng)):
            name = f"{Path(label['file']).stem}-{number}.jpg"
            picture = page.crop(window)
            picture = picture.resize((ZOOM * picture.width, ZOOM * picture.height), Image.Resampling.BICUBIC)
            picture.save(target / half / name, quality=88)
            manifests[half].append(
                json.dumps({"file": name, "tags": ["boxes"], "expect": {"rectangles": count}}) + "\n"
            )
    for half, entries in manifests.items():
        (target / half / "manifest.jsonl").write_text("".join(entries))


if __name__ == "__main__":
    main()
