"""Adds small, deliberate details that change a figure's counts, so that the network learns not to smooth them away.

Each function takes a figure's segments and returns new ones. Both arrays have shape (segment, end, xy).
"""

import itertools
import math

import numpy as np

import figures
from common import Array, chance, choice, lerp, log_uniform, randint, random_point, rng, rotate, uniform


def figure_size(sides: Array) -> float:
    """The longer side of the figure's bounding box."""
    return float(np.ptp(sides, (0, 1)).max())


def add_gap(sides: Array) -> Array:
    """Cuts a gap in one side, at a corner or in its middle."""
    index = rng.randrange(len(sides))
    # Take the side in either direction, so that a gap at `start` may be at either corner.
    start, end = sides[index][:: choice((1, -1))]
    # Both are fractions of the side's length.
    gap_width = log_uniform(0.07, 0.45)
    gap_start = choice((0, uniform(0.15, 0.85 - gap_width)))
    before_gap = (start, lerp(start, end, gap_start))
    after_gap = (lerp(start, end, gap_start + gap_width), end)
    parts = [before_gap, after_gap] if gap_start > 0 else [after_gap]
    return np.concatenate([np.delete(sides, index, 0), parts])


def add_near_miss(sides: Array) -> Array:
    """Slides the end of a line along the line that it rests on, so that it misses a corner, if one can be made to."""
    lines = figures.merge_collinear(sides)
    corner_count = len(figures.corners(lines))
    pairs = list(itertools.permutations(range(len(lines)), 2))
    for (moved, rest), end in itertools.product(rng.sample(pairs, len(pairs)), (0, 1)):
        length = math.dist(*lines[rest])
        distances = np.linalg.norm(lines[rest] - lines[moved, end], axis=1)
        shift = figure_size(sides) * log_uniform(0.025, 0.09)
        if distances.sum() < length + 1e-6 and distances[1] > 2 * shift:
            changed = lines.copy()
            changed[moved, end] += (lines[rest, 1] - lines[rest, 0]) * shift / length
            if len(figures.corners(changed)) > corner_count:
                return changed
    return sides


def add_close_line(sides: Array) -> Array:
    """Adds a line parallel and close to an existing one."""
    line = choice(list(figures.merge_collinear(sides)))
    normal = rotate(line[1] - line[0], math.pi / 2) / math.dist(*line)
    # Point it towards the figure's centre. The small term breaks the tie for a line through the centre.
    normal *= np.sign(normal @ (sides.mean((0, 1)) - line[0]) + 1e-6)
    return np.concatenate([sides, [line + normal * figure_size(sides) * log_uniform(0.016, 0.06)]])


def cut_corner(sides: Array) -> Array:
    """Adds a short line across one corner, if a suitable corner exists."""
    for first in rng.sample(list(sides), len(sides)):
        for second in sides:
            # Try both directions of each side, to find two that start at the same point.
            for a, b in ((a, b) for a in (first, first[::-1]) for b in (second, second[::-1])):
                directions = [(side[1] - side[0]) / math.dist(*side) for side in (a, b)]
                is_clear_angle = abs(directions[0] @ directions[1]) < 0.75  # From about 41 to 139 degrees.
                if math.dist(a[0], b[0]) < 1e-6 and is_clear_angle:
                    leg = min(figure_size(sides) * log_uniform(0.05, 0.2), math.dist(*a), math.dist(*b))
                    return np.concatenate([sides, [(a[0] + directions[0] * leg, a[0] + directions[1] * leg)]])
    return sides


def add_small_shape(sides: Array) -> Array:
    """Adds a tiny square or triangle."""
    low = sides.min((0, 1))
    size = np.ptp(sides, (0, 1))
    shape = (
        figures.regular_polygon(choice((4, 4, 4, 4, 3)), choice((0, 0, 0, math.pi / 4)))
        * size.max()
        * log_uniform(0.016, 0.08)
    )
    return np.concatenate([sides, figures.outline(shape + low + size * random_point(0.1, 0.9))])


def extend_lines(sides: Array) -> Array:
    """Extends some lines beyond both ends."""
    lines = figures.merge_collinear(sides)
    probability = choice((1, 0.5, 0.3))
    extension = figure_size(sides) * log_uniform(0.03, 0.6)
    for line in lines:
        if chance(probability):
            overshoot = (line[1] - line[0]) / math.dist(*line) * extension * uniform(0.8, 1)
            line[0] -= overshoot
            line[1] += overshoot
    return lines


def add_random_details(sides: Array) -> Array:
    """Adds one or more details of one random sort."""
    # A sort that is listed more than once is that much more likely.
    detail = choice(
        (
            add_gap,
            add_gap,
            add_gap,
            add_close_line,
            cut_corner,
            add_small_shape,
            add_small_shape,
            extend_lines,
            extend_lines,
        )
    )
    max_count = 5 if detail is add_gap else 3
    count = 1 if detail is extend_lines else randint(1, max_count)
    for _ in range(count):
        sides = detail(sides)
    return sides
