"""Draws clean grids of small cells, and a manifest of their true counts, for the accuracy checks in `.ci/score`.

Usage: make_grids.py FOLDER [--seed N]
"""

import argparse
import json
import math
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

# For each grid: the number of columns, and the smallest and largest cell size in pixels.
SIZES = [(cells, pixels) for cells in (1, 3, 8, 20, 45, 80, 130, 200) for pixels in ((8, 8), (9, 11), (12, 18))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    rng = Random(args.seed)
    manifest = []
    for columns, pixels in SIZES:
        rows = rng.choice((columns, rng.randint(math.ceil(columns / 2), columns)))
        cell = rng.randint(*pixels)
        margin = rng.randint(4, 60)
        width = rng.choice((1, 1, 2))
        right, bottom = margin + columns * cell, margin + rows * cell
        picture = Image.new("L", (right + margin, bottom + margin), 255)
        draw = ImageDraw.Draw(picture)
        ink = rng.choice((0, 0, 100))
        for x in range(margin, right + 1, cell):
            draw.rectangle((x, margin, x + width - 1, bottom + width - 1), ink)
        for y in range(margin, bottom + 1, cell):
            draw.rectangle((margin, y, right + width - 1, y + width - 1), ink)
        name = f"{columns}x{rows}-at-{cell}.png"
        picture.save(args.folder / name)
        expect = {
            "squares": sum((columns - k) * (rows - k) for k in range(rows)),
            "rectangles": math.comb(columns + 1, 2) * math.comb(rows + 1, 2),
            "triangles": 0,
        }
        manifest.append(json.dumps({"file": name, "tags": [f"{columns} cells"], "expect": expect}) + "\n")
    (args.folder / "manifest.jsonl").write_text("".join(manifest))


if __name__ == "__main__":
    main()
