"""Trains the network that names one capital at a figure's corner, measures it, and writes it as ONNX."""

import argparse
import io
from pathlib import Path
from random import Random
from string import ascii_uppercase, digits

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from torch import Tensor, nn

from glyphs import HAND_FONTS, MATHS_FONTS, PRINT_FONTS, SHARE, VARIABLES
from train import folded

# The side of a patch, and of the glyph within it. src/capitals/glyph.rs has the same.
SIDE, GLYPH = 24, 20
# The last class is anything else. Small letters and digits that look like capitals are left to their size and place.
OTHER = len(ascii_uppercase)
NOT_CAPITALS = "abdefghmnqrty" + digits[2:] + "?+=*()<>#%&"
# Whole families that are kept out of training, to measure on.
HELD_OUT = ("lato", "cabin", "linux-libertine", "crosextra", "comic-neue")
BATCH, DRAWN = 128, 48


def fonts(*, held_out: bool) -> list[Path]:
    paths = sorted(path for pattern in (*PRINT_FONTS, *HAND_FONTS, *MATHS_FONTS) for path in SHARE.glob(pattern))
    return [path for path in paths if any(family in path.parts for family in HELD_OUT) == held_out]


def glyph(path: Path, character: str) -> Image.Image:
    image = Image.new("L", (2 * DRAWN, 2 * DRAWN))
    form = VARIABLES.get(character, character) if "math" in path.name else character
    ImageDraw.Draw(image).text((DRAWN, DRAWN), form, fill=255, font=ImageFont.truetype(path, DRAWN), anchor="mm")
    return image


def scrap(rng: Random) -> Image.Image:
    """What else lies near a corner: a dot, an arrowhead, the mark in an angle, a slanted or level stroke."""
    image = Image.new("L", (2 * DRAWN, 2 * DRAWN))
    pen, width, start = ImageDraw.Draw(image), rng.randint(2, 6), rng.uniform(0, 360)
    box = (24, 24, 24 + rng.randint(30, 48), 24 + rng.randint(30, 48))
    match rng.randrange(4):
        case 0:
            pen.ellipse(box, fill=255)
        case 1:
            pen.regular_polygon((DRAWN, DRAWN, 22), rng.choice((3, 4)), start, fill=255)
        case 2:
            pen.arc(box, start, start + rng.uniform(40, 130), fill=255, width=width)
        case _:
            pen.line((20, DRAWN, 76, DRAWN), fill=255, width=width)
            image = image.rotate(rng.uniform(-60, 60))
    return image


def patch(image: Image.Image, rng: Random) -> NDArray[np.float32]:
    """As the reader would cut it from a picture: turned a little, small, blurred, and perhaps crossed by a line."""
    image = image.rotate(rng.gauss(0, 5), Image.Resampling.BILINEAR)
    if rng.random() < 0.15:
        x, y = rng.uniform(25, 71), rng.uniform(25, 71)
        dx, dy = rng.uniform(-1, 1) * 200, rng.uniform(-1, 1) * 200
        ImageDraw.Draw(image).line((x - dx, y - dy, x + dx, y + dy), fill=0, width=rng.randint(2, 5))
    scale = rng.uniform(0.24, 0.8)
    small = image.resize((round(96 * scale * rng.uniform(0.75, 1.25)), round(96 * scale)), Image.Resampling.BOX)
    large = small.filter(ImageFilter.GaussianBlur(rng.uniform(0, 0.8))).resize((96, 96 * small.height // small.width))
    ink = np.asarray(large, np.float32)
    ink = np.clip(ink / max(ink.max(), 1) * rng.uniform(0.9, 1.5), 0, 1)
    ink *= ink > rng.uniform(0.2, 0.5)
    image = Image.fromarray((ink * 255).astype(np.uint8))
    left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
    half = max(right - left, bottom - top) * SIDE / GLYPH / 2 * rng.uniform(0.95, 1.05)
    x, y = (left + right) / 2 + rng.gauss(0, half / 30), (top + bottom) / 2 + rng.gauss(0, half / 30)
    cut = image.crop((round(x - half), round(y - half), round(x + half) + 1, round(y + half) + 1))
    return np.asarray(cut.resize((SIDE, SIDE), Image.Resampling.BILINEAR), np.float32) / np.float32(255)


def samples(count: int, paths: list[Path], rng: Random) -> tuple[Tensor, Tensor]:
    glyphs = {(path, c): glyph(path, c) for path in paths for c in ascii_uppercase + NOT_CAPITALS}
    labels = [min(rng.randrange(OTHER + 6), OTHER) for _ in range(count)]

    def image(label: int) -> Image.Image:
        if label == OTHER and rng.random() < 0.4:
            return scrap(rng)
        return glyphs[rng.choice(paths), ascii_uppercase[label] if label < OTHER else rng.choice(NOT_CAPITALS)]

    return torch.from_numpy(np.stack([patch(image(label), rng) for label in labels]))[:, None], torch.tensor(labels)


def network() -> nn.Sequential:
    """Its widths are multiples of 16, as src/inference needs."""

    def layer(inputs: int, outputs: int, padding: int) -> list[nn.Module]:
        return [nn.Conv2d(inputs, outputs, 3, padding=padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]

    halving = [part for sizes in ((1, 16), (16, 32), (32, 32)) for part in (*layer(*sizes, 1), nn.MaxPool2d(2))]
    return nn.Sequential(*halving, *layer(32, 48, 0), nn.Conv2d(48, OTHER + 1, 1))


def export(model: nn.Module, path: Path) -> None:
    """With weights of 16 bits, since the web page fetches them."""
    file = io.BytesIO()
    torch.onnx.export(model, (torch.zeros(1, 1, SIDE, SIDE),), file, dynamo=False)
    saved = onnx.load_from_string(file.getvalue())
    for weights in saved.graph.initializer:
        halves = onnx.numpy_helper.to_array(weights).astype(np.float16)
        weights.CopyFrom(onnx.numpy_helper.from_array(halves, weights.name))
    for end in (*saved.graph.input, *saved.graph.output):
        end.type.tensor_type.elem_type = onnx.TensorProto.FLOAT16
    onnx.save(saved, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2] / "letters.onnx")
    parser.add_argument("--samples", type=int, default=80_000)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    rng, model = Random(args.seed), network()
    patches, labels = samples(args.samples, fonts(held_out=False), rng)
    batches = [batch for _ in range(args.epochs) for batch in torch.randperm(args.samples).split(BATCH)]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=len(batches))
    for batch in batches:
        optimiser.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(model(patches[batch]).flatten(1), labels[batch]))
        optimiser.step()
        schedule.step()
    model = folded(model)
    export(model, args.out)
    patches, labels = samples(5000, fonts(held_out=True), rng)
    with torch.no_grad():
        right = model(patches).flatten(1).argmax(1) == labels
    print(f"held-out fonts: {right[labels < OTHER].float().mean():.1%} of capitals right")
    print(f"and {right[labels == OTHER].float().mean():.1%} of the rest")


if __name__ == "__main__":
    main()
