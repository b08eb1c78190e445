"""Assembles the line network's training scenes: a subject, its surroundings, camera effects, and the target maps.

To see twenty scenes beside their targets, run `scenes.py SHEET.png SEED`.
"""

import math
import sys
from dataclasses import dataclass

import cv2
import numpy as np

import backgrounds
import clutter
import pen_pages
from common import (
    Array,
    FloatImage,
    Pixels,
    chance,
    choice,
    contrasting_colour,
    gaussian_noise,
    lerp,
    log_uniform,
    randint,
    random_point,
    rng,
    seed,
    smooth_noise,
    uniform,
    unit_vector,
)
from handmade import handmade
from page import OVERSAMPLING, PAGE_SIZE, SCENE_SIZE, Page, disc, stroke
from styled import styled
from subjects import SUBJECTS, attached, board, diagram, lesson, nothing

# The width of a line in the target maps, in page pixels.
LINE_WIDTH = 3
# The radius of a corner or dot in the target maps, in page pixels.
CORNER_RADIUS = 4.0
# How far the target maps extend beyond the picture's edge, in page pixels.
TARGET_MARGIN = 4
# The fraction of scenes that are crops of real drawings.
REAL_SCENE_PROBABILITY = 0.12
# The relative frequency of each way to crop the picture. `crop_window` has their margins.
CROPS = {"all": 40, "exact": 5, "tight": 14, "near": 20, "far": 14, "cut": 7}
ALL_KNOWN = np.full((SCENE_SIZE, SCENE_SIZE, 4), 255, np.uint8)


@dataclass
class Scene:
    """One training example. The picture covers the part of a square canvas that starts at `left` and `top`."""

    picture: Pixels
    left: int
    top: int
    # The target maps for straight lines, circles, corners and dots, over the whole canvas.
    maps: Pixels
    # The loss mask: 255 where each map is known to be right. Only real drawings have unknown parts.
    known: Pixels


def apply_perspective(page: Page) -> None:
    """Warps the page and its ground truth as if seen by a tilted camera."""
    tilt = math.radians(uniform(0, 35) if chance(0.8) else uniform(35, 66))
    axis = unit_vector(uniform(0, math.tau))
    roll = cv2.Rodrigues(np.array([0, 0, uniform(-0.15, 0.15) if chance(0.6) else uniform(-0.8, 0.8)]))[0]
    pose = roll @ cv2.Rodrigues(np.array([*(tilt * axis), 0]))[0]
    focal = PAGE_SIZE * uniform(1, 2.5)
    intrinsics = np.array([[focal, 0, PAGE_SIZE / 2], [0, focal, PAGE_SIZE / 2], [0, 0, 1]])
    centred = np.array([[1, 0, -PAGE_SIZE / 2], [0, 1, -PAGE_SIZE / 2], [0, 0, 1]])
    homography = intrinsics @ np.column_stack([pose[:, 0], pose[:, 1], (0, 0, focal * uniform(0.85, 1.1))]) @ centred
    is_whole = page.bounds().min() > 10 and page.bounds().max() < PAGE_SIZE - 10
    background = backgrounds.random_surface() if is_whole and chance(0.6) else backgrounds.solid_colour(page.paper)
    cv2.warpPerspective(page.pixels, homography, (PAGE_SIZE, PAGE_SIZE), background, borderMode=cv2.BORDER_TRANSPARENT)
    page.pixels = background

    def project(paths: list[Array]) -> list[Array]:
        pieces = []
        for path in paths:
            dense = path if len(path) != 2 else np.linspace(path[0], path[1], int(math.dist(*path) / 3) + 2)
            on_page = np.flatnonzero(((dense >= 0) & (dense < PAGE_SIZE)).all(1))
            for piece in np.split(on_page, np.flatnonzero(np.diff(on_page) > 1) + 1) if len(on_page) else []:
                kept = dense[piece[[0, -1]]] if len(path) == 2 else dense[piece]
                pieces.append(np.asarray(cv2.perspectiveTransform(kept[None], homography)[0], float))
        return pieces

    page.lines, page.circles = project(page.lines), project(page.circles)
    for points in (page.corners, page.dots):
        kept = np.reshape([point for point in points if 0 <= min(point) <= max(point) < PAGE_SIZE], (1, -1, 2))
        points[:] = list(cv2.perspectiveTransform(kept, homography)[0]) if kept.size else []


def apply_lighting(picture: FloatImage) -> FloatImage:
    """Adds uneven light, and sometimes a shadow, glare or moiré."""
    side = len(picture)
    x, y = np.meshgrid(*[np.linspace(-1, 1, side, dtype=np.float32)] * 2)
    direction = unit_vector(uniform(0, math.tau)).astype(np.float32)
    edge = (
        x * direction[0]
        + y * direction[1]
        + uniform(-0.7, 0.7)
        + choice((0, 0.1, 0.5)) * smooth_noise(randint(2, 5), 3, side)
    )
    shadow = choice((0, uniform(0.1, 0.45), uniform(0.2, 0.65))) * (1 + np.tanh(edge * log_uniform(3, 120))) / 2
    gain = uniform(0.35, 1) * (1 + uniform(0, 0.12) * smooth_noise(3, 3, side)) * (1 - shadow)
    lit = picture * gain[..., None] * np.array([uniform(0.85, 1.05) for _ in range(3)], np.float32) + uniform(0, 45)
    if chance(0.16):
        at = random_point(-0.8, 0.8).astype(np.float32)
        lit += (
            (255 - lit)
            * uniform(0.4, 0.92)
            * np.exp(-((x - at[0]) ** 2 + (y - at[1]) ** 2) / log_uniform(0.02, 0.3))[..., None]
        )
    if chance(0.04):
        lit *= 1 + uniform(0.03, 0.13) * np.sin(
            np.hypot(x + 2, y - direction[0])[..., None] * uniform(15, 120) + np.arange(3) * 2
        )
    return np.asarray(lit, np.float32)


def recompress(pixels: Pixels, quality: int) -> Pixels:
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1), np.uint8)


def degrade(pixels: Pixels, side: int, through_camera: bool) -> Pixels:
    """Resizes a page to `side` pixels square, and adds the damage that lenses, sensors and chat apps cause."""
    if chance(0.25):
        small = cv2.resize(pixels, (reduced_side := randint(110, side), reduced_side), interpolation=cv2.INTER_AREA)
        small = recompress(np.asarray(small, np.uint8), randint(30, 95)) if chance(0.6) else small
        picture = cv2.resize(small, (side, side), interpolation=cv2.INTER_LINEAR).astype(np.float32)
    else:
        picture = cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)
    if through_camera or chance(0.12):
        picture = apply_lighting(picture)
    if through_camera:
        picture = np.asarray(
            cv2.GaussianBlur(picture, (0, 0), log_uniform(0.3, 1.5), sigmaY=log_uniform(0.3, 1.5)), np.float32
        )
    if chance(0.15):
        picture += uniform(0.3, 1.2) * (picture - cv2.GaussianBlur(picture, (0, 0), 1.3))
    if through_camera or chance(0.3):
        picture += log_uniform(0.4, 5) * smooth_noise(cells := choice((side, side, side // 2)), cells, side)[..., None]
        picture += log_uniform(0.2, 2) * gaussian_noise(side, 3 * side).reshape(side, side, 3)
    rounded = (picture + 0.5).clip(0, 255).astype(np.uint8)
    return recompress(rounded, randint(35, 95)) if chance(0.3) else rounded


def crop_window(page: Page, kind: str) -> Array:
    """The part of the page that the picture shows, in page pixels: all of it, or a crop around the figure."""
    if kind == "all":
        return np.array([(0, 0), (PAGE_SIZE, PAGE_SIZE)], float)
    margin_range = {"exact": (0, 0), "tight": (0, 4), "near": (3, 30), "far": (20, 160), "cut": (-60, -8)}[kind]
    low, high = page.bounds() + np.array([-random_point(*margin_range), random_point(*margin_range)])
    low = (np.rint(low / OVERSAMPLING) * OVERSAMPLING).clip(0, PAGE_SIZE - 64)
    return np.array([low, (np.rint(high / OVERSAMPLING) * OVERSAMPLING).clip(low + 32, PAGE_SIZE)])


def target_maps(page: Page, window: Array) -> Pixels:
    """Renders the page's ground truth, within the crop `window`, as the network's four target maps."""
    planes = [np.zeros((PAGE_SIZE, PAGE_SIZE), np.uint8) for _ in range(4)]
    white = np.array([255.0])
    for plane, paths in zip(planes, (page.lines, page.circles), strict=False):
        for path in paths:
            stroke(plane, path, white, LINE_WIDTH)
    for plane, points in zip(planes[2:], (page.corners, page.dots), strict=True):
        for point in points:
            disc(plane, point, CORNER_RADIUS, white)
    (left, top), (right, bottom) = (
        (window + np.array([[-TARGET_MARGIN], [TARGET_MARGIN]])).clip(0, PAGE_SIZE).astype(int)
    )
    maps = np.zeros((PAGE_SIZE, PAGE_SIZE, len(planes)), np.uint8)
    maps[top:bottom, left:right] = cv2.merge(planes)[top:bottom, left:right]
    return np.asarray(cv2.resize(maps, (SCENE_SIZE, SCENE_SIZE), interpolation=cv2.INTER_AREA), np.uint8)


def compose_page(subject_name: str | None = None, crop: str | None = None) -> tuple[Page, Array, bool]:
    """Draws a page, and returns it with its crop window and whether a camera sees it.

    The subject and the crop are random unless they are named.
    """
    weights = [weight * (subject_name in (None, subject.__name__)) for subject, (weight, _) in SUBJECTS.items()]
    subject = rng.choices(list(SUBJECTS), weights)[0]
    page = backgrounds.blank_page()
    ink = contrasting_colour(page.paper, choice((40, 70, 100, 100)))
    through_camera = chance(SUBJECTS[subject][1])
    subject(page, ink)
    is_usually_bare = subject in (attached, diagram, handmade, lesson, styled)
    if subject is not nothing and (not is_usually_bare or chance(0.3)):
        clutter.draw_surroundings(page, ink)
    if through_camera:
        apply_perspective(page)
    is_tiled = subject is board and not through_camera and chance(0.65)
    any_crop = choice(("exact", "cut")) if is_tiled else rng.choices(list(CROPS), list(CROPS.values()))[0]
    window = crop_window(page, crop or any_crop)
    if chance(0.35) and (np.abs(page.bounds() - window) > 20).all() and np.ptp(window, axis=0).min() < PAGE_SIZE - 20:
        clutter.draw_frame(page, window)
    if chance(0.04) and not through_camera:
        page.pixels = lerp(page.paper, page.pixels.astype(float), log_uniform(0.04, 0.4)).astype(np.uint8)
    return page, window, through_camera


def real_scene() -> Scene:
    """A crop of a real drawing. Its corners and curves have no labels, so they are masked out of the loss."""
    sheet = pen_pages.random_sheet()
    transform = pen_pages.crop_transform(sheet, OVERSAMPLING * log_uniform(0.5, 3.6))
    pixels = cv2.warpAffine(sheet.pixels, transform, (PAGE_SIZE, PAGE_SIZE), borderMode=cv2.BORDER_REPLICATE)
    page = Page(
        np.asarray(pixels, np.uint8), np.zeros(3), [s @ transform[:, :2].T + transform[:, 2] for s in sheet.strokes]
    )
    background, traced = (
        cv2.warpAffine(mask, transform / OVERSAMPLING, (SCENE_SIZE, SCENE_SIZE), flags=cv2.INTER_NEAREST)
        for mask in (sheet.background, sheet.traced)
    )
    known = np.dstack([np.maximum(background, traced)] * 2 + [background] * 2)
    maps = target_maps(page, np.array([(0, 0), (PAGE_SIZE, PAGE_SIZE)], float))
    return Scene(degrade(page.pixels, SCENE_SIZE, chance(0.25)), 0, 0, maps, np.asarray(known, np.uint8))


def random_scene() -> Scene:
    if chance(REAL_SCENE_PROBABILITY):
        return real_scene()
    page, window, through_camera = compose_page()
    (left, top), (right, bottom) = (window // OVERSAMPLING).astype(int)
    picture = degrade(page.pixels, SCENE_SIZE, through_camera)[top:bottom, left:right]
    return Scene(picture.copy(), left, top, target_maps(page, window), ALL_KNOWN)


def main() -> None:
    seed(int(sys.argv[2]))
    tiles = []
    for scene in (random_scene() for _ in range(20)):
        canvas = np.full((SCENE_SIZE, SCENE_SIZE, 3), 128, np.uint8)
        canvas[scene.top :, scene.left :][: scene.picture.shape[0], : scene.picture.shape[1]] = scene.picture
        tiles.append(
            np.hstack([canvas, np.maximum(scene.maps[..., :3], scene.maps[..., 3:]) | ~scene.known[..., :1] // 4])
        )
    cv2.imwrite(sys.argv[1], np.vstack([np.hstack(tiles[k : k + 4]) for k in range(0, len(tiles), 4)])[..., ::-1])


if __name__ == "__main__":
    main()
