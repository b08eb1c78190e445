"""Fits the weights of the search's cost on drawn puzzles, and writes `models/weights.json`.

gridcount lists each puzzle's best reading and its alternatives. The loss is logistic in how much less the cheapest
right reading costs than the cheapest wrong one. Only alternatives near the present weights are listed, so the fit is
regularised towards those weights, with a strength that cross-validation picks. `models/README.md` has the commands.
"""

import argparse
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

# The weights of the terms of a side's log odds. All names are in the order of `src/vision/weights.rs`.
SIDE = (
    "side_classifier",
    "mean_probability",
    "weakest_probability",
    "detector_agreement",
    "regular_dashes",
    "ink_continuity",
)
# The weights of the terms of the log odds that two corners are one.
MEETING = ("meeting_classifier", "meeting_bias")
# The weights of the regularity prior.
COSTS = ("line_break", "loose_end", "irregular_run", "not_full_grid", "contradiction")
NAMES = SIDE + MEETING + COSTS
SHAPES = ("squares", "rectangles", "triangles")
# The first column of each kind of choice's terms. The last column holds log odds that no weight changes.
COLUMNS = {"side": 0, "meeting": len(SIDE), "other": len(NAMES)}
# The regularisation strengths that are tried: the cost of moving a weight by its own size, in units of one puzzle's
# loss. A higher value keeps the present weights; a lower one moves to weights whose alternatives were never listed.
PENALTIES = (0.3, 1, 3, 10, 30, 100)
# Number of cross-validation folds.
FOLDS = 5
# Number of optimiser steps in one fit. A higher value costs time; a lower one stops before the fit has converged.
STEPS = 150
# Smallest weight. A higher value keeps useless terms; a negative one would reward irregularity, which the search
# assumes never happens.
MIN_WEIGHT = 0.05
# Factor on the fitted weights of sides and meetings, since real pictures are clearer than these puzzles. A higher value
# makes wrong answers sure; a lower one makes more right answers unsure.
EVIDENCE_GAIN = 1.15
GAINS = torch.tensor([1 if name in COSTS else EVIDENCE_GAIN for name in NAMES])
# How far the weights move towards the fitted ones. A higher value makes more right answers on real pictures unsure; a
# lower one counts fewer of them right.
STEP_FRACTION = 0.4

Reading = dict[str, Any]


@dataclass
class Puzzles:
    """All puzzles as flat tensors. Flips belong to linked groups, groups to readings, and readings to puzzles."""

    # For each flip, the terms of the log odds that it goes against.
    terms: Tensor
    group_of_flip: Tensor
    is_side_group: Tensor
    reading_of_group: Tensor
    irregularities: Tensor
    is_right: Tensor
    puzzle_of_reading: Tensor

    @staticmethod
    def from_readings(puzzles: list[list[Reading]]) -> "Puzzles":
        readings = [(number, reading) for number, puzzle in enumerate(puzzles) for reading in puzzle]
        groups = [(number, group) for number, (_, reading) in enumerate(readings) for group in reading["groups"]]
        flips = [(number, flip) for number, (_, group) in enumerate(groups) for flip in group]
        terms = torch.zeros(len(flips), len(NAMES) + 1)
        for row, (_, flip) in zip(terms, flips, strict=True):
            own = torch.tensor(flip["terms"])
            row[COLUMNS[flip["kind"]] :][: len(own)] = -own if flip["is_yes"] else own
        return Puzzles(
            terms,
            torch.tensor([number for number, _ in flips]),
            torch.tensor([group[0]["kind"] == "side" for _, group in groups]),
            torch.tensor([number for number, _ in groups]),
            torch.tensor([[reading["irregularities"][name] for name in COSTS] for _, reading in readings]),
            torch.tensor([reading["is_right"] for _, reading in readings]),
            torch.tensor([number for number, _ in readings]),
        )

    def margins(self, weights: Tensor) -> Tensor:
        """For each puzzle, how much more its cheapest wrong reading costs than its cheapest right one."""
        against = self.terms @ torch.cat([weights, torch.ones(1)])

        def group_cost(log_odds: Tensor) -> Tensor:
            """The cost of each group of flips, as `flip_cost` in `src/vision/search/local_search.rs` has it."""
            length = (reduce_by_owner(log_odds.square(), self.group_of_flip, "sum") + 1e-9).sqrt()
            return torch.where(self.is_side_group, length, reduce_by_owner(log_odds, self.group_of_flip, "amax"))

        flip_costs = group_cost(against.relu()) - group_cost((-against).relu())
        costs = (self.irregularities @ weights[-len(COSTS) :]).index_add(0, self.reading_of_group, flip_costs)
        wrong, right = (
            reduce_by_owner(costs[are], self.puzzle_of_reading[are], "amin") for are in (~self.is_right, self.is_right)
        )
        return wrong - right


def reduce_by_owner(values: Tensor, owners: Tensor, how: str) -> Tensor:
    return torch.zeros(int(owners.max()) + 1).scatter_reduce(0, owners, values, how, include_self=False)


def losses(margins: Tensor) -> Tensor:
    return functional.softplus(-margins)


def fit(puzzles: Puzzles, chosen: Tensor, start: Tensor, penalty: float) -> Tensor:
    weights = start.clone().requires_grad_()
    optimiser = torch.optim.Adam([weights], 0.03)
    for _ in range(STEPS):
        optimiser.zero_grad()
        moved = ((weights - start) / start.clamp(min=0.5)).square().sum()
        (losses(puzzles.margins(weights))[chosen].sum() + penalty * moved).backward()
        optimiser.step()
        weights.data.clamp_(min=MIN_WEIGHT)
    return weights.detach()


def load_puzzles(folders: list[Path], binary: str) -> list[list[Reading]]:
    """The readings of each puzzle that has both right and wrong ones. The others tell nothing of the weights."""
    listed = [(folder, json.loads(line)) for folder in folders for line in (folder / "manifest.jsonl").open()]
    paths = "".join(f"{folder / entry['file']}\n" for folder, entry in listed)
    printed = subprocess.run([binary, "--search"], input=paths, capture_output=True, text=True, check=True).stdout
    puzzles = [json.loads(line) for line in printed.splitlines()]
    for (_, entry), readings in zip(listed, puzzles, strict=True):
        for reading in readings:
            counts = zip(SHAPES, reading["counts"], strict=True)
            reading["is_right"] = all(entry["expect"].get(shape, count) == count for shape, count in counts)
    return [readings for readings in puzzles if len({reading["is_right"] for reading in readings}) == 2]


def strongest_good_penalty(margins: dict[float, Tensor]) -> float:
    """The strongest penalty whose held-out loss is within one standard error of the lowest.

    Real pictures differ from drawn ones, so the weights move no farther than the puzzles clearly call for.
    """
    lowest = min((losses(held_out) for held_out in margins.values()), key=lambda loss: float(loss.mean()))

    def is_good(penalty: float) -> bool:
        excess = losses(margins[penalty]) - lowest
        return bool(excess.mean() <= excess.std() / len(excess) ** 0.5)

    return max(filter(is_good, margins))


def report(title: str, margins: Tensor) -> None:
    print(f"{title}: log loss {losses(margins).mean():.4f}, {(margins < 0).sum()} of {len(margins)} wrong")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="each with a manifest, as puzzles.py writes it")
    parser.add_argument("--bin", default="target/release/examples/training_samples")
    parser.add_argument("--weights", type=Path, default=Path("models/weights.json"), help="those that --bin has")
    args = parser.parse_args()
    torch.set_num_threads(1)
    present = json.loads(args.weights.read_text())
    start, puzzles = (
        torch.tensor([(present | present["prior"])[name] for name in NAMES]),
        Puzzles.from_readings(load_puzzles(args.folders, args.bin)),
    )
    report("present weights", before := puzzles.margins(start))

    folds, held_out = torch.arange(len(before)) % FOLDS, {}
    for penalty in PENALTIES:
        fits = [puzzles.margins(fit(puzzles, folds != fold, start, penalty)) for fold in range(FOLDS)]
        held_out[penalty] = torch.stack(fits).gather(0, folds[None])[0]
        report(f"held out, with a penalty of {penalty}", held_out[penalty])
    target = GAINS * fit(puzzles, folds >= 0, start, strongest_good_penalty(held_out))
    weights = start.lerp(target, STEP_FRACTION).tolist()
    fitted = {name: round(weight, 2) for name, weight in zip(NAMES, weights, strict=True)}
    prior = {name: fitted.pop(name) for name in COSTS}
    text = json.dumps(fitted | {"prior": prior}, indent=2)
    args.weights.write_text(text + "\n")
    print(text)


if __name__ == "__main__":
    main()
