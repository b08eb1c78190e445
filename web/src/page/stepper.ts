// Shows the shapes one by one.

import { clamp } from "../geometry.js";
import type { Snapshot, Step } from "../protocol.js";
import { announce, enable, onClick, part } from "./dom.js";
import type { Stage } from "./stage.js";
import { digits, shapeOf } from "./wording.js";

/** In milliseconds: the time for playing all shapes, and the least and most for one. */
const WHOLE_PLAY = 16_000;
const BRIEFEST = 60;
const LONGEST = 700;

export class Stepper {
  #snapshot: Snapshot | undefined;
  /** Fetched when they are first wanted, which keeps a correction quick. */
  #steps: Promise<Step[]> | undefined;
  /** From 1; 0 shows the figure alone. */
  #at = 0;
  #timer: number | undefined;
  #slider = part<HTMLInputElement>("slider");

  constructor(private readonly stage: Stage, private readonly fetchSteps: () => Promise<Step[]>) {
    const byHand = async (to: (steps: number) => number): Promise<void> => {
      this.#pause();
      await this.#go(to);
      announce(part("step").textContent);
    };
    onClick("back", () => byHand((steps) => (this.#at + steps) % (steps + 1)));
    onClick("next", () => byHand((steps) => (this.#at + 1) % (steps + 1)));
    onClick("play", () => (this.#timer === undefined ? this.#play() : this.#pause()));
    this.#slider.addEventListener("input", () => {
      const share = this.#slider.valueAsNumber / Number(this.#slider.max);
      void byHand((steps) => Math.round(share * steps));
    });
  }

  reset(snapshot?: Snapshot): void {
    this.#pause();
    [this.#snapshot, this.#steps, this.#at] = [snapshot, undefined, 0];
    const count = this.#total();
    ["back", "play", "next"].forEach((id) => enable(id, count > 0));
    Object.assign(this.#slider, { max: Math.max(count, 1), disabled: count === 0 });
    this.#show(undefined);
  }

  #total(): number {
    const count = this.#snapshot?.counts[this.#snapshot.kind];
    // Routes are too many to show, and a share or an area is no count.
    const shape = this.#snapshot && shapeOf(this.#snapshot);
    return typeof count === "number" && shape !== "paths" && shape !== "area" ? count : 0;
  }

  /** Gives the number of steps. */
  async #go(to: (steps: number) => number): Promise<number> {
    if (this.#total() === 0) return 0;
    const fetched = (this.#steps ??= this.fetchSteps());
    const steps = await fetched;
    if (fetched !== this.#steps) return 0;
    this.#at = to(steps.length);
    this.#slider.max = String(steps.length);
    this.#show(steps[this.#at - 1]);
    return steps.length;
  }

  #show(step: Step | undefined): void {
    const words = step ? `${digits(step.reached)} of ${digits(this.#total())} · ${step.label}` : "Show each one";
    part("step").textContent = words;
    Object.assign(this.#slider, { value: this.#at, ariaValueText: words });
    part("shape").setAttribute("class", `size-${(step?.group ?? 0) % 6}`);
    this.stage.element.classList.toggle("stepping", step !== undefined);
    this.stage.draw("shape", step?.paths ?? []);
  }

  #play(): void {
    const tick = async (): Promise<void> => {
      const timer = this.#timer;
      const steps = await this.#go((steps) => (this.#at % (steps || 1)) + 1);
      if (timer !== this.#timer) return;
      if (this.#at >= steps) return this.#pause();
      this.#timer = setTimeout(() => void tick(), clamp(WHOLE_PLAY / steps, BRIEFEST, LONGEST));
    };
    this.#timer = setTimeout(() => void tick());
    part("play").ariaPressed = "true";
  }

  #pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    part("play").ariaPressed = "false";
  }
}
