"""Small, deliberate details that decide a count: a gap, a line close to another, a tiny shape, lines that run on."""

import math

import numpy as np

import figures
from dice import Array, between, blend, chance, dice, pick, point, scale, turned, whole


def gap(sides: Array) -> Array:
    """A side that stops short of a corner, or breaks off in its middle."""
    start, end = sides[index := dice.randrange(len(sides))][:: pick((1, -1))]
    width = scale(0.07, 0.45)
    at = pick((0, between(0.15, 0.85 - width)))
    parts = [(start, blend(start, end, at))] * (at > 0) + [(blend(start, end, at + width), end)]
    return np.concatenate([np.delete(sides, index, 0), parts])


def close_line(sides: Array) -> Array:
    """A second line beside a first."""
    line = pick(list(figures.runs(sides)))
    aside = turned(line[1] - line[0], math.pi / 2) / math.dist(*line)
    aside *= np.sign(aside @ (sides.mean((0, 1)) - line[0]) + 1e-6)
    return np.concatenate([sides, [line + aside * np.ptp(sides, (0, 1)).max() * scale(0.016, 0.06)]])


def cut_corner(sides: Array) -> Array:
    for first in dice.sample(list(sides), len(sides)):
        for second in sides:
            for a, b in ((a, b) for a in (first, first[::-1]) for b in (second, second[::-1])):
                ways = [(side[1] - side[0]) / math.dist(*side) for side in (a, b)]
                if math.dist(a[0], b[0]) < 1e-6 and abs(ways[0] @ ways[1]) < 0.75:
                    leg = min(np.ptp(sides, (0, 1)).max() * scale(0.05, 0.2), math.dist(*a), math.dist(*b))
                    return np.concatenate([sides, [(a[0] + ways[0] * leg, a[0] + ways[1] * leg)]])
    return sides


def small_shape(sides: Array) -> Array:
    low, size = sides.min((0, 1)), np.ptp(sides, (0, 1))
    shape = figures.polygon(pick((4, 4, 4, 4, 3)), pick((0, 0, 0, math.pi / 4))) * size.max() * scale(0.016, 0.08)
    return np.concatenate([sides, figures.outline(shape + low + size * point(0.1, 0.9))])


def running_on(sides: Array) -> Array:
    lines, share, reach = figures.runs(sides), pick((1, 0.5, 0.3)), np.ptp(sides, (0, 1)).max() * scale(0.03, 0.6)
    for line in lines:
        if chance(share):
            line += np.outer((-1, 1), (line[1] - line[0]) / math.dist(*line) * reach * between(0.8, 1))
    return lines


def added(sides: Array) -> Array:
    detail = pick((gap, gap, gap, close_line, cut_corner, small_shape, small_shape, running_on, running_on))
    for _ in range(1 if detail is running_on else whole(1, 5 if detail is gap else 3)):
        sides = detail(sides)
    return sides
