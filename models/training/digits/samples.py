"""Training samples: a cell's text, damaged as a camera would, and cut out as gridcount cuts it out."""

from random import Random

import cv2
import numpy as np

from glyphs import BASELINE, DIGIT, DIGITS, HAND_LETTERS, LETTERS, LINE, PUNCTUATION, Glyphs, Ink, trimmed

# These four must agree with src/numbers/read/strip.rs.
HEIGHT, INK_HEIGHT, PADDING, INK_LEVEL = 24, 20, 3, 0.4
# Anything that is no part of a number, including a digit that is not the right way up.
OTHER = "?"
STYLES = {"print": 0.42, "hand font": 0.08, "mnist": 0.27, "pen": 0.23}
# A variable such as x looks much like a handwritten digit, so these are learnt last.
FINISHING_STYLES = STYLES | {"maths": 0.1}
PRINTED = ("print", "maths")


def some_text(style: str, rng: Random) -> str:
    """One character as a rule, because most of what is to be learnt is in single digits."""
    number = "".join(rng.choices(DIGITS, k=rng.choices((1, 2, 3, 4), (80, 14, 4.5, 1.5))[0]))
    chance = rng.random()
    if chance < 0.06:
        return "-" + number[:3]
    if style == "maths" and chance < 0.6:
        return rng.choice(LETTERS + "xxxxxxxyyn")
    if style in ("print", "hand font") and chance < 0.24:
        letter = rng.choice(LETTERS if style == "print" else HAND_LETTERS)
        digit = number[0]
        return rng.choices((letter, digit + letter, digit + rng.choice(PUNCTUATION) + number[-1]), (8, 1, 1))[0]
    return number


def minus(rng: Random) -> Ink:
    ink = np.zeros((LINE, rng.randint(DIGIT // 4, DIGIT * 4 // 5)), np.float32)
    top = BASELINE - round(DIGIT * rng.uniform(0.35, 0.62))
    ink[top : top + rng.randint(2, 6)] = 1
    return ink


def typeset(text: str, style: str, glyphs: Glyphs, rng: Random) -> Ink:
    font = rng.choice(rng.choice(glyphs.fonts.get(style, glyphs.fonts["hand font"])))
    sources = {"mnist": glyphs.from_mnist, "pen": glyphs.from_pen}
    source = sources.get(style, lambda character, _: font[character])
    parts = [minus(rng) if character == "-" else source(character, rng) for character in text]

    line = np.zeros((LINE, sum(part.shape[1] + 24 for part in parts)), np.float32)
    x, tracking = 0, rng.randint(1, 9)
    for character, part in zip(text, parts, strict=True):
        # A printed 1 is narrow, but often takes a whole digit's room.
        room = rng.randint(0, 5) if character == "1" else 0
        x += room
        target = line[:, x : x + part.shape[1]]
        np.maximum(target, part if style in PRINTED else np.roll(part, rng.randint(-4, 4), 0), out=target)
        x += part.shape[1] + room + tracking + (0 if style in PRINTED else rng.randint(-3, 4))
    return np.pad(trimmed(line), ((0, 0), (20, 20)))


def distorted(ink: Ink, freedom: float, rng: Random) -> Ink:
    """Slants, stretches and bends the text, by more if it is handwritten."""
    height, width = ink.shape
    turn = rng.gauss(0, 0.04 * freedom) * min(1, LINE / width)
    stretch, slant = np.exp(rng.gauss(0, 0.13)), rng.gauss(0, 0.06 * freedom)
    wide = round(width * stretch)
    y, x = np.mgrid[:height, :wide].astype(np.float32)
    x, y = (x - wide / 2) / stretch, y - height / 2

    def ripple(along: Ink) -> Ink:
        wave: Ink = np.sin(along * rng.uniform(0.05, 0.16) + rng.uniform(0, 7))
        return wave * rng.uniform(0, freedom)

    from_x, from_y = x + slant * y + ripple(y) + width / 2, y + turn * x + ripple(x) + height / 2
    return np.asarray(cv2.remap(ink, from_x.astype(np.float32), from_y.astype(np.float32), cv2.INTER_LINEAR))


def photographed(ink: Ink, printed: bool, rng: Random, noise: np.random.Generator) -> Ink:
    """Ink spread, defocus or shake, few pixels, sharpening, uneven ink, grain and JPEG."""
    if printed and rng.random() < 0.2:
        ink = np.asarray(cv2.dilate(ink, np.ones((rng.randint(1, 3), rng.randint(1, 3)), np.uint8)))
    worst = 6.0 if printed else 2.6
    blur = [0.4 + worst * rng.random() ** 2] * 2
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


def cluttered(ink: Ink, rng: Random) -> Ink:
    """Adds a speck or a scrap of grid line beside the text, or cuts off its edge as a line would."""
    x, y, width, height = cv2.boundingRect((ink > INK_LEVEL * ink.max()).astype(np.uint8))
    chance, level = rng.random(), float(ink.max()) * rng.uniform(0.3, 0.9)
    if chance < 0.05:
        at = (x + rng.randint(-6, width + 6), y + rng.choice((-5, height + 5)))
        cv2.circle(ink, at, rng.randint(1, 2), level, -1)
    elif chance < 0.08:
        row, start = y + rng.choice((-2, height + 2)), x + rng.randint(-5, width // 2)
        cv2.line(ink, (start, row), (start + rng.randint(5, width + 5), row), level / 2, 1)
    elif chance < 0.12:
        ink[y + height - rng.randint(1, 3) :] = 0
    elif chance < 0.15:
        ink[: y + rng.randint(1, 3)] = 0
    return ink


def strip(ink: Ink, rng: Random) -> Ink:
    """The text scaled to INK_HEIGHT, in the middle of a strip whose width is a multiple of 4."""
    x, y, width, height = cv2.boundingRect((ink > ink.max() * INK_LEVEL * rng.uniform(0.8, 1.2)).astype(np.uint8))
    scale = min(INK_HEIGHT / height, 5 * INK_HEIGHT / width) * rng.uniform(0.9, 1.06)
    wide = max(HEIGHT, -(-round(width * scale + 2 * PADDING) // 4) * 4)
    shift_x = wide / 2 - (x + width / 2 - 0.5) * scale - 0.5 + rng.uniform(-2, 2)
    shift_y = HEIGHT / 2 - (y + height / 2 - 0.5) * scale - 0.5 + rng.uniform(-1, 1)
    soft = cv2.GaussianBlur(ink, (0, 0), 0.35 / scale)
    cut = np.asarray(cv2.warpAffine(soft, np.array([[scale, 0, shift_x], [0, scale, shift_y]]), (wide, HEIGHT)))
    scaled: Ink = np.clip(cut / max(cut.max(), 1e-3) - rng.uniform(0, 0.1), 0, 1)
    return scaled / max(scaled.max(), np.float32(1e-3))


def sample(style: str, glyphs: Glyphs, rng: Random, noise: np.random.Generator) -> tuple[Ink, str]:
    """A strip, and what the network should read in it."""
    text, printed = some_text(style, rng), style in PRINTED
    ink = distorted(typeset(text, style, glyphs, rng), 1 if printed else 2.2, rng)
    label = "".join(c if c in DIGITS + "-" else OTHER for c in text)
    if text.isdigit() and len(text) < 3 and rng.random() < (0.08 if printed else 0.03):
        # Upside down, most digits still look like digits.
        upside_down = printed and set(text) <= set("34") and rng.random() < 0.5
        ink, label = np.ascontiguousarray(np.rot90(ink, 2 if upside_down else rng.choice((1, 3)))), OTHER
        if not printed and set(text) <= set("04"):
            return sample(style, glyphs, rng, noise)
    return strip(cluttered(photographed(ink, printed, rng, noise), rng), rng), label
