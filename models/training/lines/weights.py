"""Fits the weights of the search's cost on drawn puzzles, and writes `models/weights.json`.

gridcount lists each puzzle's best reading and its rivals. The fit makes the cheapest right one cost less than the
cheapest wrong one, by the log odds that it is right. Only rivals near the present weights are listed, so the fit is
held near those, as strongly as cross-validation finds best. `models/README.md` has the commands.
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

# The weights of each kind of choice and of irregularity, in the order of `src/vision/weights.rs`.
SIDE, MEETING = ("side", "map", "unbroken", "agreement"), ("meeting", "meant")
COSTS = ("gap", "run", "hole", "contradiction")
NAMES = SIDE + MEETING + COSTS
SHAPES = ("squares", "rectangles", "triangles")
# Where each kind of choice has its terms. The last column holds log odds that no weight changes.
COLUMNS = {"side": 0, "meeting": len(SIDE), "other": len(NAMES)}
# What it may cost to move a weight by its own size, against one puzzle's loss.
PULLS = (0.3, 1, 3, 10, 30)
FOLDS, STEPS = 5, 150
# The least weight. A negative cost would reward disorder, and the search relies on there being none.
FLOOR = 0.05

Reading = dict[str, Any]


@dataclass
class Puzzles:
    """Flips belong to groups that fall together, groups to readings, and readings to puzzles."""

    # For each flip, the terms of the log odds that it goes against.
    terms: Tensor
    group_of_flip: Tensor
    is_side_group: Tensor
    reading_of_group: Tensor
    irregularities: Tensor
    is_right: Tensor
    puzzle_of_reading: Tensor

    @staticmethod
    def of(puzzles: list[list[Reading]]) -> "Puzzles":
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
            torch.tensor([reading["irregularities"] for _, reading in readings]),
            torch.tensor([reading["is_right"] for _, reading in readings]),
            torch.tensor([number for number, _ in readings]),
        )

    def margins(self, weights: Tensor) -> Tensor:
        """For each puzzle, how much more its cheapest wrong reading costs than its cheapest right one."""
        against = self.terms @ torch.cat([weights, torch.ones(1)])

        def size(odds: Tensor) -> Tensor:
            """As `search::price` has it."""
            length = (pooled(odds.square(), self.group_of_flip, "sum") + 1e-9).sqrt()
            return torch.where(self.is_side_group, length, pooled(odds, self.group_of_flip, "amax"))

        prices = size(against.relu()) - size((-against).relu())
        costs = (self.irregularities @ weights[-len(COSTS) :]).index_add(0, self.reading_of_group, prices)
        wrong, right = (
            pooled(costs[are], self.puzzle_of_reading[are], "amin") for are in (~self.is_right, self.is_right)
        )
        return wrong - right


def pooled(values: Tensor, owners: Tensor, how: str) -> Tensor:
    return torch.zeros(int(owners.max()) + 1).scatter_reduce(0, owners, values, how, include_self=False)


def losses(margins: Tensor) -> Tensor:
    return functional.softplus(-margins)


def fitted(puzzles: Puzzles, chosen: Tensor, start: Tensor, pull: float) -> Tensor:
    weights = start.clone().requires_grad_()
    optimiser = torch.optim.Adam([weights], 0.03)
    for _ in range(STEPS):
        optimiser.zero_grad()
        moved = ((weights - start) / start.clamp(min=0.5)).square().sum()
        (losses(puzzles.margins(weights))[chosen].sum() + pull * moved).backward()
        optimiser.step()
        weights.data.clamp_(min=FLOOR)
    return weights.detach()


def gathered(folders: list[Path], binary: str) -> list[list[Reading]]:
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
    start, puzzles = torch.tensor([present[name] for name in NAMES]), Puzzles.of(gathered(args.folders, args.bin))
    report("present weights", before := puzzles.margins(start))

    folds, held_out = torch.arange(len(before)) % FOLDS, {}
    for pull in PULLS:
        fits = [puzzles.margins(fitted(puzzles, folds != fold, start, pull)) for fold in range(FOLDS)]
        held_out[pull] = torch.stack(fits).gather(0, folds[None])[0]
        report(f"held out, with a pull of {pull}", held_out[pull])
    best = min(PULLS, key=lambda pull: float(losses(held_out[pull]).mean()))
    weights = fitted(puzzles, folds >= 0, start, best).tolist()
    text = json.dumps({name: round(weight, 2) for name, weight in zip(NAMES, weights, strict=True)}, indent=2)
    args.weights.write_text(text + "\n")
    print(text)


if __name__ == "__main__":
    main()
