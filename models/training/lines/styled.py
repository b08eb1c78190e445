"""Clean puzzles as setters publish them. The figure, each pen, each fill and the surroundings are chosen independently,
so that no style can be learned as a sign of another.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

import clutter
import details
import figures
import grounds
import lettering
import pens
from dice import Array, Pixels, between, blend, chance, colour, dice, pick, scale, whole
from lettering import Text
from page import BIG, Bend, Page, bar, disc, pitch, placed, stroke

# Widths are chosen for a page of 512 pixels, and grow with the page.
UNIT = BIG / 512
FULL = np.array([255.0])


@dataclass
class Pen:
    ink: Array
    width: float
    # The lengths of a dash and of the space after it, if the line is dashed.
    dashes: tuple[float, float] | None


def difference(first: Array, second: Array) -> float:
    return float(np.linalg.norm(first - second))


def any_colour() -> Array:
    """Dark, bright, pastel or grey. Two of these often have the same brightness."""
    hue = np.array(dice.sample([0, 1, between(0, 1)], 3), float)
    bright, pastel = between(10, 80) + hue * between(110, 175), 255 - hue * between(25, 75)
    return pick((bright, bright, pastel, colour(), np.full(3, 255.0), np.full(3, between(0, 255))))


def unlike(others: list[Array], least: float, first_try: Array | None = None) -> Array:
    """A colour at least so far from all `others`, or the farthest that a few tries find."""

    def nearest(paint: Array) -> float:
        return min((difference(paint, other) for other in others), default=math.inf)

    tries = [any_colour() if first_try is None else first_try]
    while nearest(tries[-1]) < least and len(tries) < 30:
        tries.append(any_colour())
    return max(tries, key=nearest)


def paint(pixels: Pixels, cover: Pixels, ink: Array, opacity: float = 1) -> None:
    share = cover.astype(np.float32) * np.float32(opacity / 255)
    cv2.blendLinear(grounds.plain(ink), pixels, share, 1 - share, pixels)


def any_pen(under: list[Array], widest: float) -> Pen:
    width = min(UNIT * pick((scale(0.5, 1.6), scale(1, 4), scale(1, 4), scale(4, 16))), widest)
    ink = unlike(under, 170 if width < 1.2 * UNIT else 110, colour(0, 50) if chance(0.5) else None)
    dash = max(width, 1.5 * UNIT) * scale(1, 12)
    is_dashed = chance(0.18) and width < 4 * UNIT and dash < widest * 1.2
    return Pen(ink, width, (dash, max(dash * between(0.4, 0.9), 2 * width + 2)) if is_dashed else None)


def cover_of(sides: Array, pen: Pen, is_blunt: bool) -> Pixels:
    cover = np.zeros((BIG, BIG), np.uint8)
    for start, end in sides:
        length, (dash, space) = math.dist(start, end), pen.dashes or (math.inf, 0)
        for at in np.arange(0, length, min(dash + space, length + 1)):
            ends = blend(start, end, at / length), blend(start, end, min((at + dash) / length, 1))
            if is_blunt and pen.width > 3:
                bar(cover, *ends, FULL, pen.width, pen.width / 2 * (pen.dashes is None))
            else:
                stroke(cover, np.array(ends), FULL, pen.width - 0.5)
    return cover


def pen_numbers(sides: Array) -> NDArray[np.intp]:
    """Which pen draws each side: one for all, or one for the outline, a direction, a part, or any few."""
    ways = sides[:, 1] - sides[:, 0]
    angles = np.arctan2(ways[:, 1], ways[:, 0])
    hull = cv2.convexHull(sides.reshape(-1, 2).astype(np.float32))
    is_outer = np.array([cv2.pointPolygonTest(hull, side.mean(0).tolist(), True) < 1 for side in sides])
    is_slanted = np.abs(np.sin(2 * (angles - angles[0]))) > 0.1
    index = np.arange(len(sides))
    numbers = pick(
        (
            0 * index,
            0 * index,
            is_outer,
            is_outer,
            is_slanted,
            is_outer + 2 * is_slanted,
            index >= dice.randrange(len(sides)),
            index // 4 % 4,
            index == dice.randrange(len(sides)),
            np.array([dice.randrange(3) for _ in sides]),
        )
    )
    return np.asarray(numbers, np.intp)


def regions_beside(regions: NDArray[np.intp], sides: Array) -> list[set[tuple[int, int]]]:
    """For each side, the pairs of regions that it parts."""
    found = []
    for start, end in sides:
        across = (end - start)[::-1] * (2, -2) / math.dist(start, end)
        along = np.linspace(start, end, int(math.dist(start, end) / 5) + 4)[1:-1]
        left, right = (np.rint(along + way).clip(0, BIG - 1).astype(int) for way in (across, -across))
        pairs = zip(regions[left[:, 1], left[:, 0]].tolist(), regions[right[:, 1], right[:, 0]].tolist(), strict=True)
        found.append({(a, b) for a, b in pairs if a and b})
    return found


def fill_regions(page: Page, sides: Array, must_differ: bool) -> tuple[list[Array], list[bool]]:
    """Fills some or all regions. Gives the colours used, and for each side whether the fills alone show it."""
    walls = page.walls()
    count, labels = cv2.connectedComponents(walls, connectivity=4, ltype=cv2.CV_16U)
    regions = labels.astype(np.intp)
    outside = {*regions[0], *regions[-1], *regions[:, 0], *regions[:, -1]}
    beside, paints = regions_beside(regions, sides), dict.fromkeys(outside, page.paper)
    pairs = {pair for side in beside for pair in side}
    palette = [unlike([page.paper], 30) for _ in range(pick((1, 2, 3, 6)))]
    share, least = 1 if must_differ else pick((0.15, 0.5, 1)), pick((30, 50, 90))
    for region in set(range(count)) - outside:
        near = [paints[a + b - region] for a, b in pairs if region in (a, b) and a + b - region in paints]
        paints[region] = unlike(near * must_differ, least, pick(palette)) if chance(share) else page.paper
    # The walls go to the regions beside them, and a slight blur smooths the steps.
    grown = np.where(walls > 0, labels, cv2.dilate(labels, np.ones((3, 3)))).astype(np.intp)
    colours = np.array([paints[region] for region in range(count)], np.uint8).take(grown, 0)
    is_painted = np.array([paints[region] is not page.paper for region in range(count)], np.uint8)
    cv2.copyTo(colours, is_painted.take(grown), page.pixels)
    cv2.GaussianBlur(page.pixels, (3, 3), 0.6, page.pixels)
    shown = [bool(side) and all(difference(paints[a], paints[b]) > 25 for a, b in side) for side in beside]
    return list({id(used): used for used in paints.values()}.values()), shown


def draw_sides(page: Page, sides: Array, under: list[Array], shown: list[bool], widest: float) -> Pen:
    """Inks the sides. Those that are `shown` by fills may be left without a stroke. Gives the boldest pen."""
    numbers, is_blunt = pen_numbers(sides), chance(0.5)
    kit = {number: any_pen(under, widest) for number in sorted(set(numbers.tolist()))}
    first = next(iter(kit.values()))
    if chance(0.5):
        for pen in kit.values():
            pen.ink = first.ink
    elif chance(0.3):
        for pen in kit.values():
            pen.width = first.width
    is_bare = np.array(shown) & np.isin(numbers, [number for number in kit if chance(0.75)])
    effect = pick(("shadow", "glow", "gloss", "shadow", *[""] * 12))
    for number, pen in sorted(kit.items(), key=lambda item: item[1].width):
        own = sides[(numbers == number) & ~is_bare]
        cover = cover_of(own, pen, is_blunt)
        if effect == "shadow" and pen.width > 2 * UNIT:
            shadow = np.roll(cover, [round(min(pen.width * between(0.6, 1.6), widest))] * 2, (0, 1))
            soft = np.asarray(cv2.GaussianBlur(shadow, (0, 0), UNIT * scale(0.3, 3)), np.uint8)
            paint(page.pixels, soft, blend(page.paper, pen.ink, 0.3) * 0.85)
        elif effect == "glow":
            halo = cover_of(own, Pen(pen.ink, pen.width + 6 * UNIT, None), False)
            paint(page.pixels, np.asarray(cv2.GaussianBlur(halo, (0, 0), 4 * UNIT), np.uint8), any_colour(), 0.7)
        paint(page.pixels, cover, pen.ink, min(1, pen.width / 1.3))
        if effect == "gloss" and pen.width > 5 * UNIT:
            highlight = cover_of(own - 0.15 * pen.width, Pen(pen.ink, pen.width / 4, None), False)
            paint(page.pixels, highlight, np.full(3, 255.0), between(0.3, 0.8))
    return max(kit.values(), key=lambda pen: pen.width)


def draw_paper(page: Page, sides: Array) -> None:
    """Plain, graded, squared or dotted. Squared paper may lie exactly under the figure's sides."""
    if chance(0.65):
        page.paper = pick((np.full(3, 255.0), np.full(3, 255.0), colour(0, 45), any_colour()))
        page.pixels = grounds.plain(page.paper)
    if chance(0.08):
        ramp = np.rot90(np.tile(np.linspace(0, 255, BIG).astype(np.uint8), (BIG, 1)), whole(0, 3))
        paint(page.pixels, np.ascontiguousarray(ramp), any_colour(), 0.5)
    if chance(0.16):
        step = pitch(sides) / pick((1, 1, 2, 2, 3, 4, 5))
        grid = (sides[0, 0], step) if 10 * UNIT < step < 90 * UNIT and chance(0.7) else None
        pick((grounds.rule, grounds.rule, grounds.dotted))(page, unlike([page.paper], 250), grid)


def add_lettering(page: Page, pen: Pen, under: list[Array], apart: float) -> None:
    """Symbols in the cells, a watermark across the figure, and captions that may touch it."""
    (left, top), (right, bottom) = page.bounds()
    if chance(0.15):
        room, face = clutter.Room(page), lettering.any_face()
        for middle in room.middles()[:40]:
            is_symbol = chance(0.3)
            sign = chr(pick((0x2605, 0x2665, whole(0x1F600, 0x1F620)))) if is_symbol else pick("1234567ELTH")
            text = Text(sign, lettering.symbol_face() if is_symbol else face, room.at(middle) * between(0.8, 1.5))
            text.write(page.pixels, middle, pen.ink if chance(0.5) else any_colour())
    elif chance(0.2):
        clutter.decorate(page, pen.ink, pen.width, apart)
    if chance(0.08):
        cover, text = np.zeros((BIG, BIG, 1), np.uint8), lettering.caption(UNIT * scale(25, 70))
        for y in pick(((0.5,), (0.25, 0.5, 0.75))):
            text.write(cover, np.array([0.5, y]) * BIG, FULL)
        turn = cv2.getRotationMatrix2D((BIG / 2, BIG / 2), pick((0, between(-50, 50))), 1)
        paint(
            page.pixels, np.asarray(cv2.warpAffine(cover, turn, (BIG, BIG)), np.uint8), any_colour(), scale(0.15, 0.5)
        )
    for edge, outwards in ((top, -1), (bottom, 1)):
        if chance(0.2):
            size = UNIT * scale(14, 50)
            text = Text(lettering.words(whole(2, 5)).upper(), lettering.any_face(), size)
            middle = np.array([blend(left, right, between(0.3, 0.7)), edge + outwards * size * between(0.3, 0.6)])
            text.write(page.pixels, middle, pen.ink if chance(0.6) else unlike(under, 150))


def any_layout() -> Array:
    grid = figures.thinned(figures.grid(whole(2, 6), whole(2, 6)), pick((0, 0.08, 0.2)))
    own = (
        figures.building,
        figures.whirl,
        figures.windowed,
        figures.slashed,
        figures.overlapping,
        figures.star,
        figures.boxes,
    )
    sides = pick((grid, figures.any_figure(), figures.any_figure(), pick(own)(), pick(own)()))
    return details.added(sides) if chance(0.15) else sides


def draw(page: Page, sides: Array) -> None:
    """Draws `sides`, which lie on the page already, in a style of its own."""
    draw_paper(page, sides)
    apart, clearance = pitch(sides), figures.clearance(sides)
    drawn = figures.rounded(sides, min(clearance * between(0.08, 0.25), 36 * UNIT)) if chance(0.2) else sides
    under, shown = [page.paper], [False] * len(drawn)
    if chance(0.45):
        is_flat = chance(0.5)
        under, by_fills = fill_regions(Page(page.pixels, page.paper, list(drawn)), drawn, is_flat)
        shown = by_fills if is_flat else shown
    pen = draw_sides(page, drawn, under, shown, max(1.5 * UNIT, min(apart / 5, clearance / 2.5)))
    pens.trace(page, sides, Bend())
    if chance(0.06) and apart > 40 * UNIT:
        radius, inner = pen.width / 2 + apart * between(0.04, 0.11), any_colour()
        for corner in page.corners:
            disc(page.pixels, corner, radius, pen.ink)
            disc(page.pixels, corner, radius - 1.5 * UNIT, inner)
            page.dots.append(corner)
    add_lettering(page, pen, under, apart)


def styled(page: Page, _: Array) -> None:
    draw(page, placed(figures.runs(any_layout()), BIG * between(0.5, pick((0.95, 0.95, 0.95, 1.5)))))
