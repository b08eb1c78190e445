"""The page on which a scene is drawn, with its ground truth, and the basic drawing functions."""

import math
import os
from dataclasses import dataclass, field

import cv2
import numpy as np

import figures
from common import Array, Pixels, chance, choice, log_uniform, random_point, rotate, uniform, unit_vector

# The width and height of a finished training scene, in pixels.
SCENE_SIZE = 256
# Pages are drawn this many times too large, so that thin lines are smooth. The classifiers also learn from larger
# pages, on which pens and letters are finer relative to the figure.
OVERSAMPLING = int(os.environ.get("OVERSAMPLING", 2))
# The width and height of a page while it is being drawn, in page pixels.
PAGE_SIZE = SCENE_SIZE * OVERSAMPLING
# The number of fractional bits in the coordinates that are passed to OpenCV.
SUBPIXEL_BITS = 4
# The number of fixed-point units in a pixel.
SUBPIXELS = 16


def to_fixed_point(points: Array) -> np.typing.NDArray[np.int32]:
    return np.rint(np.asarray(points) * SUBPIXELS).astype(np.int32)


def stroke(pixels: Pixels, path: Array, ink: Array, width: float, smooth: bool = True) -> None:
    line_type = cv2.LINE_AA if smooth else cv2.LINE_8
    cv2.polylines(pixels, [to_fixed_point(path)], False, ink.tolist(), max(1, round(width)), line_type, SUBPIXEL_BITS)


def fill(pixels: Pixels, corners: Array, ink: Array) -> None:
    cv2.fillPoly(pixels, [to_fixed_point(corners)], ink.tolist(), cv2.LINE_AA, SUBPIXEL_BITS)


def bar(pixels: Pixels, start: Array, end: Array, ink: Array, width: float, extension: float = 0) -> None:
    """Draws a stroke with square ends, which extend past `start` and `end` by `extension`."""
    along = (end - start) / (math.dist(start, end) + 1e-9)
    across = np.array([-along[1], along[0]]) * max(width - 1, 0.1) / 2
    start, end = start - along * extension, end + along * extension
    fill(pixels, np.array([start + across, end + across, end - across, start - across]), ink)


def disc(pixels: Pixels, centre: Array, radius: float, ink: Array) -> None:
    cv2.circle(
        pixels, to_fixed_point(centre).tolist(), round(radius * SUBPIXELS), ink.tolist(), -1, cv2.LINE_AA, SUBPIXEL_BITS
    )


def arc(centre: Array, radius: float, start: float = 0, sweep: float = math.tau) -> Array:
    """Points along a circular arc, which is a whole circle by default. Angles are in radians."""
    angles = start + np.linspace(0, sweep, int(12 + radius / 2))
    return np.asarray(centre + radius * np.column_stack([np.cos(angles), np.sin(angles)]), float)


class Warp:
    """A smooth random displacement of the plane, like a curled page or a drifting hand. It may have no waves."""

    def __init__(self, *waves: tuple[float, float]) -> None:
        """Each wave is an amplitude and a wavelength, in page pixels."""
        self.waves = [
            (
                unit_vector(uniform(0, math.tau)) * math.tau / (length * uniform(0.7, 1.4)),
                uniform(0, math.tau),
                random_point(-height, height),
            )
            for height, length in waves * 3
        ]

    def __call__(self, points: Array) -> Array:
        return points + sum(
            np.sin(points @ wave_vector + phase)[..., None] * step for wave_vector, phase, step in self.waves
        )

    def path(self, start: Array, end: Array) -> Array:
        """The warped segment from `start` to `end`, as a polyline."""
        steps = int(math.dist(start, end) / 9) if self.waves else 0
        return self(start + np.linspace(0, 1, steps + 2)[:, None] * (end - start))


@dataclass
class Page:
    """An image that is being drawn, its paper's colour, and the ground truth of its figure."""

    pixels: Pixels
    paper: Array
    # The centre lines of the figure's straight sides.
    lines: list[Array] = field(default_factory=list)
    # The centre lines of its circles.
    circles: list[Array] = field(default_factory=list)
    corners: list[Array] = field(default_factory=list)
    # The centres of its dots, whether alone or on corners.
    dots: list[Array] = field(default_factory=list)
    # How far a line may miss a corner that it is meant to pass through, in page pixels.
    jitter: float = 0

    def bounds(self) -> Array:
        """The top left and bottom right corners of the figure's bounding box, or a random box if there is no figure."""
        parts = self.lines + self.circles + [dot[None] for dot in self.dots]
        points = np.concatenate(parts or [np.array([random_point(0, 120), random_point(390, PAGE_SIZE)])])
        return np.array([points.min(0), points.max(0)])

    def line_mask(self) -> Pixels:
        """A white image with the figure's centre lines in black."""
        mask = np.full((PAGE_SIZE, PAGE_SIZE), 255, np.uint8)
        cv2.polylines(
            mask,
            [to_fixed_point(path) for path in self.lines + self.circles],
            False,
            (0,),
            1,
            cv2.LINE_8,
            SUBPIXEL_BITS,
        )
        return mask


def place_on_page(sides: Array, size: float | None = None) -> Array:
    """Randomly rotates `sides`, scales them to `size` and moves them onto the page, which they may overflow."""
    rotation = choice((0, 0, 0, 0, 0, 0, uniform(-0.06, 0.06), uniform(-0.3, 0.3), uniform(0, math.tau), math.pi / 4))
    points = rotate(sides.reshape(-1, 2), rotation)
    points -= points.min(0)
    points *= (
        size or PAGE_SIZE * (log_uniform(0.12, 0.6) if chance(0.17) else uniform(0.55, 1.2) * choice((1,) * 15 + (2,)))
    ) / points.max()
    points += (PAGE_SIZE - 1 - points.max(0)) * random_point(0, 1)
    return points.reshape(-1, 2, 2)


def corner_spacing(sides: Array) -> float:
    """The median distance from a corner to its nearest neighbour."""
    points = figures.corners(sides)[:60]
    if len(points) < 2:
        return PAGE_SIZE / 4
    distances = np.sort(np.linalg.norm(points[:, None] - points[None], axis=2), 1)
    return float(np.median(distances[:, 1]))
