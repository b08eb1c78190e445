"""Builds hand-drawn puzzles from the real pen strokes, handwriting and paper in `pen_pages`.

The strokes are laid along generated figures, so the labels are exact.
"""

import math

import cv2
import numpy as np

import backgrounds
import clutter
import figures
import lettering
import pen_pages
import pens
from common import (
    Array,
    chance,
    choice,
    contrasting_colour,
    lerp,
    log_uniform,
    randint,
    random_colour,
    random_point,
    uniform,
)
from page import PAGE_SIZE, Page, Warp, corner_spacing, place_on_page


def handmade(page: Page, ink: Array) -> None:
    """Draws a table, some boxes or a puzzle figure by hand, with words in and around it."""
    table = figures.grid(randint(1, 6), randint(1, 7)) * (choice((1, log_uniform(0.8, 3.5))), 1)
    others = (
        figures.uneven_grid,
        figures.flow_chart,
        figures.side_by_side,
        figures.open_grid,
        figures.slashed,
        figures.boxes,
    )
    ideal = choice((table, table, figures.random_figure(), figures.random_figure(), choice(others)(), choice(others)()))
    draw(page, place_on_page(figures.merge_collinear(ideal), PAGE_SIZE * uniform(0.4, 1.02)), ink)


def draw(page: Page, sides: Array, ink: Array) -> None:
    """Draws `sides`, which are already in page coordinates, with real or simulated pen strokes."""
    if chance(0.75):
        page.pixels = pen_pages.blank_paper()
        page.paper = np.array(cv2.mean(page.pixels)[:3])
        darkest = np.percentile(page.pixels[::3, ::3], 3, axis=(0, 1))
        ink = choice(
            (
                darkest * uniform(0.15, 0.7),
                random_colour(0, 90) * darkest / 255,
                np.array([30, 40, 160]) * darkest / 255,
            )
        )
    elif chance(0.5):
        choice((backgrounds.draw_ruling, backgrounds.draw_dot_grid))(page, ink)

    spacing = corner_spacing(sides)
    shake = uniform(0, 1) * PAGE_SIZE / 512
    bend = Warp((6 * shake, 0.9 * PAGE_SIZE), (1.5 * shake, PAGE_SIZE / 4))
    jitter = min(shake * 5, spacing / 14)
    sheet, strokes = pen_pages.sheet_with_strokes()
    zoom = min(log_uniform(1, 2.6) * PAGE_SIZE / 512, max(1, spacing / 16))
    if chance(0.7):
        page.jitter = jitter + zoom
        page.corners += list(bend(figures.corners(sides)))
        overshoot = min(log_uniform(2, 25) * PAGE_SIZE / 512, spacing / 4)
        for start, end in bend(sides):
            direction = (end - start) / math.dist(start, end)
            ends = [
                p + random_point(-jitter, jitter) + sign * direction * uniform(0, overshoot)
                for p, sign in ((start, -1), (end, 1))
            ]
            pen = lerp(page.paper, ink, uniform(0.85, 1))
            page.lines.append(pen_pages.draw_side(page.pixels, sheet, strokes, np.array(ends), zoom, pen))
    else:
        pens.record_lines(page, sides, bend, jitter)
        pens.draw_freehand(page, ink, 2 * zoom, min(log_uniform(3, 30), spacing / 4))
    if chance(0.2):
        write_zeros_and_ones(page, sheet, strokes, zoom, ink)
    else:
        write_words(page, sheet, ink if chance(0.7) else contrasting_colour(page.paper, 50))


def write_zeros_and_ones(page: Page, sheet: pen_pages.Sheet, strokes: list[Array], zoom: float, ink: Array) -> None:
    """Writes 0 or 1 in each cell. A 1 is a bare stroke in the figure's own pen, and may nearly touch both sides."""
    free_space = clutter.DistanceMap(page)
    for cell_centre in free_space.cell_centres():
        half = min(free_space.at(cell_centre), PAGE_SIZE / 14) * uniform(0.5, 0.9)
        cell_centre = cell_centre + random_point(-0.15, 0.15) * half
        if chance(0.4):
            lettering.draw_handwritten_sign(page.pixels, "O", cell_centre, 0.7 * half, ink, 1.5 * zoom)
        else:
            stem = cell_centre + np.outer((-half, half), (uniform(-0.25, 0.1), 1))
            pen_pages.draw_side(page.pixels, sheet, strokes, stem, zoom, ink)


def write_words(page: Page, sheet: pen_pages.Sheet, ink: Array) -> None:
    """Writes real handwritten words in the cells, where they may touch the sides, and around the figure."""
    free_space = clutter.DistanceMap(page)
    probability = choice((0, 0.4, 1, 1))
    crowding = uniform(0.6, 1.2)
    for cell_centre in free_space.cell_centres():
        half = crowding * free_space.at(cell_centre)
        if chance(probability):
            for row in choice(((0,), (0,), (-0.45, 0.45))):
                size = np.array([half, half * (uniform(0.4, 0.9) if row == 0 else 0.4)])
                pen_pages.write_word(page.pixels, sheet, cell_centre + (0, row * half), size, ink)
    height = PAGE_SIZE * log_uniform(0.02, 0.07)
    for _ in range(choice((0, 5, 40))):
        centre = random_point(0, PAGE_SIZE - 1)
        size = np.array([3 * height, height])
        if clutter.is_outside(centre, size * (1, 0.8), page.bounds()):
            pen_pages.write_word(page.pixels, sheet, centre, size, ink)
