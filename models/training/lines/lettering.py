"""Draws printed text and handwritten signs, which the network must learn to ignore."""

import functools
import math
from pathlib import Path
from string import ascii_uppercase

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from common import Array, Pixels, chance, choice, randint, random_point, rng, rotate, uniform
from page import Warp, arc, stroke

# Where Debian installs the fonts below. models/README.md lists their packages and licences.
FONT_ROOT = Path("/usr/share/fonts")
PRINT_FONTS = (
    "truetype/liberation2/*",
    "truetype/dejavu/DejaVuS*",
    "truetype/cmu/cmun[rs][bmsx].ttf",
    "*/league-spartan/*",
)
HAND_FONTS = ("*/comic-neue/*", "*/bwht/*", "*/breip/*", "*/fifthhorseman/*", "*/humor-sans/*", "*/klee/*")
CHINESE_FONTS = "truetype/wqy/*"
SYMBOL_FONTS = "truetype/ancient-scripts/Symbola*"
# The letters of nonsense words. Repeats make one likelier.
LETTERS = "eeeettaaooiinnsshhrrddllcumwfgypbvk"
# Chinese characters, many made of boxes, which are the likeliest text to be mistaken for a figure.
BOXY_CHARACTERS = "图中有几个三角形正方数一共多少田口日目国回品晶四面問題用"


@functools.cache
def find_fonts(*patterns: str) -> list[Path]:
    found = sorted(path for pattern in patterns for path in FONT_ROOT.glob(pattern))
    if not found:
        raise SystemExit(f"no font matches {patterns} in {FONT_ROOT}; models/README.md lists the packages")
    return found


def random_font() -> Path:
    return choice(find_fonts(*HAND_FONTS) if chance(0.25) else find_fonts(*PRINT_FONTS))


def symbol_font() -> Path:
    return find_fonts(SYMBOL_FONTS)[0]


@functools.lru_cache(100_000)
def render_glyph(font_path: Path, size: int, letter: str) -> tuple[Pixels, int, float]:
    """A letter's alpha mask, the offset of its top from the middle of the line, and its advance width."""
    font = load_font(font_path, size)
    left, top, right, bottom = (int(edge) for edge in font.getbbox(letter, anchor="lm"))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, font, anchor="lm")
    return np.asarray(mask), top, font.getlength(letter)


@functools.lru_cache(600)
def load_font(font_path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_path, size)


class Text:
    """One line of rendered text. `half` is half its width and height."""

    def __init__(self, letters: str, font_path: Path, size: float) -> None:
        # Sizes come in steps, so that glyphs are found in the cache.
        size = round(1.16 ** round(math.log(max(size, 7), 1.16)))
        self.glyphs = [render_glyph(font_path, size, letter) for letter in letters]
        self.half = np.array([sum(width for *_, width in self.glyphs) / 2, 0.6 * size])

    def write(self, pixels: Pixels, centre: Array, ink: Array, opacity: float = 1) -> None:
        left = centre[0] - self.half[0]
        for mask, top, width in self.glyphs:
            x, y = int(left + (width - mask.shape[1]) / 2), int(centre[1]) + top
            left += width
            region = pixels[max(y, 0) : max(y + mask.shape[0], 0), max(x, 0) : max(x + mask.shape[1], 0)]
            if region.size:
                alpha = mask[max(-y, 0) :, max(-x, 0) :][: region.shape[0], : region.shape[1], None] * (opacity / 255)
                region[:] = region + (ink - region) * alpha


def random_words(count: int) -> str:
    text = " ".join("".join(rng.choices(LETTERS, k=randint(1, 8))) for _ in range(count))
    return choice((text, text, text.upper(), text.title() + "?"))


def random_caption(size: float) -> Text:
    """Random words, digits, symbols or Chinese characters."""
    if chance(0.1):
        return Text("".join(rng.choices(BOXY_CHARACTERS, k=randint(2, 9))), find_fonts(CHINESE_FONTS)[0], size)
    if chance(0.15):
        return Text("".join(chr(randint(0x1F330, 0x1F4B0)) for _ in range(randint(1, 3))), symbol_font(), size)
    if chance(0.2):
        return Text("".join(rng.choices("0123456789 4+-=/?%#()", k=randint(1, 10))), random_font(), size)
    return Text(random_words(randint(1, 5)), random_font(), size)


def random_sum() -> str:
    """A line of arithmetic such as "3 + 4 = 9", which need not be true."""
    return "".join(
        f"{randint(0, choice((9, 99)))}{sign}" for sign in (choice([" + ", "+", " - ", " x ", " : "]), " = ", "")
    )


def random_label() -> str:
    """One character, such as labels a corner."""
    return choice(ascii_uppercase[:16] + "abcx14")


def draw_handwritten_sign(pixels: Pixels, sign: str, centre: Array, radius: float, ink: Array, width: float) -> None:
    """Draws a nought for "O", a cross for "X", and a random squiggle for any other `sign`."""
    if sign == "O":
        paths = [arc(np.zeros(2), 1, uniform(0, math.tau), uniform(5.7, 7)) * random_point(0.65, 1)]
    elif sign == "X":
        paths = [np.linspace(-random_point(0.5, 1) * (way, 1), random_point(0.5, 1) * (way, 1), 8) for way in (1, -1)]
    else:
        paths = [Warp((0.25, 2)).path(random_point(-0.8, 0.8), random_point(-0.8, 0.8)) for _ in range(randint(2, 3))]
        paths.append(arc(random_point(-0.3, 0.3), 0.5, uniform(0, math.tau), uniform(2, 6)))
    hand = Warp((0.04, 2.5))
    rotation = uniform(-0.2, 0.2)
    for path in paths:
        stroke(pixels, centre + radius * rotate(hand(path), rotation), ink, width)
