"""Generates backgrounds: the paper that a figure is drawn on, and the surface that the paper lies on."""

import itertools
import math

import cv2
import numpy as np

import figures
import photos
from common import (
    Array,
    Pixels,
    chance,
    choice,
    contrast,
    contrasting_colour,
    lerp,
    log_uniform,
    randint,
    random_colour,
    random_point,
    rotate,
    smooth_noise,
    uniform,
)
from page import PAGE_SIZE, Page, Warp, arc, disc, fill, stroke


def solid_colour(tint: Array) -> Pixels:
    pixels = np.empty((PAGE_SIZE, PAGE_SIZE, 3), np.uint8)
    cv2.rectangle(pixels, (0, 0), (PAGE_SIZE, PAGE_SIZE), tint.tolist(), -1)
    return pixels


def textured(tint: Array, amplitude: float) -> Pixels:
    """A texture like wood, felt, stone, a gradient or crumpled foil. `amplitude` is its strength in grey levels."""
    side = PAGE_SIZE // 2
    kind = randint(0, 4)
    if kind == 0:
        relief = np.rot90(smooth_noise(randint(30, 200), randint(2, 10), side), randint(0, 1))
    elif kind == 1:
        creases = np.abs(smooth_noise(randint(4, 20), randint(4, 20), side)) + np.abs(smooth_noise(40, 40, side)) / 2
        relief = np.asarray(creases - 1.2, np.float32)
    else:
        relief = smooth_noise(cells := choice((2, 2, 3, 8, 30, 120, 250)), cells, side)
    hue = np.ones(3) if chance(0.6) else random_colour(-1, 1)
    small = cv2.merge(
        [cv2.convertScaleAbs(np.maximum(relief * (amplitude * h) + t, 0)) for h, t in zip(hue, tint, strict=True)]
    )
    return np.asarray(cv2.resize(small, (PAGE_SIZE, PAGE_SIZE)), np.uint8)


def blob(centre: Array, radius: float) -> Array:
    """A random closed curve that is clearly not a circle."""
    ring = arc(np.zeros(2), 60) / 60 * (1, uniform(0.3, 0.75))
    return centre + radius * rotate(Warp((uniform(0.05, 0.25), 2.5))(ring), uniform(0, math.pi))


def scenery() -> Pixels:
    """Overlapping blobs and strokes of many sizes, out of focus."""
    pixels = textured(random_colour(), 30)
    tint = random_colour()
    for _ in range(randint(5, 60)):
        centre = random_point(0, PAGE_SIZE)
        radius = log_uniform(8, 200)
        paint = lerp(random_colour(), tint, 0.5)
        if chance(0.7):
            fill(pixels, blob(centre, radius), paint)
        else:
            stroke(pixels, Warp((8, 300)).path(centre, centre + random_point(-300, 300)), paint, log_uniform(1, 30))
    pixels = np.asarray(cv2.blur(pixels, (size := randint(1, 9), size)), np.uint8)
    return np.asarray(cv2.addWeighted(pixels, 0.75, textured(tint, 60), 0.25, 0), np.uint8)


def floor() -> Pixels:
    """Planks or tiles, whose seams run from edge to edge."""
    tint = random_colour(30, 190)
    pixels = textured(tint, uniform(6, 22))
    step = uniform(40, 170)
    rotation = choice((0, uniform(0, math.pi)))
    length = step * uniform(2, 7)
    for y in np.arange(-PAGE_SIZE, PAGE_SIZE, step):
        seams = [np.array([(-PAGE_SIZE, y), (PAGE_SIZE, y)])]
        seams += [
            np.array([(x, y), (x, y + step)]) for x in np.arange(-PAGE_SIZE - uniform(0, length), PAGE_SIZE, length)
        ]
        for seam in seams:
            stroke(pixels, rotate(seam, rotation) + PAGE_SIZE / 2, tint * uniform(0.4, 0.85), uniform(1, 3))
    return pixels


def wood() -> Pixels:
    """Wood grain, often in glued strips of slightly different shades."""
    side = PAGE_SIZE // 2
    relief = smooth_noise(randint(60, 250), randint(2, 8), side) + smooth_noise(randint(8, 30), 2, side)
    if chance(0.5):
        relief += np.repeat(smooth_noise(side, 1, side)[:, :1], randint(15, 70), 0)[:side] * uniform(0.5, 2)
    tint = np.array([230, uniform(160, 205), uniform(80, 160)]) * uniform(0.5, 1.05)
    amplitude = uniform(0.01, 0.06)
    small = (np.rot90(1 + amplitude * relief, randint(0, 1))[..., None] * tint).clip(0, 255).astype(np.uint8)
    return np.asarray(cv2.resize(small, (PAGE_SIZE, PAGE_SIZE)), np.uint8)


def noise_image() -> Pixels:
    """Coarse or fine noise, grey or in colours."""
    cells = randint(60, 300)
    level = uniform(60, 200)
    amplitude = log_uniform(3, 50)
    planes = (
        [smooth_noise(cells, cells, PAGE_SIZE) for _ in range(3)]
        if chance(0.5)
        else [smooth_noise(cells, cells, PAGE_SIZE)] * 3
    )
    return np.asarray((np.dstack(planes) * amplitude + level).clip(0, 255), np.uint8)


def random_surface() -> Pixels:
    """A random surface for the paper to lie on."""
    bare = (lambda: textured(random_colour(20, 200), uniform(3, 25)), lambda: solid_colour(random_colour()))
    return choice((scenery, floor, wood, photos.random_photo, photos.random_photo, photos.random_photo, *bare))()


def blank_page() -> Page:
    """A page of random paper with no figure on it yet."""
    paper = choice(
        (
            np.full(3, 255.0),
            np.full(3, 255.0),
            random_colour(200),
            random_colour(190),
            random_colour(0, 70),
            random_colour(),
        )
    )
    if chance(0.1):
        behind = choice((scenery, photos.random_photo, photos.random_photo))()
        share = uniform(0.1, 0.55)
        pixels = np.asarray(cv2.addWeighted(behind, share, solid_colour(paper), 1 - share, 0), np.uint8)
    elif chance(0.05):
        pixels = wood()
    else:
        pixels = textured(paper, log_uniform(2, 25)) if chance(0.25) else solid_colour(paper)
    return Page(pixels, np.array(cv2.mean(pixels)[:3]))


def draw_ruling(page: Page, ink: Array, grid: tuple[Array, float] | None = None) -> None:
    """Makes the paper lined or squared. `grid` fixes one of its crossings and its spacing."""
    step = log_uniform(12, 80) if chance(0.6) else log_uniform(70, 170)
    squared = chance(0.65)
    rotation = choice((0, 0, uniform(-0.15, 0.15)))
    hue = ink if chance(0.5) else contrasting_colour(page.paper)
    # The lines are wider in a close-up.
    width = choice((1, 1, 2)) + int(step / 80)
    shift = random_point(0, step) + PAGE_SIZE / 2
    if grid:
        (shift, step), squared, rotation = grid, True, 0
    weaker = min(1, contrast(ink, page.paper) / contrast(hue, page.paper)) / math.sqrt(width)
    tint = lerp(page.paper, hue, uniform(0.12, 0.5) * weaker)
    for at in step * np.arange(-PAGE_SIZE // step, PAGE_SIZE // step + 1):
        line = np.array([(-PAGE_SIZE, at), (PAGE_SIZE, at)])
        for oriented_line in [line, line[:, ::-1]][: 1 + squared]:
            stroke(page.pixels, rotate(oriented_line, rotation) + shift, tint, width)


def draw_dot_grid(page: Page, ink: Array, grid: tuple[Array, float] | None = None) -> None:
    """Covers the paper with a lattice of small dots. `grid` fixes one of the dots and their spacing."""
    origin, step = grid or (random_point(0, PAGE_SIZE), PAGE_SIZE * log_uniform(0.03, 0.12))
    tint = lerp(page.paper, ink, uniform(0.25, 0.9))
    radius = max(0.6, step * log_uniform(0.02, 0.06))
    for position in itertools.product(*(np.arange(start % step, PAGE_SIZE, step) for start in origin)):
        disc(page.pixels, np.array(position), radius, tint)


def draw_show_through(page: Page, ink: Array) -> None:
    """Adds a pale, blurred figure, as if it were printed on the back of the sheet."""
    back = np.zeros_like(page.pixels)
    sides = figures.merge_collinear(
        figures.grid(cells := randint(3, 9), cells) if chance(0.6) else figures.random_figure()
    )
    for side in (sides - sides.min((0, 1))) * uniform(380, 620) / np.ptp(sides) + random_point(-50, 70):
        stroke(back, side, np.abs(page.paper - ink), 3)
    blurred = cv2.GaussianBlur(back, (0, 0), uniform(0.7, 3))
    cv2.addWeighted(
        page.pixels, 1, blurred, math.copysign(uniform(0.08, 0.28), (ink - page.paper).sum()), 0, page.pixels
    )
