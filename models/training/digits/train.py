"""Trains the cell reader, which reads the text in one grid cell, and writes `models/digits.onnx`.

It prints the accuracy on fonts and MNIST digits that were kept out of training.
"""

import argparse
import itertools
import time
from collections import defaultdict
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from glyphs import DIGITS, GlyphSources
from samples import FINE_TUNING_STYLES, OTHER, STRIP_HEIGHT, STYLES, make_sample

# The output classes. The first is CTC's blank. src/numbers/read/network.rs has the same list.
CLASSES = " " + DIGITS + "-" + OTHER
BATCH_SIZE = 64

# Strips of the same width, as bytes, and the text of each.
Batch = tuple[Tensor, list[str]]


def build_network() -> nn.Sequential:
    """A fully convolutional network that scores every class at each fourth column of a strip of any width."""

    def layer(inputs: int, outputs: int, rows: int = 3) -> list[nn.Module]:
        convolution = nn.Conv2d(inputs, outputs, (rows, 3), padding=(int(rows == 3), 1), bias=False)
        return [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]

    return nn.Sequential(
        *layer(1, 16),
        nn.MaxPool2d(2),
        *layer(16, 32),
        nn.MaxPool2d(2),
        *layer(32, 64),
        *layer(64, 96, rows=STRIP_HEIGHT // 4),
        *layer(96, 96, rows=1),
        nn.Conv2d(96, len(CLASSES), 1),
    )


def make_batches(count: int, styles: dict[str, float], glyphs: GlyphSources, rng: Random) -> list[Batch]:
    """Batches of new samples. Some strips get extra padding, so that a batch's width says little about its text."""
    noise = np.random.default_rng(rng.getrandbits(32))
    by_width = defaultdict(list)
    for style in rng.choices(list(styles), list(styles.values()), k=count):
        ink, label = make_sample(style, glyphs, rng, noise)
        extra = rng.choice((4, 8, 12, 16)) if rng.random() < 0.08 else 0
        ink = np.pad(ink, ((0, 0), (extra // 2, extra // 2)))
        by_width[ink.shape[1]].append(((ink * 255).astype(np.uint8), label))
    chunks = [group[i : i + BATCH_SIZE] for group in by_width.values() for i in range(0, len(group), BATCH_SIZE)]
    return [(torch.from_numpy(np.stack([s for s, _ in chunk])), [text for _, text in chunk]) for chunk in chunks]


def log_probabilities(model: nn.Module, strips: Tensor) -> Tensor:
    """The model's log probabilities, indexed by column, strip and class."""
    logits: Tensor = model((strips[:, None] / 255).contiguous(memory_format=torch.channels_last))
    return logits[:, :, 0].permute(2, 0, 1).log_softmax(2)


def ctc_loss(model: nn.Module, batch: Batch) -> Tensor:
    strips, texts = batch
    columns = log_probabilities(model, strips)
    targets = torch.tensor([CLASSES.index(character) for text in texts for character in text])
    widths = torch.full((len(texts),), len(columns))
    lengths = torch.tensor([len(text) for text in texts])
    return nn.functional.ctc_loss(columns, targets, widths, lengths, reduction="sum", zero_infinity=True) / BATCH_SIZE


def fit(model: nn.Module, data: list[Batch], epochs: int, learning_rate: float, rng: Random) -> None:
    """Trains the model with AdamW and a one-cycle schedule that peaks at `learning_rate`."""
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, learning_rate, total_steps=epochs * len(data), pct_start=0.15
    )
    for epoch in range(epochs):
        total = 0.0
        for step, batch in enumerate(rng.sample(data, len(data))):
            # Batch statistics vary with the strips' width, so the last steps use the frozen running statistics.
            model.train(epoch < epochs - 1 or step < len(data) // 4)
            optimiser.zero_grad()
            loss = ctc_loss(model, batch)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(model.parameters(), 2.0)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / len(data):.4f} after {time.process_time():.0f} s", flush=True)


def fold_batch_norm(model: nn.Sequential) -> nn.Sequential:
    """The same network, with each batch normalisation folded into the convolution before it."""
    layers: list[nn.Module] = []
    for layer in model.eval():
        layers.append(nn.utils.fuse_conv_bn_eval(layers.pop(), layer) if isinstance(layer, nn.BatchNorm2d) else layer)
    return nn.Sequential(*layers)


def fine_tune_and_export(model: nn.Module, samples: int, seed: int, out: Path) -> None:
    """Fine-tunes on new samples of every style, writes the network, and prints its held-out accuracy."""
    rng = Random(seed)
    fit(model, make_batches(samples, FINE_TUNING_STYLES, GlyphSources(held_out=False), rng), 2, 2e-4, rng)
    export(model.eval(), out)
    held_out_glyphs = GlyphSources(held_out=True)
    with torch.no_grad():
        for style in FINE_TUNING_STYLES:
            print(f"{style}: {accuracy(model, make_batches(3000, {style: 1}, held_out_glyphs, rng)):.2%} of 3000 right")


def accuracy(model: nn.Module, data: list[Batch]) -> float:
    """The fraction of strips that are read correctly. All texts that are not numbers count as the same."""
    is_correct = []
    for strips, texts in data:
        for best, text in zip(log_probabilities(model, strips).argmax(2).T.tolist(), texts, strict=True):
            read = "".join(CLASSES[index] for index, _ in itertools.groupby(best)).replace(" ", "")
            is_correct.append(read == text or (OTHER in read and OTHER in text))
    return sum(is_correct) / len(is_correct)


def export(model: nn.Module, path: Path) -> None:
    torch.onnx.export(
        model,
        (torch.zeros(1, 1, STRIP_HEIGHT, STRIP_HEIGHT),),
        path,
        input_names=["strips"],
        output_names=["scores"],
        dynamic_axes={"strips": {0: "count", 3: "width"}, "scores": {0: "count", 3: "columns"}},
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2] / "digits.onnx")
    parser.add_argument("--samples", type=int, default=200_000)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    # One thread, so that a seed gives one model.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(args.seed)
    rng = Random(args.seed)
    model = build_network()
    nn.utils.convert_conv2d_weight_memory_format(model, torch.channels_last)
    data = make_batches(args.samples, STYLES, GlyphSources(held_out=False), rng)
    print(f"drew {args.samples} samples in {time.process_time():.0f} s", flush=True)
    fit(model, data, args.epochs, 4e-3, rng)
    fine_tune_and_export(fold_batch_norm(model), args.samples * 2 // 5, args.seed + 1, args.out)


if __name__ == "__main__":
    main()
