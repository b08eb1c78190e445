"""A page to draw on, which also keeps the truth about its figure."""

import math
import os
from dataclasses import dataclass, field

import cv2
import numpy as np

import figures
from dice import Array, Pixels, between, chance, heading, pick, point, scale, turned

SIDE = 256
# Pages are drawn this many times too large, so that thin lines are smooth. The judge also learns from larger pages, on
# which pens and letters are finer beside the figure.
OVERSAMPLING = int(os.environ.get("OVERSAMPLING", 2))
BIG = SIDE * OVERSAMPLING
# OpenCV takes points in sixteenths of a pixel when told to shift by four bits.
SHIFT, SIXTEENTHS = 4, 16


def fixed(points: Array) -> np.typing.NDArray[np.int32]:
    return np.rint(np.asarray(points) * SIXTEENTHS).astype(np.int32)


def stroke(pixels: Pixels, path: Array, ink: Array, width: float, smooth: bool = True) -> None:
    kind = cv2.LINE_AA if smooth else cv2.LINE_8
    cv2.polylines(pixels, [fixed(path)], False, ink.tolist(), max(1, round(width)), kind, SHIFT)


def fill(pixels: Pixels, corners: Array, ink: Array) -> None:
    cv2.fillPoly(pixels, [fixed(corners)], ink.tolist(), cv2.LINE_AA, SHIFT)


def bar(pixels: Pixels, start: Array, end: Array, ink: Array, width: float, beyond: float = 0) -> None:
    """A stroke with square ends."""
    along = (end - start) / (math.dist(start, end) + 1e-9)
    across = np.array([-along[1], along[0]]) * max(width - 1, 0.1) / 2
    start, end = start - along * beyond, end + along * beyond
    fill(pixels, np.array([start + across, end + across, end - across, start - across]), ink)


def disc(pixels: Pixels, centre: Array, radius: float, ink: Array) -> None:
    cv2.circle(pixels, fixed(centre).tolist(), round(radius * SIXTEENTHS), ink.tolist(), -1, cv2.LINE_AA, SHIFT)


def arc(centre: Array, radius: float, start: float = 0, turn: float = math.tau) -> Array:
    angles = start + np.linspace(0, turn, int(12 + radius / 2))
    return np.asarray(centre + radius * np.column_stack([np.cos(angles), np.sin(angles)]), float)


class Bend:
    """A smooth displacement of the plane: a curled page, or the drift of a hand."""

    def __init__(self, *waves: tuple[float, float]) -> None:
        """Each wave is a height and a length, in page pixels."""
        self.waves = [
            (
                heading(between(0, math.tau)) * math.tau / (length * between(0.7, 1.4)),
                between(0, math.tau),
                point(-height, height),
            )
            for height, length in waves * 3
        ]

    def __call__(self, points: Array) -> Array:
        return points + sum(np.sin(points @ way + phase)[..., None] * step for way, phase, step in self.waves)

    def path(self, start: Array, end: Array) -> Array:
        steps = int(math.dist(start, end) / 9) if self.waves else 0
        return self(start + np.linspace(0, 1, steps + 2)[:, None] * (end - start))


@dataclass
class Page:
    pixels: Pixels
    paper: Array
    # The centre lines of the figure's sides and circles, and its corners.
    lines: list[Array] = field(default_factory=list)
    rounds: list[Array] = field(default_factory=list)
    corners: list[Array] = field(default_factory=list)
    # The middles of its dots, be they alone or on its corners.
    dots: list[Array] = field(default_factory=list)
    # How far a line may miss a corner that it is meant to pass through.
    slip: float = 0

    def bounds(self) -> Array:
        """The least and the greatest point of the figure."""
        parts = self.lines + self.rounds + [dot[None] for dot in self.dots]
        points = np.concatenate(parts or [np.array([point(0, 120), point(390, BIG)])])
        return np.array([points.min(0), points.max(0)])

    def walls(self) -> Pixels:
        """White, with the figure's centre lines in black."""
        walls = np.full((BIG, BIG), 255, np.uint8)
        cv2.polylines(walls, [fixed(path) for path in self.lines + self.rounds], False, (0,), 1, cv2.LINE_8, SHIFT)
        return walls


def placed(sides: Array, size: float | None = None) -> Array:
    """`sides` turned, scaled to `size` and moved onto the page, which they may overflow."""
    turn = pick((0, 0, 0, 0, 0, 0, between(-0.06, 0.06), between(-0.3, 0.3), between(0, math.tau), math.pi / 4))
    points = turned(sides.reshape(-1, 2), turn)
    points -= points.min(0)
    points *= (
        size or BIG * (scale(0.12, 0.6) if chance(0.17) else between(0.55, 1.2) * pick((1,) * 15 + (2,)))
    ) / points.max()
    points += (BIG - 1 - points.max(0)) * point(0, 1)
    return points.reshape(-1, 2, 2)


def pitch(sides: Array) -> float:
    """About how far apart the corners are."""
    points = figures.corners(sides)[:60]
    if len(points) < 2:
        return BIG / 4
    distances = np.sort(np.linalg.norm(points[:, None] - points[None], axis=2), 1)
    return float(np.median(distances[:, 1]))
