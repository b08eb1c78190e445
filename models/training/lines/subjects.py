"""The kinds of thing that people photograph. Each draws itself on a page, with its truth."""

import itertools
import math
from collections.abc import Callable

import cv2
import numpy as np

import clutter
import details
import figures
import grounds
import lettering
import pens
import photos
from dice import Array, against, between, blend, chance, colour, contrast, dice, heading, pick, point, scale, whole
from handmade import handmade
from page import BIG, OVERSAMPLING, Bend, Page, arc, bar, disc, fill, pitch, placed, stroke
from styled import styled


def outbuilding(page: Page, size: float) -> None:
    """Three sides of a box beside the figure, which stop short of it. A ruler's gaps are meant."""
    (_, top), (right, bottom) = page.bounds()
    box = figures.box(
        right + between(6, 16), between(top, bottom - size), size * between(0.4, 1.5), size * pick((1, 2))
    )
    pens.trace(page, box[:3], Bend())


def drawing(page: Page, ink: Array) -> None:
    """A figure of any family, ruled or printed."""
    sides = figures.grid(whole(1, 4), whole(1, 4)) if chance(0.12) else figures.any_figure()
    if has_details := chance(0.3):
        sides = details.added(sides)
    sides = placed(sides if chance(0.15) else figures.runs(sides))
    apart = pitch(sides)
    width = min(scale(1, 7) if chance(0.62) else scale(5, 32), max(1.5, apart / 3.5))
    width = min(width, scale(1.5, 7)) if has_details else width
    bend = Bend((between(0, 2), 500), (between(0, 0.6), 90)) if chance(0.15) else Bend()
    slip = min(0.3 * width + scale(0.5, 3.5 * OVERSAMPLING), apart / pick((12, 25)))
    pens.trace(page, sides, bend, slip * chance(0.08 if has_details else 0.35))
    if chance(0.05):
        outbuilding(page, apart)
    if chance(0.08):
        grounds.rule(page, ink)
    elif chance(0.1):
        grounds.show_through(page, ink)
    if chance(0.24):
        pens.paint_cells(page, ink)
    bare = page.pixels.copy()
    if chance(0.17) and page.corners:
        for _ in range(whole(1, 3)):
            centre, through = pick(page.corners), pick(page.corners)
            if chance(0.4):
                centre = blend(centre, through, 0.5)
            nearest = min(
                float(np.linalg.norm(np.linspace(p[0], p[-1], 60) - centre, axis=1).min()) for p in page.lines
            )
            radius = pick((math.dist(centre, through), nearest or apart / 2, apart * pick((0.5, 1, between(0.4, 3)))))
            page.rounds.append(centre + arc(np.zeros(2), max(14, radius)) * (1, pick((1, 1, 1, between(0.6, 1)))))
            stroke(page.pixels, page.rounds[-1], ink, width)
    pens.ruled(page, ink, width)
    if chance(0.13):
        pens.wear(page, bare, width)
    elif chance(0.1):
        pens.nick(page, bare, width, apart)
    clutter.decorate(page, ink, width, apart)


def diagram(page: Page, ink: Array) -> None:
    """A crisp figure in which a few details decide, with little else on the page."""
    grid = figures.grid(whole(1, 4), whole(1, 4))
    others = (figures.any_figure, figures.chords, figures.fan, figures.side_by_side, figures.banded, figures.banded)
    sides = grid if chance(0.35) else pick(others)()
    if is_hollow := chance(0.13):
        sides = pick((figures.cells, figures.windowed))()
    for _ in range(0 if is_hollow else pick((0, 1, 1, 1, 2))):
        sides = details.added(sides)
    sides = placed(figures.runs(sides), BIG * between(0.55, pick((0.97, 0.97, 1.8))))
    width, bare = scale(1, 5), page.pixels.copy()
    pens.trace(page, sides, Bend())
    for path in page.lines:
        stroke(page.pixels, path, ink, width * (3 + 6 / width if is_hollow else 1))
    for path in page.lines * is_hollow:
        stroke(page.pixels, path, page.paper, width + 4)
    if chance(0.2):
        clutter.streak(page, ink)
    if chance(0.3):
        pens.nick(page, bare, width, min(pitch(sides), BIG / 3))
    if chance(0.3):
        clutter.decorate(page, ink, width, pitch(sides))


def attached(page: Page, ink: Array) -> None:
    """A figure that something touches from outside. It belongs to the figure only if that has such lines too."""
    grid = figures.grid(whole(2, 4), whole(2, 4))
    sides = placed(figures.runs(pick((grid, grid, figures.any_figure()))), BIG * between(0.35, 0.65))
    width, kind, (low, high) = scale(1.5, 5), whole(0, 2), (sides.min((0, 1)), sides.max((0, 1)))
    start = max(figures.corners(sides), key=lambda corner: corner[0] + between(0, 1), default=high)
    end = start + (scale(30, 120), 0)
    box = figures.mesh([0, scale(50, 150)], np.arange(whole(2, 3)).tolist()) * (1, scale(40, 150)) + end
    extra = np.concatenate([[(start, end)], box - (0, pick((0, box[..., 1].max() - end[1])) / pick((1, 2)))])
    pens.trace(page, np.concatenate([sides, extra]) if kind == 0 else sides, Bend())
    for path in page.lines:
        stroke(page.pixels, path, ink, width / 2 if kind == 0 else width)
    for side in sides:
        is_outer = (np.isclose(side, low) | np.isclose(side, high)).all(0).any()
        if kind == 0 and (is_outer or chance(0.2)):
            stroke(page.pixels, side, ink, 3 * width)
    pale = blend(page.paper, ink, between(0.25, 0.55))
    for side in extra if kind == 1 else []:
        stroke(page.pixels, side, pale, width)
    if kind == 2:
        x, pen = between(low[0], high[0]), blend(page.paper, ink, between(0.4, 0.9))
        stroke(page.pixels, np.array([(x, -9), (x, BIG + 9)]), pen, width * between(0.5, 1))


def detached(page: Page, ink: Array) -> None:
    """A grid, and beside it a box whose lines would continue the grid's if they did not stop short."""
    columns, rows, reach = whole(2, 8), whole(2, 8), between(0.4, 1.5)
    top, gap = whole(0, rows - 1), pick((0, between(0.09, 0.25), between(0.09, 0.25)))
    box = figures.box(columns + gap, top, reach, whole(1, rows - top))[:3]
    sides = np.concatenate([figures.runs(figures.grid(columns, rows)), box])
    pens.trace(page, placed(sides, BIG * between(0.6, 0.95)), Bend())
    width = scale(1, 4)
    for path in page.lines:
        stroke(page.pixels, path, ink, width)


def lesson(page: Page, ink: Array) -> None:
    """A figure from a geometry lesson, often seen closely: angles are marked, sides ticked and corners lettered."""
    triangle = figures.outline(figures.polygon(3, between(0, math.tau)) + np.array([point(-0.5, 0.5) for _ in "ABC"]))
    sides = pick((triangle, triangle, triangle, figures.chords(), figures.fan()))
    zoom = scale(0.8, 2.6)
    sides = placed(details.running_on(sides) if chance(0.4) else figures.runs(sides), BIG * zoom * between(0.5, 0.8))
    width, apart = zoom * scale(1, 3.5), pitch(sides)
    pens.trace(page, sides, Bend())
    for path in page.lines:
        stroke(page.pixels, path, ink, width)
    pen, thin = ink if chance(0.75) else against(page.paper), width * between(0.6, 1)
    room, face, size = clutter.Room(page), lettering.any_face(), zoom * between(16, 40)
    for corner in page.corners[:7]:
        radius = min(zoom * between(14, 55), apart / 2.5)
        for again in range(pick((0, 1, 1, 1, 2, 2))):
            clutter.mark_angle(page, corner, radius * (1 + again * pick((0, 0.2))), pen, thin)
        if chance(0.5):
            clutter.mark_right_angle(page, corner, min(zoom * between(10, 24), apart / 5), pen, thin)
        for letters, reach in [(lettering.label(), 0.8), (f"{whole(10, 140)}°", 2)][: whole(0, 2)]:
            spots = [corner + reach * size * heading(between(0, math.tau)) for _ in range(3)]
            lettering.Text(letters, face, size).write(page.pixels, max(spots, key=room.at), ink)
    for path in page.lines[: pick((0, 2, 3))]:
        clutter.tick(page, path, pen, thin)
    for middle in room.middles()[: pick((0, 4))]:
        lettering.Text(lettering.label(), face, min(2 * size, 1.2 * room.at(middle))).write(page.pixels, middle, ink)


def sketch(page: Page, ink: Array) -> None:
    """A figure by hand, often a board for noughts and crosses, often on ruled paper."""
    is_board, printed = chance(0.42), chance(0.15)
    board = figures.open_grid() if chance(0.35) else figures.grid(*pick(((3, 3), (3, 3), (whole(1, 6), whole(1, 6)))))
    other = pick((figures.any_figure,) * 6 + (figures.chart, figures.uneven, figures.side_by_side))()
    sides = placed(figures.runs(board if is_board else other), BIG * between(0.25, 1.05))
    apart, shake = pitch(sides), 0 if printed else between(0.2, 1)
    width = min(scale(1, pick((6, 9, 24))), max(1.5, apart / 7))
    bend = Bend((6 * shake, 450), (pick((1.5, 1.5, 3)) * shake, 130), (0.4 * shake, 45))
    pens.trace(page, sides, bend, min(shake * 5, apart / 14))
    if chance(0.5):
        pick((grounds.rule,) * 5 + (grounds.dotted,))(page, ink)
    if chance(0.08):
        centre, crayon = page.bounds().mean(0), blend(page.paper, colour(), between(0.1, 0.4))
        for _ in range(60):
            stroke(
                page.pixels, arc(centre + point(-20, 20), between(10, 250), between(0, 7), 2), crayon, between(2, 12)
            )
    room = clutter.Room(page)
    bare = page.pixels.copy()
    pens.freehand(page, ink, width, 0 if printed else min(scale(3, 30), apart / 4))
    if is_board:
        start, way = sides[:, 0], sides[:, 1] - sides[:, 0]
        corners = bend(figures.corners(sides))
        step = way[0] / math.dist(start[0], start[0] + way[0]) * apart / 2
        around = [corner + step * a + step[::-1] * (-b, b) for corner in corners for a in (1, -1) for b in (1, -1)]
        low, high = page.bounds()
        middles = [m for k, m in enumerate(around) if all(math.dist(m, o) > apart / 2 for o in around[:k])]
        cells = [(m, min(room.at(m), apart / 2)) for m in middles if ((m > low) & (m < high)).all()]
        clutter.write_in(page, cells, ink, width * pick((1, 1, scale(0.6, 3))), by_hand=chance(0.8))
    else:
        if chance(0.3):
            clutter.write_in(page, [(m, room.at(m)) for m in room.middles()], ink, width, by_hand=False)
        clutter.decorate(page, ink, width, apart)
    if chance(0.15):
        pens.wear(page, bare, width)
    elif chance(0.2):
        pens.nick(page, bare, width, 1.5 * apart)


def table(page: Page, ink: Array) -> None:
    """A printed grid, whose thin lines count as much as its bold ones, with a few sides missing."""
    block = pick((1, 2, 3, 3, 3, 4, whole(5, 9)))
    columns, rows = (block * whole(-(-4 // block), 13 // block) for _ in range(2))
    rows = columns if chance(0.6) else rows
    ideal = figures.grid(columns, rows)
    size = BIG * between(0.4, 1.1)
    sides, bend = placed(ideal, size), Bend((between(0, 4), 700)) if chance(0.6) else Bend()
    origin, right, down = sides[0, 0], sides[0, 1] - sides[0, 0], sides[-1, 1] - sides[-1, 0]
    cell = math.hypot(*right)
    middles = [bend(origin + right * (x + 0.5) + down * (y + 0.5)) for x in range(columns) for y in range(rows)]
    if chance(0.1):
        grounds.show_through(page, ink)
    gone = pick((0, 0.02, 0.06, 0.1, 0.15))
    shade, shaded = blend(page.paper, colour(), between(0.2, 0.8)), pick((0, 0, 0.05, 0.3)) * (gone == 0)
    for middle in middles:
        if chance(shaded):
            fill(page.pixels, middle + np.array([right + down, right - down, -right - down, down - right]) / 2, shade)
    kept = np.array([not chance(gone) for _ in ideal])
    at = np.where(ideal[:, 0, 0] == ideal[:, 1, 0], ideal[:, 0, 0], ideal[:, 0, 1])
    is_bold = at % block == 0
    pale, thin = blend(page.paper, ink, scale(0.2, 1)), min(scale(1, 3), cell / 10)
    for chosen, pen, width in ((~is_bold, pale, thin), (is_bold, ink, min(thin * scale(1, 4), cell / 6))):
        if (chosen & kept).any():
            for run in figures.runs(sides[chosen & kept]):
                page.lines.append(bend.path(*run))
                stroke(page.pixels, page.lines[-1], blend(page.paper, pen, between(0.8, 1)), width)
    if chance(0.7):
        pens.rub_out(page, bend(sides[~kept]), blend(pale, ink, 0.3), thin * scale(1, 2.5))
    page.corners += list(bend(figures.corners(figures.runs(sides[kept]))))
    if chance(0.15):
        # A bold figure over the grid, which still counts.
        nodes = [origin + right * pick((0, columns, whole(0, columns))) + down * pick((0, rows)) for _ in range(4)]
        for a, b in itertools.combinations(nodes, 2):
            if min(abs((b - a) @ right), abs((b - a) @ down)) > cell:
                page.lines.append(bend.path(a, b))
                stroke(page.pixels, page.lines[-1], ink, 2 * thin)
    elif chance(0.12):
        outbuilding(page, cell)
        for path in page.lines[-3:]:
            stroke(page.pixels, path, ink, thin)
    elif chance(0.3):
        # A smaller grid close by, which must not be joined to this one.
        small, gap = between(0.3, 0.8), between(5, 18) / cell
        start = pick(((pick((0, between(0, 3))), rows + gap), (columns + gap, 0), (0, -gap - 5 * small)))
        neighbour = bend(
            origin + (figures.runs(figures.grid(whole(3, 9), 5)) * small + start) @ np.array([right, down])
        )
        pens.trace(page, neighbour, Bend())
        for side in neighbour:
            stroke(page.pixels, side, blend(pale, ink, 0.5), thin)
    clutter.write_in(page, [(middle, cell / 2) for middle in middles], ink, scale(1, 3), by_hand=False)
    if chance(0.25):
        clutter.write_in(page, [(m, cell / 2) for m in middles if chance(0.4)], against(page.paper), 2, by_hand=True)


def fine_grid(page: Page, ink: Array) -> None:
    """Many small cells, perhaps with stones on their corners."""
    cell, is_board = scale(8, pick((16, 70, 70))), chance(0.3)
    columns, rows = (whole(int(150 / cell), int(700 / cell)) for _ in range(2))
    columns, rows = [int(BIG * between(0.75, 0.97) / cell)] * 2 if chance(0.4) else (columns, rows)
    sides = figures.thinned(figures.grid(columns, rows), pick((0, 0, 0.01)))
    sides = placed(figures.runs(sides), cell * max(columns, rows))
    pens.trace(page, sides, Bend())
    if is_board:
        # The edge of the wood is no line of the grid.
        outline = cv2.convexHull(sides.reshape(-1, 2).astype(np.float32))[:, 0].astype(float)
        timber, inside, ink = grounds.wood(), np.zeros((BIG, BIG), np.uint8), colour(0, 70)
        fill(inside, blend(outline, page.bounds().mean(0), -between(1, 3) / columns), np.array([255.0]))
        page.pixels, page.paper = grounds.table_top(), np.array(cv2.mean(timber)[:3])
        cv2.copyTo(timber, inside, page.pixels)
    width = scale(1, max(1.5, cell / (12 if is_board else 5)))
    pen = blend(page.paper, ink, pick((1, between(0.35, 1))))
    for path in page.lines:
        stroke(page.pixels, path, pen, width)
    if cell > 14 and chance(0.7 if is_board else 0.2):
        for corner in dice.sample(page.corners, len(page.corners) // round(scale(3, 40))):
            disc(page.pixels, corner, cell * 0.47, np.full(3, pick((20.0, 240.0))))


def board(page: Page, _: Array) -> None:
    """Tiles with no outline. A side is a border between two colours, or the edge of a picture cut along it."""
    columns = pick((8, 8, whole(2, 12)))
    rows = columns if chance(0.6) else whole(2, 10)
    tiles = placed(np.concatenate([figures.box(x, y, 1, 1) for x in range(columns) for y in range(rows)]))
    tiles = tiles.reshape(columns, rows, 4, 2, 2)
    rim, cell = page.paper, math.dist(*tiles[0, 0, 0])
    dark = against(rim, 25)
    light = rim if chance(0.08) else blend(dark, against(dark, 90), between(0.3, 1))
    if chance(0.65) and light is not rim:
        rim = blend(dark, colour(), scale(0.02, 1))
        outer = np.array([tiles[0, 0, 0, 0], tiles[-1, 0, 1, 0], tiles[-1, -1, 2, 0], tiles[0, -1, 3, 0]])
        fill(page.pixels, blend(outer, outer.mean(0), -between(0.15, 1.4) / columns), rim)
    # A rim closes a board even where it is nearly the colour of a tile.
    motley, faintest = chance(0.15), 7 if rim is page.paper else 0
    paints = {(x, y): colour() if motley else (dark, light)[(x + y) % 2] for x in range(columns) for y in range(rows)}
    shown = []
    for (x, y), paint in paints.items():
        fill(
            page.pixels, tiles[x, y, :, 0], (paint + between(-4, 4)).clip(0, 255) if paint is not page.paper else paint
        )
        beside = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
        shown += [
            s
            for s, other in zip(tiles[x, y], beside, strict=True)
            if contrast(paint, paints.get(other, rim)) > faintest
        ]
    if not shown:
        return
    pens.trace(page, figures.runs(np.array(shown)), Bend())
    pieces = pick((0, 0, 0.2, 0.5))
    for tile in tiles.reshape(-1, 8, 2):
        if chance(pieces):
            piece, pen = whole(0x265A, 0x265F), np.full(3, pick((15.0, 245.0)))
            for code, paint in ((piece, pen), (piece - 6, 0 * pen)):
                lettering.Text(chr(code), lettering.symbol_face(), cell).write(page.pixels, tile.mean(0), paint)


def mosaic(page: Page, _: Array) -> None:
    """A dissection in flat colours, with or without gaps between the pieces."""
    pieces = [figures.polygon(pick((3, 4, 4)), 0)]
    for _cut in range(whole(1, 7)):
        piece = np.roll(pieces.pop(0), whole(0, 3), 0)
        far, cut = len(piece) // 2, (piece[len(piece) // 2] + piece[(len(piece) // 2 + 1) % len(piece)]) / 2
        pieces += [np.array([*piece[: far + 1], cut]), np.array([cut, *piece[far + 1 :], piece[0]])]
    sides = placed(np.concatenate([figures.outline(piece) for piece in pieces]))
    paints = [page.paper]
    for part in np.split(sides, np.cumsum([len(piece) for piece in pieces])[:-1]):
        paints.append(max((colour() for _ in range(4)), key=lambda c: min(contrast(c, p) for p in paints)))
        fill(page.pixels, part[:, 0], paints[-1])
    pens.trace(page, figures.runs(sides), Bend())
    if chance(0.5):
        grout, width = page.paper if chance(0.4) else colour(), scale(1, 14)
        for path in page.lines:
            stroke(page.pixels, path, grout, width)


def scatter(page: Page, ink: Array) -> None:
    """Separate polygons and circles, filled or in outline."""
    across, filled, width = whole(1, 7), pick((0, 0.5, 1, 1)), scale(1, 6)
    kinds, motley = pick(((4,), (3, 4, 4, 5, 6), (0, 3, 4), (0,))), chance(0.7)
    for place in dice.sample(list(itertools.product(range(across), repeat=2)), whole(1, across * across)):
        sides, radius = pick(kinds), between(0.14, 0.5) * BIG / across
        centre, pen = (np.array(place) + 0.5) * BIG / across, against(page.paper, 35) if motley else ink
        if sides:
            shape = figures.polygon(sides, pick((0, 0, between(0, math.tau)))) * (1, pick((1, 1, between(0.4, 1))))
            pens.trace(page, figures.outline(centre + radius * shape), Bend())
            path = centre + radius * np.concatenate([shape, shape[:1]])
        else:
            page.rounds.append(path := arc(centre, radius))
        if chance(filled):
            fill(page.pixels, path, pen)
        else:
            stroke(page.pixels, path, pen, width)


def circles(page: Page, ink: Array) -> None:
    """Circles that overlap, touch and nest."""
    width, bend = scale(1, 10), Bend((between(0, 1.5), 200)) if chance(0.2) else Bend()
    if chance(0.45):
        corners = np.unique(
            placed(pick((figures.cells(4), figures.triangular(whole(2, 4))))).reshape(-1, 2).round(1), axis=0
        )
        radius = np.linalg.norm(corners[1:] - corners[0], axis=1).min() * pick(
            (0.5, between(0.4, 1), between(0.55, 0.8))
        )
        for corner in corners:
            page.rounds.append(bend(arc(corner, radius)))
            stroke(page.pixels, page.rounds[-1], ink, min(width, radius / 6))
        return
    for _ in range(whole(1, 7)):
        centre, radius = point(40, BIG - 40), scale(12, 200)
        ears = [
            (centre + heading(between(0, 7)) * radius * (1 + s), radius * s) for s in [between(0.3, 0.8)] * whole(0, 2)
        ]
        for at, size in [(centre, radius), *ears]:
            if size > max(7, 2.5 * width):
                page.rounds.append(bend(arc(at, size)))
                stroke(page.pixels, page.rounds[-1], ink, width)


def sticks(page: Page, ink: Array) -> None:
    """Matches, perhaps over the pale outlines of empty places."""
    sides = figures.cells(pick((1, 2, 3, 4, 6))) * (between(1.15, 1.8) if chance(0.2) else 1, 1)
    sides = placed(sides, min(BIG * between(0.35, 1.2), 0.95 * BIG * np.ptp(sides.reshape(-1, 2), axis=0).max()))
    if has_slots := chance(0.22):
        is_hollow, width = chance(0.6), math.dist(*sides[0]) * between(0.06, 0.15)
        pale = blend(page.paper, ink, between(0.1, 1 if is_hollow else 0.25))
        for start, end in sides:
            slot = np.array([blend(start, end, 0.15), blend(start, end, 0.85)])
            bar(page.pixels, slot[0], slot[1], pale, width + between(2, 3.5), 1)
            bar(page.pixels, slot[0], slot[1], page.paper if is_hollow else pale, width)
        sides = figures.thinned(sides, 0.4)
    pens.matches(page, sides, solid=has_slots)
    if chance(0.1):
        size, face = math.dist(*sides[0]) / 6, lettering.any_face()
        for side in sides:
            lettering.Text(str(whole(0, 40)), face, size).write(page.pixels, side.mean(0) + size * 0.8, ink)


def dots(page: Page, ink: Array) -> None:
    """Dots on a lattice: printed, dabbed with a pen, or pegs and balls."""
    ideal = pick((figures.cells(8), figures.grid(count := round(scale(1, 18)), count), figures.triangular(whole(2, 6))))
    sides = placed(ideal)
    step, by_hand, kind = math.dist(*sides[0]), chance(0.35), whole(0, 5)
    radius, slip = max(1.3, step * scale(0.015, 0.3)), step * between(0.01, 0.06) * by_hand
    if chance(0.3) and radius > 2:
        grounds.rule(page, ink, (sides[0, 0], step / pick((1, 2, 3))) if step > 36 and chance(0.7) else None)
    for place in np.unique(sides.reshape(-1, 2).round(2), axis=0):
        page.dots.append(centre := place + point(-slip, slip))
        pen = against(page.paper) if kind == 0 else blend(page.paper, ink, between(0.6, 1) if by_hand else 1)
        if by_hand:
            own = min(radius, step / 8) * between(0.6, 1.4)
            dab = np.array([centre + point(-0.7, 0.7) * own for _ in range(whole(2, 7))])
            stroke(page.pixels, dab, pen, own * between(0.6, 1.6))
        elif kind == 1 and radius > 5:
            for share in np.linspace(1, 0.1, 8):
                disc(page.pixels, centre - 0.4 * radius * (1 - share), radius * share, ink * 0.6 + 120 * (1 - share))
        else:
            disc(page.pixels, centre, radius, pen)
            if kind == 2 and radius > 4:
                disc(page.pixels, centre, radius - between(1.5, 3), page.paper)


def nothing(page: Page, ink: Array) -> None:
    """A picture with no figure."""
    nowhere, kind = np.full((2, 2), -999.0), pick((*range(9), 0, 0, 3))
    if kind == 0:
        page.pixels = pick((grounds.table_top, photos.photo, photos.photo, grounds.static))()
    elif kind == 1:
        clutter.prose(page, nowhere)
    elif kind == 2:
        clutter.doodles(page, nowhere, whole(5, 50))
    elif kind == 3:
        face, size, spacing, letters = lettering.any_face(), scale(18, 110), between(1.1, 2), chance(0.3)
        for y in np.arange(between(20, 150), BIG, size * spacing)[: whole(3, 9)]:
            line = "  ".join(dice.choices("0123456789OoXe8B", k=6)) if letters else lettering.sums()
            lettering.Text(line, face, size).write(page.pixels, np.array([BIG / 2, y]), ink)
    elif kind == 4:
        for _ in range(whole(3, 25)):
            centre, radius, light = point(0, BIG), between(15, 60), point(-0.4, 0.4)
            for share in np.linspace(1, 0.1, 10):
                disc(
                    page.pixels,
                    centre + light * radius * (1 - share),
                    radius * share,
                    blend(ink * 0.6, ink + 60, 1 - share),
                )
    elif kind == 5:
        symbol = chr(pick((whole(0x1F330, 0x1F37F), whole(0x1F400, 0x1F43F), whole(0x1F600, 0x1F640))))
        lettering.Text(symbol, lettering.symbol_face(), between(200, 500)).write(page.pixels, point(180, 330), ink)
    elif kind == 6:
        clutter.engraving(page, ink)
    elif kind == 7:
        grounds.rule(page, ink)
        for _ in range(whole(3, 20)):
            lettering.scrawl(page.pixels, pick("XO??"), point(0, BIG), scale(10, 50), ink, scale(1.5, 5))
    clutter.captions(page, nowhere, whole(0, 2) if kind < 8 else 8)


# Each subject's share of the scenes, and the share of those that go through a camera.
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
