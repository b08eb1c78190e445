"""Simulates handwritten digits as jittered splines, including the European forms of 1, 7 and 9 that MNIST lacks."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

# The ways to write each digit. A form is a list of strokes, separated by "|". A stroke is a smooth curve through points
# written "xy", on a grid of 0 to 9 with y downwards. Strokes that share a point stay joined there.
DIGIT_FORMS = {
    "0": ("50 12 16 49 87 83 50", "60 21 05 29 68 94 70 41", "40 13 27 59 86 72 30"),
    "1": (
        "13 42 70|70 69",
        "05 43 70|70 79",
        "06 33 60|60 74 89",
        "22 50|50 59|19 99",
        "04 43 60|60 55 59",
        "32 60|60 49",
        "50 49",
        "14 42 60|60 59|29 89",
        "08 44 80|80 84 99",
        "07 53 90|90 75 89",
    ),
    "2": (
        "12 40 81 74 19|19 99",
        "12 30 71 65 29 08 27 58 99",
        "11 50 82 55 19|19 48 98",
        "23 21 50 72 56 19|19 59 98",
        "21 40 62 46 19|19 58 99",
        "31 50 62 45 18|18 68 97",
    ),
    "3": (
        "11 50 82 44|44 86 68 39 08",
        "10 80|80 34|34 75 87 49 18",
        "21 50 71 53 34|34 74 97 69 29",
        "10 60 72 24|24 65 77 19",
    ),
    "4": (
        "60 06|06 96|60 69",
        "30 23 06|06 96|73 69",
        "10 15|15 85|80 79",
        "50 16|16 56 95|64 69",
        "20 13 15 45 84|71 69",
        "40 14 17 47 96|65 59",
    ),
    "5": (
        "20 80|20 14|14 53 86 68 39 08",
        "30 90|30 24|24 64 87 59 19",
        "90 40 22 34 75 78 39 18",
        "31 90|30 14|14 54 76 58 19",
    ),
    "6": (
        "70 32 16 39 78 86 54 16",
        "60 23 17 49 87 65 37 39",
        "81 50 22 16 49 88 75 45 17",
        "50 14 28 69 97 65 27",
        "81 60 33 27 59 87 75 35 06",
    ),
    "7": (
        "10 80|80 39|25 85",
        "00 80|80 64 59|25 94",
        "12 10|10 80|80 49|35 85",
        "10 80|80 54 39",
        "11 41 80|80 49|16 95",
        "13 10|10 80|80 69",
        "00 70|70 65 69|35 95",
        "00 22 42 70|70 65 59|26 95",
        "10 22|22 42 60|60 59|26 96",
        "01 20 41 70|70 55 49|16 85",
    ),
    "8": (
        "71 40 12 44 87 59 17 44 71",
        "50 22 54 82 50|54 17 49 87 54",
        "70 31 33 66 58 29 27 54 90",
        "81 50 21 33 76 78 39 17 45 72 60",
    ),
    "9": (
        "81 50 12 34 73 81|81 85 68 39 18",
        "81 40 12 34 81|81 79",
        "71 40 12 24 63 71|71 86 79 49 18",
        "70 31 13 44 72 70|70 75 58 19",
        "82 60 21 13 45 83|82 76 49",
    ),
}
# The standard deviation of each point's position, in grid steps. A much higher value turns a 1 into a 7; a lower one
# gives too little variety.
JITTER = 0.42


def catmull_rom(points: Points) -> Points:
    """A Catmull-Rom spline through the points."""
    padded = np.vstack([points[:1], points, points[-1:]])
    a, b, c, d = (padded[i : len(points) - 1 + i, None] for i in range(4))
    t = np.linspace(0, 1, 7)[None, :, None]
    spline: Points = b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return spline.reshape(-1, 2)


def draw_digit(digit: str, height: int, rng: Random) -> NDArray[np.float32]:
    """Draws the digit, about `height` pixels high, in the middle of a square image."""
    strokes = [stroke.split() for stroke in rng.choice(DIGIT_FORMS[digit]).split("|")]
    names = sorted({name for stroke in strokes for name in stroke})
    positions = {name: [int(value) + rng.gauss(0, JITTER) for value in name] for name in names}
    side = height * 14 // 10
    scale = np.array([rng.uniform(0.45, 0.85), 1]) * height / 9
    canvas = np.zeros((side, side), np.uint8)
    width = rng.choice((1, 2, 2, 3, 3, 4, 5))
    for stroke in strokes:
        stroke_offset = np.array([rng.gauss(0, 0.15), rng.gauss(0, 0.15)])
        path = (catmull_rom(np.array([positions[name] for name in stroke])) + stroke_offset - 4.5) * scale + side / 2
        cv2.polylines(canvas, [(path * 16).astype(np.int32)], False, rng.randint(190, 255), width, cv2.LINE_AA, 4)
    return canvas.astype(np.float32) / np.float32(255)
