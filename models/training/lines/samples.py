"""Makes the training data for the classifiers, which `classifiers.py` then fits. `models/README.md` has the commands.

It draws scenes, has gridcount read them and report each classifier's inputs, and labels those from the ground truth.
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

from common import Array, chance, choice, log_uniform, seed
from page import PAGE_SIZE
from scenes import compose_page, degrade

# How far a true line may be from a candidate side and still cover it, in canvas pixels. A lower value rejects sides
# that were traced slightly off; a higher one credits a neighbouring line.
MAX_SIDE_OFFSET = 2.5
# The sine of the largest angle at which a true line still covers a candidate. A lower value rejects wobbly lines; a
# higher one credits lines that merely cross.
MAX_ANGLE_SINE = 0.4
# How many canvas pixels in the middle of a side may be uncovered. A higher value labels real gaps as sides.
MAX_UNCOVERED = 1
# How many canvas pixels at each end of a side are ignored. A lower value rejects sides whose corner is slightly off; a
# higher one overlooks a gap at a corner.
END_MARGIN = 3
# In a scene whose lines miss their corners, the end margin grows by this multiple of the scene's jitter.
JITTER_MARGIN = 2
# Corners closer than this fraction of the figure's size count as one. A lower value labels accidental slivers as
# shapes; a higher one merges deliberate small details.
MIN_CORNER_DISTANCE = 0.012
# The subjects to draw from. None means any, and those that the classifiers most often have to put right are added.
SUBJECTS = (None,) * 8 + ("diagram", "diagram", "lesson", "table", "attached", "styled", "styled", "sticks")
# An edge line is labelled true if true lines cover this fraction of it, and false if they cover at most one minus this.
# Lines in between get no label.
MIN_COVERAGE = 0.7
# How far an edge line may be from a true line, in canvas pixels. A higher value accepts the flank of a wide stroke; a
# lower one rejects good lines.
MAX_EDGE_OFFSET = 1.3
# The fraction of scenes that are read a second time with some of the network's lines erased.
ERASE_PROBABILITY = 0.5


class GroundTruth:
    """A scene's lines and corners, in the pixels of its picture."""

    def __init__(self, lines: list[Array], corners: Array, jitter: float) -> None:
        pieces = np.concatenate([np.stack([path[:-1], path[1:]], 1) for path in lines] or [np.zeros((0, 2, 2))])
        self.starts, steps = pieces[:, 0], pieces[:, 1] - pieces[:, 0]
        self.lengths = np.linalg.norm(steps, axis=1) + 1e-9
        self.directions, self.corners = steps / self.lengths[:, None], corners
        self.jitter, self.size = jitter, np.ptp(pieces, (0, 1)).max() if len(pieces) else 0

    def covers(self, points: Array, scale: float, max_offset: float) -> NDArray[np.bool_]:
        """For each of some `points` in a straight line, whether a true line runs along it there."""
        direction = (points[-1] - points[0]) / (np.linalg.norm(points[-1] - points[0]) + 1e-9)
        reach = self.lengths + np.linalg.norm(points[-1] - points[0]) + 2 * MAX_SIDE_OFFSET / scale
        near = (np.abs(cross(self.directions, direction)) < MAX_ANGLE_SINE) & (
            np.linalg.norm(self.starts - points[0], axis=1) < reach
        )
        offsets = points[:, None] - self.starts[near]
        directions = self.directions[near]
        unit = max(1 / scale, 0.7)
        along = (offsets * directions).sum(2)
        is_within = (along > -unit) & (along < self.lengths[near] + unit)
        return np.asarray((is_within & (np.abs(cross(offsets, directions)) < max_offset * unit)).any(1))

    def is_side(self, place: list[list[float]], scale: float, is_loose: bool) -> bool | None:
        """Whether a candidate is a true side, or None if jitter leaves that unclear."""
        is_covered = self.covers(np.array(place), scale, MAX_SIDE_OFFSET)
        if is_loose:
            # Where a loose end stops matters little, so one that is traced too far is still a side.
            return bool(is_covered.mean() > MIN_COVERAGE)

        def is_whole(ends: float) -> bool:
            trim = min(round(ends), (len(place) - 1) // 2)
            return bool((~is_covered[trim : len(place) - trim]).sum() <= MAX_UNCOVERED * (len(place) > 9))

        # A jittered line stops short of its corner, and farther still from where it meets another at a narrow angle.
        ends = END_MARGIN * max(1, 0.7 * scale)
        jitter = self.jitter * scale
        if is_whole(ends + min(JITTER_MARGIN * jitter, len(place) / 5)):
            return True
        return (
            None
            if jitter and is_covered.mean() > MIN_COVERAGE and is_whole(ends + 2 * JITTER_MARGIN * jitter)
            else False
        )

    def is_line(self, place: list[list[float]], scale: float) -> bool | None:
        """Whether a line from the edge detector is a true one, or None if it is only partly covered."""
        coverage = float(self.covers(np.array(place), scale, MAX_EDGE_OFFSET).mean())
        return None if 1 - MIN_COVERAGE < coverage < MIN_COVERAGE else coverage >= MIN_COVERAGE

    def corner_of(self, crossing: dict[str, Any], scale: float) -> int | None:
        """The true corner that the lines through a crossing come nearest to, if any is near."""
        offsets = self.corners - crossing["at"]
        misses = np.abs(cross(offsets[:, None], np.array(crossing["ways"]))).max(1)
        costs = misses + 0.1 * np.linalg.norm(offsets, axis=1)
        costs[misses > 1.5 * self.jitter + MAX_SIDE_OFFSET * max(1 / scale, 0.7)] = np.inf
        return int(costs.argmin()) if len(costs) and costs.min() * min(scale, 1) < 12 else None

    def is_meeting(self, crossings: list[dict[str, Any]], scale: float) -> bool | None:
        """Whether two crossings are the same true corner, or None if neither is near a corner."""
        first, second = (self.corner_of(crossing, scale) for crossing in crossings)
        if first is None or second is None:
            return None if first == second else False
        return bool(
            np.linalg.norm(self.corners[first] - self.corners[second]) < max(2, MIN_CORNER_DISTANCE * self.size)
        )

    def label(self, kind: str, sample: dict[str, Any], network_pass: dict[str, Any]) -> bool | None:
        """The label for one sample of a classifier, or None if the ground truth does not settle it."""
        place, scale = sample["place"], network_pass["scale"]
        if kind == "sides":
            return self.is_side(place, scale, sample["inputs"][network_pass["names"][kind].index("is loose")] > 0)
        return self.is_line(place, scale) if kind == "edges" else self.is_meeting(place, scale)


def cross(a: Array, b: Array) -> Array:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0], float)


def write_scene(path: Path, subjects: Sequence[str | None], crops: Sequence[str | None]) -> GroundTruth:
    """Writes a random scene's picture to `path`, and returns its ground truth."""
    page, window, through_camera = compose_page(choice(subjects), choice(crops))
    side = PAGE_SIZE if chance(0.55) else round(log_uniform(PAGE_SIZE / 4, PAGE_SIZE))
    (left, top), (right, bottom) = (window * side / PAGE_SIZE).astype(int)
    cv2.imwrite(str(path), degrade(page.pixels, side, through_camera)[top:bottom, left:right, ::-1])

    def to_picture(points: Array) -> Array:
        return np.asarray((points + 0.5) * side / PAGE_SIZE - (left, top), float)

    return GroundTruth(
        [to_picture(line) for line in page.lines],
        to_picture(np.reshape(page.corners, (-1, 2))),
        page.jitter * side / PAGE_SIZE,
    )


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
            truth = write_scene(Path(file.name), args.subjects, args.crops)
            erases = chance(ERASE_PROBABILITY)
            print(f"{file.name}\t{number}" if erases else file.name, file=reader.stdin, flush=True)
            passes = json.loads(reader.stdout.readline())
            for network_pass in passes:
                names |= {f"names of {kind}": listed for kind, listed in network_pass["names"].items()}
                for kind, labelled in rows.items():
                    for sample in network_pass[kind]:
                        if (label := truth.label(kind, sample, network_pass)) is not None:
                            row = [number, erases and network_pass is passes[-1], label, *sample["inputs"]]
                            labelled.append(np.array(row, np.float32))
    np.savez(args.out, allow_pickle=False, **{key: np.array(values) for key, values in (rows | names).items()})


if __name__ == "__main__":
    main()
