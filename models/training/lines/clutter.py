"""What is on and around a figure without being part of it."""

import math

import cv2
import numpy as np

import figures
import grounds
import lettering
from dice import Array, against, between, blend, chance, colour, dice, heading, pick, point, scale, turned, whole
from lettering import Text
from page import BIG, Bend, Page, arc, disc, fill, stroke


class Room:
    """How far each point of a page is from the figure."""

    def __init__(self, page: Page) -> None:
        self.distances = cv2.distanceTransform(page.walls(), cv2.DIST_L2, 3)

    def at(self, place: Array) -> float:
        x, y = (min(max(int(axis), 0), BIG - 1) for axis in place)
        return float(self.distances[y, x])

    def middles(self) -> list[Array]:
        """The middle of each cell."""
        coarse = self.distances[::2, ::2]
        peaks = np.argwhere((coarse >= cv2.dilate(coarse, np.ones((9, 9)))) & (coarse > 6) & (coarse < 150))
        found: list[Array] = []
        for peak in 2.0 * peaks[:: 1 + len(peaks) // 250, ::-1]:
            if min(peak) > 0 and max(peak) < BIG - 2 and all(math.dist(peak, p) > self.at(peak) for p in found[-25:]):
                found.append(peak)
        return found


def write_in(page: Page, cells: list[tuple[Array, float]], ink: Array, width: float, by_hand: bool) -> None:
    """Writes in cells, each given by its middle and the room around that."""
    face, share, size = lettering.any_face(), between(0.25, 1.1), between(0.7, 2.1)
    signs = pick(("XO", "XO", "XO?", "?") if by_hand else ("123456789", "123456789", "XO", "ABEHT?*", "w", "w", "n"))
    pens = [ink if chance(0.6) else against(page.paper, 50) for _ in range(2)]
    for middle, room in cells:
        if not chance(share):
            continue
        sign, pen = pick(signs), pick(pens)
        if by_hand and not (sign == "?" and chance(0.7)):
            lettering.scrawl(
                page.pixels,
                sign,
                middle + point(-0.15, 0.15) * room,
                room * between(0.45, pick((0.9, 1.2))),
                pen,
                width,
            )
        elif sign == "w" and room > 25:
            for row in (-0.5, 0, 0.5):
                letters = " ".join(lettering.words(3))[:9]
                Text(letters, face, 0.42 * room).write(page.pixels, middle + (0, row * room), pen)
        elif sign in "wn":
            letters = lettering.words(1) if sign == "w" else str(whole(10, 199))
            Text(letters, face, min(size, 3 / len(letters)) * room).write(page.pixels, middle, pen)
        else:
            letter = pick("123456789") if by_hand else sign
            Text(letter, face, room * size).write(page.pixels, middle + point(-0.1, 0.1) * room, pen)


def mark_angle(page: Page, corner: Array, radius: float, ink: Array, width: float) -> None:
    """An arc from one side at a corner to the next."""
    ends = [path[end] for path in page.lines for end in (0, -1) if passes(path, corner)]
    arms = sorted(math.atan2(*(end - corner)[::-1]) for end in ends if math.dist(end, corner) > radius)
    angles = [(a, b - a) for a, b in zip(arms, [*arms[1:], *(a + math.tau for a in arms[:1])], strict=True)]
    if acute := [(start, turn) for start, turn in angles if 0.3 < turn < 2.8]:
        stroke(page.pixels, arc(corner, radius, *pick(acute)), ink, width)


def mark_right_angle(page: Page, corner: Array, size: float, ink: Array, width: float) -> None:
    """A small box in a square corner."""
    ends = [path[end] for path in page.lines for end in (0, -1) if passes(path, corner)]
    arms = [(end - corner) / math.dist(end, corner) for end in ends if math.dist(end, corner) > 4 * size]
    if square := [(a, b) for a in arms for b in arms if abs(a @ b) < 0.05]:
        a, b = pick(square)
        stroke(page.pixels, corner + size * np.array([a, a + b, b]), ink, width)


def tick(page: Page, path: Array, ink: Array, width: float) -> None:
    """The short strokes across a side that say it equals another."""
    way = (path[-1] - path[0]) / (math.dist(path[-1], path[0]) + 1e-9)
    middle, across = blend(path[0], path[-1], pick((0.5, 0.5, 0.25, 0.75))), turned(way, pick((1.57, 1.57, 1.1)))
    half, step = between(5, 13) + width, between(4, 7) + width
    for k in range(whole(1, 3)):
        stroke(page.pixels, middle + way * step * k + np.outer((-half, half), across), ink, width)


def is_slanted(page: Page) -> bool:
    """Whether some lines are neither parallel nor square to the first, as in a geometry lesson."""
    ways = [math.atan2(*(path[-1] - path[0])[::-1]) for path in page.lines]
    return any(abs(math.sin(2 * (way - ways[0]))) > 0.3 for way in ways)


def passes(path: Array, place: Array) -> bool:
    return math.dist(path[0], place) + math.dist(place, path[-1]) < math.dist(path[0], path[-1]) + 0.1


def decorate(page: Page, ink: Array, width: float, pitch: float) -> None:
    """Letters, badges and the marks of geometry lessons."""
    room, corners = Room(page), dice.sample(page.corners, min(len(page.corners), 40))
    if chance(0.25):
        face, size, pen = lettering.any_face(), between(14, 48), ink if chance(0.6) else against(page.paper)
        for corner in corners[:16]:
            spots = [corner + between(0.55, 0.85) * size * heading(angle) for angle in np.arange(0, math.tau, 0.7)]
            Text(lettering.label(), face, size).write(page.pixels, max(spots, key=room.at), pen)
    if chance(0.25):
        write_in(page, [(middle, room.at(middle)) for middle in room.middles()], ink, min(width, 6), chance(0.25))
    if chance(0.2):
        radius, kind = min(width / 2 + scale(2.5, 20), pitch / 3.5), whole(0, 3)
        pen, symbol = ink if chance(0.5) else against(page.paper), chr(pick((0x2605, 0x2739, whole(0x1F330, 0x1F380))))
        for corner in corners:
            if kind == 0:
                Text(symbol, lettering.symbol_face(), 3 * radius).write(page.pixels, corner, pen)
                continue
            disc(page.pixels, corner, radius, pen)
            page.dots.append(corner)
            if kind == 1 and radius > 5:
                disc(page.pixels, corner, radius - 2, page.paper)
                Text(lettering.label(), lettering.any_face(), 1.2 * radius).write(page.pixels, corner, pen)
    if pitch > 70 and is_slanted(page) and chance(0.45):
        pen, thin = ink if chance(0.7) else against(page.paper), min(width, 4)
        for corner in corners[: pick((0, 2, 5))]:
            mark_angle(page, corner, between(16, min(65, pitch / 3)), pen, thin)
        for corner in corners[: pick((0, 2, 6))]:
            mark_right_angle(page, corner, between(11, min(30, pitch / 4)), pen, thin)
        for path in page.lines[: pick((0, 2, 4))]:
            tick(page, path, pen, thin)
    if chance(0.06):
        for path in dice.sample(page.lines, min(len(page.lines), 4)):
            way = (path[-1] - path[0]) / (math.dist(path[-1], path[0]) + 1e-9) * (10 + 2 * width)
            fill(page.pixels, path[-1] - np.array([0 * way, turned(way, 0.4), turned(way, -0.4)]), ink)
    if chance(0.05):
        pen = against(page.paper)
        for middle in room.middles()[:12]:
            half = np.array([room.at(middle) * between(0.5, 0.8), 0])
            stroke(page.pixels, np.array([middle - half, middle + half]), pen, between(1, 5))
    if chance(0.1):
        lettering.caption(scale(25, 100)).write(page.pixels, point(100, 400), colour(), between(0.1, 0.45))


def is_clear(centre: Array, half: Array, bounds: Array) -> bool:
    return bool(((centre + half < bounds[0]) | (centre - half > bounds[1])).any())


def prose(page: Page, bounds: Array) -> None:
    """Lines of print wherever the figure is not."""
    face, size, ink = lettering.any_face(), scale(7, 44), against(page.paper)
    texts = [Text(lettering.words(1), face, size) for _ in range(12)]
    for y in np.arange(between(0, size), BIG, size * between(1.05, 1.7))[: whole(4, 60)]:
        x = between(-size, size)
        while x < BIG:
            text = pick(texts)
            centre = np.array([x + text.half[0], y])
            if is_clear(centre, text.half, bounds):
                text.write(page.pixels, centre, ink)
            x += 2 * text.half[0] + 0.35 * size


def captions(page: Page, bounds: Array, count: int) -> None:
    """Words, some of them on buttons."""
    for _ in range(count):
        text, centre = lettering.caption(scale(10, 110)), point(0, BIG - 1)
        half, under = text.half + point(3, 14), page.pixels[int(centre[1]), int(centre[0])].astype(float)
        if not is_clear(centre, half, bounds):
            continue
        if chance(0.25):
            radius = min(pick((0.1, 5, 14)), *half)
            ways = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
            rim = np.concatenate(
                [
                    arc(centre + (half - radius) * way, radius, k * math.pi / 2, math.pi / 2)
                    for k, way in enumerate(ways)
                ]
            )
            if chance(0.7):
                fill(page.pixels, rim, under := colour())
            else:
                stroke(page.pixels, np.concatenate([rim, rim[:1]]), against(under, 40), between(1, 3))
        text.write(page.pixels, centre, against(under))


def doodles(page: Page, bounds: Array, count: int) -> None:
    """Cartoons: outlined and filled curves."""
    ink, width = against(page.paper), scale(1, 9)
    for _ in range(count):
        centre, radius = point(0, BIG), scale(10, 170)
        if is_clear(centre, np.full(2, 1.2 * radius), bounds):
            curve = grounds.blob(centre, radius)
            if chance(0.5):
                fill(page.pixels, curve, colour())
            stroke(page.pixels, curve[: pick((None, whole(10, 30)))], ink, width)


def engraving(page: Page, ink: Array) -> None:
    """A drawing of something alive: long, wandering contours, shaded with stipple."""
    width = scale(1, 6)
    for _ in range(whole(2, 7)):
        centre, radius = point(100, 400), between(60, 230)
        contour = Bend((0.2 * radius, 2 * radius), (0.05 * radius, 0.6 * radius))(arc(centre, radius))
        stroke(page.pixels, contour[: whole(len(contour) // 2, len(contour) + 9)], ink, width)
        patch, way = point(80, 430), point(-6, 6)
        for _ in range(pick((0, 100, 300))):
            at = patch + point(-35, 35) + point(-35, 35)
            stroke(page.pixels, np.array([at, at + way * between(0, 1)]), ink, 1)


def surround(page: Page, ink: Array) -> None:
    """Captions, rules, bars, a frame and the edge of the sheet, all clear of the figure."""
    bounds = page.bounds() + np.array([[-1], [1]]) * between(6, 20)
    margins = np.array([[-scale(8, 150), -scale(8, 150)], [scale(8, 150), scale(8, 150)]])
    if chance(0.12):
        prose(page, bounds)
    if chance(0.3):
        (left, top), (right, bottom) = bounds + margins * pick(((1, 1), (1, 1), (1, 999), (999, 1)))
        outside = np.full((BIG, BIG), 1, np.uint8)
        outside[max(int(top), 0) : max(int(bottom), 0), max(int(left), 0) : max(int(right), 0)] = 0
        cv2.copyTo(grounds.table_top(), outside, page.pixels)
    for _ in range(pick((0, 0, 0, 0, 1, 2))):
        # Only pale rules: a bold one looks like a long side, and encloses nothing anyway.
        axis, end = whole(0, 1), whole(0, 1)
        at = bounds[end, axis] + (2 * end - 1) * scale(1, 150)
        rule = np.array([(at, between(-400, 0)), (at, BIG + between(-12, 400))])
        stroke(page.pixels, rule[:, :: 1 - 2 * axis], blend(page.paper, ink, between(0.12, 0.3)), scale(1, 2.4))
    if chance(0.08):
        doodles(page, bounds, 12)
    captions(page, bounds, pick((0, 0, 3, 8, 20)))
    if chance(0.03):
        streak(page, ink)


def streak(page: Page, ink: Array) -> None:
    """A scanner's line from edge to edge, far past the figure."""
    x, (top, bottom) = between(0, BIG), page.bounds()[:, 1]
    darkest = 0.95 if top > 0.12 * BIG or bottom < 0.88 * BIG else 0.6
    pen = page.paper if chance(0.3) else blend(page.paper, ink, between(0.3, darkest))
    stroke(page.pixels, np.array([(x, -9), (x, BIG + 9)]), pen, between(1, 2.4))


def frame(page: Page, window: Array) -> None:
    """A border just inside the picture's edge."""
    low, high = window[0] + (inset := between(0, 12)), window[1] - inset
    ink, width = against(page.paper, 30), scale(1, 10)
    for side in figures.box(low[0], low[1], *(high - low)):
        stroke(page.pixels, Bend().path(*side), ink, width)
