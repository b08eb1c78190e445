// Turns pointers and keys on the stage into zooming, panning, and the moves of a tool.

import { distance, middle, minus } from "../geometry.js";
import type { Point, Side } from "../protocol.js";
import { onClick } from "./dom.js";
import type { Stage } from "./stage.js";

/** A pointer that stays within so many pixels has tapped. Fewer make a drag of a shaky tap; more lose a short drag. */
const TAP = 8;
/** The enlargement for a button or key, and the wheel's pixels for doubling. */
const ZOOM = 1.6;
const WHEEL = 300;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export interface Drag {
  move(place: Point): void;
  /** Without a place, it was called off. */
  end(place?: Point): void;
}

const IDLE: Drag = { move: () => undefined, end: () => undefined };

export interface Tool {
  tap?(place: Point): void;
  /** Without a place, the pointer has left. */
  hover?(place?: Point): void;
  /** Nothing, if the drag should pan. */
  grab(place: Point): Drag | undefined;
  arrow(way: Point, isShifted: boolean): void;
  enter(): void;
  escape(): void;
}

export function followGestures(stage: Stage, tool: () => Tool | undefined): void {
  const { element } = stage;
  const pointers = new Map<number, Point>();
  /** Where the only pointer went down, for as long as this may be a tap. */
  let start: Point | undefined;
  let drag: Drag | undefined;

  const spotOf = (event: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  // The browser is about to take such a swipe over.
  const isScrolling = ({ pointerType }: PointerEvent, [x, y]: Point): boolean =>
    pointerType === "touch" && getComputedStyle(element).touchAction !== "none" && Math.abs(y) > Math.abs(x);
  const finish = (place?: Point): void => {
    drag?.end(place);
    [start, drag] = [undefined, undefined];
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, spotOf(event));
    finish();
    if (pointers.size === 1) start = spotOf(event);
  });

  element.addEventListener("pointermove", (event) => {
    const [last, spot] = [pointers.get(event.pointerId), spotOf(event)];
    if (!last) return tool()?.hover?.(stage.placeAt(spot));
    if (start && distance(start, spot) < TAP) return;
    if (start) {
      drag = tool()?.grab(stage.placeAt(start)) ?? (isScrolling(event, minus(spot, start)) ? IDLE : undefined);
      start = undefined;
    }
    pointers.set(event.pointerId, spot);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (drag) drag.move(stage.placeAt(spot));
    else if (other) pinch(stage, [last, other], [spot, other]);
    else stage.pan(minus(spot, last));
  });

  element.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (start && distance(start, spotOf(event)) < TAP) tool()?.tap?.(stage.placeAt(start));
    finish(stage.placeAt(spotOf(event)));
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && finish());
  element.addEventListener("pointerleave", () => tool()?.hover?.());

  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    stage.zoom(event.deltaMode === 0 ? 2 ** (-event.deltaY / WHEEL) : ZOOM ** -Math.sign(event.deltaY), spotOf(event));
  };
  element.addEventListener("wheel", wheel, { passive: false });
  onClick("zoom-in", () => stage.zoom(ZOOM));
  onClick("zoom-out", () => stage.zoom(1 / ZOOM));

  element.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    if (ARROWS[key]) tool()?.arrow(ARROWS[key], shiftKey);
    else if (key === "Enter" || key === " ") tool()?.enter();
    else if (key === "Escape") tool()?.escape();
    else if (["+", "=", "-"].includes(key)) stage.zoom(key === "-" ? 1 / ZOOM : ZOOM);
    else return;
    event.preventDefault();
  });
}

function pinch(stage: Stage, before: Side, after: Side): void {
  stage.pan(minus(middle(after), middle(before)));
  stage.zoom(distance(...after) / (distance(...before) || 1), middle(after));
}
