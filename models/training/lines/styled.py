"""Draws clean puzzles in the many styles in which they are published.

The figure, each pen, each fill and the surroundings are chosen independently, so that the network cannot learn to
predict one from another.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

import backgrounds
import clutter
import details
import figures
import lettering
import pens
from common import Array, Pixels, chance, choice, lerp, log_uniform, randint, random_colour, rng, uniform
from lettering import Text
from page import PAGE_SIZE, Page, Warp, bar, corner_spacing, disc, place_on_page, stroke

# The scale of this page relative to one of 512 pixels, for which the widths below were chosen.
UNIT = PAGE_SIZE / 512
# The value of a fully covered pixel in a mask.
OPAQUE = np.array([255.0])


@dataclass
class Pen:
    ink: Array
    width: float
    # The lengths of a dash and of the space after it, if the line is dashed.
    dashes: tuple[float, float] | None


def colour_distance(first: Array, second: Array) -> float:
    return float(np.linalg.norm(first - second))


def random_style_colour() -> Array:
    """A bright, pastel, grey or arbitrary colour. Two of these often have the same brightness."""
    hue = np.array(rng.sample([0, 1, uniform(0, 1)], 3), float)
    bright = uniform(10, 80) + hue * uniform(110, 175)
    pastel = 255 - hue * uniform(25, 75)
    return choice((bright, bright, pastel, random_colour(), np.full(3, 255.0), np.full(3, uniform(0, 255))))


def distinct_colour(others: list[Array], min_distance: float, first_try: Array | None = None) -> Array:
    """A colour at least `min_distance` from all `others`, or else the farthest of 30 tries."""

    def nearest(paint: Array) -> float:
        return min((colour_distance(paint, other) for other in others), default=math.inf)

    tries = [random_style_colour() if first_try is None else first_try]
    while nearest(tries[-1]) < min_distance and len(tries) < 30:
        tries.append(random_style_colour())
    return max(tries, key=nearest)


def paint_through_mask(pixels: Pixels, mask: Pixels, ink: Array, opacity: float = 1) -> None:
    share = mask.astype(np.float32) * np.float32(opacity / 255)
    cv2.blendLinear(backgrounds.solid_colour(ink), pixels, share, 1 - share, pixels)


def random_pen(backdrop_colours: list[Array], max_width: float) -> Pen:
    """A pen no wider than `max_width`, whose ink shows on all the `backdrop_colours`."""
    width = min(
        UNIT * choice((log_uniform(0.5, 1.6), log_uniform(1, 4), log_uniform(1, 4), log_uniform(4, 16))), max_width
    )
    ink = distinct_colour(
        backdrop_colours, 170 if width < 1.2 * UNIT else 110, random_colour(0, 50) if chance(0.5) else None
    )
    dash = max(width, 1.5 * UNIT) * log_uniform(1, 12)
    is_dashed = chance(0.18) and width < 4 * UNIT and dash < max_width * 1.2
    return Pen(ink, width, (dash, max(dash * uniform(0.4, 0.9), 2 * width + 2)) if is_dashed else None)


def stroke_mask(sides: Array, pen: Pen, has_square_ends: bool) -> Pixels:
    """The alpha mask of `sides` drawn with `pen`."""
    mask = np.zeros((PAGE_SIZE, PAGE_SIZE), np.uint8)
    for start, end in sides:
        length = math.dist(start, end)
        (dash, space) = pen.dashes or (math.inf, 0)
        for at in np.arange(0, length, min(dash + space, length + 1)):
            ends = lerp(start, end, at / length), lerp(start, end, min((at + dash) / length, 1))
            if has_square_ends and pen.width > 3:
                bar(mask, *ends, OPAQUE, pen.width, pen.width / 2 * (pen.dashes is None))
            else:
                stroke(mask, np.array(ends), OPAQUE, pen.width - 0.5)
    return mask


def assign_pens(sides: Array) -> NDArray[np.intp]:
    """The number of the pen for each side. Sides may share one pen, or differ by outline, direction, part or chance."""
    directions = sides[:, 1] - sides[:, 0]
    angles = np.arctan2(directions[:, 1], directions[:, 0])
    hull = cv2.convexHull(sides.reshape(-1, 2).astype(np.float32))
    is_outer = np.array([cv2.pointPolygonTest(hull, side.mean(0).tolist(), True) < 1 for side in sides])
    is_slanted = np.abs(np.sin(2 * (angles - angles[0]))) > 0.1
    index = np.arange(len(sides))
    numbers = choice(
        (
            0 * index,
            0 * index,
            is_outer,
            is_outer,
            is_slanted,
            is_outer + 2 * is_slanted,
            index >= rng.randrange(len(sides)),
            index // 4 % 4,
            index == rng.randrange(len(sides)),
            np.array([rng.randrange(3) for _ in sides]),
        )
    )
    return np.asarray(numbers, np.intp)


def regions_beside(regions: NDArray[np.intp], sides: Array) -> list[set[tuple[int, int]]]:
    """For each side, the pairs of regions that it separates."""
    found = []
    for start, end in sides:
        across = (end - start)[::-1] * (2, -2) / math.dist(start, end)
        along = np.linspace(start, end, int(math.dist(start, end) / 5) + 4)[1:-1]
        left, right = (np.rint(along + offset).clip(0, PAGE_SIZE - 1).astype(int) for offset in (across, -across))
        pairs = zip(regions[left[:, 1], left[:, 0]].tolist(), regions[right[:, 1], right[:, 0]].tolist(), strict=True)
        found.append({(a, b) for a, b in pairs if a and b})
    return found


def fill_regions(page: Page, sides: Array, must_differ: bool) -> tuple[list[Array], list[bool]]:
    """Fills some or all regions. Returns the colours used, and for each side whether the fills alone show it."""
    line_mask = page.line_mask()
    count, labels = cv2.connectedComponents(line_mask, connectivity=4, ltype=cv2.CV_16U)
    regions = labels.astype(np.intp)
    outside = {*regions[0], *regions[-1], *regions[:, 0], *regions[:, -1]}
    beside = regions_beside(regions, sides)
    paints = dict.fromkeys(outside, page.paper)
    pairs = {pair for side in beside for pair in side}
    palette = [distinct_colour([page.paper], 30) for _ in range(choice((1, 2, 3, 6)))]
    share = 1 if must_differ else choice((0.15, 0.5, 1))
    min_distance = choice((30, 50, 90))
    for region in set(range(count)) - outside:
        near = [paints[a + b - region] for a, b in pairs if region in (a, b) and a + b - region in paints]
        paints[region] = (
            distinct_colour(near * must_differ, min_distance, choice(palette)) if chance(share) else page.paper
        )
    # The pixels of the centre lines go to the regions beside them, and a slight blur smooths the steps.
    grown = np.where(line_mask > 0, labels, cv2.dilate(labels, np.ones((3, 3)))).astype(np.intp)
    colours = np.array([paints[region] for region in range(count)], np.uint8).take(grown, 0)
    is_painted = np.array([paints[region] is not page.paper for region in range(count)], np.uint8)
    cv2.copyTo(colours, is_painted.take(grown), page.pixels)
    cv2.GaussianBlur(page.pixels, (3, 3), 0.6, page.pixels)
    is_shown_by_fill = [
        bool(side) and all(colour_distance(paints[a], paints[b]) > 25 for a, b in side) for side in beside
    ]
    return list({id(used): used for used in paints.values()}.values()), is_shown_by_fill


def draw_sides(
    page: Page, sides: Array, backdrop_colours: list[Array], is_shown_by_fill: list[bool], max_width: float
) -> Pen:
    """Inks the sides, and returns the widest pen. A side that is visible from its fills may get no stroke."""
    numbers = assign_pens(sides)
    has_square_ends = chance(0.5)
    pens_by_number = {number: random_pen(backdrop_colours, max_width) for number in sorted(set(numbers.tolist()))}
    first = next(iter(pens_by_number.values()))
    if chance(0.5):
        for pen in pens_by_number.values():
            pen.ink = first.ink
    elif chance(0.3):
        for pen in pens_by_number.values():
            pen.width = first.width
    has_no_stroke = np.array(is_shown_by_fill) & np.isin(numbers, [number for number in pens_by_number if chance(0.75)])
    effect = choice(("shadow", "glow", "gloss", "shadow", *[""] * 12))
    for number, pen in sorted(pens_by_number.items(), key=lambda item: item[1].width):
        own_sides = sides[(numbers == number) & ~has_no_stroke]
        mask = stroke_mask(own_sides, pen, has_square_ends)
        if effect == "shadow" and pen.width > 2 * UNIT:
            shadow = np.roll(mask, [round(min(pen.width * uniform(0.6, 1.6), max_width))] * 2, (0, 1))
            soft = np.asarray(cv2.GaussianBlur(shadow, (0, 0), UNIT * log_uniform(0.3, 3)), np.uint8)
            paint_through_mask(page.pixels, soft, lerp(page.paper, pen.ink, 0.3) * 0.85)
        elif effect == "glow":
            halo = stroke_mask(own_sides, Pen(pen.ink, pen.width + 6 * UNIT, None), False)
            paint_through_mask(
                page.pixels, np.asarray(cv2.GaussianBlur(halo, (0, 0), 4 * UNIT), np.uint8), random_style_colour(), 0.7
            )
        paint_through_mask(page.pixels, mask, pen.ink, min(1, pen.width / 1.3))
        if effect == "gloss" and pen.width > 5 * UNIT:
            highlight = stroke_mask(own_sides - 0.15 * pen.width, Pen(pen.ink, pen.width / 4, None), False)
            paint_through_mask(page.pixels, highlight, np.full(3, 255.0), uniform(0.3, 0.8))
    return max(pens_by_number.values(), key=lambda pen: pen.width)


def draw_paper(page: Page, sides: Array) -> None:
    """Makes the paper plain, graded, squared or dotted. Its squares may lie exactly under the figure's sides."""
    if chance(0.65):
        page.paper = choice((np.full(3, 255.0), np.full(3, 255.0), random_colour(0, 45), random_style_colour()))
        page.pixels = backgrounds.solid_colour(page.paper)
    if chance(0.08):
        ramp = np.rot90(np.tile(np.linspace(0, 255, PAGE_SIZE).astype(np.uint8), (PAGE_SIZE, 1)), randint(0, 3))
        paint_through_mask(page.pixels, np.ascontiguousarray(ramp), random_style_colour(), 0.5)
    if chance(0.16):
        step = corner_spacing(sides) / choice((1, 1, 2, 2, 3, 4, 5))
        grid = (sides[0, 0], step) if 10 * UNIT < step < 90 * UNIT and chance(0.7) else None
        choice((backgrounds.draw_ruling, backgrounds.draw_ruling, backgrounds.draw_dot_grid))(
            page, distinct_colour([page.paper], 250), grid
        )


def add_lettering(page: Page, pen: Pen, backdrop_colours: list[Array], spacing: float) -> None:
    """Randomly adds symbols in the cells, a watermark across the figure, and captions that may touch it."""
    (left, top), (right, bottom) = page.bounds()
    if chance(0.15):
        free_space = clutter.DistanceMap(page)
        font = lettering.random_font()
        for centre in free_space.cell_centres()[:40]:
            is_symbol = chance(0.3)
            sign = chr(choice((0x2605, 0x2665, randint(0x1F600, 0x1F620)))) if is_symbol else choice("1234567ELTH")
            text = Text(sign, lettering.symbol_font() if is_symbol else font, free_space.at(centre) * uniform(0.8, 1.5))
            text.write(page.pixels, centre, pen.ink if chance(0.5) else random_style_colour())
    elif chance(0.2):
        clutter.decorate(page, pen.ink, pen.width, spacing)
    if chance(0.08):
        mask = np.zeros((PAGE_SIZE, PAGE_SIZE, 1), np.uint8)
        text = lettering.random_caption(UNIT * log_uniform(25, 70))
        for y in choice(((0.5,), (0.25, 0.5, 0.75))):
            text.write(mask, np.array([0.5, y]) * PAGE_SIZE, OPAQUE)
        rotation = cv2.getRotationMatrix2D((PAGE_SIZE / 2, PAGE_SIZE / 2), choice((0, uniform(-50, 50))), 1)
        paint_through_mask(
            page.pixels,
            np.asarray(cv2.warpAffine(mask, rotation, (PAGE_SIZE, PAGE_SIZE)), np.uint8),
            random_style_colour(),
            log_uniform(0.15, 0.5),
        )
    for edge, outwards in ((top, -1), (bottom, 1)):
        if chance(0.2):
            size = UNIT * log_uniform(14, 50)
            text = Text(lettering.random_words(randint(2, 5)).upper(), lettering.random_font(), size)
            centre = np.array([lerp(left, right, uniform(0.3, 0.7)), edge + outwards * size * uniform(0.3, 0.6)])
            text.write(page.pixels, centre, pen.ink if chance(0.6) else distinct_colour(backdrop_colours, 150))


def random_layout() -> Array:
    """The segments of a random figure, sometimes with small details added."""
    grid = figures.drop_random_sides(figures.grid(randint(2, 6), randint(2, 6)), choice((0, 0.08, 0.2)))
    families = (
        figures.building,
        figures.whirl,
        figures.windowed,
        figures.slashed,
        figures.overlapping,
        figures.star,
        figures.boxes,
    )
    sides = choice((grid, figures.random_figure(), figures.random_figure(), choice(families)(), choice(families)()))
    return details.add_random_details(sides) if chance(0.15) else sides


def draw(page: Page, sides: Array) -> None:
    """Draws `sides`, which are already in page coordinates, in a random style."""
    draw_paper(page, sides)
    spacing = corner_spacing(sides)
    clearance = figures.clearance(sides)
    drawn = figures.round_corners(sides, min(clearance * uniform(0.08, 0.25), 36 * UNIT)) if chance(0.2) else sides
    backdrop_colours = [page.paper]
    is_shown_by_fill = [False] * len(drawn)
    if chance(0.45):
        is_flat = chance(0.5)
        backdrop_colours, by_fills = fill_regions(Page(page.pixels, page.paper, list(drawn)), drawn, is_flat)
        is_shown_by_fill = by_fills if is_flat else is_shown_by_fill
    pen = draw_sides(
        page, drawn, backdrop_colours, is_shown_by_fill, max(1.5 * UNIT, min(spacing / 5, clearance / 2.5))
    )
    pens.record_lines(page, sides, Warp())
    if chance(0.06) and spacing > 40 * UNIT:
        radius = pen.width / 2 + spacing * uniform(0.04, 0.11)
        inner = random_style_colour()
        for corner in page.corners:
            disc(page.pixels, corner, radius, pen.ink)
            disc(page.pixels, corner, radius - 1.5 * UNIT, inner)
            page.dots.append(corner)
    add_lettering(page, pen, backdrop_colours, spacing)


def styled(page: Page, _: Array) -> None:
    """Draws a random figure in a random published style."""
    draw(
        page,
        place_on_page(
            figures.merge_collinear(random_layout()), PAGE_SIZE * uniform(0.5, choice((0.95, 0.95, 0.95, 1.5)))
        ),
    )
