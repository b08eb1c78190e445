"""Builds the line network's training batches, in a process of their own.

Drawing a scene is slow, so each batch mixes new scenes with ones from a replay pool, in which hard scenes are likelier.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from common import Pixels, chance, rng, seed
from network import INPUT_CHANNELS, OUTPUT_MAPS, features
from page import SCENE_SIZE
from scenes import Scene, random_scene

BATCH_SIZE = 6
# How many scenes of each batch are newly drawn. The rest come from the pool.
NEW_PER_BATCH = 3
# How many of the latest scenes the pool holds.
POOL_SIZE = 3000
# The loss above which a scene gets no likelier to be replayed. A higher value wastes steps on unreadable scenes; a
# lower one treats hard and easy scenes alike.
MAX_SAMPLING_WEIGHT = 1.5

Float16Array = NDArray[np.float16]

pool: dict[int, Scene] = {}
# Each pooled scene's latest loss, capped, by scene number.
sampling_weights: dict[int, float] = {}


def fill_pool(value: int) -> None:
    """Seeds the random numbers, and fills the pool with its first scenes."""
    cv2.setNumThreads(1)
    seed(value)
    for number in range(20 * BATCH_SIZE):
        pool[number], sampling_weights[number] = random_scene(), 1


def augmented_example(scene: Scene) -> tuple[Float16Array, Pixels]:
    """The network's input for a scene, and its target maps followed by their masks, randomly flipped and recoloured."""
    inputs = features(scene.picture[..., rng.sample(range(3), 3)])
    if chance(0.2):
        inputs[..., :-1] *= -1
    canvas = np.zeros((SCENE_SIZE, SCENE_SIZE, INPUT_CHANNELS), np.float16)
    maps = np.dstack([scene.maps, scene.known])
    canvas[scene.top :, scene.left :][: inputs.shape[0], : inputs.shape[1]] = inputs
    for axis in (0, 1):
        if chance(0.4):
            canvas = np.flip(canvas, axis)
            maps = np.flip(maps, axis)
    if chance(0.3):
        canvas = canvas.swapaxes(0, 1)
        maps = maps.swapaxes(0, 1)
    # Space to depth: the network outputs each 2×2 block of a map as four channels.
    quarters = maps.reshape(SCENE_SIZE // 2, 2, SCENE_SIZE // 2, 2, 2 * OUTPUT_MAPS).transpose(0, 2, 4, 1, 3)
    return canvas, quarters.reshape(SCENE_SIZE // 2, SCENE_SIZE // 2, -1)


def next_batch(losses: dict[int, float]) -> tuple[list[int], Float16Array, Pixels]:
    """A batch's scene numbers, inputs and targets, with the new scenes last. `losses` are from an earlier batch."""
    sampling_weights.update(
        {number: min(loss, MAX_SAMPLING_WEIGHT) for number, loss in losses.items() if number in pool}
    )
    chosen = rng.choices(list(sampling_weights), list(sampling_weights.values()), k=BATCH_SIZE - NEW_PER_BATCH)
    for _ in range(NEW_PER_BATCH):
        chosen.append(number := max(pool) + 1)
        pool[number], sampling_weights[number] = random_scene(), 0
    canvases, maps = zip(*(augmented_example(pool[number]) for number in chosen), strict=True)
    for number in list(pool)[:-POOL_SIZE]:
        del pool[number], sampling_weights[number]
    return chosen, np.stack(canvases), np.stack(maps)
