"""What a figure is drawn on, and what lies around its sheet."""

import itertools
import math

import cv2
import numpy as np

import figures
import photos
from dice import (
    Array,
    Pixels,
    against,
    between,
    blend,
    chance,
    colour,
    contrast,
    field,
    pick,
    point,
    scale,
    turned,
    whole,
)
from page import BIG, Bend, Page, arc, disc, fill, stroke


def plain(tint: Array) -> Pixels:
    pixels = np.empty((BIG, BIG, 3), np.uint8)
    cv2.rectangle(pixels, (0, 0), (BIG, BIG), tint.tolist(), -1)
    return pixels


def mottled(tint: Array, depth: float) -> Pixels:
    """Wood, felt, stone, a gradient or crumpled foil."""
    side, kind = BIG // 2, whole(0, 4)
    if kind == 0:
        relief = np.rot90(field(whole(30, 200), whole(2, 10), side), whole(0, 1))
    elif kind == 1:
        creases = np.abs(field(whole(4, 20), whole(4, 20), side)) + np.abs(field(40, 40, side)) / 2
        relief = np.asarray(creases - 1.2, np.float32)
    else:
        relief = field(cells := pick((2, 2, 3, 8, 30, 120, 250)), cells, side)
    hue = np.ones(3) if chance(0.6) else colour(-1, 1)
    small = cv2.merge(
        [cv2.convertScaleAbs(np.maximum(relief * (depth * h) + t, 0)) for h, t in zip(hue, tint, strict=True)]
    )
    return np.asarray(cv2.resize(small, (BIG, BIG)), np.uint8)


def blob(centre: Array, radius: float) -> Array:
    """A closed curve that is no circle."""
    ring = arc(np.zeros(2), 60) / 60 * (1, between(0.3, 0.75))
    return centre + radius * turned(Bend((between(0.05, 0.25), 2.5))(ring), between(0, math.pi))


def scenery() -> Pixels:
    """Things of every size in front of one another, out of focus."""
    pixels, tint = mottled(colour(), 30), colour()
    for _ in range(whole(5, 60)):
        centre, radius, paint = point(0, BIG), scale(8, 200), blend(colour(), tint, 0.5)
        if chance(0.7):
            fill(pixels, blob(centre, radius), paint)
        else:
            stroke(pixels, Bend((8, 300)).path(centre, centre + point(-300, 300)), paint, scale(1, 30))
    pixels = np.asarray(cv2.blur(pixels, (size := whole(1, 9), size)), np.uint8)
    return np.asarray(cv2.addWeighted(pixels, 0.75, mottled(tint, 60), 0.25, 0), np.uint8)


def floor() -> Pixels:
    """Planks or tiles, whose seams run from edge to edge."""
    tint = colour(30, 190)
    pixels, step, turn = mottled(tint, between(6, 22)), between(40, 170), pick((0, between(0, math.pi)))
    length = step * between(2, 7)
    for y in np.arange(-BIG, BIG, step):
        seams = [np.array([(-BIG, y), (BIG, y)])]
        seams += [np.array([(x, y), (x, y + step)]) for x in np.arange(-BIG - between(0, length), BIG, length)]
        for seam in seams:
            stroke(pixels, turned(seam, turn) + BIG / 2, tint * between(0.4, 0.85), between(1, 3))
    return pixels


def wood() -> Pixels:
    """Grain that runs one way, often in glued strips of slightly different shades."""
    side = BIG // 2
    relief = field(whole(60, 250), whole(2, 8), side) + field(whole(8, 30), 2, side)
    if chance(0.5):
        relief += np.repeat(field(side, 1, side)[:, :1], whole(15, 70), 0)[:side] * between(0.5, 2)
    tint, depth = np.array([230, between(160, 205), between(80, 160)]) * between(0.5, 1.05), between(0.01, 0.06)
    small = (np.rot90(1 + depth * relief, whole(0, 1))[..., None] * tint).clip(0, 255).astype(np.uint8)
    return np.asarray(cv2.resize(small, (BIG, BIG)), np.uint8)


def static() -> Pixels:
    """Coarse or fine noise, grey or in colours."""
    cells, level, depth = whole(60, 300), between(60, 200), scale(3, 50)
    planes = [field(cells, cells, BIG) for _ in range(3)] if chance(0.5) else [field(cells, cells, BIG)] * 3
    return np.asarray((np.dstack(planes) * depth + level).clip(0, 255), np.uint8)


def table_top() -> Pixels:
    bare = (lambda: mottled(colour(20, 200), between(3, 25)), lambda: plain(colour()))
    return pick((scenery, floor, wood, photos.photo, photos.photo, photos.photo, *bare))()


def blank_page() -> Page:
    paper = pick((np.full(3, 255.0), np.full(3, 255.0), colour(200), colour(190), colour(0, 70), colour()))
    if chance(0.1):
        behind, share = pick((scenery, photos.photo, photos.photo))(), between(0.1, 0.55)
        pixels = np.asarray(cv2.addWeighted(behind, share, plain(paper), 1 - share, 0), np.uint8)
    elif chance(0.05):
        pixels = wood()
    else:
        pixels = mottled(paper, scale(2, 25)) if chance(0.25) else plain(paper)
    return Page(pixels, np.array(cv2.mean(pixels)[:3]))


def rule(page: Page, ink: Array, grid: tuple[Array, float] | None = None) -> None:
    """Lined or squared paper, which runs on past the figure. A `grid` gives one of its crossings and its step."""
    step, squared, turn = scale(12, 80), chance(0.65), pick((0, 0, between(-0.15, 0.15)))
    hue, width, shift = ink if chance(0.5) else against(page.paper), pick((1, 1, 2)), point(0, step) + BIG / 2
    if grid:
        (shift, step), squared, turn = grid, True, 0
    weaker = min(1, contrast(ink, page.paper) / contrast(hue, page.paper)) / math.sqrt(width)
    tint = blend(page.paper, hue, between(0.12, 0.5) * weaker)
    for at in step * np.arange(-BIG // step, BIG // step + 1):
        line = np.array([(-BIG, at), (BIG, at)])
        for way in [line, line[:, ::-1]][: 1 + squared]:
            stroke(page.pixels, turned(way, turn) + shift, tint, width)


def dotted(page: Page, ink: Array, grid: tuple[Array, float] | None = None) -> None:
    """Paper with a lattice of small dots all over it. A `grid` gives one of the dots and their step."""
    origin, step = grid or (point(0, BIG), BIG * scale(0.03, 0.12))
    tint, radius = blend(page.paper, ink, between(0.25, 0.9)), max(0.6, step * scale(0.02, 0.06))
    for place in itertools.product(*(np.arange(start % step, BIG, step) for start in origin)):
        disc(page.pixels, np.array(place), radius, tint)


def show_through(page: Page, ink: Array) -> None:
    """A pale and blurred figure from the back of the sheet."""
    back = np.zeros_like(page.pixels)
    sides = figures.runs(figures.grid(cells := whole(3, 9), cells) if chance(0.6) else figures.any_figure())
    for side in (sides - sides.min((0, 1))) * between(380, 620) / np.ptp(sides) + point(-50, 70):
        stroke(back, side, np.abs(page.paper - ink), 3)
    blurred = cv2.GaussianBlur(back, (0, 0), between(0.7, 3))
    cv2.addWeighted(
        page.pixels, 1, blurred, math.copysign(between(0.08, 0.28), (ink - page.paper).sum()), 0, page.pixels
    )
