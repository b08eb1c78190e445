"""Draws photos of one outline each, ruled or freehand: boxes, triangles, and shapes that are only nearly one of those.

Real flow charts have only boxes, so a reader that is fitted to them alone comes to take any outline for a rectangle.
These pictures hold it to account.

Usage: make_outlines.py TO [--each COUNT] [--seed SEED]
"""

import argparse
import json
import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

Points = NDArray[np.float64]

PAPER = (232, 229, 222)
INKS = ((30, 40, 130), (40, 40, 40), (110, 110, 110))
# The distance between the points of a stroke, in pixels.
STEP = 2
# The factor by which a picture is drawn too large, and then reduced to smooth its lines.
OVERSAMPLING = 2


def shapes(rng: np.random.Generator) -> dict[str, list[tuple[float, float]]]:
    """The corners of each kind of outline."""
    width, height = rng.uniform(220, 420), rng.uniform(170, 320)
    base = [(width, height), (0.0, height)]
    slant = min(height * math.tan(math.radians(rng.uniform(22, 35))), 0.4 * width)
    cut = min(width, height) * rng.uniform(0.2, 0.4)
    return {
        "box": [(0, 0), (width, 0), *base],
        "triangle": [(width * rng.uniform(0, 1), 0), *base],
        "trapezoid": [(slant, 0), (width - slant, 0), *base],
        "right-trapezoid": [(slant, 0), (width, 0), *base],
        "parallelogram": [(slant, 0), (width + slant, 0), *base],
        "cut-corner": [(0, cut), (cut, 0), (width, 0), *base],
        "notch": [(0, cut), (cut, cut), (cut, 0), (width, 0), *base],
        "house": [(0, 0), (width / 2, -width * rng.uniform(0.2, 0.45)), (width, 0), *base],
        "hexagon": [(-cut, height / 2), (0, 0), (width, 0), (width + cut, height / 2), *base],
    }


def stroke(corners: Points, is_freehand: bool, rng: np.random.Generator) -> Points:
    """The pen's path around `corners`. A hand bows the sides, may round the corners, and wobbles."""
    sides = []
    for start, step in zip(corners, np.roll(corners, -1, axis=0) - corners, strict=True):
        along = np.linspace(0, 1, int(np.linalg.norm(step) / STEP), endpoint=False)[:, None]
        bow = is_freehand * rng.normal(0, 0.012) * np.array([-step[1], step[0]])
        sides.append(start + along * step + 4 * along * (1 - along) * bow)
    path = np.concatenate(sides)
    if is_freehand:
        reach = rng.choice([0, 0, 2, 5])
        path = np.mean([np.roll(path, shift, axis=0) for shift in range(-reach, reach + 1)], axis=0)
        slow, fast = (np.sin(path[:, ::-1] / period + rng.uniform(0, math.tau, 2)) for period in (40, 12))
        path += rng.uniform(0.6, 2.2) * (slow + 0.35 * fast)
    return np.concatenate([path, path[:1]])


def photo(path: Points, rng: np.random.Generator) -> Image.Image:
    """The `path` on paper, turned, unevenly lit and grainy."""
    angle = rng.integers(4) * math.pi / 2 + rng.normal(0, 0.03)
    path = path @ np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    margin = rng.uniform(40, 140)
    path += margin - path.min(axis=0)
    width, height = (int(side) for side in path.max(axis=0) + margin)
    page = Image.new("RGB", (OVERSAMPLING * width, OVERSAMPLING * height), PAPER)
    points = [(x, y) for x, y in OVERSAMPLING * path]
    ImageDraw.Draw(page).line(points, INKS[rng.integers(len(INKS))], int(rng.integers(4, 10)), "curve")
    levels = np.asarray(page.reduce(OVERSAMPLING).filter(ImageFilter.GaussianBlur(0.6)))
    light = np.linspace(0.95, rng.uniform(0.7, 0.95), width)[:, None]
    return Image.fromarray((levels * light + rng.normal(0, 3, (height, width, 1))).clip(0, 255).astype(np.uint8))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", type=Path)
    parser.add_argument("--each", type=int, default=40, help="pictures of each kind")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    rng = np.random.default_rng(arguments.seed)
    arguments.target.mkdir(parents=True, exist_ok=True)
    with (arguments.target / "manifest.jsonl").open("w") as manifest:
        for number in range(arguments.each):
            for kind, corners in shapes(rng).items():
                name = f"{kind}-{number}.jpg"
                path = stroke(np.array(corners), is_freehand=number % 4 > 0, rng=rng)
                photo(path, rng).save(arguments.target / name, quality=85)
                expect = {"rectangles": int(kind == "box"), "triangles": int(kind == "triangle")}
                print(json.dumps({"file": name, "tags": [kind], "expect": expect}), file=manifest)


if __name__ == "__main__":
    main()
