"""Puzzles made of real pen strokes, real handwriting and real paper, with exact labels."""

import math

import cv2
import numpy as np

import clutter
import figures
import grounds
import lettering
import pen_pages
import pens
from dice import Array, against, between, blend, chance, colour, pick, point, scale, whole
from page import BIG, Bend, Page, pitch, placed


def handmade(page: Page, ink: Array) -> None:
    """A table, some boxes or a puzzle figure, with words in and around it."""
    table = figures.grid(whole(1, 6), whole(1, 7)) * (pick((1, scale(0.8, 3.5))), 1)
    others = (figures.uneven, figures.chart, figures.side_by_side, figures.open_grid, figures.slashed, figures.boxes)
    ideal = pick((table, table, figures.any_figure(), figures.any_figure(), pick(others)(), pick(others)()))
    draw(page, placed(figures.runs(ideal), BIG * between(0.4, 1.02)), ink)


def draw(page: Page, sides: Array, ink: Array) -> None:
    """Draws `sides`, which lie on the page already."""
    if chance(0.75):
        page.pixels = pen_pages.blank_paper()
        page.paper = np.array(cv2.mean(page.pixels)[:3])
        darkest = np.percentile(page.pixels[::3, ::3], 3, axis=(0, 1))
        ink = pick(
            (darkest * between(0.15, 0.7), colour(0, 90) * darkest / 255, np.array([30, 40, 160]) * darkest / 255)
        )
    elif chance(0.5):
        pick((grounds.rule, grounds.dotted))(page, ink)

    apart, shake = pitch(sides), between(0, 1) * BIG / 512
    bend, slip = Bend((6 * shake, 0.9 * BIG), (1.5 * shake, BIG / 4)), min(shake * 5, apart / 14)
    sheet, strokes = pen_pages.sheet_with_strokes()
    zoom = min(scale(1, 2.6) * BIG / 512, max(1, apart / 16))
    if chance(0.7):
        page.slip = slip + zoom
        page.corners += list(bend(figures.corners(sides)))
        overshoot = min(scale(2, 25) * BIG / 512, apart / 4)
        for start, end in bend(sides):
            way = (end - start) / math.dist(start, end)
            ends = [p + point(-slip, slip) + sign * way * between(0, overshoot) for p, sign in ((start, -1), (end, 1))]
            pen = blend(page.paper, ink, between(0.85, 1))
            page.lines.append(pen_pages.draw_side(page.pixels, sheet, strokes, np.array(ends), zoom, pen))
    else:
        pens.trace(page, sides, bend, slip)
        pens.freehand(page, ink, 2 * zoom, min(scale(3, 30), apart / 4))
    if chance(0.2):
        write_bits(page, sheet, strokes, zoom, ink)
    else:
        write_words(page, sheet, ink if chance(0.7) else against(page.paper, 50))


def write_bits(page: Page, sheet: pen_pages.Sheet, strokes: list[Array], zoom: float, ink: Array) -> None:
    """Noughts and ones in the cells. A one is a bare stroke in the figure's pen, and may nearly reach both sides."""
    room = clutter.Room(page)
    for middle in room.middles():
        half = min(room.at(middle), BIG / 14) * between(0.5, 0.9)
        middle = middle + point(-0.15, 0.15) * half
        if chance(0.4):
            lettering.scrawl(page.pixels, "O", middle, 0.7 * half, ink, 1.5 * zoom)
        else:
            stem = middle + np.outer((-half, half), (between(-0.25, 0.1), 1))
            pen_pages.draw_side(page.pixels, sheet, strokes, stem, zoom, ink)


def write_words(page: Page, sheet: pen_pages.Sheet, ink: Array) -> None:
    """Handwriting in the cells, where it may touch the sides, and around the figure."""
    room, share, crowding = clutter.Room(page), pick((0, 0.4, 1, 1)), between(0.6, 1.2)
    for middle in room.middles():
        half = crowding * room.at(middle)
        if chance(share):
            for row in pick(((0,), (0,), (-0.45, 0.45))):
                size = np.array([half, half * (between(0.4, 0.9) if row == 0 else 0.4)])
                pen_pages.write_word(page.pixels, sheet, middle + (0, row * half), size, ink)
    height = BIG * scale(0.02, 0.07)
    for _ in range(pick((0, 5, 40))):
        centre, size = point(0, BIG - 1), np.array([3 * height, height])
        if clutter.is_clear(centre, size * (1, 0.8), page.bounds()):
            pen_pages.write_word(page.pixels, sheet, centre, size, ink)
