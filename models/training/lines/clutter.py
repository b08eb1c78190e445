"""Draws distractors: text, marks and decoration that lie on or around a figure but are not part of it."""

import math

import cv2
import numpy as np

import backgrounds
import figures
import lettering
from common import (
    Array,
    chance,
    choice,
    contrasting_colour,
    lerp,
    log_uniform,
    randint,
    random_colour,
    random_point,
    rng,
    rotate,
    uniform,
    unit_vector,
)
from lettering import Text
from page import PAGE_SIZE, Page, Warp, arc, disc, fill, stroke


class DistanceMap:
    """The distance from each point of a page to the figure's nearest line, in page pixels."""

    def __init__(self, page: Page) -> None:
        self.distances = cv2.distanceTransform(page.line_mask(), cv2.DIST_L2, 3)

    def at(self, position: Array) -> float:
        x, y = (min(max(int(axis), 0), PAGE_SIZE - 1) for axis in position)
        return float(self.distances[y, x])

    def cell_centres(self) -> list[Array]:
        """The centre of each cell, found as a local maximum of the distance."""
        coarse = self.distances[::2, ::2]
        peaks = np.argwhere((coarse >= cv2.dilate(coarse, np.ones((9, 9)))) & (coarse > 6) & (coarse < 150))
        found: list[Array] = []
        for peak in 2.0 * peaks[:: 1 + len(peaks) // 250, ::-1]:
            is_on_page = min(peak) > 0 and max(peak) < PAGE_SIZE - 2
            if is_on_page and all(math.dist(peak, other) > self.at(peak) for other in found[-25:]):
                found.append(peak)
        return found


def write_in_cells(page: Page, cells: list[tuple[Array, float]], ink: Array, width: float, by_hand: bool) -> None:
    """Writes digits, letters or words in some cells. Each cell is given as its centre and the free radius there."""
    font = lettering.random_font()
    probability = uniform(0.25, 1.1)
    size = uniform(0.7, 2.1)
    # "w" stands for a word and "n" for a number of two or three digits. By hand, "?" is a squiggle or a digit.
    signs = choice(("XO", "XO", "XO?", "?") if by_hand else ("123456789", "123456789", "XO", "ABEHT?*", "w", "w", "n"))
    pen_colours = [ink if chance(0.6) else contrasting_colour(page.paper, 50) for _ in range(2)]
    for cell_centre, free_space in cells:
        if not chance(probability):
            continue
        sign = choice(signs)
        pen_colour = choice(pen_colours)
        if by_hand and not (sign == "?" and chance(0.7)):
            lettering.draw_handwritten_sign(
                page.pixels,
                sign,
                cell_centre + random_point(-0.15, 0.15) * free_space,
                free_space * uniform(0.45, choice((0.9, 1.2))),
                pen_colour,
                width,
            )
        elif sign == "w" and free_space > 25:
            for row in (-0.5, 0, 0.5):
                letters = " ".join(lettering.random_words(3))[:9]
                Text(letters, font, 0.42 * free_space).write(
                    page.pixels, cell_centre + (0, row * free_space), pen_colour
                )
        elif sign in "wn":
            letters = lettering.random_words(1) if sign == "w" else str(randint(10, 199))
            Text(letters, font, min(size, 3 / len(letters)) * free_space).write(page.pixels, cell_centre, pen_colour)
        else:
            letter = choice("123456789") if by_hand else sign
            Text(letter, font, free_space * size).write(
                page.pixels, cell_centre + random_point(-0.1, 0.1) * free_space, pen_colour
            )


def mark_angle(page: Page, corner: Array, radius: float, ink: Array, width: float) -> None:
    """Draws an angle mark: an arc between two neighbouring sides at a corner."""
    ends = [path[end] for path in page.lines for end in (0, -1) if passes_through(path, corner)]
    arms = sorted(math.atan2(*(end - corner)[::-1]) for end in ends if math.dist(end, corner) > radius)
    angles = [(a, b - a) for a, b in zip(arms, [*arms[1:], *(a + math.tau for a in arms[:1])], strict=True)]
    if markable := [(start, sweep) for start, sweep in angles if 0.3 < sweep < 2.8]:
        stroke(page.pixels, arc(corner, radius, *choice(markable)), ink, width)


def mark_right_angle(page: Page, corner: Array, size: float, ink: Array, width: float) -> None:
    """Draws the small square that marks a right angle, if the corner has one."""
    ends = [path[end] for path in page.lines for end in (0, -1) if passes_through(path, corner)]
    arms = [(end - corner) / math.dist(end, corner) for end in ends if math.dist(end, corner) > 4 * size]
    if square := [(a, b) for a in arms for b in arms if abs(a @ b) < 0.05]:
        a, b = choice(square)
        stroke(page.pixels, corner + size * np.array([a, a + b, b]), ink, width)


def mark_equal_side(page: Page, path: Array, ink: Array, width: float) -> None:
    """Draws the short strokes across a side that mark it as equal to another."""
    direction = (path[-1] - path[0]) / (math.dist(path[-1], path[0]) + 1e-9)
    centre = lerp(path[0], path[-1], choice((0.5, 0.5, 0.25, 0.75)))
    across = rotate(direction, choice((1.57, 1.57, 1.1)))
    half = uniform(5, 13) + width
    step = uniform(4, 7) + width
    for k in range(randint(1, 3)):
        stroke(page.pixels, centre + direction * step * k + np.outer((-half, half), across), ink, width)


def has_slanted_lines(page: Page) -> bool:
    """Whether some lines are neither parallel nor perpendicular to the first, as in a geometry lesson."""
    directions = [math.atan2(*(path[-1] - path[0])[::-1]) for path in page.lines]
    return any(abs(math.sin(2 * (direction - directions[0]))) > 0.3 for direction in directions)


def passes_through(path: Array, position: Array) -> bool:
    """Whether a point lies on the straight line between a path's ends."""
    return math.dist(path[0], position) + math.dist(position, path[-1]) < math.dist(path[0], path[-1]) + 0.1


def label_corners(page: Page, corners: list[Array], free_space: DistanceMap, ink: Array) -> None:
    """Writes a letter beside up to 16 corners, on the side that has the most free space."""
    font = lettering.random_font()
    size = uniform(14, 48)
    pen_colour = ink if chance(0.6) else contrasting_colour(page.paper)
    for corner in corners[:16]:
        spots = [corner + uniform(0.55, 0.85) * size * unit_vector(angle) for angle in np.arange(0, math.tau, 0.7)]
        Text(lettering.random_label(), font, size).write(page.pixels, max(spots, key=free_space.at), pen_colour)


def draw_badges(page: Page, corners: list[Array], ink: Array, width: float, spacing: float) -> None:
    """Covers the corners with symbols, dots or lettered discs. The dots and discs are added to the ground truth."""
    radius = min(width / 2 + log_uniform(2.5, 20), spacing / 3.5)
    kind = randint(0, 3)
    pen_colour = ink if chance(0.5) else contrasting_colour(page.paper)
    symbol = chr(choice((0x2605, 0x2739, randint(0x1F330, 0x1F380))))
    for corner in corners:
        if kind == 0:
            Text(symbol, lettering.symbol_font(), 3 * radius).write(page.pixels, corner, pen_colour)
            continue
        disc(page.pixels, corner, radius, pen_colour)
        page.dots.append(corner)
        if kind == 1 and radius > 5:
            disc(page.pixels, corner, radius - 2, page.paper)
            Text(lettering.random_label(), lettering.random_font(), 1.2 * radius).write(page.pixels, corner, pen_colour)


def draw_geometry_marks(page: Page, corners: list[Array], ink: Array, width: float, spacing: float) -> None:
    """Marks some angles, right angles and equal sides."""
    pen_colour = ink if chance(0.7) else contrasting_colour(page.paper)
    thin = min(width, 4)
    for corner in corners[: choice((0, 2, 5))]:
        mark_angle(page, corner, uniform(16, min(65, spacing / 3)), pen_colour, thin)
    for corner in corners[: choice((0, 2, 6))]:
        mark_right_angle(page, corner, uniform(11, min(30, spacing / 4)), pen_colour, thin)
    for path in page.lines[: choice((0, 2, 4))]:
        mark_equal_side(page, path, pen_colour, thin)


def draw_arrowheads(page: Page, ink: Array, width: float) -> None:
    """Puts an arrowhead on the end of up to four lines."""
    for path in rng.sample(page.lines, min(len(page.lines), 4)):
        direction = (path[-1] - path[0]) / (math.dist(path[-1], path[0]) + 1e-9) * (10 + 2 * width)
        fill(page.pixels, path[-1] - np.array([0 * direction, rotate(direction, 0.4), rotate(direction, -0.4)]), ink)


def draw_dashes_in_cells(page: Page, free_space: DistanceMap) -> None:
    """Draws a horizontal dash in up to 12 cells."""
    pen_colour = contrasting_colour(page.paper)
    for cell_centre in free_space.cell_centres()[:12]:
        half = np.array([free_space.at(cell_centre) * uniform(0.5, 0.8), 0])
        stroke(page.pixels, np.array([cell_centre - half, cell_centre + half]), pen_colour, uniform(1, 5))


def decorate(page: Page, ink: Array, width: float, spacing: float) -> None:
    """Randomly adds corner labels, cell contents, badges, geometry marks, arrowheads, dashes and a watermark."""
    free_space = DistanceMap(page)
    corners = rng.sample(page.corners, min(len(page.corners), 40))
    if chance(0.25):
        label_corners(page, corners, free_space, ink)
    if chance(0.25):
        cells = [(centre, free_space.at(centre)) for centre in free_space.cell_centres()]
        write_in_cells(page, cells, ink, min(width, 6), by_hand=chance(0.25))
    if chance(0.2):
        draw_badges(page, corners, ink, width, spacing)
    if spacing > 70 and has_slanted_lines(page) and chance(0.45):
        draw_geometry_marks(page, corners, ink, width, spacing)
    if chance(0.06):
        draw_arrowheads(page, ink, width)
    if chance(0.05):
        draw_dashes_in_cells(page, free_space)
    if chance(0.1):
        watermark = lettering.random_caption(log_uniform(25, 100))
        watermark.write(page.pixels, random_point(100, 400), random_colour(), uniform(0.1, 0.45))


def is_outside(centre: Array, half: Array, bounds: Array) -> bool:
    """Whether the box with this centre and half-size lies wholly outside `bounds`."""
    return bool(((centre + half < bounds[0]) | (centre - half > bounds[1])).any())


def draw_prose(page: Page, bounds: Array) -> None:
    """Fills the page outside `bounds` with lines of printed words."""
    font = lettering.random_font()
    size = log_uniform(7, 44)
    ink = contrasting_colour(page.paper)
    texts = [Text(lettering.random_words(1), font, size) for _ in range(12)]
    for y in np.arange(uniform(0, size), PAGE_SIZE, size * uniform(1.05, 1.7))[: randint(4, 60)]:
        x = uniform(-size, size)
        while x < PAGE_SIZE:
            text = choice(texts)
            centre = np.array([x + text.half[0], y])
            if is_outside(centre, text.half, bounds):
                text.write(page.pixels, centre, ink)
            x += 2 * text.half[0] + 0.35 * size


def draw_captions(page: Page, bounds: Array, count: int) -> None:
    """Tries `count` times to place a caption outside `bounds`. Some are drawn on buttons."""
    for _ in range(count):
        text = lettering.random_caption(log_uniform(10, 110))
        centre = random_point(0, PAGE_SIZE - 1)
        half = text.half + random_point(3, 14)
        background = page.pixels[int(centre[1]), int(centre[0])].astype(float)
        if not is_outside(centre, half, bounds):
            continue
        if chance(0.25):
            radius = min(choice((0.1, 5, 14)), *half)
            directions = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
            button_outline = np.concatenate(
                [
                    arc(centre + (half - radius) * direction, radius, k * math.pi / 2, math.pi / 2)
                    for k, direction in enumerate(directions)
                ]
            )
            if chance(0.7):
                fill(page.pixels, button_outline, background := random_colour())
            else:
                stroke(
                    page.pixels,
                    np.concatenate([button_outline, button_outline[:1]]),
                    contrasting_colour(background, 40),
                    uniform(1, 3),
                )
        text.write(page.pixels, centre, contrasting_colour(background))


def draw_doodles(page: Page, bounds: Array, count: int) -> None:
    """Tries `count` times to place a cartoon-like blob outside `bounds`."""
    ink = contrasting_colour(page.paper)
    width = log_uniform(1, 9)
    for _ in range(count):
        centre = random_point(0, PAGE_SIZE)
        radius = log_uniform(10, 170)
        if is_outside(centre, np.full(2, 1.2 * radius), bounds):
            curve = backgrounds.blob(centre, radius)
            if chance(0.5):
                fill(page.pixels, curve, random_colour())
            stroke(page.pixels, curve[: choice((None, randint(10, 30)))], ink, width)


def draw_engraving(page: Page, ink: Array) -> None:
    """Imitates an engraving of a plant or animal: long, wandering contours with stippled shading."""
    width = log_uniform(1, 6)
    for _ in range(randint(2, 7)):
        centre = random_point(100, 400)
        radius = uniform(60, 230)
        contour = Warp((0.2 * radius, 2 * radius), (0.05 * radius, 0.6 * radius))(arc(centre, radius))
        stroke(page.pixels, contour[: randint(len(contour) // 2, len(contour) + 9)], ink, width)
        patch = random_point(80, 430)
        direction = random_point(-6, 6)
        for _ in range(choice((0, 100, 300))):
            at = patch + random_point(-35, 35) + random_point(-35, 35)
            stroke(page.pixels, np.array([at, at + direction * uniform(0, 1)]), ink, 1)


def draw_surroundings(page: Page, ink: Array) -> None:
    """Randomly adds prose, a table top, pale rules, doodles, captions and a scanner's streak around the figure."""
    bounds = page.bounds() + np.array([[-1], [1]]) * uniform(6, 20)
    margins = np.array([[-log_uniform(8, 150), -log_uniform(8, 150)], [log_uniform(8, 150), log_uniform(8, 150)]])
    if chance(0.12):
        draw_prose(page, bounds)
    if chance(0.3):
        (left, top), (right, bottom) = bounds + margins * choice(((1, 1), (1, 1), (1, 999), (999, 1)))
        outside = np.full((PAGE_SIZE, PAGE_SIZE), 1, np.uint8)
        outside[max(int(top), 0) : max(int(bottom), 0), max(int(left), 0) : max(int(right), 0)] = 0
        cv2.copyTo(backgrounds.random_surface(), outside, page.pixels)
    for _ in range(choice((0, 0, 0, 0, 1, 2))):
        # Only pale rules: a bold one looks like a long side, and encloses nothing anyway.
        axis = randint(0, 1)
        end = randint(0, 1)
        at = bounds[end, axis] + (2 * end - 1) * log_uniform(1, 150)
        rule = np.array([(at, uniform(-400, 0)), (at, PAGE_SIZE + uniform(-12, 400))])
        stroke(page.pixels, rule[:, :: 1 - 2 * axis], lerp(page.paper, ink, uniform(0.12, 0.3)), log_uniform(1, 2.4))
    if chance(0.08):
        draw_doodles(page, bounds, 12)
    draw_captions(page, bounds, choice((0, 0, 3, 8, 20)))
    if chance(0.03):
        draw_scanner_streak(page, ink)


def draw_scanner_streak(page: Page, ink: Array) -> None:
    """Draws the vertical line that a dirty scanner leaves from edge to edge."""
    x = uniform(0, PAGE_SIZE)
    top, bottom = page.bounds()[:, 1]
    darkest = 0.95 if top > 0.12 * PAGE_SIZE or bottom < 0.88 * PAGE_SIZE else 0.6
    pen_colour = page.paper if chance(0.3) else lerp(page.paper, ink, uniform(0.3, darkest))
    stroke(page.pixels, np.array([(x, -9), (x, PAGE_SIZE + 9)]), pen_colour, uniform(1, 2.4))


def draw_frame(page: Page, window: Array) -> None:
    """Draws a border just inside the picture's edge."""
    low, high = window[0] + (inset := uniform(0, 12)), window[1] - inset
    ink = contrasting_colour(page.paper, 30)
    width = log_uniform(1, 10)
    for side in figures.box(low[0], low[1], *(high - low)):
        stroke(page.pixels, Warp().path(*side), ink, width)
