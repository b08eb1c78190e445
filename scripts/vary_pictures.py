"""Writes changed copies of labelled pictures: mirrored or turned, rescaled, sometimes grainy, and saved as JPEG.

None of these changes a count. The copies show how much a score owes to the very pixels that were studied, and they find
faults that the originals miss by luck. Only pictures that have a count of squares, rectangles or triangles are copied.

Usage: vary_pictures.py TO FOLDER... [--each COUNT] [--seed SEED]
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

SHAPES = {"squares", "rectangles", "triangles"}
# The longer side to which a picture is first reduced, in pixels.
MAX_SIDE = 1400
# The longer side up to which a picture is mostly enlarged, and above which it is shrunk, in pixels.
MAX_SMALL_SIDE = 600
# The fraction of copies that are darkened and given grain, as a scan is.
GRAINY_FRACTION = 0.35
FILTERS = (Image.Resampling.LANCZOS, Image.Resampling.BICUBIC, Image.Resampling.BILINEAR)
JPEG_QUALITIES = (60, 75, 85, 95)


def load(path: Path) -> Image.Image | None:
    """The picture upright and no larger than `MAX_SIDE`, unless it is partly transparent, which a JPEG cannot be."""
    picture = ImageOps.exif_transpose(Image.open(path)).convert("RGBA")
    if np.asarray(picture.getchannel("A")).min() == 0:
        return None
    picture.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.LANCZOS)
    return picture.convert("RGB")


def changed(picture: Image.Image, rng: random.Random) -> Image.Image:
    if (transpose := rng.choice([None, *Image.Transpose])) is not None:
        picture = picture.transpose(transpose)
    scale = rng.uniform(0.65, 1.0) if max(picture.size) > MAX_SMALL_SIDE else rng.uniform(0.9, 1.8)
    picture = picture.resize((round(picture.width * scale), round(picture.height * scale)), rng.choice(FILTERS))
    if rng.random() > GRAINY_FRACTION:
        return picture
    grain = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.uniform(1.5, 4), (*picture.size[::-1], 1))
    levels = np.asarray(picture) * rng.uniform(0.85, 0.97) + grain
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", type=Path)
    parser.add_argument("folders", type=Path, nargs="+", help="each with a manifest.jsonl")
    parser.add_argument("--each", type=int, default=3, help="copies of each picture")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    rng = random.Random(arguments.seed)
    arguments.target.mkdir(parents=True, exist_ok=True)
    with (arguments.target / "manifest.jsonl").open("w") as manifest:
        for folder in arguments.folders:
            rows = map(json.loads, (folder / "manifest.jsonl").read_text().splitlines())
            for row in (row for row in rows if SHAPES & row["expect"].keys()):
                if (picture := load(folder / row["file"])) is None:
                    continue
                for number in range(arguments.each):
                    name = f"{folder.name}-{Path(row['file']).stem}-{number}.jpg"
                    changed(picture, rng).save(arguments.target / name, quality=rng.choice(JPEG_QUALITIES))
                    print(json.dumps({"file": name, "tags": [folder.name], "expect": row["expect"]}), file=manifest)


if __name__ == "__main__":
    main()
