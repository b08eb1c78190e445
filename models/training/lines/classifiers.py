"""Fits the three classifiers on what `samples.py` wrote, and prints their calibration on held-out scenes."""

import argparse
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from network import quantise_weights

# Number of units in each hidden layer.
HIDDEN_WIDTHS = (80, 32)
# Fraction of the first layer's units that a teacher drops. A higher value underfits; a lower one overfits.
DROPOUT = 0.3
BATCH = 512
STEPS = 8000
# Number of models whose mean log odds the final one is distilled from. A higher value costs time; a lower one is
# noisier on real pictures.
TEACHERS = 5
# Noise added to each input, in standard deviations. A higher value hides small differences; a lower one lets a single
# input decide alone.
INPUT_NOISE = 0.15
# Noise added to the inputs that describe a whole picture, in standard deviations. A higher value hides the drawing
# style; a lower one lets the model learn the scenes by heart.
PICTURE_INPUT_NOISE = 0.6
# How many of each model's inputs, counted from the last, describe a whole picture.
PICTURE_INPUT_COUNTS = {"edges": 7, "sides": 23, "meetings": 14}
# Largest fraction of a scene's sides that show neither on the heatmap nor in ink. A higher value teaches guessing; a
# lower one leaves out hard scenes.
MAX_UNSEEN_FRACTION = 0.01
# Largest miss, as a fraction of the pen's width, at which lines leave no paper between them and are labelled as
# meeting. A higher value teaches the model to merge visible misses; a lower one asks it to see invisible ones.
MAX_HIDDEN_MISS = 0.4
# Distance from a parallel traced line, in canvas pixels, within which an edge line is labelled as no side, since it
# adds nothing. A higher value loses close parallel lines; a lower one admits duplicates.
MAX_DUPLICATE_DISTANCE_PX = 3.5
# Weight of a sample in which some of the network's lines were erased. A higher value trusts the edge detector with
# clutter; a lower one ignores the lines that only it finds.
ERASED_WEIGHT = 0.5
# One scene in this many is held out for validation.
HOLD_OUT_EVERY = 8
# The edges of the probability bins in the calibration report.
CALIBRATION_BINS = (0, 0.01, 0.05, 0.15, 0.35, 0.65, 0.85, 0.95, 0.99, 1)


@dataclass
class Samples:
    names: list[str]
    scenes: Tensor
    is_erased: Tensor
    labels: Tensor
    inputs: Tensor

    @staticmethod
    def load(paths: list[Path], kind: str) -> "Samples":
        files = [np.load(path) for path in paths]
        rows = torch.from_numpy(np.concatenate([file[kind] for file in files]))
        return Samples(files[0][f"names of {kind}"].tolist(), rows[:, 0], rows[:, 1] > 0, rows[:, 2], rows[:, 3:])

    def column(self, name: str) -> Tensor:
        return self.inputs[:, self.names.index(name)]

    def where(self, chosen: Tensor) -> "Samples":
        return Samples(self.names, *(part[chosen] for part in (self.scenes, self.is_erased, self.labels, self.inputs)))

    def draw(self, count: int) -> Tensor:
        """Draws `count` sample indices. A hard scene has many samples, but gets little more weight for that."""
        _, scenes, sizes = self.scenes.unique(return_inverse=True, return_counts=True)
        weights = torch.where(self.is_erased, ERASED_WEIGHT, 1) / (sizes[scenes] + 30.0)
        return torch.multinomial(weights, count, replacement=True)


def illegible(sides: Samples) -> Tensor:
    """The numbers of the scenes in which a person could not see nearly every side. They would teach guessing."""
    sides = sides.where(~sides.is_erased)
    numbers, scenes = sides.scenes.unique(return_inverse=True)
    is_faint = (sides.column("map mean") < 0.3) & (sides.column("against the bold") < math.log(0.25))
    # A person sees where a board ends, however like its rim the last tiles are.
    is_unseen = is_faint & (sides.column("edge mean") < 0.5) & (sides.column("peers' borders") < 0.6)
    return numbers[scenes.bincount(sides.labels * is_unseen) > MAX_UNSEEN_FRACTION * scenes.bincount(sides.labels)]


def fit(samples: Samples, picture_inputs: int, teachers: Sequence[nn.Sequential] = ()) -> nn.Sequential:
    """Fits a model to the labels, or to the mean log odds of `teachers` if there are any."""
    inputs = samples.inputs
    mean, std = inputs.mean(0), inputs.std(0) + 1e-3
    sizes = itertools.pairwise((inputs.shape[1], *HIDDEN_WIDTHS, 1))
    model = nn.Sequential(*[part for size in sizes for part in (nn.Linear(*size), nn.ReLU())][:-1])
    learner = nn.Sequential(model[:2], nn.Dropout(0 if teachers else DROPOUT), model[2:])
    noise = torch.tensor([INPUT_NOISE] * (len(mean) - picture_inputs) + [PICTURE_INPUT_NOISE] * picture_inputs)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.01 if teachers else 0.5)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.005, total_steps=STEPS)
    for chosen in samples.draw(STEPS * BATCH).view(STEPS, BATCH):
        batch = (inputs[chosen] - mean) / std + noise * torch.randn(BATCH, len(mean))
        optimiser.zero_grad()
        if teachers:
            taught = torch.stack([teacher(batch * std + mean) for teacher in teachers]).mean(0)
            functional.smooth_l1_loss(learner(batch), taught).backward()
        else:
            functional.binary_cross_entropy_with_logits(learner(batch)[:, 0], samples.labels[chosen]).backward()
        optimiser.step()
        schedule.step()
    model.requires_grad_(False)
    model[0].weight /= std
    model[0].bias -= model[0].weight @ mean
    return model


def export(model: nn.Sequential, path: Path) -> None:
    """Writes the model as ONNX convolutions over a single pixel, which is what `src/inference` runs."""
    layers = [nn.Conv2d(p.in_features, p.out_features, 1) if isinstance(p, nn.Linear) else p for p in model]
    for layer, part in zip(layers[::2], model[::2], strict=True):
        layer.weight.data, layer.bias.data = part.weight[..., None, None], part.bias
    torch.onnx.export(nn.Sequential(*layers), (torch.zeros(1, model[0].in_features, 1, 1),), path, dynamo=False)
    quantise_weights(str(path))


def report(log_odds: Tensor, labels: Tensor) -> None:
    loss, wrong = functional.binary_cross_entropy_with_logits(log_odds, labels), (log_odds > 0) != (labels > 0)
    print(f"{len(labels)} samples kept aside, {wrong.float().mean():.2%} wrong, log loss {loss:.4f}")
    for low, high in itertools.pairwise(CALIBRATION_BINS):
        band = (log_odds.sigmoid() > low) & (log_odds.sigmoid() <= high)
        print(f"  {band.sum():7} given {log_odds[band].sigmoid().mean():6.1%}, true {labels[band].mean():6.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--kinds", nargs="+", default=list(PICTURE_INPUT_COUNTS), choices=list(PICTURE_INPUT_COUNTS))
    parser.add_argument("--out", type=Path, default=Path("models"))
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    left_out = illegible(Samples.load(args.samples, "sides"))
    for kind in args.kinds:
        samples = Samples.load(args.samples, kind)
        samples = samples.where(~torch.isin(samples.scenes, left_out))
        if kind == "meetings":
            samples.labels[samples.column("miss of pen") < math.log(MAX_HIDDEN_MISS)] = 1
        if kind == "edges":
            samples.labels[samples.column("nearest parallel") < math.log(MAX_DUPLICATE_DISTANCE_PX)] = 0
        training = samples.where(samples.scenes % HOLD_OUT_EVERY > 0)
        held_out = samples.where(samples.scenes % HOLD_OUT_EVERY == 0)
        teachers = [fit(training, PICTURE_INPUT_COUNTS[kind]) for _ in range(TEACHERS)]
        model = fit(training, PICTURE_INPUT_COUNTS[kind], teachers)
        held_out = held_out.where(held_out.draw(len(held_out.labels)))
        print(f"{kind}: fitted on {len(training.labels)} from {len(training.scenes.unique())} scenes;", end=" ")
        report(model(held_out.inputs)[:, 0], held_out.labels)
        export(model, args.out / f"{kind}.onnx")


if __name__ == "__main__":
    main()
