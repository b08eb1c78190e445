"""Loads photographs that contain no puzzle, for use as backgrounds. models/README.md gives their licences."""

import functools
import importlib.util
from pathlib import Path

import cv2
import numpy as np

from common import Pixels, chance, choice, log_uniform, rng, uniform
from page import PAGE_SIZE

WALLPAPERS = Path("/usr/share/backgrounds")
SKIMAGE_SAMPLES = ("astronaut", "camera", "chelsea", "coffee", "grass", "gravel", "motorcycle_left", "rocket")


@functools.cache
def load_photos() -> list[Pixels]:
    """All the photographs, reduced to at most 900 pixels high."""
    samples = importlib.util.find_spec("skimage")
    paths = sorted([*WALLPAPERS.glob("*_by_*.jpg"), *WALLPAPERS.glob("mate/nature/*.jpg")])
    if not paths or samples is None or samples.origin is None:
        raise SystemExit("the photographs are not installed; models/README.md lists the packages")
    paths += [path for name in SKIMAGE_SAMPLES for path in Path(samples.origin).parent.glob(f"data/{name}.*")]
    photos = [np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB), np.uint8) for path in paths]
    shrunk = (cv2.resize(p, None, fx=(f := min(1, 900 / len(p))), fy=f, interpolation=cv2.INTER_AREA) for p in photos)
    return [np.asarray(photo, np.uint8) for photo in shrunk]


def random_photo() -> Pixels:
    """A page-sized crop of a random photograph, sometimes rotated or with its colour channels shuffled."""
    source = choice(load_photos())
    rows, columns = source.shape[:2]
    centre = np.array([uniform(0.25, 0.75) * columns, uniform(0.25, 0.75) * rows])
    transform = cv2.getRotationMatrix2D(
        centre.tolist(), choice((0, 0, uniform(0, 360))), PAGE_SIZE / rows * log_uniform(1, 3)
    )
    transform[:, 2] += PAGE_SIZE / 2 - centre
    crop = cv2.warpAffine(source, transform, (PAGE_SIZE, PAGE_SIZE), borderMode=cv2.BORDER_REFLECT)
    return np.asarray(cv2.merge(rng.sample(list(cv2.split(crop)), 3)) if chance(0.4) else crop, np.uint8)
