"""Generates the cell reader's training samples.

Each is a short text that is typeset, distorted, degraded as by a camera, and cut into a strip as gridcount cuts it.
"""

from random import Random

import cv2
import numpy as np

from glyphs import (
    BASELINE,
    DIGIT_HEIGHT,
    DIGITS,
    HAND_LETTERS,
    LETTERS,
    LINE_HEIGHT,
    PUNCTUATION,
    GlyphSources,
    Ink,
    trim_columns,
)

# The height of a strip, in pixels. This and the next three constants must match src/numbers/read/strip.rs.
STRIP_HEIGHT = 24
# The height of the text within a strip, in pixels.
INK_HEIGHT = 20
# The blank margin at each end of a strip, in pixels.
PADDING = 3
# The fraction of the darkest ink above which a pixel counts as part of the text.
INK_LEVEL = 0.4
# The label for anything that is not part of a number, including a digit that is not upright.
OTHER = "?"
# The relative frequency of each style in the main training run.
STYLES = {"print": 0.42, "hand font": 0.08, "mnist": 0.27, "pen": 0.23}
# The styles for fine-tuning. Maths variables such as x look much like handwritten digits, so they are learnt last.
FINE_TUNING_STYLES = STYLES | {"maths": 0.1}
PRINTED_STYLES = ("print", "maths")


def random_text(style: str, rng: Random) -> str:
    """The text of a cell. It is usually one character, since most of what there is to learn is in single digits."""
    number = "".join(rng.choices(DIGITS, k=rng.choices((1, 2, 3, 4), (80, 14, 4.5, 1.5))[0]))
    roll = rng.random()
    if roll < 0.06:
        return "-" + number[:3]
    if style == "maths" and roll < 0.6:
        return rng.choice(LETTERS + "xxxxxxxyyn")
    if style in ("print", "hand font") and roll < 0.24:
        letter = rng.choice(LETTERS if style == "print" else HAND_LETTERS)
        digit = number[0]
        return rng.choices((letter, digit + letter, digit + rng.choice(PUNCTUATION) + number[-1]), (8, 1, 1))[0]
    return number


def draw_minus(rng: Random) -> Ink:
    ink = np.zeros((LINE_HEIGHT, rng.randint(DIGIT_HEIGHT // 4, DIGIT_HEIGHT * 4 // 5)), np.float32)
    top = BASELINE - round(DIGIT_HEIGHT * rng.uniform(0.35, 0.62))
    ink[top : top + rng.randint(2, 6)] = 1
    return ink


def typeset(text: str, style: str, glyphs: GlyphSources, rng: Random) -> Ink:
    """Sets the characters side by side. Handwritten ones get uneven spacing and height."""
    font = rng.choice(rng.choice(glyphs.fonts.get(style, glyphs.fonts["hand font"])))
    sources = {"mnist": glyphs.from_mnist, "pen": glyphs.from_pen}
    source = sources.get(style, lambda character, _: font[character])
    parts = [draw_minus(rng) if character == "-" else source(character, rng) for character in text]

    line = np.zeros((LINE_HEIGHT, sum(part.shape[1] + 24 for part in parts)), np.float32)
    x = 0
    tracking = rng.randint(1, 9)
    for character, part in zip(text, parts, strict=True):
        # A printed 1 is narrow, but often takes a whole digit's room.
        side_bearing = rng.randint(0, 5) if character == "1" else 0
        x += side_bearing
        target = line[:, x : x + part.shape[1]]
        np.maximum(target, part if style in PRINTED_STYLES else np.roll(part, rng.randint(-4, 4), 0), out=target)
        x += part.shape[1] + side_bearing + tracking + (0 if style in PRINTED_STYLES else rng.randint(-3, 4))
    return np.pad(trim_columns(line), ((0, 0), (20, 20)))


def distort(ink: Ink, strength: float, rng: Random) -> Ink:
    """Slants, stretches and bends the text. `strength` is higher for handwriting."""
    height, width = ink.shape
    rotation = rng.gauss(0, 0.04 * strength) * min(1, LINE_HEIGHT / width)
    stretch = np.exp(rng.gauss(0, 0.13))
    slant = rng.gauss(0, 0.06 * strength)
    new_width = round(width * stretch)
    y, x = np.mgrid[:height, :new_width].astype(np.float32)
    x, y = (x - new_width / 2) / stretch, y - height / 2

    def ripple(along: Ink) -> Ink:
        wave: Ink = np.sin(along * rng.uniform(0.05, 0.16) + rng.uniform(0, 7))
        return wave * rng.uniform(0, strength)

    from_x = x + slant * y + ripple(y) + width / 2
    from_y = y + rotation * x + ripple(x) + height / 2
    return np.asarray(cv2.remap(ink, from_x.astype(np.float32), from_y.astype(np.float32), cv2.INTER_LINEAR))


def simulate_camera(ink: Ink, printed: bool, rng: Random, noise: np.random.Generator) -> Ink:
    """Adds ink spread, blur, low resolution, sharpening, uneven ink, noise and JPEG artefacts."""
    if printed and rng.random() < 0.2:
        ink = np.asarray(cv2.dilate(ink, np.ones((rng.randint(1, 3), rng.randint(1, 3)), np.uint8)))
    max_blur = 6.0 if printed else 2.6
    blur = [0.4 + max_blur * rng.random() ** 2] * 2
    blur[rng.randrange(2)] *= rng.uniform(0.5, 1.1)
    shrink = rng.uniform(0.24 if printed else 0.36, 0.8)
    soft = cv2.GaussianBlur(ink, (0, 0), blur[0], sigmaY=blur[1])
    small = np.asarray(cv2.resize(soft, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), np.float32)
    if rng.random() < 0.3:
        # Phones sharpen what they could not focus.
        small = np.clip(small + rng.uniform(0.5, 2) * (small - cv2.GaussianBlur(small, (0, 0), 6 * shrink)), 0, None)
    small = np.asarray((small / max(small.max(), 1e-3)) ** rng.uniform(0.7, 1.5), np.float32)
    if printed and shrink > 0.4 and max(blur) < 1.5 and rng.random() < 0.15:
        small = (small > rng.uniform(0.25, 0.5)).astype(np.float32)
    small *= cv2.resize(noise.uniform(0.65, 1, (4, 4)), small.shape[::-1])
    small += noise.normal(0, 0.1 * rng.random() ** 2, small.shape)
    if rng.random() < 0.4:
        grey = np.clip(200 - small * rng.uniform(50, 180), 0, 255).astype(np.uint8)
        _, data = cv2.imencode(".jpg", grey, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 90)))
        small = 200 - np.asarray(cv2.imdecode(data, cv2.IMREAD_GRAYSCALE), np.float32)
    return np.asarray(cv2.resize(np.clip(small, 0, None), ink.shape[::-1], interpolation=cv2.INTER_LINEAR))


def add_clutter(ink: Ink, rng: Random) -> Ink:
    """Adds a speck or a scrap of grid line beside the text, or cuts off its edge as a line would."""
    x, y, width, height = cv2.boundingRect((ink > INK_LEVEL * ink.max()).astype(np.uint8))
    roll = rng.random()
    level = float(ink.max()) * rng.uniform(0.3, 0.9)
    if roll < 0.05:
        at = (x + rng.randint(-6, width + 6), y + rng.choice((-5, height + 5)))
        cv2.circle(ink, at, rng.randint(1, 2), level, -1)
    elif roll < 0.08:
        row = y + rng.choice((-2, height + 2))
        start = x + rng.randint(-5, width // 2)
        cv2.line(ink, (start, row), (start + rng.randint(5, width + 5), row), level / 2, 1)
    elif roll < 0.12:
        ink[y + height - rng.randint(1, 3) :] = 0
    elif roll < 0.15:
        ink[: y + rng.randint(1, 3)] = 0
    return ink


def cut_strip(ink: Ink, rng: Random) -> Ink:
    """Scales the text to INK_HEIGHT and centres it in a strip whose width is a multiple of 4."""
    x, y, width, height = cv2.boundingRect((ink > ink.max() * INK_LEVEL * rng.uniform(0.8, 1.2)).astype(np.uint8))
    scale = min(INK_HEIGHT / height, 5 * INK_HEIGHT / width) * rng.uniform(0.9, 1.06)
    new_width = max(STRIP_HEIGHT, -(-round(width * scale + 2 * PADDING) // 4) * 4)
    shift_x = new_width / 2 - (x + width / 2 - 0.5) * scale - 0.5 + rng.uniform(-2, 2)
    shift_y = STRIP_HEIGHT / 2 - (y + height / 2 - 0.5) * scale - 0.5 + rng.uniform(-1, 1)
    soft = cv2.GaussianBlur(ink, (0, 0), 0.35 / scale)
    cut = np.asarray(
        cv2.warpAffine(soft, np.array([[scale, 0, shift_x], [0, scale, shift_y]]), (new_width, STRIP_HEIGHT))
    )
    scaled: Ink = np.clip(cut / max(cut.max(), 1e-3) - rng.uniform(0, 0.1), 0, 1)
    return scaled / max(scaled.max(), np.float32(1e-3))


def make_sample(style: str, glyphs: GlyphSources, rng: Random, noise: np.random.Generator) -> tuple[Ink, str]:
    """A random strip, and the text that the network should read in it."""
    text = random_text(style, rng)
    printed = style in PRINTED_STYLES
    ink = distort(typeset(text, style, glyphs, rng), 1 if printed else 2.2, rng)
    label = "".join(c if c in DIGITS + "-" else OTHER for c in text)
    if text.isdigit() and len(text) < 3 and rng.random() < (0.08 if printed else 0.03):
        # Upside down, most digits still look like digits.
        upside_down = printed and set(text) <= set("34") and rng.random() < 0.5
        ink = np.ascontiguousarray(np.rot90(ink, 2 if upside_down else rng.choice((1, 3))))
        label = OTHER
        if not printed and set(text) <= set("04"):
            return make_sample(style, glyphs, rng, noise)
    return cut_strip(add_clutter(simulate_camera(ink, printed, rng, noise), rng), rng), label
