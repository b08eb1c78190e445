"""Fits the three classifiers on what `samples.py` wrote, and prints their calibration on scenes kept aside."""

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

WIDTHS, DROPOUT, BATCH, STEPS = (80, 32), 0.3, 512, 8000
# One fit is noisy on real pictures. So this many are made, and the model that is kept learns their mean log odds.
TEACHERS = 5
# Each input is blurred by this share of its spread, so that none decides alone. Those that go for a whole picture are
# blurred more, or the model would learn the scenes by heart.
BLUR, PICTURE_BLUR = 0.15, 0.6
# How many inputs of each model, counted from the last, go for a whole picture.
OF_PICTURE = {"edges": 7, "sides": 23, "meetings": 14}
# A scene is legible if at most this share of its sides show neither on the map nor in ink.
UNSEEN = 0.01
# Lines that miss a point by less than this share of the pen's width leave no paper between them, and so meet.
BLOTTED = 0.4
# An edge line within this many canvas pixels of a traced one adds nothing, even if it is true.
TRACED = 3.5
# How much a sample counts if some of the network's lines were erased. More trusts the edge detector further.
ERASED_WEIGHT = 0.5
# One scene in this many is kept aside.
ASIDE = 8
BANDS = (0, 0.01, 0.05, 0.15, 0.35, 0.65, 0.85, 0.95, 0.99, 1)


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
        """The indices of some samples. A hard scene gives many, but counts little more for that."""
        _, scenes, sizes = self.scenes.unique(return_inverse=True, return_counts=True)
        weights = torch.where(self.is_erased, ERASED_WEIGHT, 1) / (sizes[scenes] + 30.0)
        return torch.multinomial(weights, count, replacement=True)


def illegible(sides: Samples) -> Tensor:
    """The numbers of the scenes in which a person could not see nearly every side. They would teach guessing."""
    sides = sides.where(~sides.is_erased)
    numbers, scenes = sides.scenes.unique(return_inverse=True)
    is_faint = (sides.column("map mean") < 0.3) & (sides.column("against the bold") < math.log(0.25))
    # A person sees where a board ends, however like its rim the last tiles are.
    is_unseen = is_faint & (sides.column("edge mean") < 0.5) & (sides.column("fellows' borders") < 0.6)
    return numbers[scenes.bincount(sides.labels * is_unseen) > UNSEEN * scenes.bincount(sides.labels)]


def fitted(samples: Samples, of_picture: int, teachers: Sequence[nn.Sequential] = ()) -> nn.Sequential:
    """A model of the labels, or of what the `teachers` say."""
    inputs = samples.inputs
    mean, spread = inputs.mean(0), inputs.std(0) + 1e-3
    sizes = itertools.pairwise((inputs.shape[1], *WIDTHS, 1))
    model = nn.Sequential(*[part for size in sizes for part in (nn.Linear(*size), nn.ReLU())][:-1])
    learner = nn.Sequential(model[:2], nn.Dropout(0 if teachers else DROPOUT), model[2:])
    blur = torch.tensor([BLUR] * (len(mean) - of_picture) + [PICTURE_BLUR] * of_picture)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.01 if teachers else 0.5)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.005, total_steps=STEPS)
    for chosen in samples.draw(STEPS * BATCH).view(STEPS, BATCH):
        batch = (inputs[chosen] - mean) / spread + blur * torch.randn(BATCH, len(mean))
        optimiser.zero_grad()
        if teachers:
            taught = torch.stack([teacher(batch * spread + mean) for teacher in teachers]).mean(0)
            functional.smooth_l1_loss(learner(batch), taught).backward()
        else:
            functional.binary_cross_entropy_with_logits(learner(batch)[:, 0], samples.labels[chosen]).backward()
        optimiser.step()
        schedule.step()
    model.requires_grad_(False)
    model[0].weight /= spread
    model[0].bias -= model[0].weight @ mean
    return model


def export(model: nn.Sequential, path: Path) -> None:
    """As convolutions over a single pixel, which is what `src/inference` runs."""
    layers = [nn.Conv2d(p.in_features, p.out_features, 1) if isinstance(p, nn.Linear) else p for p in model]
    for layer, part in zip(layers[::2], model[::2], strict=True):
        layer.weight.data, layer.bias.data = part.weight[..., None, None], part.bias
    torch.onnx.export(nn.Sequential(*layers), (torch.zeros(1, model[0].in_features, 1, 1),), path, dynamo=False)


def report(log_odds: Tensor, labels: Tensor) -> None:
    loss, wrong = functional.binary_cross_entropy_with_logits(log_odds, labels), (log_odds > 0) != (labels > 0)
    print(f"{len(labels)} samples kept aside, {wrong.float().mean():.2%} wrong, log loss {loss:.4f}")
    for low, high in itertools.pairwise(BANDS):
        band = (log_odds.sigmoid() > low) & (log_odds.sigmoid() <= high)
        print(f"  {band.sum():7} given {log_odds[band].sigmoid().mean():6.1%}, true {labels[band].mean():6.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--kinds", nargs="+", default=list(OF_PICTURE), choices=list(OF_PICTURE))
    parser.add_argument("--out", type=Path, default=Path("models"))
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    left_out = illegible(Samples.load(args.samples, "sides"))
    for kind in args.kinds:
        samples = Samples.load(args.samples, kind)
        samples = samples.where(~torch.isin(samples.scenes, left_out))
        if kind == "meetings":
            samples.labels[samples.column("miss of pen") < math.log(BLOTTED)] = 1
        if kind == "edges":
            samples.labels[samples.column("nearest parallel") < math.log(TRACED)] = 0
        learned, aside = samples.where(samples.scenes % ASIDE > 0), samples.where(samples.scenes % ASIDE == 0)
        model = fitted(learned, OF_PICTURE[kind], [fitted(learned, OF_PICTURE[kind]) for _ in range(TEACHERS)])
        aside = aside.where(aside.draw(len(aside.labels)))
        print(f"{kind}: fitted on {len(learned.labels)} from {len(learned.scenes.unique())} scenes;", end=" ")
        report(model(aside.inputs)[:, 0], aside.labels)
        export(model, args.out / f"{kind}.onnx")


if __name__ == "__main__":
    main()
