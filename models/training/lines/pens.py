"""The ways to draw a figure's sides (ruled, freehand or as matches) and to damage them afterwards.

Most work in two steps: `record_lines` adds the ground truth to the page, and another function inks those lines.
"""

import itertools
import math

import cv2
import numpy as np

import backgrounds
import figures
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
    smooth_noise,
    uniform,
)
from page import PAGE_SIZE, Page, Warp, bar, disc, stroke


def record_lines(page: Page, sides: Array, warp: Warp, jitter: float = 0) -> None:
    """Adds `sides` to the page's ground truth without inking them. Each end is moved by up to `jitter`."""
    page.jitter = max(page.jitter, jitter)
    page.corners += list(warp(figures.corners(sides)))
    page.lines += [
        warp.path(start + random_point(-jitter, jitter), end + random_point(-jitter, jitter)) for start, end in sides
    ]


def draw_ruled(page: Page, ink: Array, width: float) -> None:
    """Inks the recorded lines as a program or a ruler would: plain, glowing, shadowed, dashed or hollow."""
    pixels = page.pixels
    style = uniform(0, 1)
    is_multicoloured, has_uneven_widths, is_fading, has_square_ends, smooth = (
        chance(probability) for probability in (0.14, 0.25, 0.1, 0.5, 0.85)
    )
    palette = [contrasting_colour(page.paper, min_contrast) for min_contrast in (25, 45, 45, 70)]
    if style < 0.04:
        # A glow behind the lines.
        glow = np.zeros_like(pixels)
        cv2.polylines(
            glow, [path.astype(np.int32) for path in page.lines], False, random_colour(80).tolist(), int(2 * width)
        )
        cv2.add(pixels, cv2.blur(glow, (size := randint(8, 24), size)), pixels)
    elif style < 0.08:
        # A drop shadow.
        shift = random_point(-1, 1) * (width + 2)
        for path in page.lines:
            stroke(pixels, path + shift, page.paper * 0.8, width)
    dash, space = choice(((0.5, uniform(2, 3.5)), (uniform(2, 6), uniform(1.5, 4)), (uniform(5, 9), uniform(1.5, 3))))
    dash_probability = uniform(0.3, 1.5) * (style > 0.92)
    for path in page.lines:
        if is_multicoloured:
            line_colour = choice(palette)
        elif is_fading:
            line_colour = lerp(page.paper, ink, uniform(0.4, 1))
        else:
            line_colour = ink
        line_width = width * (log_uniform(0.25, 1.3) if has_uneven_widths else 1)
        if chance(dash_probability):
            unit = min(max(line_width, 2.5), 4.5)
            length = math.dist(path[0], path[-1])
            stops = np.arange(0, length, (dash + space) * unit)[:, None] + (0, dash * unit)
            for piece in np.stack([np.interp(stops, np.linspace(0, length, len(path)), axis) for axis in path.T], 2):
                stroke(pixels, piece, line_colour, min(line_width, unit - 1))
        elif has_square_ends and line_width > 3 and len(path) == 2:
            bar(pixels, path[0], path[1], line_colour, line_width, line_width / 3)
        else:
            stroke(pixels, path, line_colour, line_width, smooth)
    is_hollow = 0.08 < style < 0.2 and 6 < width < 18 and not has_uneven_widths
    if is_hollow:
        core = page.paper if chance(0.6) else contrasting_colour(ink)
        inner = width * uniform(0.3, 0.65) - 1
        for path in page.lines:
            stroke(pixels, path, core, inner)


def draw_freehand(page: Page, ink: Array, width: float, max_overshoot: float) -> None:
    """Inks the recorded lines as by hand. They swell and fade, and miss their ends by up to `max_overshoot`."""
    retraced = chance(0.15)
    swell = uniform(0, 0.5)
    for index, path in enumerate(page.lines):
        inked = path.copy()
        for end, before in ((0, 1), (-1, -2)):
            direction = (path[end] - path[before]) / (math.dist(path[end], path[before]) + 1e-9)
            overshoot = uniform(-min(6, max_overshoot / 2), max_overshoot)
            inked[end] = path[end] + direction * overshoot
            path[end] += direction * max(overshoot, 0)
        line_colour = lerp(page.paper, ink, uniform(0.65, 1))
        line_width = width * uniform(0.75, 1.25)
        for start in range(0, len(inked) - 1, 4):
            pressure = 1 + swell * math.sin(start / 5 + index)
            stroke(
                page.pixels,
                inked[start : start + 5],
                lerp(page.paper, line_colour, min(pressure, 1)),
                line_width * pressure,
            )
        if retraced and chance(0.5):
            stroke(page.pixels, Warp((0.4 * line_width + 0.5, 200))(inked), line_colour, line_width)


def add_wear(page: Page, uninked: np.typing.NDArray[np.uint8], width: float) -> None:
    """Lets the `uninked` page show through the ink in flecks, as with chalk and old print."""
    flecks = smooth_noise(cells := randint(70, 250), cells, PAGE_SIZE) > uniform(0.4, 1.8) + (width < 3) * 0.5
    cv2.copyTo(uninked, flecks.astype(np.uint8), page.pixels)
    for _ in range(choice((0, 15, 60))):
        disc(page.pixels, random_point(0, PAGE_SIZE), uniform(0.5, 2), page.paper if chance(0.5) else 255 - page.paper)


def add_nicks(page: Page, uninked: np.typing.NDArray[np.uint8], width: float, spacing: float) -> None:
    """Breaks a few lines so narrowly that nobody would take the break for a real gap."""
    holes = np.zeros((PAGE_SIZE, PAGE_SIZE), np.uint8)
    for path in (choice(page.lines) for _ in range(randint(1, 4))):
        half = (path[-1] - path[0]) / (math.dist(path[0], path[-1]) + 1e-9) * spacing * uniform(0.005, 0.04)
        middle = lerp(path[0], path[-1], choice((0, 1, uniform(0, 1), uniform(0, 1), uniform(0, 1))))
        bar(holes, middle - half, middle + half, np.array([255.0]), width + 4)
    cv2.copyTo(uninked, (holes > 127).astype(np.uint8), page.pixels)


def draw_erased(page: Page, sides: Array, ink: Array, width: float) -> None:
    """Draws what an eraser leaves of `sides`: a pale smear that is stronger towards the ends."""
    smear = np.zeros((PAGE_SIZE, PAGE_SIZE), np.uint8)
    residue = uniform(0, 0.3)
    for start, end in sides:
        fade_length = uniform(0.05, 0.45)
        bulge = random_point(-1, 1) * width
        for low, high in itertools.pairwise(np.linspace(0, 1, 11)):
            inward = min(low + high, 2 - low - high) / 2
            part = np.array([lerp(start, end, low), lerp(start, end, high)]) + bulge * 2 * inward
            stroke(smear, part, np.array([255 * max(residue * uniform(0.3, 1), 0.9 - inward / fade_length)]), width)
    alpha = cv2.GaussianBlur(smear, (0, 0), log_uniform(0.7, 3)).astype(np.float32) / 255
    page.pixels = np.asarray(cv2.blendLinear(backgrounds.solid_colour(ink), page.pixels, alpha, 1 - alpha), np.uint8)


def paint_cells(page: Page, ink: Array) -> None:
    """Fills some or all of the enclosed regions."""
    count, labels = cv2.connectedComponents(page.line_mask(), connectivity=4, ltype=cv2.CV_16U)
    cells = labels.astype(np.intp)
    palette = [random_colour(choice((0, 60, 150))) for _ in range(choice((1, 1, 2, 3, 30)))]
    if chance(0.3):
        palette = [lerp(ink, page.paper, uniform(0.15, 0.6))]
    paints = np.array([choice(palette) for _ in range(count)], np.uint8)
    probability = choice((0.15, 0.5, 1, 1))
    painted = np.array([chance(probability) for _ in range(count)], np.uint8)
    painted[[0, *cells[0], *cells[-1], *cells[:, 0], *cells[:, -1]]] = 0
    cv2.copyTo(paints.take(cells, 0), painted.take(cells), page.pixels)


def draw_matches(page: Page, sides: Array, solid: bool) -> None:
    """Draws a matchstick on each side. The ground truth runs from joint to joint, across the gaps between sticks."""
    length = min(math.dist(*side) for side in sides)
    is_even = max(math.dist(*side) for side in sides) < 1.1 * length
    wood = random_colour(120) if chance(0.3) else np.array([uniform(200, 250), uniform(150, 225), uniform(30, 170)])
    head = choice((np.array([190.0, 30, 30]), random_colour(0, 60), random_colour()))
    shadow = page.paper * uniform(0.5, 0.85) if chance(0.4) else None
    if solid:
        wood = contrasting_colour(page.paper, 90)
    elif chance(0.15):
        wood = page.paper
    edge = contrasting_colour(page.paper, 50) if chance(0.35) or contrast(wood, page.paper) < 16 else None
    width = min(max(2, length * log_uniform(0.02, 0.15)), 44)
    gap = uniform(*choice(((0.02, 0.12), (0.02, 0.17), (0.1, 0.29))) if is_even else (0.02, 0.08))
    # The width of the head relative to the stick, or 0 for no head.
    head_scale = choice((0, 1, uniform(1.1, 2), uniform(1.1, 2), uniform(1.1, 2)))
    jitter = choice((0, 0, 0.01, 0.025))
    drift = Warp(*[(length * uniform(0, 0.02), 2 * length)] * (jitter > 0))
    shadow_offset = random_point(-0.6, 0.6) * width
    both_ends = chance(0.08)
    rounded = chance(0.5)
    outline_width = uniform(2, 3 + width / 2)
    head_length = uniform(0.04, 0.17)
    woods = [contrasting_colour(page.paper, 25) for _ in range(randint(2, 5))] if chance(0.12) and not solid else [wood]
    page.jitter = jitter * length
    page.corners += list(drift(figures.corners(sides)))
    for side in drift(sides):
        page.lines.append(side)
        start, end = side[:: choice((1, -1))]
        inset = (1 - (1 - 2 * gap) * length / math.dist(start, end)) / 2
        start, end = (
            lerp(a, b, inset + gap * uniform(-0.3, 0.2)) + random_point(-jitter, jitter) * length
            for a, b in ((start, end), (end, start))
        )
        # Three layers: the shadow, the outline, and the stick itself.
        for body, tip, grow, shift in (
            (shadow, shadow, 0, shadow_offset),
            (edge, edge, outline_width, 0 * shadow_offset),
            (choice(woods), head, 0, 0 * shadow_offset),
        ):
            if body is None or tip is None:
                continue
            if rounded:
                stroke(page.pixels, np.array([start, end]) + shift, body, width + grow - 1)
            else:
                bar(page.pixels, start + shift, end + shift, body, width + grow, grow / 2)
            for a, b in [(end, start), (start, end)][: (head_scale > 0) * (1 + both_ends)]:
                ends = np.array([lerp(a, b, head_length if head_scale == 1 else 0.06), a]) + shift
                if head_scale == 1 and not rounded:
                    bar(page.pixels, ends[0], ends[1], tip, width + grow, grow / 2)
                else:
                    stroke(page.pixels, ends, tip, width * head_scale + grow - 1)
