"""The subjects of the training scenes: the kinds of picture that people give to gridcount.

Each function in `SUBJECTS` draws one on a page and records its ground truth. Their names are the values of the
`--subjects` flag of `samples.py`.
"""

import itertools
import math
from collections.abc import Callable

import cv2
import numpy as np

import backgrounds
import clutter
import details
import figures
import lettering
import pens
import photos
from common import (
    Array,
    chance,
    choice,
    contrast,
    contrasting_colour,
    lerp,
    log_uniform,
    randint,
    random_colour,
    random_point,
    rng,
    uniform,
    unit_vector,
)
from handmade import handmade
from page import OVERSAMPLING, PAGE_SIZE, Page, Warp, arc, bar, corner_spacing, disc, fill, place_on_page, stroke
from styled import styled


def add_detached_box(page: Page, size: float) -> None:
    """Records three sides of a box that stop just short of the figure. In a ruled figure such a gap is deliberate."""
    (_, top), (right, bottom) = page.bounds()
    box = figures.box(
        right + uniform(6, 16), uniform(top, bottom - size), size * uniform(0.4, 1.5), size * choice((1, 2))
    )
    pens.record_lines(page, box[:3], Warp())


def add_circles(page: Page, ink: Array, width: float, spacing: float) -> None:
    """Adds up to three circles or ellipses, each centred on a corner or halfway between two."""
    for _ in range(randint(1, 3)):
        centre = choice(page.corners)
        through = choice(page.corners)
        if chance(0.4):
            centre = lerp(centre, through, 0.5)
        nearest = min(float(np.linalg.norm(np.linspace(p[0], p[-1], 60) - centre, axis=1).min()) for p in page.lines)
        radius = choice(
            (math.dist(centre, through), nearest or spacing / 2, spacing * choice((0.5, 1, uniform(0.4, 3))))
        )
        page.circles.append(centre + arc(np.zeros(2), max(14, radius)) * (1, choice((1, 1, 1, uniform(0.6, 1)))))
        stroke(page.pixels, page.circles[-1], ink, width)


def drawing(page: Page, ink: Array) -> None:
    """A ruled or printed figure of any family, perhaps with circles, fills and decoration."""
    sides = figures.grid(randint(1, 4), randint(1, 4)) if chance(0.12) else figures.random_figure()
    if has_details := chance(0.3):
        sides = details.add_random_details(sides)
    sides = place_on_page(sides if chance(0.15) else figures.merge_collinear(sides))
    spacing = corner_spacing(sides)
    width = min(log_uniform(1, 7) if chance(0.62) else log_uniform(5, 32), max(1.5, spacing / 3.5))
    width = min(width, log_uniform(1.5, 7)) if has_details else width
    warp = Warp((uniform(0, 2), 500), (uniform(0, 0.6), 90)) if chance(0.15) else Warp()
    jitter = min(0.3 * width + log_uniform(0.5, 3.5 * OVERSAMPLING), spacing / choice((12, 25)))
    pens.record_lines(page, sides, warp, jitter * chance(0.08 if has_details else 0.35))
    if chance(0.05):
        add_detached_box(page, spacing)
    if chance(0.08):
        backgrounds.draw_ruling(page, ink)
    elif chance(0.1):
        backgrounds.draw_show_through(page, ink)
    if chance(0.24):
        pens.paint_cells(page, ink)
    uninked = page.pixels.copy()
    if chance(0.17) and page.corners:
        add_circles(page, ink, width, spacing)
    pens.draw_ruled(page, ink, width)
    if chance(0.13):
        pens.add_wear(page, uninked, width)
    elif chance(0.1):
        pens.add_nicks(page, uninked, width, spacing)
    clutter.decorate(page, ink, width, spacing)


def diagram(page: Page, ink: Array) -> None:
    """A crisp figure in which a few small details decide the count, with little else on the page."""
    grid = figures.grid(randint(1, 4), randint(1, 4))
    others = (figures.random_figure, figures.chords, figures.fan, figures.side_by_side, figures.banded, figures.banded)
    sides = grid if chance(0.35) else choice(others)()
    if is_hollow := chance(0.13):
        sides = choice((figures.cells, figures.windowed))()
    for _ in range(0 if is_hollow else choice((0, 1, 1, 1, 2))):
        sides = details.add_random_details(sides)
    sides = place_on_page(figures.merge_collinear(sides), PAGE_SIZE * uniform(0.55, choice((0.97, 0.97, 1.8))))
    width = log_uniform(1, 5)
    uninked = page.pixels.copy()
    pens.record_lines(page, sides, Warp())
    for path in page.lines:
        stroke(page.pixels, path, ink, width * (3 + 6 / width if is_hollow else 1))
    if is_hollow:
        for path in page.lines:
            stroke(page.pixels, path, page.paper, width + 4)
    if chance(0.2):
        clutter.draw_scanner_streak(page, ink)
    if chance(0.3):
        pens.add_nicks(page, uninked, width, min(corner_spacing(sides), PAGE_SIZE / 3))
    if chance(0.3):
        clutter.decorate(page, ink, width, corner_spacing(sides))


def attached(page: Page, ink: Array) -> None:
    """A figure that other lines touch from outside. They belong to it only if it has lines of the same style."""
    grid = figures.grid(randint(2, 4), randint(2, 4))
    sides = place_on_page(
        figures.merge_collinear(choice((grid, grid, figures.random_figure()))), PAGE_SIZE * uniform(0.35, 0.65)
    )
    width = log_uniform(1.5, 5)
    # 0: a thin box that is part of the figure. 1: a pale box that is not. 2: a line across the whole page.
    kind = randint(0, 2)
    low, high = sides.min((0, 1)), sides.max((0, 1))
    start = max(figures.corners(sides), key=lambda corner: corner[0] + uniform(0, 1), default=high)
    end = start + (log_uniform(30, 120), 0)
    box = figures.mesh([0, log_uniform(50, 150)], np.arange(randint(2, 3)).tolist()) * (1, log_uniform(40, 150)) + end
    extra = np.concatenate([[(start, end)], box - (0, choice((0, box[..., 1].max() - end[1])) / choice((1, 2)))])
    pens.record_lines(page, np.concatenate([sides, extra]) if kind == 0 else sides, Warp())
    for path in page.lines:
        stroke(page.pixels, path, ink, width / 2 if kind == 0 else width)
    for side in sides:
        is_outer = (np.isclose(side, low) | np.isclose(side, high)).all(0).any()
        if kind == 0 and (is_outer or chance(0.2)):
            stroke(page.pixels, side, ink, 3 * width)
    pale_colour = lerp(page.paper, ink, uniform(0.25, 0.55))
    for side in extra if kind == 1 else []:
        stroke(page.pixels, side, pale_colour, width)
    if kind == 2:
        x = uniform(low[0], high[0])
        pen = lerp(page.paper, ink, uniform(0.4, 0.9))
        stroke(page.pixels, np.array([(x, -9), (x, PAGE_SIZE + 9)]), pen, width * uniform(0.5, 1))


def detached(page: Page, ink: Array) -> None:
    """A grid, and beside it a box whose lines would continue the grid's if they did not stop short."""
    columns = randint(2, 8)
    rows = randint(2, 8)
    reach = uniform(0.4, 1.5)
    top = randint(0, rows - 1)
    gap = choice((0, uniform(0.09, 0.25), uniform(0.09, 0.25)))
    box = figures.box(columns + gap, top, reach, randint(1, rows - top))[:3]
    sides = np.concatenate([figures.merge_collinear(figures.grid(columns, rows)), box])
    pens.record_lines(page, place_on_page(sides, PAGE_SIZE * uniform(0.6, 0.95)), Warp())
    width = log_uniform(1, 4)
    for path in page.lines:
        stroke(page.pixels, path, ink, width)


def lesson(page: Page, ink: Array) -> None:
    """A figure from a geometry lesson, often seen closely: angles are marked, sides ticked and corners lettered."""
    triangle = figures.outline(
        figures.regular_polygon(3, uniform(0, math.tau)) + np.array([random_point(-0.5, 0.5) for _ in "ABC"])
    )
    sides = choice((triangle, triangle, triangle, figures.chords(), figures.fan()))
    zoom = log_uniform(0.8, 2.6)
    sides = place_on_page(
        details.extend_lines(sides) if chance(0.4) else figures.merge_collinear(sides),
        PAGE_SIZE * zoom * uniform(0.5, 0.8),
    )
    width = zoom * log_uniform(1, 3.5)
    spacing = corner_spacing(sides)
    pens.record_lines(page, sides, Warp())
    for path in page.lines:
        stroke(page.pixels, path, ink, width)
    pen = ink if chance(0.75) else contrasting_colour(page.paper)
    thin_width = width * uniform(0.6, 1)
    free_space = clutter.DistanceMap(page)
    font = lettering.random_font()
    size = zoom * uniform(16, 40)
    for corner in page.corners[:7]:
        radius = min(zoom * uniform(14, 55), spacing / 2.5)
        for again in range(choice((0, 1, 1, 1, 2, 2))):
            clutter.mark_angle(page, corner, radius * (1 + again * choice((0, 0.2))), pen, thin_width)
        if chance(0.5):
            clutter.mark_right_angle(page, corner, min(zoom * uniform(10, 24), spacing / 5), pen, thin_width)
        for letters, reach in [(lettering.random_label(), 0.8), (f"{randint(10, 140)}°", 2)][: randint(0, 2)]:
            spots = [corner + reach * size * unit_vector(uniform(0, math.tau)) for _ in range(3)]
            lettering.Text(letters, font, size).write(page.pixels, max(spots, key=free_space.at), ink)
    for path in page.lines[: choice((0, 2, 3))]:
        clutter.mark_equal_side(page, path, pen, thin_width)
    for middle in free_space.cell_centres()[: choice((0, 4))]:
        lettering.Text(lettering.random_label(), font, min(2 * size, 1.2 * free_space.at(middle))).write(
            page.pixels, middle, ink
        )


def sketch(page: Page, ink: Array) -> None:
    """A freehand figure, often a board for noughts and crosses, and often on ruled paper."""
    is_board = chance(0.42)
    printed = chance(0.15)
    board = (
        figures.open_grid() if chance(0.35) else figures.grid(*choice(((3, 3), (3, 3), (randint(1, 6), randint(1, 6)))))
    )
    other = choice((figures.random_figure,) * 6 + (figures.flow_chart, figures.uneven_grid, figures.side_by_side))()
    sides = place_on_page(figures.merge_collinear(board if is_board else other), PAGE_SIZE * uniform(0.25, 1.05))
    spacing = corner_spacing(sides)
    shake = 0 if printed else uniform(0.2, 1)
    width = min(log_uniform(1, choice((6, 9, 24))), max(1.5, spacing / 7))
    warp = Warp((6 * shake, 450), (choice((1.5, 1.5, 3)) * shake, 130), (0.4 * shake, 45))
    pens.record_lines(page, sides, warp, min(shake * 5, spacing / 14))
    if chance(0.5):
        choice((backgrounds.draw_ruling,) * 5 + (backgrounds.draw_dot_grid,))(page, ink)
    if chance(0.08):
        centre = page.bounds().mean(0)
        crayon = lerp(page.paper, random_colour(), uniform(0.1, 0.4))
        for _ in range(60):
            stroke(
                page.pixels,
                arc(centre + random_point(-20, 20), uniform(10, 250), uniform(0, 7), 2),
                crayon,
                uniform(2, 12),
            )
    free_space = clutter.DistanceMap(page)
    uninked = page.pixels.copy()
    pens.draw_freehand(page, ink, width, 0 if printed else min(log_uniform(3, 30), spacing / 4))
    if is_board:
        # Find the cells from the corners, since the outer cells of an open grid are not enclosed.
        start, direction = sides[:, 0], sides[:, 1] - sides[:, 0]
        corners = warp(figures.corners(sides))
        step = direction[0] / math.dist(start[0], start[0] + direction[0]) * spacing / 2
        around = [corner + step * a + step[::-1] * (-b, b) for corner in corners for a in (1, -1) for b in (1, -1)]
        low, high = page.bounds()
        centres = [m for k, m in enumerate(around) if all(math.dist(m, o) > spacing / 2 for o in around[:k])]
        cells = [(m, min(free_space.at(m), spacing / 2)) for m in centres if ((m > low) & (m < high)).all()]
        clutter.write_in_cells(page, cells, ink, width * choice((1, 1, log_uniform(0.6, 3))), by_hand=chance(0.8))
    else:
        if chance(0.3):
            clutter.write_in_cells(
                page, [(m, free_space.at(m)) for m in free_space.cell_centres()], ink, width, by_hand=False
            )
        clutter.decorate(page, ink, width, spacing)
    if chance(0.15):
        pens.add_wear(page, uninked, width)
    elif chance(0.2):
        pens.add_nicks(page, uninked, width, 1.5 * spacing)


def table(page: Page, ink: Array) -> None:
    """A printed grid, whose thin lines count as much as its bold ones, with a few sides missing."""
    block = choice((1, 2, 3, 3, 3, 4, randint(5, 9)))
    columns, rows = (block * randint(-(-4 // block), 13 // block) for _ in range(2))
    rows = columns if chance(0.6) else rows
    ideal = figures.grid(columns, rows)
    size = PAGE_SIZE * uniform(0.4, 1.1)
    sides = place_on_page(ideal, size)
    warp = Warp((uniform(0, 4), 700)) if chance(0.6) else Warp()
    origin, right, down = sides[0, 0], sides[0, 1] - sides[0, 0], sides[-1, 1] - sides[-1, 0]
    cell = math.hypot(*right)
    centres = [warp(origin + right * (x + 0.5) + down * (y + 0.5)) for x in range(columns) for y in range(rows)]
    if chance(0.1):
        backgrounds.draw_show_through(page, ink)
    missing_probability = choice((0, 0.02, 0.06, 0.1, 0.15))
    shade = lerp(page.paper, random_colour(), uniform(0.2, 0.8))
    shade_probability = choice((0, 0, 0.05, 0.3)) * (missing_probability == 0)
    for middle in centres:
        if chance(shade_probability):
            fill(page.pixels, middle + np.array([right + down, right - down, -right - down, down - right]) / 2, shade)
    kept = np.array([not chance(missing_probability) for _ in ideal])
    at = np.where(ideal[:, 0, 0] == ideal[:, 1, 0], ideal[:, 0, 0], ideal[:, 0, 1])
    is_bold = at % block == 0
    pale_colour = lerp(page.paper, ink, log_uniform(0.2, 1))
    thin_width = min(log_uniform(1, 3), cell / 10)
    for chosen, pen, width in (
        (~is_bold, pale_colour, thin_width),
        (is_bold, ink, min(thin_width * log_uniform(1, 4), cell / 6)),
    ):
        if (chosen & kept).any():
            for run in figures.merge_collinear(sides[chosen & kept]):
                page.lines.append(warp.path(*run))
                stroke(page.pixels, page.lines[-1], lerp(page.paper, pen, uniform(0.8, 1)), width)
    if chance(0.7):
        pens.draw_erased(page, warp(sides[~kept]), lerp(pale_colour, ink, 0.3), thin_width * log_uniform(1, 2.5))
    page.corners += list(warp(figures.corners(figures.merge_collinear(sides[kept]))))
    if chance(0.15):
        # A bold figure over the grid, which still counts.
        nodes = [
            origin + right * choice((0, columns, randint(0, columns))) + down * choice((0, rows)) for _ in range(4)
        ]
        for a, b in itertools.combinations(nodes, 2):
            if min(abs((b - a) @ right), abs((b - a) @ down)) > cell:
                page.lines.append(warp.path(a, b))
                stroke(page.pixels, page.lines[-1], ink, 2 * thin_width)
    elif chance(0.12):
        add_detached_box(page, cell)
        for path in page.lines[-3:]:
            stroke(page.pixels, path, ink, thin_width)
    elif chance(0.3):
        # A smaller grid close by, which must not be joined to this one.
        small = uniform(0.3, 0.8)
        gap = uniform(5, 18) / cell
        start = choice(((choice((0, uniform(0, 3))), rows + gap), (columns + gap, 0), (0, -gap - 5 * small)))
        neighbour = warp(
            origin + (figures.merge_collinear(figures.grid(randint(3, 9), 5)) * small + start) @ np.array([right, down])
        )
        pens.record_lines(page, neighbour, Warp())
        for side in neighbour:
            stroke(page.pixels, side, lerp(pale_colour, ink, 0.5), thin_width)
    clutter.write_in_cells(page, [(middle, cell / 2) for middle in centres], ink, log_uniform(1, 3), by_hand=False)
    if chance(0.25):
        clutter.write_in_cells(
            page, [(m, cell / 2) for m in centres if chance(0.4)], contrasting_colour(page.paper), 2, by_hand=True
        )


def fine_grid(page: Page, ink: Array) -> None:
    """A grid of many small cells, perhaps a Go board with stones on it."""
    cell = log_uniform(8, choice((16, 70, 70)))
    is_board = chance(0.3)
    columns, rows = (randint(int(150 / cell), int(700 / cell)) for _ in range(2))
    columns, rows = [int(PAGE_SIZE * uniform(0.75, 0.97) / cell)] * 2 if chance(0.4) else (columns, rows)
    sides = figures.drop_random_sides(figures.grid(columns, rows), choice((0, 0, 0.01)))
    sides = place_on_page(figures.merge_collinear(sides), cell * max(columns, rows))
    pens.record_lines(page, sides, Warp())
    if is_board:
        # The edge of the wooden board is not a line of the grid.
        outline = cv2.convexHull(sides.reshape(-1, 2).astype(np.float32))[:, 0].astype(float)
        timber = backgrounds.wood()
        inside = np.zeros((PAGE_SIZE, PAGE_SIZE), np.uint8)
        ink = random_colour(0, 70)
        fill(inside, lerp(outline, page.bounds().mean(0), -uniform(1, 3) / columns), np.array([255.0]))
        page.pixels, page.paper = backgrounds.random_surface(), np.array(cv2.mean(timber)[:3])
        cv2.copyTo(timber, inside, page.pixels)
    width = log_uniform(1, max(1.5, cell / (12 if is_board else 5)))
    pen = lerp(page.paper, ink, choice((1, uniform(0.35, 1))))
    for path in page.lines:
        stroke(page.pixels, path, pen, width)
    if cell > 14 and chance(0.7 if is_board else 0.2):
        for corner in rng.sample(page.corners, len(page.corners) // round(log_uniform(3, 40))):
            disc(page.pixels, corner, cell * 0.47, np.full(3, choice((20.0, 240.0))))


def board(page: Page, _: Array) -> None:
    """Tiles with no outlines, as on a chessboard. A side is a border between two colours."""
    columns = choice((8, 8, randint(2, 12)))
    rows = columns if chance(0.6) else randint(2, 10)
    tiles = place_on_page(np.concatenate([figures.box(x, y, 1, 1) for x in range(columns) for y in range(rows)]))
    tiles = tiles.reshape(columns, rows, 4, 2, 2)
    rim = page.paper
    cell = math.dist(*tiles[0, 0, 0])
    dark = contrasting_colour(rim, 25)
    light = rim if chance(0.08) else lerp(dark, contrasting_colour(dark, 90), uniform(0.3, 1))
    if chance(0.65) and light is not rim:
        rim = lerp(dark, random_colour(), log_uniform(0.02, 1))
        outer = np.array([tiles[0, 0, 0, 0], tiles[-1, 0, 1, 0], tiles[-1, -1, 2, 0], tiles[0, -1, 3, 0]])
        fill(page.pixels, lerp(outer, outer.mean(0), -uniform(0.15, 1.4) / columns), rim)
    # A rim closes a board even where it is nearly the colour of a tile.
    is_multicoloured = chance(0.15)
    min_contrast = 7 if rim is page.paper else 0
    paints = {
        (x, y): random_colour() if is_multicoloured else (dark, light)[(x + y) % 2]
        for x in range(columns)
        for y in range(rows)
    }
    shown = []
    for (x, y), paint in paints.items():
        fill(
            page.pixels, tiles[x, y, :, 0], (paint + uniform(-4, 4)).clip(0, 255) if paint is not page.paper else paint
        )
        beside = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
        shown += [
            s
            for s, other in zip(tiles[x, y], beside, strict=True)
            if contrast(paint, paints.get(other, rim)) > min_contrast
        ]
    if not shown:
        return
    pens.record_lines(page, figures.merge_collinear(np.array(shown)), Warp())
    piece_probability = choice((0, 0, 0.2, 0.5))
    for tile in tiles.reshape(-1, 8, 2):
        if chance(piece_probability):
            # A solid chess piece, with the outlined form of the same piece over it.
            piece = randint(0x265A, 0x265F)
            pen = np.full(3, choice((15.0, 245.0)))
            for code, paint in ((piece, pen), (piece - 6, 0 * pen)):
                lettering.Text(chr(code), lettering.symbol_font(), cell).write(page.pixels, tile.mean(0), paint)


def mosaic(page: Page, _: Array) -> None:
    """A dissection in flat colours, with or without gaps between the pieces."""
    pieces = [figures.regular_polygon(choice((3, 4, 4)), 0)]
    for _cut in range(randint(1, 7)):
        piece = np.roll(pieces.pop(0), randint(0, 3), 0)
        far = len(piece) // 2
        cut = (piece[len(piece) // 2] + piece[(len(piece) // 2 + 1) % len(piece)]) / 2
        pieces += [np.array([*piece[: far + 1], cut]), np.array([cut, *piece[far + 1 :], piece[0]])]
    sides = place_on_page(np.concatenate([figures.outline(piece) for piece in pieces]))
    paints = [page.paper]
    for part in np.split(sides, np.cumsum([len(piece) for piece in pieces])[:-1]):
        paints.append(max((random_colour() for _ in range(4)), key=lambda c: min(contrast(c, p) for p in paints)))
        fill(page.pixels, part[:, 0], paints[-1])
    pens.record_lines(page, figures.merge_collinear(sides), Warp())
    if chance(0.5):
        grout = page.paper if chance(0.4) else random_colour()
        width = log_uniform(1, 14)
        for path in page.lines:
            stroke(page.pixels, path, grout, width)


def scatter(page: Page, ink: Array) -> None:
    """Separate polygons and circles, filled or in outline."""
    across = randint(1, 7)
    fill_probability = choice((0, 0.5, 1, 1))
    width = log_uniform(1, 6)
    # The numbers of sides to choose from, where 0 means a circle.
    kinds = choice(((4,), (3, 4, 4, 5, 6), (0, 3, 4), (0,)))
    is_multicoloured = chance(0.7)
    for place in rng.sample(list(itertools.product(range(across), repeat=2)), randint(1, across * across)):
        sides = choice(kinds)
        radius = uniform(0.14, 0.5) * PAGE_SIZE / across
        centre = (np.array(place) + 0.5) * PAGE_SIZE / across
        pen = contrasting_colour(page.paper, 35) if is_multicoloured else ink
        if sides:
            shape = figures.regular_polygon(sides, choice((0, 0, uniform(0, math.tau)))) * (
                1,
                choice((1, 1, uniform(0.4, 1))),
            )
            pens.record_lines(page, figures.outline(centre + radius * shape), Warp())
            path = centre + radius * np.concatenate([shape, shape[:1]])
        else:
            page.circles.append(path := arc(centre, radius))
        if chance(fill_probability):
            fill(page.pixels, path, pen)
        else:
            stroke(page.pixels, path, pen, width)


def circles(page: Page, ink: Array) -> None:
    """Circles that overlap, touch and nest."""
    width = log_uniform(1, 10)
    warp = Warp((uniform(0, 1.5), 200)) if chance(0.2) else Warp()
    if chance(0.45):
        corners = np.unique(
            place_on_page(choice((figures.cells(4), figures.triangular_grid(randint(2, 4))))).reshape(-1, 2).round(1),
            axis=0,
        )
        radius = np.linalg.norm(corners[1:] - corners[0], axis=1).min() * choice(
            (0.5, uniform(0.4, 1), uniform(0.55, 0.8))
        )
        for corner in corners:
            page.circles.append(warp(arc(corner, radius)))
            stroke(page.pixels, page.circles[-1], ink, min(width, radius / 6))
        return
    for _ in range(randint(1, 7)):
        centre = random_point(40, PAGE_SIZE - 40)
        radius = log_uniform(12, 200)
        ears = [
            (centre + unit_vector(uniform(0, 7)) * radius * (1 + s), radius * s)
            for s in [uniform(0.3, 0.8)] * randint(0, 2)
        ]
        for at, size in [(centre, radius), *ears]:
            if size > max(7, 2.5 * width):
                page.circles.append(warp(arc(at, size)))
                stroke(page.pixels, page.circles[-1], ink, width)


def sticks(page: Page, ink: Array) -> None:
    """Matchsticks, perhaps over the pale outlines of empty slots."""
    sides = figures.cells(choice((1, 2, 3, 4, 6))) * (uniform(1.15, 1.8) if chance(0.2) else 1, 1)
    sides = place_on_page(
        sides, min(PAGE_SIZE * uniform(0.35, 1.2), 0.95 * PAGE_SIZE * np.ptp(sides.reshape(-1, 2), axis=0).max())
    )
    if has_slots := chance(0.22):
        is_hollow = chance(0.6)
        width = math.dist(*sides[0]) * uniform(0.06, 0.15)
        pale_colour = lerp(page.paper, ink, uniform(0.1, 1 if is_hollow else 0.25))
        for start, end in sides:
            slot = np.array([lerp(start, end, 0.15), lerp(start, end, 0.85)])
            bar(page.pixels, slot[0], slot[1], pale_colour, width + uniform(2, 3.5), 1)
            bar(page.pixels, slot[0], slot[1], page.paper if is_hollow else pale_colour, width)
        sides = figures.drop_random_sides(sides, 0.4)
    pens.draw_matches(page, sides, solid=has_slots)
    if chance(0.1):
        size = math.dist(*sides[0]) / 6
        font = lettering.random_font()
        for side in sides:
            lettering.Text(str(randint(0, 40)), font, size).write(page.pixels, side.mean(0) + size * 0.8, ink)


def dots(page: Page, ink: Array) -> None:
    """Dots on a lattice: printed, dabbed with a pen, or pegs and balls."""
    ideal = choice(
        (
            figures.cells(8),
            figures.grid(count := round(log_uniform(1, 18)), count),
            figures.triangular_grid(randint(2, 6)),
        )
    )
    sides = place_on_page(ideal)
    step = math.dist(*sides[0])
    by_hand = chance(0.35)
    # 0: each dot has its own colour. 1: shaded balls. 2: rings. Otherwise plain dots.
    kind = randint(0, 5)
    radius = max(1.3, step * log_uniform(0.015, 0.3))
    jitter = step * uniform(0.01, 0.06) * by_hand
    if chance(0.3) and radius > 2:
        backgrounds.draw_ruling(
            page, ink, (sides[0, 0], step / choice((1, 2, 3))) if step > 36 and chance(0.7) else None
        )
    for place in np.unique(sides.reshape(-1, 2).round(2), axis=0):
        page.dots.append(centre := place + random_point(-jitter, jitter))
        pen = contrasting_colour(page.paper) if kind == 0 else lerp(page.paper, ink, uniform(0.6, 1) if by_hand else 1)
        if by_hand:
            dab_radius = min(radius, step / 8) * uniform(0.6, 1.4)
            dab = np.array([centre + random_point(-0.7, 0.7) * dab_radius for _ in range(randint(2, 7))])
            stroke(page.pixels, dab, pen, dab_radius * uniform(0.6, 1.6))
        elif kind == 1 and radius > 5:
            for fraction in np.linspace(1, 0.1, 8):
                disc(
                    page.pixels,
                    centre - 0.4 * radius * (1 - fraction),
                    radius * fraction,
                    ink * 0.6 + 120 * (1 - fraction),
                )
        else:
            disc(page.pixels, centre, radius, pen)
            if kind == 2 and radius > 4:
                disc(page.pixels, centre, radius - uniform(1.5, 3), page.paper)


def nothing(page: Page, ink: Array) -> None:
    """A picture with no figure in it, as a negative example."""
    nowhere = np.full((2, 2), -999.0)
    kind = choice((*range(9), 0, 0, 3))
    if kind == 0:
        page.pixels = choice(
            (backgrounds.random_surface, photos.random_photo, photos.random_photo, backgrounds.noise_image)
        )()
    elif kind == 1:
        clutter.draw_prose(page, nowhere)
    elif kind == 2:
        clutter.draw_doodles(page, nowhere, randint(5, 50))
    elif kind == 3:
        # Rows of sums, or of round characters.
        font = lettering.random_font()
        size = log_uniform(18, 110)
        spacing = uniform(1.1, 2)
        letters = chance(0.3)
        for y in np.arange(uniform(20, 150), PAGE_SIZE, size * spacing)[: randint(3, 9)]:
            line = "  ".join(rng.choices("0123456789OoXe8B", k=6)) if letters else lettering.random_sum()
            lettering.Text(line, font, size).write(page.pixels, np.array([PAGE_SIZE / 2, y]), ink)
    elif kind == 4:
        # Shaded balls.
        for _ in range(randint(3, 25)):
            centre = random_point(0, PAGE_SIZE)
            radius = uniform(15, 60)
            light = random_point(-0.4, 0.4)
            for fraction in np.linspace(1, 0.1, 10):
                disc(
                    page.pixels,
                    centre + light * radius * (1 - fraction),
                    radius * fraction,
                    lerp(ink * 0.6, ink + 60, 1 - fraction),
                )
    elif kind == 5:
        # One large emoji.
        symbol = chr(choice((randint(0x1F330, 0x1F37F), randint(0x1F400, 0x1F43F), randint(0x1F600, 0x1F640))))
        lettering.Text(symbol, lettering.symbol_font(), uniform(200, 500)).write(
            page.pixels, random_point(180, 330), ink
        )
    elif kind == 6:
        clutter.draw_engraving(page, ink)
    elif kind == 7:
        backgrounds.draw_ruling(page, ink)
        for _ in range(randint(3, 20)):
            lettering.draw_handwritten_sign(
                page.pixels, choice("XO??"), random_point(0, PAGE_SIZE), log_uniform(10, 50), ink, log_uniform(1.5, 5)
            )
    clutter.draw_captions(page, nowhere, randint(0, 2) if kind < 8 else 8)


# For each subject: its relative frequency, and the probability that it is seen through a camera.
SUBJECTS: dict[Callable[[Page, Array], None], tuple[float, float]] = {
    styled: (42, 0.08),
    handmade: (30, 0.45),
    drawing: (28, 0.27),
    diagram: (16, 0.15),
    lesson: (14, 0.2),
    attached: (4, 0.2),
    detached: (1, 0.6),
    sketch: (14, 0.85),
    table: (24, 0.7),
    fine_grid: (11, 0.35),
    board: (15, 0.55),
    mosaic: (2, 0.15),
    scatter: (6, 0.35),
    circles: (13, 0.2),
    sticks: (24, 0.35),
    dots: (4.5, 0.35),
    nothing: (10, 0.4),
}
