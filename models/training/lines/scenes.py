"""Whole training scenes: a subject on a page, its surroundings, a camera, and the maps that the network should give.

`scenes.py SHEET.png SEED` draws some to look at.
"""

import math
import sys
from dataclasses import dataclass

import cv2
import numpy as np

import clutter
import grounds
import pen_pages
from dice import (
    Array,
    Pixels,
    Plane,
    against,
    between,
    blend,
    chance,
    dice,
    field,
    heading,
    noise,
    pick,
    point,
    scale,
    seed,
    whole,
)
from handmade import handmade
from page import BIG, OVERSAMPLING, SIDE, Page, disc, stroke
from styled import styled
from subjects import SUBJECTS, attached, board, diagram, lesson, nothing

# In page pixels: the width of a line in the maps, the radius of a corner, and how far both show beyond the picture.
LINE_WIDTH, CORNER_RADIUS, BEYOND = 3, 4.0, 4
# The share of the scenes that are parts of real drawings.
REAL_SHARE = 0.12
# How often a picture is cropped in each way.
CROPS = {"all": 40, "exact": 5, "tight": 14, "near": 20, "far": 14, "cut": 7}
ALL_KNOWN = np.full((SIDE, SIDE, 4), 255, np.uint8)


@dataclass
class Scene:
    """The picture covers a part of a square canvas, from `left` and `top`."""

    picture: Pixels
    left: int
    top: int
    # Straight lines, circles, corners and dots, over the whole canvas.
    maps: Pixels
    # 255 where each of the maps is known to be right. Only real pictures have parts that are not.
    known: Pixels


def photograph(page: Page) -> None:
    """Tilts the page, and carries the truth along."""
    tilt, axis = math.radians(between(0, 35) if chance(0.8) else between(35, 66)), heading(between(0, math.tau))
    roll = cv2.Rodrigues(np.array([0, 0, between(-0.15, 0.15) if chance(0.6) else between(-0.8, 0.8)]))[0]
    pose = roll @ cv2.Rodrigues(np.array([*(tilt * axis), 0]))[0]
    focal = BIG * between(1, 2.5)
    lens = np.array([[focal, 0, BIG / 2], [0, focal, BIG / 2], [0, 0, 1]])
    centred = np.array([[1, 0, -BIG / 2], [0, 1, -BIG / 2], [0, 0, 1]])
    view = lens @ np.column_stack([pose[:, 0], pose[:, 1], (0, 0, focal * between(0.85, 1.1))]) @ centred
    is_whole = page.bounds().min() > 10 and page.bounds().max() < BIG - 10
    beyond = grounds.table_top() if is_whole and chance(0.6) else grounds.plain(page.paper)
    cv2.warpPerspective(page.pixels, view, (BIG, BIG), beyond, borderMode=cv2.BORDER_TRANSPARENT)
    page.pixels = beyond

    def seen(paths: list[Array]) -> list[Array]:
        pieces = []
        for path in paths:
            dense = path if len(path) != 2 else np.linspace(path[0], path[1], int(math.dist(*path) / 3) + 2)
            on_page = np.flatnonzero(((dense >= 0) & (dense < BIG)).all(1))
            for piece in np.split(on_page, np.flatnonzero(np.diff(on_page) > 1) + 1) if len(on_page) else []:
                kept = dense[piece[[0, -1]]] if len(path) == 2 else dense[piece]
                pieces.append(np.asarray(cv2.perspectiveTransform(kept[None], view)[0], float))
        return pieces

    page.lines, page.rounds = seen(page.lines), seen(page.rounds)
    for spots in (page.corners, page.dots):
        kept = np.reshape([spot for spot in spots if 0 <= min(spot) <= max(spot) < BIG], (1, -1, 2))
        spots[:] = list(cv2.perspectiveTransform(kept, view)[0]) if kept.size else []


def light(picture: Plane) -> Plane:
    """Uneven light, with a shadow that may have a hard edge, and glare."""
    side = len(picture)
    x, y = np.meshgrid(*[np.linspace(-1, 1, side, dtype=np.float32)] * 2)
    way = heading(between(0, math.tau)).astype(np.float32)
    edge = x * way[0] + y * way[1] + between(-0.7, 0.7) + pick((0, 0.1, 0.5)) * field(whole(2, 5), 3, side)
    shadow = pick((0, between(0.1, 0.45), between(0.2, 0.65))) * (1 + np.tanh(edge * scale(3, 120))) / 2
    gain = between(0.35, 1) * (1 + between(0, 0.12) * field(3, 3, side)) * (1 - shadow)
    lit = picture * gain[..., None] * np.array([between(0.85, 1.05) for _ in range(3)], np.float32) + between(0, 45)
    if chance(0.16):
        at = point(-0.8, 0.8).astype(np.float32)
        lit += (
            (255 - lit)
            * between(0.4, 0.92)
            * np.exp(-((x - at[0]) ** 2 + (y - at[1]) ** 2) / scale(0.02, 0.3))[..., None]
        )
    if chance(0.04):
        lit *= 1 + between(0.03, 0.13) * np.sin(
            np.hypot(x + 2, y - way[0])[..., None] * between(15, 120) + np.arange(3) * 2
        )
    return np.asarray(lit, np.float32)


def recompress(pixels: Pixels, quality: int) -> Pixels:
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1), np.uint8)


def degrade(pixels: Pixels, side: int, through_camera: bool) -> Pixels:
    """Brings a page to a picture `side` pixels square, with what lenses, sensors and chat apps do to it."""
    if chance(0.25):
        small = cv2.resize(pixels, (less := whole(110, side), less), interpolation=cv2.INTER_AREA)
        small = recompress(np.asarray(small, np.uint8), whole(30, 95)) if chance(0.6) else small
        picture = cv2.resize(small, (side, side), interpolation=cv2.INTER_LINEAR).astype(np.float32)
    else:
        picture = cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)
    if through_camera or chance(0.12):
        picture = light(picture)
    if through_camera:
        picture = np.asarray(cv2.GaussianBlur(picture, (0, 0), scale(0.3, 1.5), sigmaY=scale(0.3, 1.5)), np.float32)
    if chance(0.15):
        picture += between(0.3, 1.2) * (picture - cv2.GaussianBlur(picture, (0, 0), 1.3))
    if through_camera or chance(0.3):
        picture += scale(0.4, 5) * field(cells := pick((side, side, side // 2)), cells, side)[..., None]
        picture += scale(0.2, 2) * noise(side, 3 * side).reshape(side, side, 3)
    rounded = (picture + 0.5).clip(0, 255).astype(np.uint8)
    return recompress(rounded, whole(35, 95)) if chance(0.3) else rounded


def window(page: Page, kind: str) -> Array:
    """The part of the canvas that the picture covers, in page pixels: all of it, or a crop close to the figure."""
    if kind == "all":
        return np.array([(0, 0), (BIG, BIG)], float)
    reach = {"exact": (0, 0), "tight": (0, 4), "near": (3, 30), "far": (20, 160), "cut": (-60, -8)}[kind]
    low, high = page.bounds() + np.array([-point(*reach), point(*reach)])
    low = (np.rint(low / OVERSAMPLING) * OVERSAMPLING).clip(0, BIG - 64)
    return np.array([low, (np.rint(high / OVERSAMPLING) * OVERSAMPLING).clip(low + 32, BIG)])


def truth(page: Page, shown: Array) -> Pixels:
    planes, white = [np.zeros((BIG, BIG), np.uint8) for _ in range(4)], np.array([255.0])
    for plane, paths in zip(planes, (page.lines, page.rounds), strict=False):
        for path in paths:
            stroke(plane, path, white, LINE_WIDTH)
    for plane, spots in zip(planes[2:], (page.corners, page.dots), strict=True):
        for spot in spots:
            disc(plane, spot, CORNER_RADIUS, white)
    (left, top), (right, bottom) = (shown + np.array([[-BEYOND], [BEYOND]])).clip(0, BIG).astype(int)
    maps = np.zeros((BIG, BIG, len(planes)), np.uint8)
    maps[top:bottom, left:right] = cv2.merge(planes)[top:bottom, left:right]
    return np.asarray(cv2.resize(maps, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8)


def staged(only: str | None = None, crop: str | None = None) -> tuple[Page, Array, bool]:
    """A finished page, the part of it that the picture covers, and whether a camera sees it. The subject and the
    crop are chosen at random, unless they are given.
    """
    shares = [share * (only in (None, subject.__name__)) for subject, (share, _) in SUBJECTS.items()]
    subject = dice.choices(list(SUBJECTS), shares)[0]
    page = grounds.blank_page()
    ink = against(page.paper, pick((40, 70, 100, 100)))
    through_camera = chance(SUBJECTS[subject][1])
    subject(page, ink)
    if subject is not nothing and (subject not in (attached, diagram, handmade, lesson, styled) or chance(0.3)):
        clutter.surround(page, ink)
    if through_camera:
        photograph(page)
    is_tiled = subject is board and not through_camera and chance(0.65)
    any_crop = pick(("exact", "cut")) if is_tiled else dice.choices(list(CROPS), list(CROPS.values()))[0]
    shown = window(page, crop or any_crop)
    if chance(0.35) and (np.abs(page.bounds() - shown) > 20).all() and np.ptp(shown, axis=0).min() < BIG - 20:
        clutter.frame(page, shown)
    if chance(0.04) and not through_camera:
        page.pixels = blend(page.paper, page.pixels.astype(float), scale(0.04, 0.4)).astype(np.uint8)
    return page, shown, through_camera


def real_scene() -> Scene:
    """A part of a real drawing. Its corners and curves have no labels, so those are left out of the loss."""
    sheet = pen_pages.any_sheet()
    transform = pen_pages.crop_transform(sheet, OVERSAMPLING * scale(0.4, 1.5))
    pixels = cv2.warpAffine(sheet.pixels, transform, (BIG, BIG), borderMode=cv2.BORDER_REPLICATE)
    page = Page(
        np.asarray(pixels, np.uint8), np.zeros(3), [s @ transform[:, :2].T + transform[:, 2] for s in sheet.strokes]
    )
    background, traced = (
        cv2.warpAffine(mask, transform / OVERSAMPLING, (SIDE, SIDE), flags=cv2.INTER_NEAREST)
        for mask in (sheet.background, sheet.traced)
    )
    known = np.dstack([np.maximum(background, traced)] * 2 + [background] * 2)
    maps = truth(page, np.array([(0, 0), (BIG, BIG)], float))
    return Scene(degrade(page.pixels, SIDE, chance(0.25)), 0, 0, maps, np.asarray(known, np.uint8))


def scene() -> Scene:
    if chance(REAL_SHARE):
        return real_scene()
    page, shown, through_camera = staged()
    (left, top), (right, bottom) = (shown // OVERSAMPLING).astype(int)
    picture = degrade(page.pixels, SIDE, through_camera)[top:bottom, left:right]
    return Scene(picture.copy(), left, top, truth(page, shown), ALL_KNOWN)


def main() -> None:
    seed(int(sys.argv[2]))
    tiles = []
    for one in (scene() for _ in range(20)):
        canvas = np.full((SIDE, SIDE, 3), 128, np.uint8)
        canvas[one.top :, one.left :][: one.picture.shape[0], : one.picture.shape[1]] = one.picture
        tiles.append(np.hstack([canvas, np.maximum(one.maps[..., :3], one.maps[..., 3:]) | ~one.known[..., :1] // 4]))
    cv2.imwrite(sys.argv[1], np.vstack([np.hstack(tiles[k : k + 4]) for k in range(0, len(tiles), 4)])[..., ::-1])


if __name__ == "__main__":
    main()
