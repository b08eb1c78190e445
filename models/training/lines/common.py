"""The random numbers, colours and array types that every part of a scene uses."""

import math
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Plane = NDArray[np.float32]
Pixels = NDArray[np.uint8]

dice = Random()
between, whole, pick = dice.uniform, dice.randint, dice.choice


def seed(value: int) -> None:
    dice.seed(value)
    cv2.setRNGSeed(value)


def chance(share: float) -> bool:
    return dice.random() < share


def scale(low: float, high: float) -> float:
    """A size that is as likely to be doubled as halved."""
    return math.exp(between(math.log(low), math.log(high)))


def point(low: float, high: float) -> Array:
    return np.array([between(low, high), between(low, high)])


def heading(angle: float) -> Array:
    return np.array([math.cos(angle), math.sin(angle)])


def turned(points: Array, angle: float) -> Array:
    return np.asarray(points @ np.array([heading(angle), heading(angle + math.pi / 2)]), float)


def noise(rows: int, columns: int) -> Plane:
    values = np.empty((rows, columns), np.float32)
    cv2.randn(values, np.zeros(1), np.ones(1))
    return values


def field(rows: int, columns: int, side: int) -> Plane:
    """Smooth noise that varies so many times down and across a square."""
    return np.asarray(cv2.resize(noise(rows, columns), (side, side), interpolation=cv2.INTER_CUBIC), np.float32)


def colour(low: float = 0, high: float = 255) -> Array:
    if chance(0.4):
        return np.full(3, between(low, high))
    if chance(0.2):
        return np.array([pick((low, high, between(low, high))) for _ in range(3)], float)
    return np.array([between(low, high) for _ in range(3)])


def contrast(first: Array, second: Array) -> float:
    return float(np.abs(first - second).mean())


def against(ground: Array, least: float = 70) -> Array:
    """A colour that shows on `ground`."""
    while True:
        ink = colour(0, 70) if chance(0.55) else colour(200, 255) if chance(0.3) else colour()
        if contrast(ink, ground) >= least:
            return ink


def blend(first: Array, second: Array, share: float) -> Array:
    return first + (second - first) * share
