"""Draws puzzles with known counts, runs gridcount on them, and lists those that it gets wrong.

Use it to find faults in the reader, and to make the data for `weights.py`. The networks are not trained on it. A
puzzle's true counts are those that gridcount gives for its exact segments, with no picture involved.
"""

import argparse
import json
import subprocess
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np

import backgrounds
import clutter
import details
import figures
import handmade
import pens
import styled
from common import Array, chance, choice, contrasting_colour, lerp, log_uniform, randint, seed, uniform
from page import PAGE_SIZE, Page, Warp, corner_spacing, place_on_page, stroke
from scenes import degrade

# The families that make one figure, whose counts do not depend on how nearly square something is.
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
# The smallest distance from a corner to a side that it is not on, as a fraction of the page. A lower value admits
# details too small to see; a higher one rejects intricate figures.
MIN_CLEARANCE = 0.022
# The smallest aspect ratio of a cell, or of the whole figure, that is not square. A lower value admits figures that
# pass for stretched squares; a higher one rejects fair rectangles.
MIN_ASPECT = 1.3
# The smallest aspect ratio of any other rectangle in the figure. A lower value admits ones that could be measured as
# squares; a higher one rejects most irregular figures.
MIN_RECTANGLE_ASPECT = 1.06
# The smallest clearance of a line that misses a corner on purpose, as a fraction of the page. A lower value admits
# misses that could be slips; a higher one leaves only those that no reading would join.
MIN_NEAR_MISS = 0.008
# The deliberate flaws of clean puzzles, each as often as it is listed. Without them, the weights would close every gap
# and join all lines that nearly meet. A pen or a mouse may slip, so only a clean drawing can have a flaw that is meant.
FLAWS = (details.add_gap, details.add_near_miss, details.add_near_miss, np.copy, np.copy, np.copy)
# The most ink that is left of a side that was rubbed out, as a fraction of a side's contrast. A higher value leaves
# lines that people would count.
MAX_RUBBED_INK = 0.2
SHAPES = ("squares", "rectangles", "triangles")


def is_unambiguous(sides: Array, min_clearance: float) -> bool:
    """Whether people would agree on the counts of this unrotated figure."""
    corners = figures.corners(sides)
    if not 4 <= len(corners) <= 90 or figures.clearance(sides) < min_clearance / 0.7 * np.ptp(corners, axis=0).max():
        return False
    gaps = [np.unique(np.abs(axis[:, None] - axis).round(4))[1:] for axis in corners.T]
    ratios = np.exp(np.abs(np.log(gaps[0][:, None] / gaps[1])))
    is_stretched = any(1.002 < ratio < MIN_ASPECT for ratio in (ratios[0, 0], ratios[-1, -1]))
    is_on_lattice = abs(ratios[0, 0] - 1) < 0.002
    return bool(is_on_lattice or not (is_stretched or ((ratios > 1.002) & (ratios < MIN_RECTANGLE_ASPECT)).any()))


def clean(page: Page, ideal: Array) -> None:
    """Draws the figure as a publisher would."""
    styled.draw(page, place_on_page(figures.merge_collinear(ideal), PAGE_SIZE * uniform(0.7, 0.9)))


def sloppy(page: Page, ideal: Array) -> None:
    """Draws the figure as if with a mouse, so that lines miss their corners by a pixel or two."""
    sides = place_on_page(figures.merge_collinear(ideal), PAGE_SIZE * uniform(0.7, 0.9))
    ink = contrasting_colour(page.paper, 90)
    uninked = page.pixels.copy()
    width = min(styled.UNIT * log_uniform(1, 10), figures.clearance(sides) / 4)
    pens.record_lines(
        page, sides, Warp(), min(0.3 * width + styled.UNIT * log_uniform(0.5, 4), figures.clearance(sides) / 10)
    )
    pens.draw_ruled(page, ink, width)
    if chance(0.2):
        pens.add_wear(page, uninked, width)
    clutter.decorate(page, ink, width, corner_spacing(sides))


def by_hand(page: Page, ideal: Array) -> None:
    handmade.draw(
        page,
        place_on_page(figures.merge_collinear(ideal), PAGE_SIZE * uniform(0.6, 0.8)),
        contrasting_colour(page.paper, 90),
    )


def matches(page: Page, ideal: Array) -> None:
    pens.draw_matches(page, place_on_page(ideal, PAGE_SIZE * uniform(0.7, 0.9)), solid=False)


def printed(page: Page, ideal: Array) -> None:
    """Draws the figure in thin lines with signs in its cells, as a newspaper would."""
    sides = place_on_page(figures.merge_collinear(ideal), PAGE_SIZE * uniform(0.7, 0.97))
    ink, width = contrasting_colour(page.paper, 50), styled.UNIT * log_uniform(1, 3)
    pens.record_lines(page, sides, Warp((uniform(0, 4), 700)))
    pens.draw_ruled(page, ink, width)
    clutter.decorate(page, ink, width, corner_spacing(sides))


def rubbed(page: Page, ideal: Array) -> None:
    """Draws a part of a grid, over the traces of the sides that were rubbed out."""
    whole = figures.grid(*np.ptp(ideal, (0, 1)).round().astype(int)) + ideal.min((0, 1))
    sides = place_on_page(np.concatenate([whole, figures.merge_collinear(ideal)]), PAGE_SIZE * uniform(0.7, 0.97))
    ink, width = contrasting_colour(page.paper, 90), styled.UNIT * log_uniform(1, 3)
    trace = lerp(page.paper, ink, uniform(0, MAX_RUBBED_INK))
    for side in sides[: len(whole)]:
        stroke(page.pixels, side, trace, width)
    pens.record_lines(page, sides[len(whole) :], Warp())
    for path in page.lines:
        stroke(page.pixels, path, ink, width)


def gappy_table() -> Array:
    """A grid that lacks a few sides."""
    return figures.drop_random_sides(figures.grid(randint(2, 8), randint(2, 8)), 0.05)


def table() -> Array:
    """A grid that is usually whole, as those in print are."""
    return figures.drop_random_sides(figures.grid(randint(2, 8), randint(2, 8)), choice((0, 0, 0, 0.05)))


STYLES = {style.__name__: style for style in (clean, sloppy, by_hand, matches, printed, rubbed)}


def write_puzzle(folder: Path, number: int, style: str) -> Path:
    """Writes one puzzle's picture and its exact figure file, and returns the picture's path."""
    families: dict[str, Callable[[], Array]] = {"matches": figures.cells, "printed": table, "rubbed": gappy_table}
    family = families.get(style) or choice(FAMILIES)
    flaw = choice(FLAWS) if style == "clean" else np.copy
    min_clearance = MIN_NEAR_MISS if flaw is details.add_near_miss else MIN_CLEARANCE
    while not is_unambiguous(runs := figures.merge_collinear(ideal := flaw(family())), min_clearance):
        pass
    page = backgrounds.blank_page()
    STYLES[style](page, ideal)
    path = folder / f"{number}-{style}-{family.__name__}.{'jpg' if chance(0.4) else 'png'}"
    side = randint(PAGE_SIZE // 2, PAGE_SIZE)
    if style == "clean":
        picture = np.asarray(cv2.resize(page.pixels, (side, side), interpolation=cv2.INTER_AREA), np.uint8)
    else:
        picture = degrade(page.pixels, side, through_camera=style in ("by_hand", "printed", "rubbed"))
    quality = [cv2.IMWRITE_JPEG_QUALITY, randint(60, 95)] if path.suffix == ".jpg" else []
    cv2.imwrite(str(path), picture[..., ::-1], quality)
    path.with_suffix(".json").write_text(json.dumps({"version": 1, "segments": runs.reshape(-1, 4).tolist()}))
    return path


def run_gridcount(binary: str, paths: list[Path]) -> list[dict[str, Any]]:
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
    paths = [write_puzzle(args.folder, number, choice(args.styles)) for number in range(args.count)]
    truths = run_gridcount(args.bin, [path.with_suffix(".json") for path in paths])

    tally: Counter[str] = Counter()
    with (args.folder / "manifest.jsonl").open("w") as manifest:
        for path, truth, found in zip(paths, truths, run_gridcount(args.bin, paths), strict=True):
            expected = {shape: truth["counts"][shape] for shape in SHAPES}
            print(json.dumps({"file": path.name, "tags": [], "expect": expected}), file=manifest)
            is_right = all((found.get("counts") or {}).get(shape) == expected[shape] for shape in SHAPES)
            tally[f"{'right' if is_right else 'wrong'} and {found['status']}"] += 1
            if not is_right:
                print(path, found["status"], *(doubt["kind"] for doubt in found.get("doubt_details", [])))
    print(*(f"{count} {outcome}" for outcome, count in sorted(tally.items())), sep="\n")


if __name__ == "__main__":
    main()
