"""Draws scenes, has gridcount read them, and keeps each question that its judge is asked with the true answer.

`judge.py` is fitted on the result. `models/README.md` has the commands.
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

from dice import Array, chance, pick, scale, seed
from page import BIG
from scenes import degrade, staged

# A span is a side if true lines run within so many canvas pixels and this sine of it, but for so many canvas pixels
# in its middle and at each end.
ASIDE, ASKEW, HOLE, END = 2.5, 0.4, 1, 3
# Corners closer than this share of the figure's size are one: nobody means so small a shape.
UNMEANT = 0.012
# Any subject, and more of those whose misreadings are the judge's to mend.
SUBJECTS = (None, None, None, None, "diagram", "diagram", "lesson", "table")


class Truth:
    """A scene's lines and corners, in the pixels of its picture."""

    def __init__(self, lines: list[Array], corners: Array, slip: float) -> None:
        pieces = np.concatenate([np.stack([path[:-1], path[1:]], 1) for path in lines] or [np.zeros((0, 2, 2))])
        self.starts, steps = pieces[:, 0], pieces[:, 1] - pieces[:, 0]
        self.lengths = np.linalg.norm(steps, axis=1) + 1e-9
        self.ways, self.corners = steps / self.lengths[:, None], corners
        self.slip, self.size = slip, np.ptp(pieces, (0, 1)).max() if len(pieces) else 0

    def is_side(self, course: Array, scale: float) -> bool:
        way = (course[-1] - course[0]) / (np.linalg.norm(course[-1] - course[0]) + 1e-9)
        reach = self.lengths + np.linalg.norm(course[-1] - course[0]) + 2 * ASIDE / scale
        near = (np.abs(cross(self.ways, way)) < ASKEW) & (np.linalg.norm(self.starts - course[0], axis=1) < reach)
        offsets, ways, unit = course[:, None] - self.starts[near], self.ways[near], max(1 / scale, 0.7)
        along = (offsets * ways).sum(2)
        is_within = (along > -unit) & (along < self.lengths[near] + unit)
        is_covered = (is_within & (np.abs(cross(offsets, ways)) < ASIDE * unit)).any(1)
        trim = min(round(END * unit * scale), (len(course) - 1) // 2)
        return bool((~is_covered[trim : len(course) - trim]).sum() <= HOLE * (len(course) > 9))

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


def cross(a: Array, b: Array) -> Array:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0], float)


def draw(path: Path, subjects: Sequence[str | None]) -> Truth:
    page, shown, through_camera = staged(pick(subjects))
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
    parser.add_argument("--bin", default="target/release/examples/judges_questions")
    parser.add_argument("--subjects", nargs="+", default=SUBJECTS, help="names from subjects.py")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    seed(args.seed)

    # Each row is the scene's number, the true answer, and the inputs.
    rows: dict[str, list[Array]] = {"sides": [], "meetings": []}
    names: dict[str, list[str]] = {}
    reader = subprocess.Popen(args.bin, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with reader, tempfile.NamedTemporaryFile(suffix=".bmp") as file:
        assert reader.stdin and reader.stdout
        for number in range(args.count):
            truth = draw(Path(file.name), args.subjects)
            print(file.name, file=reader.stdin, flush=True)
            for look in json.loads(reader.stdout.readline()):
                names |= {f"names of {kind}": listed for kind, listed in look["names"].items() if listed}
                for kind, kept in rows.items():
                    for question in look[kind]:
                        if kind == "sides":
                            answer: bool | None = truth.is_side(np.array(question["course"]), look["scale"])
                        else:
                            answer = truth.is_meeting(question["parts"], look["scale"])
                        if answer is not None:
                            kept.append(np.array([args.seed + number, answer, *question["inputs"]], np.float32))
    np.savez(args.out, allow_pickle=False, **{key: np.array(values) for key, values in (rows | names).items()})


if __name__ == "__main__":
    main()
