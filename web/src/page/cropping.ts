// The tool that chooses a part of the picture. A drag draws the box, moves it, or moves one corner.

import { around, cornersOf, distance, holds, least, minus, overlap, plus, rimOf, size, times, within } from "../geometry.js";
import type { Box, Point } from "../protocol.js";
import { announce } from "./dom.js";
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
    if (!handle && holds(this.#box, place) && overlap(this.#box, this.whole) < 1) return this.#moving(place);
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
    const [min, max] = this.#box;
    this.done([[Math.floor(min[0]), Math.floor(min[1])], [Math.ceil(max[0]), Math.ceil(max[1])]]);
  }

  escape(): void {
    this.done();
  }

  #moving(from: Point): Drag {
    const [[min, max], room] = [this.#box, [minus(this.whole[0], this.#box[0]), minus(this.whole[1], this.#box[1])] as const];
    const move = (to: Point): void => {
      const by = within(room, minus(to, from));
      this.#set([plus(min, by), plus(max, by)]);
    };
    return { move, end: () => undefined };
  }

  #set([from, to]: Box): void {
    const box = around([within(this.whole, from), within(this.whole, to)]);
    if (minus(size(box), times(size(this.whole), STEP)).every((spare) => spare > 0)) this.#box = box;
    this.stage.draw("shade", [cornersOf(this.whole), cornersOf(this.#box)]);
    this.stage.draw("cropped", [rimOf(this.#box)]);
    this.stage.draw("handles", cornersOf(this.#box).map((corner) => [corner]));
  }
}
