// The stage: the zoomable view of the picture, with SVG layers and labels drawn over it. Callers use picture
// coordinates, and the stage converts them to screen pixels. It repaints at most once a frame.

import { clamp, clampToBox, midpoint, minus, plus, scaled, size } from "../geometry.js";
import type { Box, Point } from "../protocol.js";
import type { Backdrop } from "./backdrop.js";
import { byId } from "./dom.js";

/** The largest zoom, relative to the whole picture. A lower value cannot reach the sides of a 200×200 grid. */
const MAX_ZOOM = 80;

/** The ids of the SVG paths in index.html that the stage draws. */
const LAYERS = [
  "lattice",
  "others",
  "wash",
  "dropped",
  "halo",
  "figure",
  "dots",
  "doubted",
  "shape",
  "taken",
  "placed",
  "shade",
  "cropped",
  "handles",
  "cursor",
] as const;
export type Layer = (typeof LAYERS)[number];

/** A list of polylines. One with a single point is drawn as a dot. */
export type Polylines = readonly (readonly Point[])[];

/** An HTML element that is pinned to a position in the picture. */
export interface Label {
  at: Point;
  element: HTMLElement;
}

export class Stage {
  readonly element = byId("stage");
  picture: Backdrop | null = null;

  /** Screen pixels per unit of picture coordinates. */
  scale = 1;
  #canvas = byId<HTMLCanvasElement>("backdrop");
  #layers = new Map<Layer, Polylines>();

  /** The labels, by the id of their container element. */
  #labels = new Map<string, Label[]>();

  /** The layers to repaint in the next frame. */
  #dirtyLayers = new Set<Layer | "backdrop">();
  #centre: Point = [0, 0];
  #bounds: Box = [
    [0, 0],
    [1, 1],
  ];

  /** The box that is kept in view when the stage is resized, until the user pans or zooms. */
  #fittedBox: Box | null = null;

  constructor() {
    new ResizeObserver(() => (this.#fittedBox ? this.fit(this.#fittedBox) : this.#onViewMoved())).observe(this.element);
  }

  /** Clears the stage and shows a new picture. The centre of the view cannot leave `bounds`. */
  reset(picture: Backdrop | null, bounds: Box): void {
    this.picture = picture;
    this.#bounds = bounds;
    LAYERS.forEach((layer) => this.draw(layer, []));
    this.label("tags", []);
    this.fit(bounds);
  }

  /** Replaces what a layer shows. */
  draw(layer: Layer, lines: Polylines): void {
    this.#layers.set(layer, lines);
    this.#scheduleRepaint(layer);
  }

  /** Replaces the labels in a container. */
  label(containerId: "tags" | "fillings", labels: Label[]): void {
    this.#labels.set(containerId, labels);
    byId(containerId).replaceChildren(...labels.map(({ element }) => element));
    this.#placeLabels();
  }

  /** Zooms and pans so that `box` fills the stage. */
  fit(box: Box): void {
    [this.#fittedBox, this.#centre, this.scale] = [box, midpoint(box), this.#scaleFor(box)];
    this.#onViewMoved();
  }

  /** Zooms by a factor around a point on the screen, which is the centre by default. */
  zoom(by: number, screenPoint = scaled(this.#size(), 0.5)): void {
    const position = this.toPicture(screenPoint);
    const fitScale = this.#scaleFor(this.#bounds);
    this.scale = clamp(this.scale * by, Math.min(fitScale, this.scale), fitScale * MAX_ZOOM);
    this.pan(minus(screenPoint, this.toScreen(position)));
  }

  /** Moves the picture by an offset in screen pixels. */
  pan(by: Point): void {
    [this.#fittedBox, this.#centre] = [null, clampToBox(this.#bounds, minus(this.#centre, scaled(by, 1 / this.scale)))];
    this.#onViewMoved();
  }

  /** Centres the view on `position` if that is out of sight. */
  reveal(position: Point): void {
    const screenPoint = this.toScreen(position);
    const viewportSize = this.#size();
    if (screenPoint.some((at, axis) => at < 0 || at > (viewportSize[axis] ?? 0))) {
      this.pan(minus(scaled(viewportSize, 0.5), screenPoint));
    }
  }

  /** Converts pixels from the stage's top left to picture coordinates. */
  toPicture(screenPoint: Point): Point {
    return plus(this.#centre, scaled(minus(screenPoint, scaled(this.#size(), 0.5)), 1 / this.scale));
  }

  /** Converts picture coordinates to pixels from the stage's top left. */
  toScreen(position: Point): Point {
    return plus(scaled(minus(position, this.#centre), this.scale), scaled(this.#size(), 0.5));
  }

  #size(): Point {
    return [this.element.clientWidth || 1, this.element.clientHeight || 1];
  }

  #scaleFor(box: Box): number {
    const [width, height] = size(box);
    const viewportSize = this.#size();
    return Math.min(viewportSize[0] / width, viewportSize[1] / height);
  }

  #onViewMoved(): void {
    // Until the user zooms in, there is nothing to pan to, and a swipe scrolls the page.
    this.element.classList.toggle("fitted", this.#fittedBox !== null);
    [...LAYERS, "backdrop" as const].forEach((layer) => this.#scheduleRepaint(layer));
  }

  #scheduleRepaint(layer: Layer | "backdrop"): void {
    if (this.#dirtyLayers.size === 0) requestAnimationFrame(() => this.#paint());
    this.#dirtyLayers.add(layer);
  }

  #paint(): void {
    const [x, y] = this.toScreen([0, 0]);
    const scale = this.scale;
    const formatPoint = (position: Point): string =>
      `${(x + position[0] * scale).toFixed(1)} ${(y + position[1] * scale).toFixed(1)}`;
    for (const layer of this.#dirtyLayers) {
      if (layer === "backdrop") {
        this.#paintBackdrop([x, y]);
      } else {
        const end = layer === "shape" ? "Z" : "h0";
        byId(layer).setAttribute(
          "d",
          (this.#layers.get(layer) ?? []).map((line) => `M${line.map(formatPoint).join(" ")}${end}`).join(""),
        );
      }
    }
    this.#dirtyLayers.clear();
    this.#placeLabels();
    this.element.dispatchEvent(new Event("painted"));
  }

  #placeLabels(): void {
    for (const { at, element } of [...this.#labels.values()].flat()) {
      const [x, y] = this.toScreen(at);
      Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
    }
  }

  #paintBackdrop(origin: Point): void {
    const [width, height] = scaled(this.#size(), devicePixelRatio);
    const context = Object.assign(this.#canvas, { width, height }).getContext("2d");
    if (context) this.picture?.paint(context, scaled(origin, devicePixelRatio), this.scale * devicePixelRatio);
  }
}
