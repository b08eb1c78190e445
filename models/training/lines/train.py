"""Trains the line network on scenes that are drawn as it goes, and writes `models/lines.onnx`.

It resumes from its checkpoint if there is one. `models/README.md` has the commands.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

import batches
from network import OUTPUT_MAPS, LineNet, export, load_from_onnx
from page import SCENE_SIZE

# The number of steps over which the learning rate rises to its peak.
WARM_UP_STEPS = 200
# About this fraction of the run, at its end, has a linearly falling learning rate.
DECAY_FRACTION = 0.75
# The weight of each map in the loss: lines, circles, corners, dots.
MAP_WEIGHTS = torch.tensor([1.0, 0.5, 0.5, 0.4])


def scene_losses(logits: Tensor, maps: Tensor, known: Tensor) -> Tensor:
    """Each scene's loss: cross-entropy, plus a Dice-like term that gives small and large figures equal weight."""
    entropy = functional.binary_cross_entropy_with_logits(logits, maps, known, reduction="none")
    predicted = logits.sigmoid() * known
    maps = maps * known
    # Summing whole rows first is several times as fast.
    entropy, squared_error, squared_total = (
        part.flatten(2).sum(1).view(len(maps), -1, OUTPUT_MAPS, 4).sum((1, 3))
        for part in (entropy, (predicted - maps).square(), predicted.square() + maps.square())
    )
    return (8 * entropy / SCENE_SIZE**2 + squared_error / (squared_total + 300)) @ MAP_WEIGHTS


class Muon:
    """The Muon optimiser (Jordan et al. 2024): momentum with orthogonalised steps. It trains the inner convolutions."""

    def __init__(self, weights: list[Tensor]) -> None:
        self.pairs = [(weight, torch.zeros_like(weight)) for weight in weights]

    def step(self, learning_rate: float) -> None:
        for weight, momentum in self.pairs:
            momentum.lerp_(weight.grad, 0.07)
            step = weight.grad.lerp(momentum, 0.93).flatten(1)
            step /= step.norm() + 1e-9
            # Newton-Schulz iteration, which makes the step nearly orthogonal.
            for _ in range(5):
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            weight.data.mul_(1 - 0.03 * learning_rate).sub_(step.float().view(weight.shape), alpha=learning_rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=34_000)
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--start", help="an exported network to start from, if there is no checkpoint")
    parser.add_argument("--checkpoint", type=Path, default=Path("target/lines.pt"))
    parser.add_argument("--out", default="models/lines.onnx")
    parser.add_argument("--half", action="store_true", help="use 16-bit floats, if the processor has them")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)

    net = LineNet().to(memory_format=torch.channels_last)
    steps_done = 0
    if args.start and not args.checkpoint.exists():
        batches.fill_pool(0)
        canvases = np.concatenate([batches.next_batch({})[1] for _ in range(16)])
        load_from_onnx(net, args.start, torch.from_numpy(canvases).float().permute(0, 3, 1, 2))
    averaged = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.99), use_buffers=True)
    inner = {name: w for name, w in net.named_parameters() if w.dim() == 4 and not name.startswith("head")}
    muon = Muon(list(inner.values()))
    adam = torch.optim.Adam([w for name, w in net.named_parameters() if name not in inner], betas=(0.9, 0.98))
    if args.checkpoint.exists():
        steps_done, *states = torch.load(args.checkpoint)
        for part, state in zip((net, averaged, adam), states, strict=True):
            part.load_state_dict(state)

    batch_worker = ProcessPoolExecutor(1, initializer=batches.fill_pool, initargs=(steps_done,))
    last_losses: dict[int, float] = {}
    next_batch = batch_worker.submit(batches.next_batch, last_losses)
    start = time.time()
    recent_losses = []
    for step in range(steps_done + 1, args.steps + 1):
        scene_numbers, canvases, maps = next_batch.result()
        next_batch = batch_worker.submit(batches.next_batch, last_losses)
        with torch.autocast("cpu", torch.bfloat16, enabled=args.half):
            logits = net(torch.from_numpy(canvases).float().permute(0, 3, 1, 2))
        loss = scene_losses(logits.float().permute(0, 2, 3, 1), *(torch.from_numpy(maps) / 255).chunk(2, 3))
        net.zero_grad()
        loss.mean().backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 2)
        learning_rate = args.rate * min(step / WARM_UP_STEPS, 1, 0.02 + (1 - step / args.steps) / DECAY_FRACTION)
        adam.param_groups[0]["lr"] = learning_rate / 2
        with torch.autocast("cpu", torch.bfloat16, enabled=args.half):
            muon.step(learning_rate)
        adam.step()
        averaged.update_parameters(net)
        last_losses = dict(zip(scene_numbers, loss.tolist(), strict=True))
        recent_losses += loss[-batches.NEW_PER_BATCH :].tolist()
        if step % 100 == 0 or step == args.steps:
            print(
                f"step {step}: loss {np.mean(recent_losses):.3f} on fresh scenes, {time.time() - start:.0f} s",
                flush=True,
            )
            recent_losses.clear()
            torch.save([step, net.state_dict(), averaged.state_dict(), adam.state_dict()], args.checkpoint)
            export(averaged.module, args.out)


if __name__ == "__main__":
    main()
