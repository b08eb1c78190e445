"""Generates the exact geometry of random puzzle figures, before any drawing.

A figure is an array of segments with shape (segment, end, axis), in any unit. The first functions build and measure
such arrays. Those from `cells` onwards each generate one family of figures.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from common import Array, chance, choice, log_uniform, randint, random_point, rng, rotate, uniform, unit_vector

# The height of an equilateral triangle whose side is 1.
TRIANGLE_HEIGHT = math.sqrt(3) / 2


def outline(corners: Array) -> Array:
    """The sides of the polygon with these corners."""
    return np.stack([corners, np.roll(corners, -1, 0)], 1).astype(float)


def box(x: float, y: float, width: float, height: float) -> Array:
    return outline(np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)]))


def regular_polygon(sides: int, turn: float) -> Array:
    """The corners of a regular polygon on the unit circle. With no rotation its bottom side is horizontal."""
    return np.array([unit_vector(turn + math.pi / 2 + math.tau * (k + 0.5) / sides) for k in range(sides)])


def mesh(xs: Sequence[float], ys: Sequence[float]) -> Array:
    """The grid with lines at `xs` and `ys`, as one segment for each side of a cell."""
    horizontal = [((a, y), (b, y)) for y in ys for a, b in itertools.pairwise(xs)]
    vertical = [((x, a), (x, b)) for x in xs for a, b in itertools.pairwise(ys)]
    return np.array(horizontal + vertical, float)


def grid(columns: int, rows: int) -> Array:
    return mesh(range(columns + 1), range(rows + 1))


def triangular_grid(rows: int) -> Array:
    """A large triangle that is divided into `rows` rows of unit triangles."""
    cell = np.array([(0, 0), (-0.5, TRIANGLE_HEIGHT), (0.5, TRIANGLE_HEIGHT)])
    return np.concatenate(
        [outline(cell + (k - row / 2, row * TRIANGLE_HEIGHT)) for row in range(rows) for k in range(row + 1)]
    )


def drop_random_sides(sides: Array, probability: float) -> Array:
    """Removes each side with the given probability, unless fewer than three would remain."""
    kept = [k for k in range(len(sides)) if not chance(probability)]
    return sides[kept] if len(kept) > 2 else sides


def merge_collinear(sides: Array) -> Array:
    """Merges collinear sides that touch or overlap into whole lines."""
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
    start, direction = sides[:, 0], sides[:, 1] - sides[:, 0]
    start_offsets = start[None] - start[:, None]
    sine = direction[:, None, 0] * direction[None, :, 1] - direction[:, None, 1] * direction[None, :, 0]
    lengths = np.linalg.norm(direction, axis=1)
    meets = np.abs(sine) > 1e-3 * np.outer(lengths, lengths)
    along = (start_offsets[..., 0] * direction[None, :, 1] - start_offsets[..., 1] * direction[None, :, 0]) / np.where(
        meets, sine, 1
    )
    within = np.abs(along - 0.5) < 0.5 + 1e-6
    first, second = np.nonzero(np.triu(meets & within & within.T))
    found = start[first] + direction[first] * along[first, second, None]
    return np.asarray(found[np.unique(found.round(3), axis=0, return_index=True)[1]], float)


def clearance(sides: Array) -> float:
    """The smallest distance from a corner or an end to a side that it is not on."""
    points = np.concatenate([corners(sides), sides.reshape(-1, 2)])
    direction = sides[:, 1] - sides[:, 0]
    offsets = points[:, None] - sides[:, 0]
    along = ((offsets * direction).sum(2) / (direction * direction).sum(1)).clip(0, 1)
    distances = np.linalg.norm(offsets - along[..., None] * direction, axis=2)
    return float(distances[distances > 1e-3 * np.ptp(sides)].min(initial=np.ptp(sides)))


def round_corners(sides: Array, radius: float) -> Array:
    """Replaces each corner that is not sharp, and at which exactly two sides end, with a short curve."""
    ends = sides.reshape(-1, 2)
    cut = sides.reshape(-1, 2).copy()
    curves = []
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


def cells(max_cells: int = 7) -> Array:
    """Unit sides of a square or triangular lattice, as matches are laid."""
    if chance(0.25):
        return drop_random_sides(triangular_grid(randint(1, min(max_cells, 6))), choice((0, 0, 0.15)))
    if chance(0.2):
        positions = [(0, 0)]
        for _ in range(randint(1, 2 * max_cells)):
            (x, y) = choice(positions)
            (dx, dy) = choice(((1, 0), (0, 1), (-1, 0), (0, -1)))
            positions.append((x + dx, y + dy))
        sides = np.concatenate([grid(1, 1) + position for position in positions])
        return np.asarray(np.unique(sides, axis=0), float)
    return drop_random_sides(grid(randint(1, max_cells), randint(1, max_cells)), choice((0, 0.05, 0.15, 0.3)))


def uneven_grid() -> Array:
    """A grid with unequal rows and columns, perhaps with sides missing."""
    xs, ys = (
        list(itertools.accumulate(choice((uniform(0.3, 2), log_uniform(0.1, 3))) for _ in range(randint(2, 7))))
        for _ in range(2)
    )
    return drop_random_sides(mesh(xs, ys), choice((0, 0.15, 0.3)))


def windowed() -> Array:
    """A grid with extra squares centred on some crossings, as in the forty-squares puzzle."""
    columns, rows = randint(2, 5), randint(2, 5)
    parts = [grid(columns, rows)]
    for _ in range(randint(1, 3)):
        side = choice((1, 1, 0.5, uniform(0.5, 1.6)))
        parts.append(box(randint(1, columns - 1) - side / 2, randint(1, rows - 1) - side / 2, side, side))
    return np.concatenate(parts)


def slashed() -> Array:
    """A grid with diagonals in some cells."""
    columns = randint(1, 4)
    rows = randint(1, 4)
    probability = uniform(0.3, 1)
    height = choice((1, 1, uniform(0.5, 1.5)))
    positions = itertools.product(range(columns), range(rows))
    slashes = [
        s for x, y in positions for s in (((x, y), (x + 1, y + 1)), ((x + 1, y), (x, y + 1))) if chance(probability)
    ]
    return np.asarray(np.concatenate([grid(columns, rows), np.reshape(slashes, (-1, 2, 2))]) * (1, height), float)


def nested() -> Array:
    """Polygons inside one another."""
    ring = regular_polygon(choice((3, 4, 4, 4, 6)), 0)
    parts = [np.stack([ring, 0 * ring], 1)] if chance(0.3) else []
    turning = chance(0.35)
    for _ in range(randint(2, 5)):
        parts.append(outline(ring))
        centre = ring.mean(0)
        shrink = uniform(0.35, 0.88)
        shift = random_point(-0.5, 0.5) * (1 - shrink) * np.linalg.norm(ring[0] - centre)
        ring = outline(ring).mean(1) if turning else centre + (ring - centre) * shrink + shift
    return np.concatenate(parts)


def fan() -> Array:
    """A triangle with rays from its corners, and perhaps lines parallel to its base."""
    triangle = np.array([(choice((0, -1, uniform(-1.2, 1.2))), -uniform(1.2, 2.2)), (-1, 0), (1, 0)])
    parts = [outline(triangle)]
    for apex in range(choice((1, 1, 2, 2, 3))):
        a, b, c = np.roll(triangle, -apex, 0)
        rays = randint(2, 6 if apex == 0 else 4)
        parts += [np.array([(a, b + (c - b) * k / rays)]) for k in range(1, rays)]
    floors = choice((1, 1, 2, 3, 4))
    parts += [triangle[0] + (triangle[None, 1:] - triangle[0]) * k / floors for k in range(1, floors)]
    return np.concatenate(parts)


def star() -> Array:
    """A star polygon, or two on the same points."""
    points = randint(5, 9)
    ring = regular_polygon(points, choice((0, math.pi))) + choice((0, 0, 0.15)) * np.array(
        [random_point(-1, 1) for _ in range(points)]
    )
    steps = rng.sample(range(1, points // 2 + 1), randint(1, 2))
    return np.concatenate([np.stack([ring, np.roll(ring, step, 0)], 1) for step in steps])


def chords() -> Array:
    """A polygon that is cut repeatedly by lines between points of what is already drawn."""
    sides = outline(
        regular_polygon(choice((3, 3, 3, 4, 4, 4, 4, 5, 6, randint(7, 12))), 0) * (choice((1, 1, uniform(0.7, 2))), 1)
    )
    if chance(0.2):
        sides[..., 0] += sides[..., 1] * uniform(-0.6, 0.6)
    for _ in range(randint(0, 9)):
        a, b = (s[0] + (s[1] - s[0]) * choice((0, 1, 0.5, 0.5, 1 / 3, 0.25)) for s in rng.sample(list(sides), 2))
        if np.linalg.norm(a - b) > 0.4:
            sides = np.concatenate([sides, [(a, b)]])
    return sides


def overlapping() -> Array:
    """Polygons at random positions, which may overlap."""
    kinds = choice(((4,), (4,), (3,), (3, 4, 4, 5, 6)))
    turn = choice((0, 0, 1))
    spread = uniform(1, 5)
    parts = []
    for _ in range(randint(1, 6)):
        shape = (
            regular_polygon(choice(kinds), choice((0, 0, math.pi)))
            * (choice((1, 1, uniform(0.4, 2))), 1)
            * uniform(0.6, 2)
        )
        parts.append(outline(rotate(shape, turn * uniform(0, math.tau)) + random_point(0, spread)))
    return np.concatenate(parts)


def open_grid() -> Array:
    """Lines that run on past their last crossing, as in noughts and crosses."""
    columns = choice((2, 2, 2, 3, 5))
    rows = choice((2, 2, 2, 3, 5))
    tail = uniform(0.3, 1.1)
    horizontal = [((-tail, y), (columns - 1 + tail, y)) for y in range(rows)]
    return np.array(horizontal + [((x, -tail), (x, rows - 1 + tail)) for x in range(columns)])


def bent_lines() -> Array:
    """Separate hooks and crosses that enclose nothing."""
    parts = []
    for x, y in rng.sample([(0, 0), (0, 1), (1, 0), (1, 1)], randint(1, 4)):
        shape = np.array(
            [((0, -1), (0, 1)), ((choice((0, 0, -1)), arm_y := choice((1, 0))), (uniform(0.8, 1.5), arm_y))]
        )
        parts.append(rotate(shape, choice((0, uniform(0, math.tau)))) * uniform(0.7, 1) + (3.5 * x, 3.5 * y))
    return np.concatenate(parts)


def side_by_side() -> Array:
    """Separate shapes with a narrow space between them."""
    columns = randint(2, 4)
    rows = randint(1, 4)
    space = log_uniform(0.05, 0.3)
    height = choice((1, 1, uniform(0.5, 1.5)))
    if chance(0.2):
        cells = triangular_grid(randint(2, 4)).reshape(-1, 3, 2, 2)
        return np.concatenate([cell + (cell.mean((0, 1)) - cell) * space for cell in cells])
    positions = rng.sample(list(itertools.product(range(columns), range(rows))), columns * rows - randint(0, rows - 1))
    return np.concatenate([box(x * (1 + space), y * (height + space), 1, height) for x, y in positions])


def subdivided() -> Array:
    """A box that is cut again and again, into ever smaller parts."""
    parts = [box(0, 0, width := choice((1, 1, uniform(1, 1.7))), 1)]
    position = np.zeros(2)
    size = np.array([width, 1.0])
    for _ in range(randint(2, 5)):
        cuts = choice(((2, 2), (2, 2), (2, 2), (3, 3), (2, 1), (1, 2)))
        size = size / cuts
        if size.min() < 0.028:
            break
        parts.append(grid(*cuts) * size + position)
        position = position + size * [rng.randrange(count) for count in cuts]
    return np.concatenate(parts)


def banded() -> Array:
    """A box with a narrow band along some sides. Its lines cross at the corners, unlike those of a hollow stroke."""
    xs, ys = (sorted([0, 1, *rng.sample([b, 1 - b], randint(1, 2))]) for b in [log_uniform(0.025, 0.1)] * 2)
    return mesh(xs, ys)


def morris() -> Array:
    """Concentric squares joined by spokes, as on a board for nine men's morris."""
    rings = randint(2, 4)
    inner = choice((1, 1, 0))
    spokes = [(1, 0), (0, 1), (-1, 0), (0, -1)] + [(1, 1), (-1, 1), (1, -1), (-1, -1)] * chance(0.3)
    parts = [box(-k, -k, 2 * k, 2 * k) for k in range(1, rings + 1)]
    return np.concatenate([*parts, [np.outer((inner, rings), spoke) for spoke in spokes]])


def flow_chart() -> Array:
    """Boxes joined by lines, as in a flow chart."""
    positions = rng.sample(list(itertools.product(range(3), range(randint(1, 3)))), randint(1, 3))
    centres = [np.array(position) + random_point(-0.08, 0.08) for position in positions]
    halves = [random_point(0.22, 0.4) * (1, uniform(0.5, 1)) for _ in positions]
    parts = [box(*(centre - half), *(2 * half)) for centre, half in zip(centres, halves, strict=True)]
    for (a, a_half), (b, b_half) in itertools.pairwise(zip(centres, halves, strict=True)):
        if np.abs(b - a).max() < 1.5:
            leaves, enters = (np.min(half / (np.abs(b - a) + 1e-9)) for half in (a_half, b_half))
            parts.append(np.array([(a + (b - a) * leaves, b + (a - b) * enters)]))
    return np.concatenate(parts)


def boxes() -> Array:
    """Separate boxes of several sizes, in rough rows."""
    columns = randint(1, 5)
    rows = randint(2, 5)
    height = uniform(0.4, 1)
    positions = rng.sample(list(itertools.product(range(columns), range(rows))), randint(2, columns * rows))
    return np.concatenate(
        [box(*((p + random_point(0, 0.1)) * (1, height)), *(random_point(0.45, 0.85) * (1, height))) for p in positions]
    )


def building() -> Array:
    """Things built of simple shapes, side by side: walls with roofs, windows and doors."""
    parts, left = [], 0.0
    for _ in range(choice((1, 1, 2, 3))):
        width = randint(3, 8)
        height = randint(3, 7)
        eaves = choice((0, 0, 0.5, 1))
        parts.append(box(left, -height, width, height))
        if chance(0.7):
            ridge = (left + width / 2, -height - randint(2, 4))
            parts.append(outline(np.array([(left - eaves, -height), (left + width + eaves, -height), ridge])))
        if chance(0.6):
            parts.append(box(left + randint(1, width - 2), -1.5, 1, 1.5))
        for x, y in itertools.product(np.arange(0.5, width - 1.5, 2.5), np.arange(0.5, height - 3, 2.5)):
            panes = choice((1, 2))
            parts += [grid(panes, panes) * choice((1, 1.5)) / panes + (left + x, y - height)] * chance(0.7)
        left += width + choice((0, 2.5, 3))
    return np.concatenate(parts)


def whirl() -> Array:
    """Squares added to a box on one side after another, so that the first ones are tiny."""
    parts = [box(0, 0, 1, 1)]
    (x, y) = (0, 0)
    (width, height) = (1, 1)
    for turn in range(randint(3, 7)):
        if turn % 2:
            parts.append(box(x, y + height if turn % 4 == 1 else y - width, width, width))
            y, height = y - width * (turn % 4 == 3), height + width
        else:
            parts.append(box(x + width if turn % 4 == 0 else x - height, y, height, height))
            x, width = x - height * (turn % 4 == 2), width + height
    return np.concatenate(parts)


def maze() -> Array:
    """A box around a grid from which about half the sides are missing."""
    columns, rows = randint(4, 9), randint(4, 9)
    return np.concatenate([box(0, 0, columns, rows), drop_random_sides(grid(columns, rows), 0.55)])


# The relative frequency of each family in `random_figure`.
FAMILIES: dict[Callable[[], Array], float] = {
    cells: 5,
    uneven_grid: 2.5,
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
    flow_chart: 0.8,
    maze: 0.3,
    bent_lines: 0.4,
}


def random_figure() -> Array:
    return rng.choices(list(FAMILIES), list(FAMILIES.values()))[0]()
