"""Ideal figures, as arrays of segments (count, end, axis) in any unit."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from dice import Array, between, chance, dice, heading, pick, point, scale, turned, whole

RISE = math.sqrt(3) / 2


def outline(corners: Array) -> Array:
    return np.stack([corners, np.roll(corners, -1, 0)], 1).astype(float)


def box(x: float, y: float, width: float, height: float) -> Array:
    return outline(np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)]))


def polygon(sides: int, turn: float) -> Array:
    return np.array([heading(turn + math.pi / 2 + math.tau * (k + 0.5) / sides) for k in range(sides)])


def mesh(xs: Sequence[float], ys: Sequence[float]) -> Array:
    """Every cell's sides, one by one."""
    level = [((a, y), (b, y)) for y in ys for a, b in itertools.pairwise(xs)]
    upright = [((x, a), (x, b)) for x in xs for a, b in itertools.pairwise(ys)]
    return np.array(level + upright, float)


def grid(columns: int, rows: int) -> Array:
    return mesh(range(columns + 1), range(rows + 1))


def triangular(rows: int) -> Array:
    cell = np.array([(0, 0), (-0.5, RISE), (0.5, RISE)])
    return np.concatenate([outline(cell + (k - row / 2, row * RISE)) for row in range(rows) for k in range(row + 1)])


def thinned(sides: Array, share: float) -> Array:
    kept = [k for k in range(len(sides)) if not chance(share)]
    return sides[kept] if len(kept) > 2 else sides


def runs(sides: Array) -> Array:
    """Joins the sides that go straight on from one another."""
    lines: defaultdict[tuple[int, int], list[tuple[float, float]]] = defaultdict(list)
    axes = {}
    for (x1, y1), (x2, y2) in sides.tolist():
        angle = (math.atan2(y2 - y1, x2 - x1) + 1e-4) % math.pi - 1e-4
        cos, sin = math.cos(angle), math.sin(angle)
        offset = cos * y1 - sin * x1
        key = round(angle * 1e3 + 0.13), round(offset * 1e3 + 0.13)
        axes[key] = cos, sin, offset
        first, last = cos * x1 + sin * y1, cos * x2 + sin * y2
        lines[key].append((min(first, last), max(first, last)))
    joined = []
    for key, stretches in lines.items():
        merged = [list(min(stretches))]
        for start, end in sorted(stretches):
            if start > merged[-1][1] + 1e-6:
                merged.append([start, end])
            merged[-1][1] = max(merged[-1][1], end)
        cos, sin, offset = axes[key]
        joined += [[(cos * t - sin * offset, sin * t + cos * offset) for t in ends] for ends in merged]
    return np.array(joined)


def corners(sides: Array) -> Array:
    """Every point where two sides meet at an angle."""
    start, way = sides[:, 0], sides[:, 1] - sides[:, 0]
    apart = start[None] - start[:, None]
    sine = way[:, None, 0] * way[None, :, 1] - way[:, None, 1] * way[None, :, 0]
    lengths = np.linalg.norm(way, axis=1)
    meets = np.abs(sine) > 1e-3 * np.outer(lengths, lengths)
    along = (apart[..., 0] * way[None, :, 1] - apart[..., 1] * way[None, :, 0]) / np.where(meets, sine, 1)
    within = np.abs(along - 0.5) < 0.5 + 1e-6
    first, second = np.nonzero(np.triu(meets & within & within.T))
    found = start[first] + way[first] * along[first, second, None]
    return np.asarray(found[np.unique(found.round(3), axis=0, return_index=True)[1]], float)


def clearance(sides: Array) -> float:
    """The least distance from a corner or an end to a side that it is not on."""
    points, way = np.concatenate([corners(sides), sides.reshape(-1, 2)]), sides[:, 1] - sides[:, 0]
    offsets = points[:, None] - sides[:, 0]
    along = ((offsets * way).sum(2) / (way * way).sum(1)).clip(0, 1)
    distances = np.linalg.norm(offsets - along[..., None] * way, axis=2)
    return float(distances[distances > 1e-3 * np.ptp(sides)].min(initial=np.ptp(sides)))


def rounded(sides: Array, radius: float) -> Array:
    """`sides` with a short curve wherever just two of them end at a corner that is not sharp."""
    ends, cut, curves = sides.reshape(-1, 2), sides.reshape(-1, 2).copy(), []
    inwards = sides[:, ::-1].reshape(-1, 2) - ends
    inwards *= radius / np.linalg.norm(inwards, axis=1, keepdims=True)
    lengths = np.linalg.norm(sides[:, 1] - sides[:, 0], axis=1)
    for a, b in itertools.combinations(range(len(ends)), 2) if len(sides) < 40 else []:
        if math.dist(ends[a], ends[b]) < 1e-3 and inwards[a] @ inwards[b] < 0.55 * radius**2:
            passing = np.linalg.norm(sides - ends[a], axis=2).sum(1) < lengths + 1e-3
            if passing.sum() == 2:
                cut[[a, b]] += inwards[[a, b]]
                t = np.linspace(0, 1, 5)[:, None]
                curve = ends[a] + (1 - t) ** 2 * inwards[a] + t**2 * inwards[b]
                curves.append(np.stack([curve[:-1], curve[1:]], 1))
    return np.concatenate([cut.reshape(-1, 2, 2), *curves])


def cells(most: int = 7) -> Array:
    """Unit sides of a square or triangular lattice, as matches are laid."""
    if chance(0.25):
        return thinned(triangular(whole(1, min(most, 6))), pick((0, 0, 0.15)))
    if chance(0.2):
        places = [(0, 0)]
        for _ in range(whole(1, 2 * most)):
            (x, y), (dx, dy) = pick(places), pick(((1, 0), (0, 1), (-1, 0), (0, -1)))
            places.append((x + dx, y + dy))
        sides = np.concatenate([grid(1, 1) + place for place in places])
        return np.asarray(np.unique(sides, axis=0), float)
    return thinned(grid(whole(1, most), whole(1, most)), pick((0, 0.05, 0.15, 0.3)))


def uneven() -> Array:
    xs, ys = (
        list(itertools.accumulate(pick((between(0.3, 2), scale(0.1, 3))) for _ in range(whole(2, 7)))) for _ in range(2)
    )
    return thinned(mesh(xs, ys), pick((0, 0.15, 0.3)))


def windowed() -> Array:
    columns, rows = whole(2, 5), whole(2, 5)
    parts = [grid(columns, rows)]
    for _ in range(whole(1, 3)):
        side = pick((1, 1, 0.5, between(0.5, 1.6)))
        parts.append(box(whole(1, columns - 1) - side / 2, whole(1, rows - 1) - side / 2, side, side))
    return np.concatenate(parts)


def slashed() -> Array:
    columns, rows, share, tall = whole(1, 4), whole(1, 4), between(0.3, 1), pick((1, 1, between(0.5, 1.5)))
    places = itertools.product(range(columns), range(rows))
    slashes = [s for x, y in places for s in (((x, y), (x + 1, y + 1)), ((x + 1, y), (x, y + 1))) if chance(share)]
    return np.asarray(np.concatenate([grid(columns, rows), np.reshape(slashes, (-1, 2, 2))]) * (1, tall), float)


def nested() -> Array:
    ring = polygon(pick((3, 4, 4, 4, 6)), 0)
    parts, turning = [np.stack([ring, 0 * ring], 1)] if chance(0.3) else [], chance(0.35)
    for _ in range(whole(2, 5)):
        parts.append(outline(ring))
        centre, shrink = ring.mean(0), between(0.35, 0.88)
        shift = point(-0.5, 0.5) * (1 - shrink) * np.linalg.norm(ring[0] - centre)
        ring = outline(ring).mean(1) if turning else centre + (ring - centre) * shrink + shift
    return np.concatenate(parts)


def fan() -> Array:
    rim = np.array([(pick((0, -1, between(-1.2, 1.2))), -between(1.2, 2.2)), (-1, 0), (1, 0)])
    parts = [outline(rim)]
    for apex in range(pick((1, 1, 2, 2, 3))):
        a, b, c = np.roll(rim, -apex, 0)
        rays = whole(2, 6 if apex == 0 else 4)
        parts += [np.array([(a, b + (c - b) * k / rays)]) for k in range(1, rays)]
    floors = pick((1, 1, 2, 3, 4))
    parts += [rim[0] + (rim[None, 1:] - rim[0]) * k / floors for k in range(1, floors)]
    return np.concatenate(parts)


def star() -> Array:
    points = whole(5, 9)
    ring = polygon(points, pick((0, math.pi))) + pick((0, 0, 0.15)) * np.array([point(-1, 1) for _ in range(points)])
    steps = dice.sample(range(1, points // 2 + 1), whole(1, 2))
    return np.concatenate([np.stack([ring, np.roll(ring, step, 0)], 1) for step in steps])


def chords() -> Array:
    """An outline cut again and again between points of what is drawn already."""
    sides = outline(polygon(pick((3, 3, 3, 4, 4, 4, 4, 5, 6, whole(7, 12))), 0) * (pick((1, 1, between(0.7, 2))), 1))
    if chance(0.2):
        sides[..., 0] += sides[..., 1] * between(-0.6, 0.6)
    for _ in range(whole(0, 9)):
        a, b = (s[0] + (s[1] - s[0]) * pick((0, 1, 0.5, 0.5, 1 / 3, 0.25)) for s in dice.sample(list(sides), 2))
        if np.linalg.norm(a - b) > 0.4:
            sides = np.concatenate([sides, [(a, b)]])
    return sides


def overlapping() -> Array:
    kinds = pick(((4,), (4,), (3,), (3, 4, 4, 5, 6)))
    turn, spread = pick((0, 0, 1)), between(1, 5)
    parts = []
    for _ in range(whole(1, 6)):
        shape = polygon(pick(kinds), pick((0, 0, math.pi))) * (pick((1, 1, between(0.4, 2))), 1) * between(0.6, 2)
        parts.append(outline(turned(shape, turn * between(0, math.tau)) + point(0, spread)))
    return np.concatenate(parts)


def open_grid() -> Array:
    """Lines that run on past their last crossing, as in noughts and crosses."""
    columns, rows, tail = pick((2, 2, 2, 3, 5)), pick((2, 2, 2, 3, 5)), between(0.3, 1.1)
    level = [((-tail, y), (columns - 1 + tail, y)) for y in range(rows)]
    return np.array(level + [((x, -tail), (x, rows - 1 + tail)) for x in range(columns)])


def bent_lines() -> Array:
    """Separate hooks and crosses that enclose nothing."""
    parts = []
    for x, y in dice.sample([(0, 0), (0, 1), (1, 0), (1, 1)], whole(1, 4)):
        shape = np.array([((0, -1), (0, 1)), ((pick((0, 0, -1)), level := pick((1, 0))), (between(0.8, 1.5), level))])
        parts.append(turned(shape, pick((0, between(0, math.tau)))) * between(0.7, 1) + (3.5 * x, 3.5 * y))
    return np.concatenate(parts)


def side_by_side() -> Array:
    """Separate shapes with a narrow space between them."""
    columns, rows, space, tall = whole(2, 4), whole(1, 4), scale(0.05, 0.3), pick((1, 1, between(0.5, 1.5)))
    if chance(0.2):
        cells = triangular(whole(2, 4)).reshape(-1, 3, 2, 2)
        return np.concatenate([cell + (cell.mean((0, 1)) - cell) * space for cell in cells])
    places = dice.sample(list(itertools.product(range(columns), range(rows))), columns * rows - whole(0, rows - 1))
    return np.concatenate([box(x * (1 + space), y * (tall + space), 1, tall) for x, y in places])


def subdivided() -> Array:
    """A box that is cut again and again, into ever smaller parts."""
    parts, place, size = [box(0, 0, wide := pick((1, 1, between(1, 1.7))), 1)], np.zeros(2), np.array([wide, 1.0])
    for _ in range(whole(2, 5)):
        cuts = pick(((2, 2), (2, 2), (2, 2), (3, 3), (2, 1), (1, 2)))
        size = size / cuts
        if size.min() < 0.028:
            break
        parts.append(grid(*cuts) * size + place)
        place = place + size * [dice.randrange(count) for count in cuts]
    return np.concatenate(parts)


def banded() -> Array:
    """A box with a narrow band along some sides, whose lines cross at the corners as no hollow stroke's do."""
    xs, ys = (sorted([0, 1, *dice.sample([b, 1 - b], whole(1, 2))]) for b in [scale(0.025, 0.1)] * 2)
    return mesh(xs, ys)


def morris() -> Array:
    rings, inner = whole(2, 4), pick((1, 1, 0))
    spokes = [(1, 0), (0, 1), (-1, 0), (0, -1)] + [(1, 1), (-1, 1), (1, -1), (-1, -1)] * chance(0.3)
    parts = [box(-k, -k, 2 * k, 2 * k) for k in range(1, rings + 1)]
    return np.concatenate([*parts, [np.outer((inner, rings), spoke) for spoke in spokes]])


def chart() -> Array:
    """Boxes that lines join, as in a flow chart."""
    places = dice.sample(list(itertools.product(range(3), range(whole(1, 3)))), whole(1, 3))
    middles = [np.array(place) + point(-0.08, 0.08) for place in places]
    halves = [point(0.22, 0.4) * (1, between(0.5, 1)) for _ in places]
    parts = [box(*(middle - half), *(2 * half)) for middle, half in zip(middles, halves, strict=True)]
    for (a, a_half), (b, b_half) in itertools.pairwise(zip(middles, halves, strict=True)):
        if np.abs(b - a).max() < 1.5:
            leaves, enters = (np.min(half / (np.abs(b - a) + 1e-9)) for half in (a_half, b_half))
            parts.append(np.array([(a + (b - a) * leaves, b + (a - b) * enters)]))
    return np.concatenate(parts)


def boxes() -> Array:
    """Separate boxes of several sizes, in rough rows."""
    columns, rows, tall = whole(1, 5), whole(2, 5), between(0.4, 1)
    places = dice.sample(list(itertools.product(range(columns), range(rows))), whole(2, columns * rows))
    return np.concatenate([box(*((p + point(0, 0.1)) * (1, tall)), *(point(0.45, 0.85) * (1, tall))) for p in places])


def building() -> Array:
    """Things built of simple shapes, side by side: walls with roofs, windows and doors."""
    parts, left = [], 0.0
    for _ in range(pick((1, 1, 2, 3))):
        wide, tall, eaves = whole(3, 8), whole(3, 7), pick((0, 0, 0.5, 1))
        parts.append(box(left, -tall, wide, tall))
        if chance(0.7):
            ridge = (left + wide / 2, -tall - whole(2, 4))
            parts.append(outline(np.array([(left - eaves, -tall), (left + wide + eaves, -tall), ridge])))
        if chance(0.6):
            parts.append(box(left + whole(1, wide - 2), -1.5, 1, 1.5))
        for x, y in itertools.product(np.arange(0.5, wide - 1.5, 2.5), np.arange(0.5, tall - 3, 2.5)):
            panes = pick((1, 2))
            parts += [grid(panes, panes) * pick((1, 1.5)) / panes + (left + x, y - tall)] * chance(0.7)
        left += wide + pick((0, 2.5, 3))
    return np.concatenate(parts)


def whirl() -> Array:
    """Squares added to a box on one side after another, so that the first ones are tiny."""
    parts, (x, y), (wide, tall) = [box(0, 0, 1, 1)], (0, 0), (1, 1)
    for turn in range(whole(3, 7)):
        if turn % 2:
            parts.append(box(x, y + tall if turn % 4 == 1 else y - wide, wide, wide))
            y, tall = y - wide * (turn % 4 == 3), tall + wide
        else:
            parts.append(box(x + wide if turn % 4 == 0 else x - tall, y, tall, tall))
            x, wide = x - tall * (turn % 4 == 2), wide + tall
    return np.concatenate(parts)


def maze() -> Array:
    columns, rows = whole(4, 9), whole(4, 9)
    return np.concatenate([box(0, 0, columns, rows), thinned(grid(columns, rows), 0.55)])


FAMILIES: dict[Callable[[], Array], float] = {
    cells: 5,
    uneven: 2.5,
    windowed: 1.5,
    slashed: 2,
    nested: 4,
    fan: 3,
    star: 2,
    chords: 4,
    overlapping: 2.5,
    open_grid: 0.8,
    side_by_side: 3,
    subdivided: 1.3,
    morris: 0.6,
    chart: 0.8,
    maze: 0.3,
    bent_lines: 0.4,
}


def any_figure() -> Array:
    return dice.choices(list(FAMILIES), list(FAMILIES.values()))[0]()
