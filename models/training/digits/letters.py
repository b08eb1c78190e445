"""Trains the letter reader, which recognises one capital at a figure's corner, and writes `models/letters.onnx`.

It prints the accuracy on fonts that were kept out of training.
"""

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

from glyphs import FONT_ROOT, HAND_FONTS, MATH_ITALICS, MATHS_FONTS, PRINT_FONTS
from train import fold_batch_norm

# The width and height of the network's input, in pixels. It must match src/capitals/glyph.rs.
PATCH_SIZE = 24
# The longer side of the glyph within a patch, in pixels. It must match src/capitals/glyph.rs.
GLYPH_SIZE = 20
# The class for anything that is not a capital.
OTHER_CLASS = len(ascii_uppercase)
# Examples of that class. Small letters and digits that look like capitals are omitted: only size and position tell them
# apart.
NOT_CAPITALS = "abdefghmnqrty" + digits[2:] + "?+=*()<>#%&"
# Font families that are kept out of training, for evaluation.
HELD_OUT_FAMILIES = ("lato", "cabin", "linux-libertine", "crosextra", "comic-neue")
BATCH_SIZE = 128
# The size at which glyphs are rendered before they are degraded, in pixels.
FONT_SIZE = 48
# The width and height of the image that a glyph is rendered in, in pixels.
RENDER_SIZE = 2 * FONT_SIZE
# How many times as often the class for other things is sampled as any one capital.
OTHER_CLASS_WEIGHT = 6


def font_paths(*, held_out: bool) -> list[Path]:
    paths = sorted(path for pattern in (*PRINT_FONTS, *HAND_FONTS, *MATHS_FONTS) for path in FONT_ROOT.glob(pattern))
    return [path for path in paths if any(family in path.parts for family in HELD_OUT_FAMILIES) == held_out]


def render_glyph(path: Path, character: str) -> Image.Image:
    """One character, white on black and centred. A maths font draws it in italics, as it would a variable."""
    image = Image.new("L", (RENDER_SIZE, RENDER_SIZE))
    form = MATH_ITALICS.get(character, character) if "math" in path.name else character
    ImageDraw.Draw(image).text(
        (FONT_SIZE, FONT_SIZE), form, fill=255, font=ImageFont.truetype(path, FONT_SIZE), anchor="mm"
    )
    return image


def random_mark(rng: Random) -> Image.Image:
    """Something other than a character that may lie near a corner: a dot, an arrowhead, an angle mark or a stroke."""
    image = Image.new("L", (RENDER_SIZE, RENDER_SIZE))
    draw = ImageDraw.Draw(image)
    width = rng.randint(2, 6)
    start = rng.uniform(0, 360)
    box = (24, 24, 24 + rng.randint(30, 48), 24 + rng.randint(30, 48))
    match rng.randrange(4):
        case 0:
            draw.ellipse(box, fill=255)
        case 1:
            draw.regular_polygon((FONT_SIZE, FONT_SIZE, 22), rng.choice((3, 4)), start, fill=255)
        case 2:
            draw.arc(box, start, start + rng.uniform(40, 130), fill=255, width=width)
        case _:
            draw.line((20, FONT_SIZE, 76, FONT_SIZE), fill=255, width=width)
            image = image.rotate(rng.uniform(-60, 60))
    return image


def degraded_patch(image: Image.Image, rng: Random) -> NDArray[np.float32]:
    """A glyph as gridcount would cut it from a picture: slightly rotated, small, blurred, and perhaps crossed by a
    line.
    """
    image = image.rotate(rng.gauss(0, 5), Image.Resampling.BILINEAR)
    if rng.random() < 0.15:
        # Erase a stripe, as happens where a line of the figure crosses the glyph and is removed.
        x, y = rng.uniform(25, 71), rng.uniform(25, 71)
        dx, dy = rng.uniform(-1, 1) * 200, rng.uniform(-1, 1) * 200
        ImageDraw.Draw(image).line((x - dx, y - dy, x + dx, y + dy), fill=0, width=rng.randint(2, 5))
    # Lose detail: shrink to a random size and aspect ratio, blur, and enlarge again.
    scale = rng.uniform(0.24, 0.8)
    small_size = round(RENDER_SIZE * scale * rng.uniform(0.75, 1.25)), round(RENDER_SIZE * scale)
    small = image.resize(small_size, Image.Resampling.BOX)
    blurred = small.filter(ImageFilter.GaussianBlur(rng.uniform(0, 0.8)))
    large = blurred.resize((RENDER_SIZE, RENDER_SIZE * small.height // small.width))
    # Vary the contrast, and drop faint ink.
    ink = np.asarray(large, np.float32)
    ink = np.clip(ink / max(ink.max(), 1) * rng.uniform(0.9, 1.5), 0, 1)
    ink *= ink > rng.uniform(0.2, 0.5)
    image = Image.fromarray((ink * 255).astype(np.uint8))
    # Cut a square around the ink, with a little error in its size and centre.
    left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
    half = max(right - left, bottom - top) * PATCH_SIZE / GLYPH_SIZE / 2 * rng.uniform(0.95, 1.05)
    x, y = (left + right) / 2 + rng.gauss(0, half / 30), (top + bottom) / 2 + rng.gauss(0, half / 30)
    cut = image.crop((round(x - half), round(y - half), round(x + half) + 1, round(y + half) + 1))
    return np.asarray(cut.resize((PATCH_SIZE, PATCH_SIZE), Image.Resampling.BILINEAR), np.float32) / np.float32(255)


def make_dataset(count: int, paths: list[Path], rng: Random) -> tuple[Tensor, Tensor]:
    """Random patches, with shape (count, 1, PATCH_SIZE, PATCH_SIZE), and their class labels."""
    glyphs = {(path, c): render_glyph(path, c) for path in paths for c in ascii_uppercase + NOT_CAPITALS}
    labels = [min(rng.randrange(OTHER_CLASS + OTHER_CLASS_WEIGHT), OTHER_CLASS) for _ in range(count)]

    def image(label: int) -> Image.Image:
        if label == OTHER_CLASS and rng.random() < 0.4:
            return random_mark(rng)
        return glyphs[rng.choice(paths), ascii_uppercase[label] if label < OTHER_CLASS else rng.choice(NOT_CAPITALS)]

    patches = np.stack([degraded_patch(image(label), rng) for label in labels])
    return torch.from_numpy(patches).unsqueeze(1), torch.tensor(labels)


def build_network() -> nn.Sequential:
    """The classifier. Its hidden channel counts are multiples of 16, as src/inference requires."""

    def layer(inputs: int, outputs: int, padding: int) -> list[nn.Module]:
        return [nn.Conv2d(inputs, outputs, 3, padding=padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]

    downsampling = [part for sizes in ((1, 16), (16, 32), (32, 32)) for part in (*layer(*sizes, 1), nn.MaxPool2d(2))]
    return nn.Sequential(*downsampling, *layer(32, 48, 0), nn.Conv2d(48, OTHER_CLASS + 1, 1))


def export(model: nn.Module, path: Path) -> None:
    """Writes the model as ONNX with 16-bit weights, since the web page downloads them."""
    file = io.BytesIO()
    torch.onnx.export(model, (torch.zeros(1, 1, PATCH_SIZE, PATCH_SIZE),), file, dynamo=False)
    saved = onnx.load_from_string(file.getvalue())
    for weights in saved.graph.initializer:
        half_precision = onnx.numpy_helper.to_array(weights).astype(np.float16)
        weights.CopyFrom(onnx.numpy_helper.from_array(half_precision, weights.name))
    for tensor in (*saved.graph.input, *saved.graph.output):
        tensor.type.tensor_type.elem_type = onnx.TensorProto.FLOAT16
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
    rng = Random(args.seed)
    model = build_network()
    patches, labels = make_dataset(args.samples, font_paths(held_out=False), rng)
    batches = [batch for _ in range(args.epochs) for batch in torch.randperm(args.samples).split(BATCH_SIZE)]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=len(batches))
    for batch in batches:
        optimiser.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(model(patches[batch]).flatten(1), labels[batch]))
        optimiser.step()
        schedule.step()
    model = fold_batch_norm(model)  # This also puts its layers in evaluation mode.
    export(model, args.out)
    patches, labels = make_dataset(5000, font_paths(held_out=True), rng)
    with torch.no_grad():
        right = model(patches).flatten(1).argmax(1) == labels
    print(f"held-out fonts: {right[labels < OTHER_CLASS].float().mean():.1%} of capitals right")
    print(f"and {right[labels == OTHER_CLASS].float().mean():.1%} of the rest")


if __name__ == "__main__":
    main()
