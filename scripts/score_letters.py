"""Measures how well gridcount reads the letters at a figure's corners.

It draws lettered figures in the given fonts, runs gridcount, and prints how many have every corner named correctly.

Usage: score_letters.py PROGRAM FOLDER SEED FONT...
"""

import json
import math
import subprocess
import sys
from pathlib import Path
from random import Random
from string import ascii_uppercase

from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]
FIGURE_COUNT = 200
# Figures are drawn this many times too large and then reduced, to smooth their lines.
SUPERSAMPLING = 3


def lerp(a: Point, b: Point, fraction: float) -> Point:
    return (a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction)


def random_figure(rng: Random) -> tuple[list[Point], list[tuple[int, int]]]:
    """Corners within the unit square, and the pairs of them that are joined."""
    top = (rng.uniform(0.2, 0.8), 0.0)
    left = (0.0, rng.uniform(0.7, 1))
    right = (1.0, rng.uniform(0.7, 1))
    outline = [(0, 1), (1, 2), (2, 0)]
    match rng.randrange(4):
        case 0:
            return [top, left, right, lerp(left, right, 0.3), lerp(left, right, 0.65)], [*outline, (0, 3), (0, 4)]
        case 1:
            middles = [lerp(a, b, 0.5) for a, b in ((top, left), (left, right), (right, top))]
            return [top, left, right, *middles], [*outline, (3, 4), (4, 5), (5, 3)]
        case 2:
            box = [(0.0, 0.0), (1.0, 0.0), (1.0, 0.7), (0.0, 0.7), (0.5, 0.35)]
            return box, [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2), (1, 3)]
        case _:
            return [(k % 3 / 2, k // 3 / 2) for k in range(9)], [(0, 2), (3, 5), (6, 8), (0, 6), (1, 7), (2, 8)]


def widest_opening(corner: Point, lines: list[tuple[Point, Point]]) -> float:
    """The angle, in radians, that bisects the widest gap between a corner's lines. The corner's letter goes there."""
    through = [line for line in lines if sum(math.dist(corner, end) for end in line) < math.dist(*line) + 1e-6]
    ends = [end for line in through for end in line if math.dist(end, corner) > 1e-3]
    angles = sorted(math.atan2(y - corner[1], x - corner[0]) for x, y in ends)
    start, end = max(zip(angles, [*angles[1:], angles[0] + math.tau], strict=True), key=lambda pair: pair[1] - pair[0])
    return (start + end) / 2


def draw_figure(path: Path, font_path: str, rng: Random) -> dict[str, Point]:
    """Saves a random lettered figure, and returns the position of each letter's corner."""
    corners, pairs = random_figure(rng)
    size = rng.uniform(220, 600)
    height = size * rng.uniform(0.06, 0.11)
    side = round(size * 1.5)
    corners = [((x + 0.25) * size * SUPERSAMPLING, (y + 0.25) * size * SUPERSAMPLING) for x, y in corners]
    lines = [(corners[a], corners[b]) for a, b in pairs]
    image = Image.new("L", (side * SUPERSAMPLING, side * SUPERSAMPLING), 255)
    draw = ImageDraw.Draw(image)
    font = ImageFont.truetype(font_path, height * SUPERSAMPLING)
    width = round(rng.uniform(1.2, 3) * SUPERSAMPLING)
    for line in lines:
        draw.line(line, fill=0, width=width)
    letters = rng.sample(ascii_uppercase[: rng.choice((len(corners), 26))], len(corners))
    for letter, (x, y) in zip(letters, corners, strict=True):
        angle = widest_opening((x, y), lines)
        distance = height * SUPERSAMPLING * rng.uniform(0.6, 0.95)
        draw.text(
            (x + distance * math.cos(angle), y + distance * math.sin(angle)), letter, fill=0, font=font, anchor="mm"
        )
    image.reduce(SUPERSAMPLING).save(path, quality=rng.randint(60, 95))
    return {letter: (x / SUPERSAMPLING, y / SUPERSAMPLING) for letter, (x, y) in zip(letters, corners, strict=True)}


def main() -> None:
    program, folder, seed, *fonts = sys.argv[1:]
    Path(folder).mkdir(parents=True, exist_ok=True)
    rng = Random(int(seed))
    paths = [Path(folder, f"{number}.jpg") for number in range(FIGURE_COUNT)]
    truths = [draw_figure(path, rng.choice(fonts), rng) for path in paths]
    command = [program, "--json", "--no-image", "--list", *map(str, paths)]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    right = noted = 0
    for truth, answer in zip(truths, map(json.loads, lines), strict=True):
        shapes = [shape for kind in answer.get("shapes", {}).values() for shape in kind]
        named = [pair for shape in shapes for pair in zip(shape["name"], shape["corners"], strict=False)]
        is_right = bool(named) and all(name in truth and math.dist(truth[name], at) < 8 for name, at in named)
        right += is_right
        noted += not is_right and "letters" in answer["note_kinds"]
        if not is_right:
            print(answer["file"], answer["notes"])
    print(f"{right} of {FIGURE_COUNT} are named correctly; {noted} of the rest have a note on their letters")


if __name__ == "__main__":
    main()
