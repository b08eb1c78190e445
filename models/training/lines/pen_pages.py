"""Real pen drawings on real paper, from the hdBPMN data set. The model card gives its credit and licence.

They are used in four ways: as they are, as paper to draw on, as a store of handwritten words, and as a store of strokes
from which puzzle figures are built. `PEN_PAGES` names their folder.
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
from dice import Array, Pixels, Plane, between, chance, dice, pick, point
from page import BIG, fixed

FOLDER = Path(os.environ.get("PEN_PAGES", "../shared/training/pen-pages"))
# Pixels farther than this from every labelled outline are background. Those this near a stroke are labelled by it.
OUTLINE_REACH, STROKE_REACH = 11, 5
# Shapes whose insides hold symbols that no label describes.
SYMBOLS = ("Event", "Gateway", "data", "Annotation")
# The smallest blank square that is used as paper, and the shortest stroke that is used as a side, in pixels.
MIN_BLANK, MIN_STROKE = 150, 60


@dataclass
class Sheet:
    pixels: Pixels
    strokes: list[Array]
    words: list[list[int]]
    # 255 where there is nothing but paper, ruling and writing.
    background: Pixels
    # 255 beside a stroke, where its centre line is the whole truth.
    traced: Pixels
    # Blank squares, each as its middle and half of its side.
    blanks: list[tuple[Array, float]]


@functools.cache
def labels() -> list[dict[str, Any]]:
    if not FOLDER.is_dir():
        raise SystemExit(f"there are no pen pages in {FOLDER}; models/README.md says where they come from")
    with gzip.open(FOLDER / "labels.jsonl.gz", "rt") as lines:
        return [json.loads(line) for line in lines]


@functools.cache
def load(index: int) -> Sheet:
    label = labels()[index]
    pixels = np.asarray(cv2.imread(str(FOLDER / label["file"]), cv2.IMREAD_COLOR_RGB), np.uint8)
    strokes = [np.array(stroke) for stroke in label["strokes"] if len(stroke) > 2]
    background, traced = np.full(pixels.shape[:2], 255, np.uint8), np.zeros(pixels.shape[:2], np.uint8)

    def draw(mask: Pixels, path: Array, value: int, reach: int) -> None:
        cv2.polylines(mask, [fixed(path)], False, (value,), 2 * reach, cv2.LINE_8, 4)

    for stroke in strokes:
        draw(traced, stroke[1:-1], 255, STROKE_REACH)
    for shape in label["shapes"]:
        x, y, width, height = shape["box"]
        for side in figures.box(x, y, width, height):
            draw(background, side, 0, OUTLINE_REACH)
        if any(word in shape["kind"] for word in SYMBOLS):
            background[max(int(y), 0) : int(y + height), max(int(x), 0) : int(x + width)] = 0
    for connector in label["connectors"]:
        draw(background, np.array(connector["points"]), 0, OUTLINE_REACH)
        if connector["kind"] != "sequenceFlow":
            draw(traced, np.array(connector["points"]), 0, STROKE_REACH)
    for stroke in strokes:
        draw(background, stroke, 0, STROKE_REACH)
    return Sheet(pixels, strokes, label["words"], background, traced, blank_squares(background))


def blank_squares(background: Pixels) -> list[tuple[Array, float]]:
    room = cv2.distanceTransform(np.pad(background, 1), cv2.DIST_C, 3)[1:-1:16, 1:-1:16]
    return [(16 * np.asarray(at[::-1], float), float(room[tuple(at)])) for at in np.argwhere(2 * room > MIN_BLANK)]


def any_sheet() -> Sheet:
    return load(dice.randrange(len(labels())))


def blank_paper() -> Pixels:
    """A part of a sheet with no drawing on it, mirrored at its edges to fill a page."""
    while not (sheet := any_sheet()).blanks:
        pass
    middle, half = max(dice.choices(sheet.blanks, k=4), key=lambda blank: blank[1])
    (left, top), (right, bottom) = (middle - half + 1).astype(int), (middle + half).astype(int)
    patch, zoom = sheet.pixels[top:bottom, left:right], BIG / between(1, 2.2) / (2 * half)
    zoom = max(zoom, BIG / 520)
    turn = np.asarray(cv2.getRotationMatrix2D((half, half), pick((0, 90)) + pick((0, between(-4, 4))), zoom), float)
    turn[:, 2] += BIG / 2 - half
    return np.asarray(cv2.warpAffine(patch, turn, (BIG, BIG), borderMode=cv2.BORDER_REFLECT), np.uint8)


def ink_cover(patch: Pixels) -> Plane:
    """How much ink covers each pixel, from 0 to 1. Ruling that is much paler than the pen is dropped."""
    grey = patch.min(2).astype(np.float32)
    darkest, paper = np.percentile(grey[::2, ::2], (2, 75))
    return np.asarray((((paper - grey) / max(paper - darkest, 15) - 0.25) / 0.6).clip(0, 1), np.float32)


def stamp(pixels: Pixels, cover: Plane, transform: Array, ink: Array) -> None:
    """Inks `pixels` by a `cover`, which an affine `transform` carries onto them."""
    rows, columns = cover.shape
    corners = np.array([(0, 0, 1), (columns, 0, 1), (0, rows, 1), (columns, rows, 1)]) @ transform.T
    low, high = corners.min(0).clip(0, BIG).astype(int), (corners.max(0) + 1).clip(0, BIG).astype(int)
    if (high > low).all():
        moved = transform - np.column_stack([np.zeros((2, 2)), low])
        share = cv2.warpAffine(cover, moved, (high - low).tolist())[..., None]
        under = pixels[low[1] : high[1], low[0] : high[0]]
        under[:] = under + (ink.astype(np.float32) - under) * share


def write_word(pixels: Pixels, sheet: Sheet, centre: Array, half: Array, ink: Array) -> None:
    """One of the sheet's words, as large as fits within `half` of `centre` each way."""
    if not sheet.words:
        return
    x, y, width, height = (max(value, 0) for value in pick(sheet.words))
    patch = sheet.pixels[y : y + height, x : x + width]
    if min(patch.shape[:2]) < 6 or sheet.background[y : y + height, x : x + width].mean() < 200:
        return
    size = np.array(patch.shape[1::-1])
    zoom = min((2 * half / size).min(), BIG / 128)
    stamp(pixels, ink_cover(patch), np.column_stack([zoom * np.eye(2), centre - zoom * size / 2]), ink)


def sheet_with_strokes() -> tuple[Sheet, list[Array]]:
    """A sheet, and those of its strokes that are long and straight enough for sides."""

    def is_usable(stroke: Array) -> bool:
        length, travelled = math.dist(stroke[0], stroke[-1]), np.linalg.norm(np.diff(stroke, axis=0), axis=1).sum()
        return bool(length > MIN_STROKE and travelled < 1.012 * length)

    while True:
        sheet = any_sheet()
        if len(usable := [stroke for stroke in sheet.strokes if is_usable(stroke)]) > 5:
            return sheet, usable


def draw_side(pixels: Pixels, sheet: Sheet, strokes: list[Array], side: Array, zoom: float, ink: Array) -> Array:
    """Lays one of the `strokes` from end to end of `side`, `zoom` times as wide as it was. Gives its centre line."""
    length = math.dist(*side)
    stroke = min(dice.choices(strokes, k=4), key=lambda s: abs(math.log(zoom * math.dist(s[0], s[-1]) / length)))
    count = max(3, int(length / zoom / math.dist(stroke[0], stroke[1]) * between(0.8, 1.3)))
    start = dice.randrange(max(1, len(stroke) - count))
    stroke = stroke[start : start + count][:: pick((1, -1))]

    low = (stroke.min(0) - 2 * STROKE_REACH).clip(0).astype(int)
    high = (stroke.max(0) + 2 * STROKE_REACH).astype(int)
    patch, stroke = sheet.pixels[low[1] : high[1], low[0] : high[0]], stroke - low
    band = np.zeros(patch.shape[:2], np.float32)
    cv2.polylines(band, [fixed(stroke)], False, (1,), STROKE_REACH, cv2.LINE_8, 4)

    def frame(ends: Array, width: float) -> Array:
        along = ends[-1] - ends[0]
        return np.column_stack([along, np.array([-along[1], along[0]]) * width / np.linalg.norm(along)])

    linear = frame(side, zoom * (1 if chance(0.5) else -1)) @ np.linalg.inv(frame(stroke, 1))
    shift = side[0] - linear @ stroke[0]
    stamp(pixels, np.asarray(ink_cover(patch) * band, np.float32), np.column_stack([linear, shift]), ink)
    return np.asarray(stroke @ linear.T + shift, float)


def crop_transform(sheet: Sheet, zoom: float) -> Array:
    """An affine transform from a sheet onto a page, which shows some of its drawing."""
    middle = pick(pick(sheet.strokes)) if sheet.strokes and chance(0.85) else point(200, 700)
    size, half = np.array(sheet.pixels.shape[1::-1]), BIG / 2 / zoom
    middle = (middle + point(-0.7, 0.7) * half).clip(np.minimum(half, size / 2), np.maximum(size - half, size / 2))
    turn = np.asarray(
        cv2.getRotationMatrix2D(middle.tolist(), pick((0, between(-6, 6), between(-45, 45))), zoom), float
    )
    turn[:, 2] += BIG / 2 - middle
    return turn
