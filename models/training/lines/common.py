"""The shared random number generator, random colours and noise, array types and small vector helpers.

Every scene is drawn from `rng` and OpenCV's generator, so `seed` makes it reproducible.
"""

import math
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
FloatImage = NDArray[np.float32]
Pixels = NDArray[np.uint8]

rng = Random()
uniform = rng.uniform
randint = rng.randint
choice = rng.choice


def seed(value: int) -> None:
    rng.seed(value)
    cv2.setRNGSeed(value)


def chance(probability: float) -> bool:
    """True with the given probability."""
    return rng.random() < probability


def log_uniform(low: float, high: float) -> float:
    """A random number whose logarithm is uniform, which suits sizes."""
    return math.exp(uniform(math.log(low), math.log(high)))


def random_point(low: float, high: float) -> Array:
    """A point whose coordinates are each uniform between `low` and `high`."""
    return np.array([uniform(low, high), uniform(low, high)])


def unit_vector(angle: float) -> Array:
    return np.array([math.cos(angle), math.sin(angle)])


def rotate(points: Array, angle: float) -> Array:
    """Rotates points about the origin by an angle in radians."""
    return np.asarray(points @ np.array([unit_vector(angle), unit_vector(angle + math.pi / 2)]), float)


def gaussian_noise(rows: int, columns: int) -> FloatImage:
    values = np.empty((rows, columns), np.float32)
    cv2.randn(values, np.zeros(1), np.ones(1))
    return values


def smooth_noise(rows: int, columns: int, side: int) -> FloatImage:
    """A square image, `side` pixels wide, of Gaussian noise that is interpolated from a `rows` by `columns` grid."""
    return np.asarray(
        cv2.resize(gaussian_noise(rows, columns), (side, side), interpolation=cv2.INTER_CUBIC), np.float32
    )


def random_colour(low: float = 0, high: float = 255) -> Array:
    """A random grey or RGB colour, with each channel between `low` and `high`."""
    if chance(0.4):
        return np.full(3, uniform(low, high))
    if chance(0.2):
        return np.array([choice((low, high, uniform(low, high))) for _ in range(3)], float)
    return np.array([uniform(low, high) for _ in range(3)])


def contrast(first: Array, second: Array) -> float:
    """The mean absolute difference between two colours' channels."""
    return float(np.abs(first - second).mean())


def contrasting_colour(background: Array, min_contrast: float = 70) -> Array:
    """A random colour whose contrast with `background` is at least `min_contrast`."""
    while True:
        ink = random_colour(0, 70) if chance(0.55) else random_colour(200, 255) if chance(0.3) else random_colour()
        if contrast(ink, background) >= min_contrast:
            return ink


def lerp(first: Array, second: Array, fraction: float) -> Array:
    """Linear interpolation: `first` at a fraction of 0, and `second` at 1."""
    return first + (second - first) * fraction
