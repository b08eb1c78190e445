// The picture with layers drawn over it, and the window through which both are seen.

import { clamp, middle, minus, plus, size, times, within } from "../geometry.js";
import type { Box, Point } from "../protocol.js";
import type { Backdrop } from "./backdrop.js";
import { part } from "./dom.js";

/** The most enlargement of the whole. Less cannot reach the sides of a 200×200 grid. */
const MOST_ZOOM = 80;

/** The ids of the paths in index.html. */
const LAYERS = [
  "lattice", "others", "wash", "dropped", "halo", "figure", "dots", "doubted", "shape", "taken", "placed", "shade",
  "cropped", "handles", "cursor",
] as const;
export type Layer = (typeof LAYERS)[number];
/** Lines through points. A line of one point is a dot. */
export type Lines = readonly (readonly Point[])[];

export interface Label {
  at: Point;
  element: HTMLElement;
}

export class Stage {
  readonly element = part("stage");
  picture: Backdrop | null = null;
  /** Screen pixels per unit of place. */
  scale = 1;
  #canvas = part<HTMLCanvasElement>("backdrop");
  #layers = new Map<Layer, Lines>();
  /** By the id of the element that holds them. */
  #labels = new Map<string, Label[]>();
  #stale = new Set<Layer | "backdrop">();
  #centre: Point = [0, 0];
  #whole: Box = [[0, 0], [1, 1]];
  /** What is kept in view when the stage changes size, until the user moves the window. */
  #fitted: Box | null = null;

  constructor() {
    new ResizeObserver(() => (this.#fitted ? this.fit(this.#fitted) : this.#moved())).observe(this.element);
  }

  /** Starts afresh. The window cannot leave `whole`. */
  reset(picture: Backdrop | null, whole: Box): void {
    [this.picture, this.#whole] = [picture, whole];
    LAYERS.forEach((layer) => this.draw(layer, []));
    this.label("tags", []);
    this.fit(whole);
  }

  draw(layer: Layer, lines: Lines): void {
    this.#layers.set(layer, lines);
    this.#repaint(layer);
  }

  /** Keeps each element at its place. */
  label(holder: "tags" | "fillings", labels: Label[]): void {
    this.#labels.set(holder, labels);
    part(holder).replaceChildren(...labels.map(({ element }) => element));
    this.#placeLabels();
  }

  fit(box: Box): void {
    [this.#fitted, this.#centre, this.scale] = [box, middle(box), this.#scaleFor(box)];
    this.#moved();
  }

  /** Keeps the place under `spot` where it is. */
  zoom(by: number, spot = times(this.#size(), 0.5)): void {
    const [place, whole] = [this.placeAt(spot), this.#scaleFor(this.#whole)];
    this.scale = clamp(this.scale * by, Math.min(whole, this.scale), whole * MOST_ZOOM);
    this.pan(minus(spot, this.spotOf(place)));
  }

  pan(by: Point): void {
    [this.#fitted, this.#centre] = [null, within(this.#whole, minus(this.#centre, times(by, 1 / this.scale)))];
    this.#moved();
  }

  /** Pans if `place` is out of sight. */
  reveal(place: Point): void {
    const [spot, room] = [this.spotOf(place), this.#size()];
    if (spot.some((at, axis) => at < 0 || at > (room[axis] ?? 0))) this.pan(minus(times(room, 0.5), spot));
  }

  /** A spot is in pixels from the stage's top left. */
  placeAt(spot: Point): Point {
    return plus(this.#centre, times(minus(spot, times(this.#size(), 0.5)), 1 / this.scale));
  }

  spotOf(place: Point): Point {
    return plus(times(minus(place, this.#centre), this.scale), times(this.#size(), 0.5));
  }

  #size(): Point {
    return [this.element.clientWidth || 1, this.element.clientHeight || 1];
  }

  #scaleFor(box: Box): number {
    const [[width, height], room] = [size(box), this.#size()];
    return Math.min(room[0] / width, room[1] / height);
  }

  #moved(): void {
    // Until the user zooms in, there is nothing to pan to, and a swipe scrolls the page.
    this.element.classList.toggle("fitted", this.#fitted !== null);
    [...LAYERS, "backdrop" as const].forEach((layer) => this.#repaint(layer));
  }

  #repaint(layer: Layer | "backdrop"): void {
    if (this.#stale.size === 0) requestAnimationFrame(() => this.#paint());
    this.#stale.add(layer);
  }

  #paint(): void {
    const [[x, y], scale] = [this.spotOf([0, 0]), this.scale];
    const spot = (place: Point): string => `${(x + place[0] * scale).toFixed(1)} ${(y + place[1] * scale).toFixed(1)}`;
    for (const layer of this.#stale) {
      if (layer === "backdrop") this.#paintBackdrop([x, y]);
      else {
        const end = layer === "shape" ? "Z" : "h0";
        part(layer).setAttribute("d", (this.#layers.get(layer) ?? []).map((line) => `M${line.map(spot).join(" ")}${end}`).join(""));
      }
    }
    this.#stale.clear();
    this.#placeLabels();
    this.element.dispatchEvent(new Event("painted"));
  }

  #placeLabels(): void {
    for (const { at, element } of [...this.#labels.values()].flat()) {
      const [x, y] = this.spotOf(at);
      Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
    }
  }

  #paintBackdrop(origin: Point): void {
    const [width, height] = times(this.#size(), devicePixelRatio);
    const pen = Object.assign(this.#canvas, { width, height }).getContext("2d");
    if (pen) this.picture?.paint(pen, times(origin, devicePixelRatio), this.scale * devicePixelRatio);
  }
}
