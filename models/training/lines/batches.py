"""Batches of scenes for the network to learn from. They are made in a process of their own."""

import cv2
import numpy as np
from numpy.typing import NDArray

from dice import Pixels, chance, dice, seed
from network import INPUTS, MAPS, features
from page import SIDE
from scenes import Scene, scene

BATCH = 6
# Each batch has so many new scenes. The rest are drawn from the last so many, the hard ones oftener.
FRESH, POOL = 3, 3000
# A loss above this makes a scene no likelier, since some cannot be read at all.
HARDEST = 1.5

Halves = NDArray[np.float16]

pool: dict[int, Scene] = {}
hardness: dict[int, float] = {}


def start(value: int) -> None:
    cv2.setNumThreads(1)
    seed(value)
    for number in range(20 * BATCH):
        pool[number], hardness[number] = scene(), 1


def example(one: Scene) -> tuple[Halves, Pixels]:
    """The network's input, and its target followed by where that is known. They are turned and recoloured at random."""
    seen = features(one.picture[..., dice.sample(range(3), 3)])
    if chance(0.2):
        seen[..., :-1] *= -1
    canvas, maps = np.zeros((SIDE, SIDE, INPUTS), np.float16), np.dstack([one.maps, one.known])
    canvas[one.top :, one.left :][: seen.shape[0], : seen.shape[1]] = seen
    for axis in (0, 1):
        if chance(0.4):
            canvas, maps = np.flip(canvas, axis), np.flip(maps, axis)
    if chance(0.3):
        canvas, maps = canvas.swapaxes(0, 1), maps.swapaxes(0, 1)
    # Each map's pixels go in fours, as the network gives them.
    quarters = maps.reshape(SIDE // 2, 2, SIDE // 2, 2, 2 * MAPS).transpose(0, 2, 4, 1, 3)
    return canvas, quarters.reshape(SIDE // 2, SIDE // 2, -1)


def next_batch(losses: dict[int, float]) -> tuple[list[int], Halves, Pixels]:
    """The numbers of some scenes, the fresh ones last, with their examples. `losses` are those of an earlier batch."""
    hardness.update({number: min(loss, HARDEST) for number, loss in losses.items() if number in pool})
    chosen = dice.choices(list(hardness), list(hardness.values()), k=BATCH - FRESH)
    for _ in range(FRESH):
        chosen.append(number := max(pool) + 1)
        pool[number], hardness[number] = scene(), 0
    canvases, maps = zip(*(example(pool[number]) for number in chosen), strict=True)
    for number in list(pool)[:-POOL]:
        del pool[number], hardness[number]
    return chosen, np.stack(canvases), np.stack(maps)
