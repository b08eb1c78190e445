// The player that highlights the counted shapes one by one, with Previous, Next and Play buttons and a slider.

import { clamp } from "../geometry.js";
import type { SelectedFigure, Step } from "../protocol.js";
import { announce, byId, onClick, setEnabled } from "./dom.js";
import { baseKind, formatNumber } from "./format.js";
import type { Stage } from "./stage.js";

/** How long playing all the shapes should take, in milliseconds, within the limits for one step. */
const TARGET_PLAY_MS = 16_000;

/** The shortest time for which Play shows a shape, in milliseconds. Less is too fast to follow. */
const MIN_STEP_MS = 60;

/** The longest time for which Play shows a shape, in milliseconds. More makes a small count drag. */
const MAX_STEP_MS = 700;

export class Stepper {
  #snapshot: SelectedFigure | undefined;

  /** The shapes to show. They are fetched on first use, so that a correction does not wait for them. */
  #steps: Promise<Step[]> | undefined;

  /** The step that is showing, from 1. At 0 the figure is shown alone. */
  #position = 0;
  #timer: number | undefined;
  #slider = byId<HTMLInputElement>("slider");

  constructor(
    private readonly stage: Stage,
    private readonly fetchSteps: () => Promise<Step[]>,
  ) {
    const stepManually = async (to: (steps: number) => number): Promise<void> => {
      this.#pause();
      await this.#goTo(to);
      announce(byId("step").textContent);
    };
    onClick("back", () => stepManually((steps) => (this.#position + steps) % (steps + 1)));
    onClick("next", () => stepManually((steps) => (this.#position + 1) % (steps + 1)));
    onClick("play", () => (this.#timer === undefined ? this.#play() : this.#pause()));
    this.#slider.addEventListener("input", () => {
      const fraction = this.#slider.valueAsNumber / Number(this.#slider.max);
      void stepManually((steps) => Math.round(fraction * steps));
    });
  }

  /** Stops playing, and starts afresh with another figure or none. */
  reset(selected?: SelectedFigure): void {
    this.#pause();
    this.#snapshot = selected;
    this.#steps = undefined;
    this.#position = 0;
    const count = this.#shapeCount();
    ["back", "play", "next"].forEach((id) => setEnabled(id, count > 0));
    Object.assign(this.#slider, { max: Math.max(count, 1), disabled: count === 0 });
    this.#show(undefined);
  }

  /** The number of shapes that can be stepped through. */
  #shapeCount(): number {
    const count = this.#snapshot?.counts[this.#snapshot.kind];
    // Routes are too many to show, and a fraction or an area is not a count of shapes.
    const shape = this.#snapshot && baseKind(this.#snapshot);
    return typeof count === "number" && shape !== "paths" && shape !== "area" ? count : 0;
  }

  /**
   * Goes to the step that `to` picks, given the number of steps. Returns that number, or 0 if there are none or the
   * figure has changed.
   */
  async #goTo(to: (steps: number) => number): Promise<number> {
    if (this.#shapeCount() === 0) return 0;
    const fetched = (this.#steps ??= this.fetchSteps());
    const steps = await fetched;
    if (fetched !== this.#steps) return 0;
    this.#position = to(steps.length);
    this.#slider.max = String(steps.length);
    this.#show(steps[this.#position - 1]);
    return steps.length;
  }

  #show(step: Step | undefined): void {
    const caption = step
      ? `${formatNumber(step.reached)} of ${formatNumber(this.#shapeCount())} · ${step.label}`
      : "Show each one";
    byId("step").textContent = caption;
    Object.assign(this.#slider, { value: this.#position, ariaValueText: caption });
    byId("shape").setAttribute("class", `size-${(step?.group ?? 0) % 6}`);
    this.stage.element.classList.toggle("stepping", step !== undefined);
    this.stage.draw("shape", step?.paths ?? []);
  }

  #play(): void {
    const tick = async (): Promise<void> => {
      const timer = this.#timer;
      const steps = await this.#goTo((steps) => (this.#position % (steps || 1)) + 1);
      if (timer !== this.#timer) return;
      if (this.#position >= steps) return this.#pause();
      this.#timer = setTimeout(() => void tick(), clamp(TARGET_PLAY_MS / steps, MIN_STEP_MS, MAX_STEP_MS));
    };
    this.#timer = setTimeout(() => void tick());
    byId("play").ariaPressed = "true";
  }

  #pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    byId("play").ariaPressed = "false";
  }
}
