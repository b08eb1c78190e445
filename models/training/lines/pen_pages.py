"""Loads real pen drawings from the hdBPMN data set, whose credit and licence are in models/README.md.

They are used in four ways: as scenes, as blank paper, as a source of handwritten words, and as a source of strokes from
which puzzle figures are built. The environment variable `PEN_PAGES` names their folder.
"""

import functools
import gzip
import json
import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

import figures
from common import Array, FloatImage, Pixels, chance, choice, random_point, rng, uniform
from page import PAGE_SIZE, to_fixed_point

FOLDER = Path(os.environ.get("PEN_PAGES", "../shared/training/pen-pages"))
# Pixels farther than this from every labelled outline count as background. A lower value labels stray parts of an
# outline as background; a higher one leaves less background to learn from.
OUTLINE_MARGIN = 11
# Pixels within this distance of a traced stroke are labelled by it. A lower value misses the edges of wide strokes; a
# higher one takes in neighbouring ink.
STROKE_MARGIN = 5
# The kinds of shape that contain symbols which no label describes.
SHAPES_WITH_SYMBOLS = ("Event", "Gateway", "data", "Annotation")
# The side of the smallest blank square that is used as paper, in pixels. A smaller one would be visibly mirrored.
MIN_BLANK_SIZE = 150
# The shortest stroke that is used as a side, in pixels. A shorter one would be stretched too far.
MIN_STROKE_LENGTH = 60


@dataclass
class Sheet:
    """One real drawing, with its traced strokes and the boxes of its words."""

    pixels: Pixels
    strokes: list[Array]
    words: list[list[int]]
    # 255 where there is nothing but paper, ruling and writing.
    background: Pixels
    # 255 near a stroke, where its centre line is the complete ground truth.
    traced: Pixels
    # Blank squares, each as its centre and half its side.
    blanks: list[tuple[Array, float]]


@functools.cache
def load_labels() -> list[dict[str, Any]]:
    if not FOLDER.is_dir():
        raise SystemExit(f"there are no pen pages in {FOLDER}; models/README.md says where they come from")
    with gzip.open(FOLDER / "labels.jsonl.gz", "rt") as lines:
        return [json.loads(line) for line in lines]


@functools.cache
def load_sheet(index: int) -> Sheet:
    label = load_labels()[index]
    pixels = np.asarray(cv2.imread(str(FOLDER / label["file"]), cv2.IMREAD_COLOR_RGB), np.uint8)
    strokes = [np.array(stroke) for stroke in label["strokes"] if len(stroke) > 2]
    background = np.full(pixels.shape[:2], 255, np.uint8)
    traced = np.zeros(pixels.shape[:2], np.uint8)

    def draw(mask: Pixels, path: Array, value: int, margin: int) -> None:
        cv2.polylines(mask, [to_fixed_point(path)], False, (value,), 2 * margin, cv2.LINE_8, 4)

    for stroke in strokes:
        draw(traced, stroke[1:-1], 255, STROKE_MARGIN)
    for shape in label["shapes"]:
        x, y, width, height = shape["box"]
        for side in figures.box(x, y, width, height):
            draw(background, side, 0, OUTLINE_MARGIN)
        if any(word in shape["kind"] for word in SHAPES_WITH_SYMBOLS):
            background[max(int(y), 0) : int(y + height), max(int(x), 0) : int(x + width)] = 0
    for connector in label["connectors"]:
        draw(background, np.array(connector["points"]), 0, OUTLINE_MARGIN)
        if connector["kind"] != "sequenceFlow":
            draw(traced, np.array(connector["points"]), 0, STROKE_MARGIN)
    for stroke in strokes:
        draw(background, stroke, 0, STROKE_MARGIN)
    return Sheet(pixels, strokes, label["words"], background, traced, blank_squares(background))


def blank_squares(background: Pixels) -> list[tuple[Array, float]]:
    distances = cv2.distanceTransform(np.pad(background, 1), cv2.DIST_C, 3)[1:-1:16, 1:-1:16]
    return [
        (16 * np.asarray(at[::-1], float), float(distances[tuple(at)]))
        for at in np.argwhere(2 * distances > MIN_BLANK_SIZE)
    ]


def random_sheet() -> Sheet:
    return load_sheet(rng.randrange(len(load_labels())))


def blank_paper() -> Pixels:
    """A part of a sheet with no drawing on it, mirrored at its edges to fill a page."""
    while not (sheet := random_sheet()).blanks:
        pass
    centre, half = max(rng.choices(sheet.blanks, k=4), key=lambda blank: blank[1])
    (left, top) = (centre - half + 1).astype(int)
    (right, bottom) = (centre + half).astype(int)
    patch = sheet.pixels[top:bottom, left:right]
    zoom = PAGE_SIZE / uniform(1, 2.2) / (2 * half)
    zoom = max(zoom, PAGE_SIZE / 520) * choice((1, uniform(1, 2.5)))
    rotation = np.asarray(
        cv2.getRotationMatrix2D((half, half), choice((0, 90)) + choice((0, uniform(-4, 4))), zoom), float
    )
    rotation[:, 2] += PAGE_SIZE / 2 - half
    return np.asarray(cv2.warpAffine(patch, rotation, (PAGE_SIZE, PAGE_SIZE), borderMode=cv2.BORDER_REFLECT), np.uint8)


def ink_alpha(patch: Pixels) -> FloatImage:
    """How much ink covers each pixel, from 0 to 1. Ruling that is much paler than the pen is dropped."""
    grey = patch.min(2).astype(np.float32)
    darkest, paper = np.percentile(grey[::2, ::2], (2, 75))
    return np.asarray((((paper - grey) / max(paper - darkest, 15) - 0.25) / 0.6).clip(0, 1), np.float32)


def stamp(pixels: Pixels, alpha: FloatImage, transform: Array, ink: Array) -> None:
    """Paints `ink` onto `pixels` through the mask `alpha`, which an affine `transform` maps onto them."""
    rows, columns = alpha.shape
    corners = np.array([(0, 0, 1), (columns, 0, 1), (0, rows, 1), (columns, rows, 1)]) @ transform.T
    low, high = corners.min(0).clip(0, PAGE_SIZE).astype(int), (corners.max(0) + 1).clip(0, PAGE_SIZE).astype(int)
    if (high > low).all():
        moved = transform - np.column_stack([np.zeros((2, 2)), low])
        opacity = cv2.warpAffine(alpha, moved, (high - low).tolist())[..., None]
        region = pixels[low[1] : high[1], low[0] : high[0]]
        region[:] = region + (ink.astype(np.float32) - region) * opacity


def write_word(pixels: Pixels, sheet: Sheet, centre: Array, half: Array, ink: Array) -> None:
    """Copies a random word from the sheet, as large as fits in the box with this centre and half-size."""
    if not sheet.words:
        return
    x, y, width, height = (max(value, 0) for value in choice(sheet.words))
    patch = sheet.pixels[y : y + height, x : x + width]
    if min(patch.shape[:2]) < 6 or sheet.background[y : y + height, x : x + width].mean() < 200:
        return
    size = np.array(patch.shape[1::-1])
    zoom = min((2 * half / size).min(), PAGE_SIZE / 128)
    stamp(pixels, ink_alpha(patch), np.column_stack([zoom * np.eye(2), centre - zoom * size / 2]), ink)


def sheet_with_strokes() -> tuple[Sheet, list[Array]]:
    """A random sheet, and those of its strokes that are long and straight enough to be sides."""

    def is_usable(stroke: Array) -> bool:
        length = math.dist(stroke[0], stroke[-1])
        path_length = np.linalg.norm(np.diff(stroke, axis=0), axis=1).sum()
        return bool(length > MIN_STROKE_LENGTH and path_length < 1.012 * length)

    while True:
        sheet = random_sheet()
        if len(usable := [stroke for stroke in sheet.strokes if is_usable(stroke)]) > 5:
            return sheet, usable


def draw_side(pixels: Pixels, sheet: Sheet, strokes: list[Array], side: Array, zoom: float, ink: Array) -> Array:
    """Stretches one of the `strokes` along `side`, at `zoom` times its own width. Returns its centre line."""
    length = math.dist(*side)
    stroke = min(rng.choices(strokes, k=4), key=lambda s: abs(math.log(zoom * math.dist(s[0], s[-1]) / length)))
    count = max(3, int(length / zoom / math.dist(stroke[0], stroke[1]) * uniform(0.8, 1.3)))
    start = rng.randrange(max(1, len(stroke) - count))
    stroke = stroke[start : start + count][:: choice((1, -1))]

    low = (stroke.min(0) - 2 * STROKE_MARGIN).clip(0).astype(int)
    high = (stroke.max(0) + 2 * STROKE_MARGIN).astype(int)
    patch, stroke = sheet.pixels[low[1] : high[1], low[0] : high[0]], stroke - low
    band = np.zeros(patch.shape[:2], np.float32)
    cv2.polylines(band, [to_fixed_point(stroke)], False, (1,), STROKE_MARGIN, cv2.LINE_8, 4)

    def frame(ends: Array, width: float) -> Array:
        along = ends[-1] - ends[0]
        return np.column_stack([along, np.array([-along[1], along[0]]) * width / np.linalg.norm(along)])

    linear = frame(side, zoom * (1 if chance(0.5) else -1)) @ np.linalg.inv(frame(stroke, 1))
    shift = side[0] - linear @ stroke[0]
    stamp(pixels, np.asarray(ink_alpha(patch) * band, np.float32), np.column_stack([linear, shift]), ink)
    return np.asarray(stroke @ linear.T + shift, float)


def crop_transform(sheet: Sheet, zoom: float) -> Array:
    """A random affine transform from a sheet to a page, which usually shows some of its drawing."""
    centre = choice(choice(sheet.strokes)) if sheet.strokes and chance(0.85) else random_point(200, 700)
    size = np.array(sheet.pixels.shape[1::-1])
    half = PAGE_SIZE / 2 / zoom
    centre = (centre + random_point(-0.7, 0.7) * half).clip(
        np.minimum(half, size / 2), np.maximum(size - half, size / 2)
    )
    rotation = np.asarray(
        cv2.getRotationMatrix2D(centre.tolist(), choice((0, uniform(-6, 6), uniform(-45, 45))), zoom), float
    )
    rotation[:, 2] += PAGE_SIZE / 2 - centre
    return rotation
