// The crop tool, which chooses a part of the picture to read. A drag draws a new box, moves the box, or moves one of
// its corners.

import {
  boundingBox,
  clampToBox,
  contains,
  cornersOf,
  distance,
  minBy,
  minus,
  outlineOf,
  overlapRatio,
  plus,
  scaled,
  size,
} from "../geometry.js";
import type { Box, Point } from "../protocol.js";
import { announce } from "./dom.js";
import type { Drag, Tool } from "./gestures.js";
import type { Stage } from "./stage.js";

/**
 * How far from a corner, in screen pixels, a drag still grabs it. A lower value starts a new box by mistake; a higher
 * one leaves no room to start one.
 */
const HANDLE_RADIUS_PX = 32;

/**
 * How far an arrow key moves a corner, as a fraction of the picture's size. The box must also be larger than this. A
 * lower value takes many presses; a higher one is too coarse for a small figure.
 */
const KEY_STEP = 0.02;

export class CropTool implements Tool {
  #box: Box;

  /** `whole` is the picture's box. `done` receives the chosen box, or undefined if the user cancelled. */
  constructor(
    private readonly stage: Stage,
    private readonly whole: Box,
    start: Box,
    private readonly done: (box?: Box) => void,
  ) {
    this.#box = whole;
    this.#setBox(start);
  }

  startDrag(position: Point): Drag {
    const corners = cornersOf(this.#box);
    const handle = minBy(corners, (corner) => distance(corner, position), HANDLE_RADIUS_PX / this.stage.scale);
    const isInsideCrop = contains(this.#box, position) && overlapRatio(this.#box, this.whole) < 1;
    if (!handle && isInsideCrop) return this.#dragWholeBox(position);
    const fixedCorner = (handle && corners[(corners.indexOf(handle) + 2) % 4]) ?? position;
    return { move: (to) => this.#setBox([fixedCorner, to]), end: () => undefined };
  }

  onArrowKey([x, y]: Point, isShifted: boolean): void {
    const [width, height] = size(this.whole);
    const [min, max] = this.#box;
    const offset = scaled([x * width, y * height], KEY_STEP);
    this.#setBox(isShifted ? [min, plus(max, offset)] : [plus(min, offset), max]);
    const [from, to] = this.#box.map(
      ([x, y]) => `${Math.round((100 * x) / width)}% across, ${Math.round((100 * y) / height)}% down`,
    );
    announce(`From ${from}, to ${to}.`);
  }

  enter(): void {
    const [min, max] = this.#box;
    this.done([
      [Math.floor(min[0]), Math.floor(min[1])],
      [Math.ceil(max[0]), Math.ceil(max[1])],
    ]);
  }

  cancel(): void {
    this.done();
  }

  /** A drag that moves the box without letting it leave the picture. */
  #dragWholeBox(from: Point): Drag {
    const [min, max] = this.#box;
    const allowedOffsets = [minus(this.whole[0], this.#box[0]), minus(this.whole[1], this.#box[1])] as const;
    const move = (to: Point): void => {
      const offset = clampToBox(allowedOffsets, minus(to, from));
      this.#setBox([plus(min, offset), plus(max, offset)]);
    };
    return { move, end: () => undefined };
  }

  /** Sets the box from two opposite corners, unless it would be too small, and redraws it. */
  #setBox([from, to]: Box): void {
    const box = boundingBox([clampToBox(this.whole, from), clampToBox(this.whole, to)]);
    const excessSize = minus(size(box), scaled(size(this.whole), KEY_STEP));
    if (excessSize.every((excess) => excess > 0)) this.#box = box;
    this.stage.draw("shade", [cornersOf(this.whole), cornersOf(this.#box)]);
    this.stage.draw("cropped", [outlineOf(this.#box)]);
    this.stage.draw(
      "handles",
      cornersOf(this.#box).map((corner) => [corner]),
    );
  }
}
