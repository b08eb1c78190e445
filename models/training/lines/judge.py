"""Fits the judge's two models on what `questions.py` wrote, and prints their calibration on scenes kept aside."""

import argparse
import itertools
import math
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTHS, DROPOUT, BATCH, STEPS = (80, 32), 0.3, 512, 5000
# Each input is blurred by this share of its spread, so that none decides alone. Those that go for a whole picture are
# blurred more, or the model would learn the scenes by heart.
BLUR, PICTURE_BLUR = 0.2, 0.7
# How many inputs of each model, counted from the last, go for a whole picture.
OF_PICTURE = {"sides": 22, "meetings": 14}
# A scene is legible if at most this share of its sides show neither on the map nor in ink.
UNSEEN = 0.01
# Lines that miss a point by less than this share of the pen's width leave no paper between them, and so meet.
BLOTTED = 0.4
# Every so many-th scene is kept aside.
ASIDE = 8
BANDS = (0, 0.01, 0.05, 0.15, 0.35, 0.65, 0.85, 0.95, 0.99, 1)


def legible(sides: Tensor, names: list[str]) -> Tensor:
    """The numbers of the scenes in which a person could see nearly every side. The rest would teach guessing."""
    wanted = ("map mean", "against the bold", "fellows' borders")
    lit, ink, borders = (sides[:, 2 + names.index(name)] for name in wanted)
    numbers, scenes = sides[:, 0].unique(return_inverse=True)
    # A person sees where a board ends, however like its rim the last tiles are.
    unseen = scenes.bincount(sides[:, 1] * ((lit < 0.3) & (ink < math.log(0.25)) & (borders < 0.6)))
    return numbers[unseen <= UNSEEN * scenes.bincount(sides[:, 1])]


def evened(rows: Tensor, count: int) -> Tensor:
    """The indices of a sample of `rows`. A hard scene raises many questions, but counts little for that."""
    _, scenes, sizes = rows[:, 0].unique(return_inverse=True, return_counts=True)
    return torch.multinomial(1 / (sizes[scenes] + 30.0), count, replacement=True)


def fitted(rows: Tensor, of_picture: int) -> nn.Sequential:
    inputs, answers = rows[:, 2:], rows[:, 1]
    mean, spread = inputs.mean(0), inputs.std(0) + 1e-3
    sizes = itertools.pairwise((inputs.shape[1], *WIDTHS, 1))
    model = nn.Sequential(*[part for size in sizes for part in (nn.Linear(*size), nn.ReLU())][:-1])
    learner = nn.Sequential(model[:2], nn.Dropout(DROPOUT), model[2:])
    blur = torch.tensor([BLUR] * (len(mean) - of_picture) + [PICTURE_BLUR] * of_picture)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.5)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.005, total_steps=STEPS)
    for chosen in evened(rows, STEPS * BATCH).view(STEPS, BATCH):
        batch = (inputs[chosen] - mean) / spread + blur * torch.randn(BATCH, len(mean))
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(learner(batch)[:, 0], answers[chosen]).backward()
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


def report(odds: Tensor, answers: Tensor) -> None:
    loss, wrong = functional.binary_cross_entropy_with_logits(odds, answers), (odds > 0) != (answers > 0)
    print(f"{len(odds)} questions, {wrong.float().mean():.2%} answered wrongly, log loss {loss:.4f}")
    for low, high in itertools.pairwise(BANDS):
        band = (odds.sigmoid() > low) & (odds.sigmoid() <= high)
        print(f"  {band.sum():7} given {odds[band].sigmoid().mean():6.1%}, true {answers[band].mean():6.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, default=Path("models"))
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    files = [np.load(path) for path in args.questions]
    tables = {kind: torch.from_numpy(np.concatenate([file[kind] for file in files])) for kind in OF_PICTURE}
    scenes = legible(tables["sides"], files[0]["names of sides"].tolist())
    miss = tables["meetings"][:, 2 + files[0]["names of meetings"].tolist().index("miss of pen")]
    tables["meetings"][miss < math.log(BLOTTED), 1] = 1
    print(f"{len(scenes)} legible scenes")
    for kind, table in tables.items():
        rows = table[torch.isin(table[:, 0], scenes)]
        learned, aside = rows[rows[:, 0] % ASIDE > 0], rows[rows[:, 0] % ASIDE == 0]
        model = fitted(learned, OF_PICTURE[kind])
        aside = aside[evened(aside, len(aside))]
        print(f"{kind}: fitted on {len(learned)};", end=" ")
        report(model(aside[:, 2:])[:, 0], aside[:, 1])
        export(model, args.out / f"{kind}.onnx")


if __name__ == "__main__":
    main()
