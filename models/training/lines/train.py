"""Trains the line network on scenes drawn as it goes, and writes `models/lines.onnx`.

It goes on from its checkpoint if there is one. `models/README.md` has the commands.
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
from network import MAPS, LineNet, export, restore
from page import SIDE

WARM_UP, COOLING = 200, 0.75
# How much a pixel of each map counts: lines, circles, corners, dots.
WEIGHTS = torch.tensor([1.0, 0.5, 0.5, 0.4])


def losses(logits: Tensor, maps: Tensor, known: Tensor) -> Tensor:
    """For each scene: cross-entropy, and a term for overlap that makes a small figure count like a large one."""
    entropy = functional.binary_cross_entropy_with_logits(logits, maps, known, reduction="none")
    found, maps = logits.sigmoid() * known, maps * known
    # Summing whole rows first is several times as fast.
    entropy, apart, both = (
        part.flatten(2).sum(1).view(len(maps), -1, MAPS, 4).sum((1, 3))
        for part in (entropy, (found - maps).square(), found.square() + maps.square())
    )
    return (8 * entropy / SIDE**2 + apart / (both + 300)) @ WEIGHTS


class Muon:
    """Momentum whose steps are made orthogonal (Jordan et al. 2024), for the inner convolutions."""

    def __init__(self, weights: list[Tensor]) -> None:
        self.pairs = [(weight, torch.zeros_like(weight)) for weight in weights]

    def step(self, rate: float) -> None:
        for weight, momentum in self.pairs:
            momentum.lerp_(weight.grad, 0.07)
            step = weight.grad.lerp(momentum, 0.93).flatten(1)
            step /= step.norm() + 1e-9
            for _ in range(5):
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            weight.data.mul_(1 - 0.03 * rate).sub_(step.float().view(weight.shape), alpha=rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=34_000)
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--start", help="an exported network to go on from, where there is no checkpoint")
    parser.add_argument("--checkpoint", type=Path, default=Path("target/lines.pt"))
    parser.add_argument("--out", default="models/lines.onnx")
    parser.add_argument("--half", action="store_true", help="use 16-bit floats, if the processor has them")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)

    net, done = LineNet().to(memory_format=torch.channels_last), 0
    if args.start and not args.checkpoint.exists():
        batches.start(0)
        canvases = np.concatenate([batches.next_batch({})[1] for _ in range(16)])
        restore(net, args.start, torch.from_numpy(canvases).float().permute(0, 3, 1, 2))
    mean = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.99), use_buffers=True)
    inner = {name: w for name, w in net.named_parameters() if w.dim() == 4 and not name.startswith("head")}
    muon = Muon(list(inner.values()))
    adam = torch.optim.Adam([w for name, w in net.named_parameters() if name not in inner], betas=(0.9, 0.98))
    if args.checkpoint.exists():
        done, *states = torch.load(args.checkpoint)
        for part, state in zip((net, mean, adam), states, strict=True):
            part.load_state_dict(state)

    drawer = ProcessPoolExecutor(1, initializer=batches.start, initargs=(done,))
    last: dict[int, float] = {}
    coming = drawer.submit(batches.next_batch, last)
    start, recent = time.time(), []
    for step in range(done + 1, args.steps + 1):
        chosen, canvases, maps = coming.result()
        coming = drawer.submit(batches.next_batch, last)
        with torch.autocast("cpu", torch.bfloat16, enabled=args.half):
            logits = net(torch.from_numpy(canvases).float().permute(0, 3, 1, 2))
        loss = losses(logits.float().permute(0, 2, 3, 1), *(torch.from_numpy(maps) / 255).chunk(2, 3))
        net.zero_grad()
        loss.mean().backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 2)
        rate = args.rate * min(step / WARM_UP, 1, 0.02 + (1 - step / args.steps) / COOLING)
        adam.param_groups[0]["lr"] = rate / 2
        with torch.autocast("cpu", torch.bfloat16, enabled=args.half):
            muon.step(rate)
        adam.step()
        mean.update_parameters(net)
        last = dict(zip(chosen, loss.tolist(), strict=True))
        recent += loss[-batches.FRESH :].tolist()
        if step % 100 == 0 or step == args.steps:
            print(f"step {step}: loss {np.mean(recent):.3f} on fresh scenes, {time.time() - start:.0f} s", flush=True)
            recent.clear()
            torch.save([step, net.state_dict(), mean.state_dict(), adam.state_dict()], args.checkpoint)
            export(mean.module, args.out)


if __name__ == "__main__":
    main()
