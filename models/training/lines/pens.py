"""The ways in which a figure's sides are drawn. Each records the lines that it drew."""

import itertools
import math

import cv2
import numpy as np

import figures
import grounds
from dice import Array, against, between, blend, chance, colour, contrast, field, pick, point, scale, whole
from page import BIG, Bend, Page, bar, disc, stroke


def trace(page: Page, sides: Array, bend: Bend, slip: float = 0) -> None:
    """Records `sides`, whose ends miss their places by up to `slip`, without inking them."""
    page.slip = max(page.slip, slip)
    page.corners += list(bend(figures.corners(sides)))
    page.lines += [bend.path(start + point(-slip, slip), end + point(-slip, slip)) for start, end in sides]


def ruled(page: Page, ink: Array, width: float) -> None:
    """Inks the recorded lines as a program or a ruler would."""
    pixels, style = page.pixels, between(0, 1)
    motley, uneven, fading, blunt, smooth = (chance(share) for share in (0.14, 0.25, 0.1, 0.5, 0.85))
    palette = [against(page.paper, least) for least in (25, 45, 45, 70)]
    if style < 0.04:
        glow = np.zeros_like(pixels)
        cv2.polylines(glow, [path.astype(np.int32) for path in page.lines], False, colour(80).tolist(), int(2 * width))
        cv2.add(pixels, cv2.blur(glow, (size := whole(8, 24), size)), pixels)
    elif style < 0.08:
        shift = point(-1, 1) * (width + 2)
        for path in page.lines:
            stroke(pixels, path + shift, page.paper * 0.8, width)
    dash, space = pick(((0.5, between(2, 3.5)), (between(2, 6), between(1.5, 4)), (between(5, 9), between(1.5, 3))))
    dashed = between(0.3, 1.5) * (style > 0.92)
    for path in page.lines:
        pen = pick(palette) if motley else blend(page.paper, ink, between(0.4, 1)) if fading else ink
        own = width * (scale(0.25, 1.3) if uneven else 1)
        if chance(dashed):
            unit, length = min(max(own, 2.5), 4.5), math.dist(path[0], path[-1])
            stops = np.arange(0, length, (dash + space) * unit)[:, None] + (0, dash * unit)
            for piece in np.stack([np.interp(stops, np.linspace(0, length, len(path)), axis) for axis in path.T], 2):
                stroke(pixels, piece, pen, min(own, unit - 1))
        elif blunt and own > 3 and len(path) == 2:
            bar(pixels, path[0], path[1], pen, own, own / 3)
        else:
            stroke(pixels, path, pen, own, smooth)
    if 0.08 < style < 0.2 and 6 < width < 18 and not uneven:
        core, inner = page.paper if chance(0.6) else against(ink), width * between(0.3, 0.65) - 1
        for path in page.lines:
            stroke(pixels, path, core, inner)


def freehand(page: Page, ink: Array, width: float, reach: float) -> None:
    """Inks the recorded lines by hand: they overshoot or stop short by up to `reach`, and swell and fade."""
    retraced, swell = chance(0.15), between(0, 0.5)
    for index, path in enumerate(page.lines):
        inked = path.copy()
        for end, before in ((0, 1), (-1, -2)):
            way = (path[end] - path[before]) / (math.dist(path[end], path[before]) + 1e-9)
            beyond = between(-min(6, reach / 2), reach)
            inked[end] = path[end] + way * beyond
            path[end] += way * max(beyond, 0)
        pen, own = blend(page.paper, ink, between(0.65, 1)), width * between(0.75, 1.25)
        for start in range(0, len(inked) - 1, 4):
            pressure = 1 + swell * math.sin(start / 5 + index)
            stroke(page.pixels, inked[start : start + 5], blend(page.paper, pen, min(pressure, 1)), own * pressure)
        if retraced and chance(0.5):
            stroke(page.pixels, Bend((0.4 * own + 0.5, 200))(inked), pen, own)


def wear(page: Page, bare: np.typing.NDArray[np.uint8], width: float) -> None:
    """Lets the `bare` page show through the ink in flecks, as chalk and old print do."""
    flecks = field(cells := whole(70, 250), cells, BIG) > between(0.4, 1.8) + (width < 3) * 0.5
    cv2.copyTo(bare, flecks.astype(np.uint8), page.pixels)
    for _ in range(pick((0, 15, 60))):
        disc(page.pixels, point(0, BIG), between(0.5, 2), page.paper if chance(0.5) else 255 - page.paper)


def nick(page: Page, bare: np.typing.NDArray[np.uint8], width: float, pitch: float) -> None:
    """Breaks a few lines so narrowly that nobody would take it for meant."""
    holes = np.zeros((BIG, BIG), np.uint8)
    for path in (pick(page.lines) for _ in range(whole(1, 4))):
        half = (path[-1] - path[0]) / (math.dist(path[0], path[-1]) + 1e-9) * pitch * between(0.005, 0.04)
        middle = blend(path[0], path[-1], pick((0, 1, between(0, 1), between(0, 1), between(0, 1))))
        bar(holes, middle - half, middle + half, np.array([255.0]), width + 4)
    cv2.copyTo(bare, (holes > 127).astype(np.uint8), page.pixels)


def rub_out(page: Page, sides: Array, ink: Array, width: float) -> None:
    """What an eraser leaves of `sides`: a pale smear, and more of it towards the ends."""
    smear, left = np.zeros((BIG, BIG), np.uint8), between(0, 0.3)
    for start, end in sides:
        reach, bulge = between(0.05, 0.45), point(-1, 1) * width
        for low, high in itertools.pairwise(np.linspace(0, 1, 11)):
            inward = min(low + high, 2 - low - high) / 2
            part = np.array([blend(start, end, low), blend(start, end, high)]) + bulge * 2 * inward
            stroke(smear, part, np.array([255 * max(left * between(0.3, 1), 0.9 - inward / reach)]), width)
    cover = cv2.GaussianBlur(smear, (0, 0), scale(0.7, 3)).astype(np.float32) / 255
    page.pixels = np.asarray(cv2.blendLinear(grounds.plain(ink), page.pixels, cover, 1 - cover), np.uint8)


def paint_cells(page: Page, ink: Array) -> None:
    """Fills some or all of the enclosed regions."""
    count, labels = cv2.connectedComponents(page.walls(), connectivity=4, ltype=cv2.CV_16U)
    cells = labels.astype(np.intp)
    palette = [colour(pick((0, 60, 150))) for _ in range(pick((1, 1, 2, 3, 30)))]
    if chance(0.3):
        palette = [blend(ink, page.paper, between(0.15, 0.6))]
    paints = np.array([pick(palette) for _ in range(count)], np.uint8)
    share = pick((0.15, 0.5, 1, 1))
    painted = np.array([chance(share) for _ in range(count)], np.uint8)
    painted[[0, *cells[0], *cells[-1], *cells[:, 0], *cells[:, -1]]] = 0
    cv2.copyTo(paints.take(cells, 0), painted.take(cells), page.pixels)


def matches(page: Page, sides: Array, solid: bool) -> None:
    """Lays a stick on each side. The truth runs from joint to joint, across the gaps."""
    length = min(math.dist(*side) for side in sides)
    is_even = max(math.dist(*side) for side in sides) < 1.1 * length
    wood = colour(120) if chance(0.3) else np.array([between(200, 250), between(150, 225), between(30, 170)])
    head = pick((np.array([190.0, 30, 30]), colour(0, 60), colour()))
    shadow = page.paper * between(0.5, 0.85) if chance(0.4) else None
    if solid:
        wood = against(page.paper, 90)
    elif chance(0.15):
        wood = page.paper
    edge = against(page.paper, 50) if chance(0.35) or contrast(wood, page.paper) < 16 else None
    width = min(max(2, length * scale(0.02, 0.15)), 44)
    gap, bulb, slip = (
        between(*pick(((0.02, 0.12), (0.02, 0.17), (0.1, 0.29))) if is_even else (0.02, 0.08)),
        pick((0, 1, between(1.1, 2), between(1.1, 2), between(1.1, 2))),
        pick((0, 0, 0.01, 0.025)),
    )
    drift, fall = Bend(*[(length * between(0, 0.02), 2 * length)] * (slip > 0)), point(-0.6, 0.6) * width
    both_ends, rounded, rim = chance(0.08), chance(0.5), between(2, 3 + width / 2)
    head_length = between(0.04, 0.17)
    woods = [against(page.paper, 25) for _ in range(whole(2, 5))] if chance(0.12) and not solid else [wood]
    page.slip = slip * length
    page.corners += list(drift(figures.corners(sides)))
    for side in drift(sides):
        page.lines.append(side)
        start, end = side[:: pick((1, -1))]
        inset = (1 - (1 - 2 * gap) * length / math.dist(start, end)) / 2
        start, end = (
            blend(a, b, inset + gap * between(-0.3, 0.2)) + point(-slip, slip) * length
            for a, b in ((start, end), (end, start))
        )
        for body, tip, grow, shift in (
            (shadow, shadow, 0, fall),
            (edge, edge, rim, 0 * fall),
            (pick(woods), head, 0, 0 * fall),
        ):
            if body is None or tip is None:
                continue
            if rounded:
                stroke(page.pixels, np.array([start, end]) + shift, body, width + grow - 1)
            else:
                bar(page.pixels, start + shift, end + shift, body, width + grow, grow / 2)
            for a, b in [(end, start), (start, end)][: (bulb > 0) * (1 + both_ends)]:
                ends = np.array([blend(a, b, head_length if bulb == 1 else 0.06), a]) + shift
                if bulb == 1 and not rounded:
                    bar(page.pixels, ends[0], ends[1], tip, width + grow, grow / 2)
                else:
                    stroke(page.pixels, ends, tip, width * bulb + grow - 1)
