"""Photographs of things that are no puzzles, to lie behind and around a figure. The model card gives their licences."""

import functools
import importlib.util
from pathlib import Path

import cv2
import numpy as np

from dice import Pixels, between, chance, dice, pick, scale
from page import BIG

WALLPAPERS = Path("/usr/share/backgrounds")
SAMPLES = ("astronaut", "camera", "chelsea", "coffee", "grass", "gravel", "motorcycle_left", "rocket")


@functools.cache
def album() -> list[Pixels]:
    samples = importlib.util.find_spec("skimage")
    paths = sorted([*WALLPAPERS.glob("*_by_*.jpg"), *WALLPAPERS.glob("mate/nature/*.jpg")])
    if not paths or samples is None or samples.origin is None:
        raise SystemExit("the photographs are not installed; models/README.md lists the packages")
    paths += [path for name in SAMPLES for path in Path(samples.origin).parent.glob(f"data/{name}.*")]
    photos = [np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB), np.uint8) for path in paths]
    shrunk = (cv2.resize(p, None, fx=(f := min(1, 900 / len(p))), fy=f, interpolation=cv2.INTER_AREA) for p in photos)
    return [np.asarray(photo, np.uint8) for photo in shrunk]


def photo() -> Pixels:
    """A part of one, turned and often recoloured."""
    source = pick(album())
    rows, columns = source.shape[:2]
    middle = np.array([between(0.25, 0.75) * columns, between(0.25, 0.75) * rows])
    turn = cv2.getRotationMatrix2D(middle.tolist(), pick((0, 0, between(0, 360))), BIG / rows * scale(1, 3))
    turn[:, 2] += BIG / 2 - middle
    part = cv2.warpAffine(source, turn, (BIG, BIG), borderMode=cv2.BORDER_REFLECT)
    return np.asarray(cv2.merge(dice.sample(list(cv2.split(part)), 3)) if chance(0.4) else part, np.uint8)
