// Turns mouse, touch and keyboard input on the stage into zooming, panning and calls to the active tool.

import { distance, midpoint, minus } from "../geometry.js";
import type { Point, Segment } from "../protocol.js";
import { onClick } from "./dom.js";
import type { Stage } from "./stage.js";

/**
 * How far a pointer may move, in screen pixels, and still count as a tap. A lower value turns a shaky tap into a drag;
 * a higher one loses short drags.
 */
const MAX_TAP_MOVEMENT_PX = 8;

/** The zoom factor for one press of a button or key. */
const ZOOM_STEP = 1.6;

/** How far the wheel must scroll, in pixels, to double the zoom. */
const WHEEL_PX_PER_DOUBLING = 300;
const ARROW_DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A drag in progress. Positions are in picture coordinates. */
export interface Drag {
  move(position: Point): void;

  /** Ends the drag. Without a position, it was cancelled. */
  end(position?: Point): void;
}

/** A drag that does nothing, not even pan. */
const IGNORED_DRAG: Drag = { move: () => undefined, end: () => undefined };

/** Something that the user operates on the stage: the edit tool or the crop tool. */
export interface Tool {
  tap?(position: Point): void;

  /** Follows the pointer. Without a position, the pointer has left the stage. */
  hover?(position?: Point): void;

  /** Starts a drag, or returns undefined if the drag should pan the view. */
  startDrag(position: Point): Drag | undefined;
  onArrowKey(direction: Point, isShifted: boolean): void;
  enter(): void;
  cancel(): void;
}

/** Attaches the input handlers to the stage. `activeTool` returns the tool that should receive input. */
export function setUpGestures(stage: Stage, activeTool: () => Tool | undefined): void {
  const { element } = stage;
  const pointers = new Map<number, Point>();
  // Where the only pointer went down, for as long as the gesture may still be a tap.
  let tapStart: Point | undefined;
  let drag: Drag | undefined;

  const screenPointOf = (event: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  // A mostly vertical swipe is about to be taken over by the browser, to scroll the page.
  const isScrolling = ({ pointerType }: PointerEvent, [x, y]: Point): boolean =>
    pointerType === "touch" && getComputedStyle(element).touchAction !== "none" && Math.abs(y) > Math.abs(x);
  const endGesture = (position?: Point): void => {
    drag?.end(position);
    tapStart = undefined;
    drag = undefined;
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, screenPointOf(event));
    endGesture();
    if (pointers.size === 1) tapStart = screenPointOf(event);
  });

  element.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    const screenPoint = screenPointOf(event);
    if (!last) return activeTool()?.hover?.(stage.toPicture(screenPoint));
    if (tapStart && distance(tapStart, screenPoint) < MAX_TAP_MOVEMENT_PX) return;
    if (tapStart) {
      drag =
        activeTool()?.startDrag(stage.toPicture(tapStart)) ??
        (isScrolling(event, minus(screenPoint, tapStart)) ? IGNORED_DRAG : undefined);
      tapStart = undefined;
    }
    pointers.set(event.pointerId, screenPoint);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (drag) {
      drag.move(stage.toPicture(screenPoint));
    } else if (other) {
      pinch(stage, [last, other], [screenPoint, other]);
    } else {
      stage.pan(minus(screenPoint, last));
    }
  });

  element.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (tapStart && distance(tapStart, screenPointOf(event)) < MAX_TAP_MOVEMENT_PX) {
      activeTool()?.tap?.(stage.toPicture(tapStart));
    }
    endGesture(stage.toPicture(screenPointOf(event)));
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && endGesture());
  element.addEventListener("pointerleave", () => activeTool()?.hover?.());

  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    stage.zoom(
      event.deltaMode === 0 ? 2 ** (-event.deltaY / WHEEL_PX_PER_DOUBLING) : ZOOM_STEP ** -Math.sign(event.deltaY),
      screenPointOf(event),
    );
  };
  element.addEventListener("wheel", onWheel, { passive: false });
  onClick("zoom-in", () => stage.zoom(ZOOM_STEP));
  onClick("zoom-out", () => stage.zoom(1 / ZOOM_STEP));

  element.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    if (ARROW_DIRECTIONS[key]) {
      activeTool()?.onArrowKey(ARROW_DIRECTIONS[key], shiftKey);
    } else if (key === "Enter" || key === " ") {
      activeTool()?.enter();
    } else if (key === "Escape") {
      activeTool()?.cancel();
    } else if (["+", "=", "-"].includes(key)) {
      stage.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** Pans and zooms so that the picture follows two fingers from `before` to `after`. */
function pinch(stage: Stage, before: Segment, after: Segment): void {
  stage.pan(minus(midpoint(after), midpoint(before)));
  stage.zoom(distance(...after) / (distance(...before) || 1), midpoint(after));
}
