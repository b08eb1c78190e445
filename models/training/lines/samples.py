"""Draws scenes, has gridcount read them, and labels the inputs of its classifiers from each scene's true lines.

`classifiers.py` is fitted on the result. `models/README.md` has the commands.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from dice import Array, chance, pick, scale, seed
from page import BIG
from scenes import degrade, staged

# A span is a side if true lines run within so many canvas pixels and this sine of it, but for so many canvas pixels
# in its middle and at each end.
ASIDE, ASKEW, HOLE, END = 2.5, 0.4, 1, 3
# In a scene whose lines slip, an end may be bare for this many times the slip more.
SLIPS = 2
# Corners closer than this share of the figure's size are one: nobody means so small a shape.
UNMEANT = 0.012
# Any subject, and more of those whose misreadings are the classifiers' to mend.
SUBJECTS = (None,) * 8 + ("diagram", "diagram", "lesson", "table", "attached", "styled", "styled", "sticks")
# An edge line is a true one if true lines run along this share of it, and a false one below the rest.
MOSTLY = 0.7
# It must lie within this many canvas pixels of them. One that is farther is the flank of a wide stroke.
CENTRED = 1.3
# The share of the scenes that are also read with some of the network's lines erased.
ERASED = 0.5


class Truth:
    """A scene's lines and corners, in the pixels of its picture."""

    def __init__(self, lines: list[Array], corners: Array, slip: float) -> None:
        pieces = np.concatenate([np.stack([path[:-1], path[1:]], 1) for path in lines] or [np.zeros((0, 2, 2))])
        self.starts, steps = pieces[:, 0], pieces[:, 1] - pieces[:, 0]
        self.lengths = np.linalg.norm(steps, axis=1) + 1e-9
        self.ways, self.corners = steps / self.lengths[:, None], corners
        self.slip, self.size = slip, np.ptp(pieces, (0, 1)).max() if len(pieces) else 0

    def covers(self, course: Array, scale: float, aside: float) -> NDArray[np.bool_]:
        """For each point of a straight `course`, whether a true line runs along it there."""
        way = (course[-1] - course[0]) / (np.linalg.norm(course[-1] - course[0]) + 1e-9)
        reach = self.lengths + np.linalg.norm(course[-1] - course[0]) + 2 * ASIDE / scale
        near = (np.abs(cross(self.ways, way)) < ASKEW) & (np.linalg.norm(self.starts - course[0], axis=1) < reach)
        offsets, ways, unit = course[:, None] - self.starts[near], self.ways[near], max(1 / scale, 0.7)
        along = (offsets * ways).sum(2)
        is_within = (along > -unit) & (along < self.lengths[near] + unit)
        return np.asarray((is_within & (np.abs(cross(offsets, ways)) < aside * unit)).any(1))

    def is_side(self, place: list[list[float]], scale: float, is_loose: bool) -> bool | None:
        is_covered = self.covers(np.array(place), scale, ASIDE)
        if is_loose:
            # Where a loose end stops matters little, so one that is traced too far is still a side.
            return bool(is_covered.mean() > MOSTLY)

        def is_whole(ends: float) -> bool:
            trim = min(round(ends), (len(place) - 1) // 2)
            return bool((~is_covered[trim : len(place) - trim]).sum() <= HOLE * (len(place) > 9))

        # A line that slips stops short of its corner, and farther still from where it meets another at a narrow angle.
        ends, slip = END * max(1, 0.7 * scale), self.slip * scale
        if is_whole(ends + min(SLIPS * slip, len(place) / 5)):
            return True
        return None if slip and is_covered.mean() > MOSTLY and is_whole(ends + 2 * SLIPS * slip) else False

    def is_line(self, place: list[list[float]], scale: float) -> bool | None:
        share = float(self.covers(np.array(place), scale, CENTRED).mean())
        return None if 1 - MOSTLY < share < MOSTLY else share >= MOSTLY

    def corner_of(self, part: dict[str, Any], scale: float) -> int | None:
        """The true corner that the lines through a crossing come nearest to, if any is near."""
        offsets = self.corners - part["at"]
        misses = np.abs(cross(offsets[:, None], np.array(part["ways"]))).max(1)
        costs = misses + 0.1 * np.linalg.norm(offsets, axis=1)
        costs[misses > 1.5 * self.slip + ASIDE * max(1 / scale, 0.7)] = np.inf
        return int(costs.argmin()) if len(costs) and costs.min() * min(scale, 1) < 12 else None

    def is_meeting(self, parts: list[dict[str, Any]], scale: float) -> bool | None:
        first, second = (self.corner_of(part, scale) for part in parts)
        if first is None or second is None:
            return None if first == second else False
        return bool(np.linalg.norm(self.corners[first] - self.corners[second]) < max(2, UNMEANT * self.size))

    def label(self, kind: str, sample: dict[str, Any], its_pass: dict[str, Any]) -> bool | None:
        """None if the truth does not settle it."""
        place, scale = sample["place"], its_pass["scale"]
        if kind == "sides":
            return self.is_side(place, scale, sample["inputs"][its_pass["names"][kind].index("is loose")] > 0)
        return self.is_line(place, scale) if kind == "edges" else self.is_meeting(place, scale)


def cross(a: Array, b: Array) -> Array:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0], float)


def draw(path: Path, subjects: Sequence[str | None], crops: Sequence[str | None]) -> Truth:
    page, shown, through_camera = staged(pick(subjects), pick(crops))
    side = BIG if chance(0.55) else round(scale(BIG / 4, BIG))
    (left, top), (right, bottom) = (shown * side / BIG).astype(int)
    cv2.imwrite(str(path), degrade(page.pixels, side, through_camera)[top:bottom, left:right, ::-1])

    def seen(points: Array) -> Array:
        return np.asarray((points + 0.5) * side / BIG - (left, top), float)

    return Truth([seen(line) for line in page.lines], seen(np.reshape(page.corners, (-1, 2))), page.slip * side / BIG)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="a .npz file")
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--count", type=int, default=3000)
    parser.add_argument("--bin", default="target/release/examples/training_samples")
    parser.add_argument("--subjects", nargs="+", default=SUBJECTS, help="names from subjects.py")
    parser.add_argument("--crops", nargs="+", default=[None], help="names from scenes.py")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    seed(args.seed)

    # Each row is the scene's number, whether lines were erased, the label, and the inputs.
    rows: dict[str, list[Array]] = {"edges": [], "sides": [], "meetings": []}
    names: dict[str, list[str]] = {}
    reader = subprocess.Popen(args.bin, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with reader, tempfile.NamedTemporaryFile(suffix=".bmp") as file:
        assert reader.stdin and reader.stdout
        for number in range(args.seed, args.seed + args.count):
            truth, erases = draw(Path(file.name), args.subjects, args.crops), chance(ERASED)
            print(f"{file.name}\t{number}" if erases else file.name, file=reader.stdin, flush=True)
            passes = json.loads(reader.stdout.readline())
            for one in passes:
                names |= {f"names of {kind}": listed for kind, listed in one["names"].items()}
                for kind, labelled in rows.items():
                    for sample in one[kind]:
                        if (label := truth.label(kind, sample, one)) is not None:
                            row = [number, erases and one is passes[-1], label, *sample["inputs"]]
                            labelled.append(np.array(row, np.float32))
    np.savez(args.out, allow_pickle=False, **{key: np.array(values) for key, values in (rows | names).items()})


if __name__ == "__main__":
    main()
