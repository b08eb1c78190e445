"""Draws puzzles in independent styles, reads them, and lists the misses by what was drawn. It is for finding the
reader's faults, and for fitting the search's weights. The networks are not trained on it.

A puzzle's true counts are those that gridcount gives for its ideal segments, with no picture involved.
"""

import argparse
import json
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

import cv2
import numpy as np

import clutter
import figures
import grounds
import handmade
import pens
import styled
from dice import Array, against, between, chance, pick, scale, seed, whole
from page import BIG, Bend, Page, pitch, placed
from scenes import degrade

# Families that make one figure, whose counts do not hang on how nearly square something is.
FAMILIES = (
    figures.cells,
    figures.windowed,
    figures.slashed,
    figures.nested,
    figures.fan,
    figures.star,
    figures.chords,
    figures.subdivided,
    figures.whirl,
    figures.morris,
)
# No corner comes nearer to a side that it is not on, as a share of the page.
MIN_CLEARANCE = 0.022
# Neither the cells nor the whole are longer than wide by less than this factor, or they pass for stretched squares.
MIN_ASPECT = 1.3
# The same for any rectangle in the figure, which could be measured as a square.
MIN_CHANCE_ASPECT = 1.06
SHAPES = ("squares", "rectangles", "triangles")


def is_fair(sides: Array) -> bool:
    """Whether people would agree on the counts of these upright `sides`."""
    corners = figures.corners(sides)
    if not 4 <= len(corners) <= 90 or figures.clearance(sides) < MIN_CLEARANCE / 0.7 * np.ptp(corners, axis=0).max():
        return False
    gaps = [np.unique(np.abs(axis[:, None] - axis).round(4))[1:] for axis in corners.T]
    ratios = np.exp(np.abs(np.log(gaps[0][:, None] / gaps[1])))
    is_stretched = any(1.002 < ratio < MIN_ASPECT for ratio in (ratios[0, 0], ratios[-1, -1]))
    is_on_lattice = abs(ratios[0, 0] - 1) < 0.002
    return bool(is_on_lattice or not (is_stretched or ((ratios > 1.002) & (ratios < MIN_CHANCE_ASPECT)).any()))


def clean(page: Page, ideal: Array) -> None:
    styled.draw(page, placed(figures.runs(ideal), BIG * between(0.7, 0.9)))


def sloppy(page: Page, ideal: Array) -> None:
    """Drawn with a mouse, so that lines miss their corners by a pixel or two."""
    sides, ink, bare = placed(figures.runs(ideal), BIG * between(0.7, 0.9)), against(page.paper, 90), page.pixels.copy()
    width = min(styled.UNIT * scale(1, 10), figures.clearance(sides) / 4)
    pens.trace(page, sides, Bend(), min(0.3 * width + styled.UNIT * scale(0.5, 4), figures.clearance(sides) / 10))
    pens.ruled(page, ink, width)
    if chance(0.2):
        pens.wear(page, bare, width)
    clutter.decorate(page, ink, width, pitch(sides))


def by_hand(page: Page, ideal: Array) -> None:
    handmade.draw(page, placed(figures.runs(ideal), BIG * between(0.6, 0.8)), against(page.paper, 90))


def matches(page: Page, ideal: Array) -> None:
    pens.matches(page, placed(ideal, BIG * between(0.7, 0.9)), solid=False)


STYLES = {style.__name__: style for style in (clean, sloppy, by_hand, matches)}


def draw(folder: Path, number: int, style: str) -> Path:
    """Writes one puzzle and its figure file."""
    family = figures.cells if style == "matches" else pick(FAMILIES)
    while not is_fair(runs := figures.runs(ideal := family())):
        pass
    page = grounds.blank_page()
    STYLES[style](page, ideal)
    path = folder / f"{number}-{style}-{family.__name__}.{'jpg' if chance(0.4) else 'png'}"
    side = whole(BIG // 2, BIG)
    if style == "clean":
        picture = np.asarray(cv2.resize(page.pixels, (side, side), interpolation=cv2.INTER_AREA), np.uint8)
    else:
        picture = degrade(page.pixels, side, through_camera=style == "by_hand")
    quality = [cv2.IMWRITE_JPEG_QUALITY, whole(60, 95)] if path.suffix == ".jpg" else []
    cv2.imwrite(str(path), picture[..., ::-1], quality)
    path.with_suffix(".json").write_text(json.dumps({"version": 1, "segments": runs.reshape(-1, 4).tolist()}))
    return path


def answers(binary: str, paths: list[Path]) -> list[dict[str, Any]]:
    printed = subprocess.run([binary, "--json", "--no-image", *paths], capture_output=True, text=True, check=False)
    return [json.loads(line) for line in printed.stdout.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--bin", default="target/release/gridcount")
    parser.add_argument("--styles", nargs="+", default=["clean"], choices=list(STYLES))
    args = parser.parse_args()
    seed(args.seed)
    args.folder.mkdir(parents=True, exist_ok=True)
    paths = [draw(args.folder, number, pick(args.styles)) for number in range(args.count)]
    truths = answers(args.bin, [path.with_suffix(".json") for path in paths])

    tally: Counter[str] = Counter()
    with (args.folder / "manifest.jsonl").open("w") as manifest:
        for path, truth, found in zip(paths, truths, answers(args.bin, paths), strict=True):
            expected = {shape: truth["counts"][shape] for shape in SHAPES}
            print(json.dumps({"file": path.name, "tags": [], "expect": expected}), file=manifest)
            is_right = all((found.get("counts") or {}).get(shape) == expected[shape] for shape in SHAPES)
            tally[f"{'right' if is_right else 'wrong'} and {found['status']}"] += 1
            if not is_right:
                print(path, found["status"], *(doubt["kind"] for doubt in found.get("doubt_details", [])))
    print(*(f"{count} {outcome}" for outcome, count in sorted(tally.items())), sep="\n")


if __name__ == "__main__":
    main()
