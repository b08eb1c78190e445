"""Print and handwriting, none of which is ever part of a figure."""

import functools
import math
from pathlib import Path
from string import ascii_uppercase

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from dice import Array, Pixels, between, chance, dice, pick, point, turned, whole
from page import Bend, arc, stroke

# Debian's fonts. The model card lists their packages and licences.
FONTS = Path("/usr/share/fonts")
PRINT = ("truetype/liberation2/*", "truetype/dejavu/DejaVuS*", "truetype/cmu/cmun[rs][bmsx].ttf", "*/league-spartan/*")
HAND = ("*/comic-neue/*", "*/bwht/*", "*/breip/*", "*/fifthhorseman/*", "*/humor-sans/*", "*/klee/*")
HAN, SYMBOLS = "truetype/wqy/*", "truetype/ancient-scripts/Symbola*"
LETTERS = "eeeettaaooiinnsshhrrddllcumwfgypbvk"
# Characters that are drawn with boxes, and so are the likeliest to pass for a figure.
BOXY = "图中有几个三角形正方数一共多少田口日目国回品晶四面問題用"


@functools.cache
def faces(*patterns: str) -> list[Path]:
    found = sorted(path for pattern in patterns for path in FONTS.glob(pattern))
    if not found:
        raise SystemExit(f"no font matches {patterns} in {FONTS}; models/README.md lists the packages")
    return found


def any_face() -> Path:
    return pick(faces(*HAND) if chance(0.25) else faces(*PRINT))


def symbol_face() -> Path:
    return faces(SYMBOLS)[0]


@functools.lru_cache(100_000)
def glyph(face: Path, size: int, letter: str) -> tuple[Pixels, int, float]:
    """A letter's cover, where its top lies from the line's middle, and its width."""
    font = sized(face, size)
    left, top, right, bottom = (int(edge) for edge in font.getbbox(letter, anchor="lm"))
    cover = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(cover).text((-left, -top), letter, 255, font, anchor="lm")
    return np.asarray(cover), top, font.getlength(letter)


@functools.lru_cache(600)
def sized(face: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, size)


class Text:
    def __init__(self, letters: str, face: Path, size: float) -> None:
        # Sizes come in steps, so that glyphs are found in the cache.
        size = round(1.16 ** round(math.log(max(size, 7), 1.16)))
        self.glyphs = [glyph(face, size, letter) for letter in letters]
        self.half = np.array([sum(width for *_, width in self.glyphs) / 2, 0.6 * size])

    def write(self, pixels: Pixels, centre: Array, ink: Array, opacity: float = 1) -> None:
        left = centre[0] - self.half[0]
        for cover, top, width in self.glyphs:
            x, y = int(left + (width - cover.shape[1]) / 2), int(centre[1]) + top
            left += width
            under = pixels[max(y, 0) : max(y + cover.shape[0], 0), max(x, 0) : max(x + cover.shape[1], 0)]
            if under.size:
                share = cover[max(-y, 0) :, max(-x, 0) :][: under.shape[0], : under.shape[1], None] * (opacity / 255)
                under[:] = under + (ink - under) * share


def words(count: int) -> str:
    text = " ".join("".join(dice.choices(LETTERS, k=whole(1, 8))) for _ in range(count))
    return pick((text, text, text.upper(), text.title() + "?"))


def caption(size: float) -> Text:
    if chance(0.1):
        return Text("".join(dice.choices(BOXY, k=whole(2, 9))), faces(HAN)[0], size)
    if chance(0.15):
        return Text("".join(chr(whole(0x1F330, 0x1F4B0)) for _ in range(whole(1, 3))), symbol_face(), size)
    if chance(0.2):
        return Text("".join(dice.choices("0123456789 4+-=/?%#()", k=whole(1, 10))), any_face(), size)
    return Text(words(whole(1, 5)), any_face(), size)


def sums() -> str:
    return "".join(f"{whole(0, pick((9, 99)))}{sign}" for sign in (pick([" + ", "+", " - ", " x ", " : "]), " = ", ""))


def label() -> str:
    return pick(ascii_uppercase[:16] + "abcx14")


def scrawl(pixels: Pixels, sign: str, centre: Array, radius: float, ink: Array, width: float) -> None:
    """A nought, a cross or some other sign, by hand."""
    if sign == "O":
        paths = [arc(np.zeros(2), 1, between(0, math.tau), between(5.7, 7)) * point(0.65, 1)]
    elif sign == "X":
        paths = [np.linspace(-point(0.5, 1) * (way, 1), point(0.5, 1) * (way, 1), 8) for way in (1, -1)]
    else:
        paths = [Bend((0.25, 2)).path(point(-0.8, 0.8), point(-0.8, 0.8)) for _ in range(whole(2, 3))]
        paths.append(arc(point(-0.3, 0.3), 0.5, between(0, math.tau), between(2, 6)))
    hand, turn = Bend((0.04, 2.5)), between(-0.2, 0.2)
    for path in paths:
        stroke(pixels, centre + radius * turned(hand(path), turn), ink, width)
