// The tool that chooses a part of the picture.

import type { Box, Point } from "../protocol.js";
import { announce } from "./dom.js";
import { around, cornersOf, distance, least, minus, plus, size, times, within } from "./geometry.js";
import type { Drag, Tool } from "./gestures.js";
import type { Stage } from "./stage.js";

/** How far a finger may miss a handle, in pixels. Less starts a new box by mistake; more cannot start one. */
const REACH = 32;
/** What an arrow key moves, and the least width, as a share of the picture. */
const STEP = 0.02;

export class Cropping implements Tool {
  #box: Box;

  /** `done` gets the box, or nothing if the user gave up. */
  constructor(
    private readonly stage: Stage,
    private readonly whole: Box,
    start: Box,
    private readonly done: (box?: Box) => void,
  ) {
    this.#box = whole;
    this.#set(start);
  }

  grab(place: Point): Drag {
    const corners = cornersOf(this.#box);
    const handle = least(corners, (corner) => distance(corner, place), REACH / this.stage.scale);
    const fixed = (handle && corners[(corners.indexOf(handle) + 2) % 4]) ?? place;
    return { move: (to) => this.#set([fixed, to]), end: () => undefined };
  }

  arrow([x, y]: Point, isShifted: boolean): void {
    const [[width, height], [min, max]] = [size(this.whole), this.#box];
    const by = times([x * width, y * height], STEP);
    this.#set(isShifted ? [min, plus(max, by)] : [plus(min, by), max]);
    const [from, to] = this.#box.map(([x, y]) => `${Math.round((100 * x) / width)}% across, ${Math.round((100 * y) / height)}% down`);
    announce(`From ${from}, to ${to}.`);
  }

  enter(): void {
    this.done(this.#box);
  }

  escape(): void {
    this.done();
  }

  #set([from, to]: Box): void {
    const box = around([within(this.whole, from), within(this.whole, to)]);
    if (minus(size(box), times(size(this.whole), STEP)).every((spare) => spare > 0)) this.#box = box;
    this.stage.draw("shade", [cornersOf(this.whole), cornersOf(this.#box)]);
    this.stage.draw("handles", cornersOf(this.#box).map((corner) => [corner]));
  }
}
