// Shows each doubt (a place where the picture may have been misread) as a yes-or-no question, with the count for either
// answer and a close-up of the place.

import { boundingBox, distance, midpoint, minus, scaled, size } from "../geometry.js";
import { BASIC_KINDS, type Box, type Doubt, type Segment, type SelectedFigure } from "../protocol.js";
import type { Backdrop } from "./backdrop.js";
import { byId, createButton, createElement, ignoringDoubleTap } from "./dom.js";
import { capitalise, formatCount } from "./format.js";

/** The width and height of a close-up, in canvas pixels. */
const CLOSE_UP_PX = 288;

/**
 * The width that a close-up shows, as a multiple of the doubtful part's size. A lower value cuts off the ring around
 * it; a higher one makes it too small to judge.
 */
const CLOSE_UP_PADDING = 1.6;

/**
 * The smallest width that a close-up shows, as a fraction of the figure's size. A lower value shows a tiny part without
 * its surroundings; a higher one enlarges it too little.
 */
const MIN_CLOSE_UP_FRACTION = 0.22;

/** What to do when the user answers a question. */
export interface DoubtHandlers {
  /** Records the answer. `isFlipped` means that it differs from the present reading. */
  settle(doubt: Doubt, isFlipped: boolean): Promise<unknown>;

  /** Opens the editing tools, because the reading is wrong there and gridcount has no alternative to offer. */
  startEditing(doubt: Doubt): void;
}

/** Replaces the list of questions with those of the selected figure. */
export function showDoubts(selected: SelectedFigure, picture: Backdrop | null, handlers: DoubtHandlers): void {
  const list = byId("doubts");
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...selected.doubts.map((doubt) => doubtCard(doubt, selected, picture, handlers)));
  if (hadFocus) (list.querySelector<HTMLElement>("button") ?? byId("count")).focus({ preventScroll: true });
}

/** The list item for one doubt: a question with two buttons, or a plain message if there is nothing to answer. */
function doubtCard(
  doubt: Doubt,
  selected: SelectedFigure,
  picture: Backdrop | null,
  handlers: DoubtHandlers,
): HTMLElement {
  const message = (text: string): HTMLElement => createElement("li", "", createElement("p", "", text));
  if (doubt.kind === "cut_short") {
    const uncounted = Object.keys(selected.counts).find((kind) => selected.counts[kind] === null) ?? "shapes";
    return message(`Counting all the ${uncounted} would take too long. Crop the picture to a smaller part.`);
  }
  if (doubt.kind === "question") return message(`${capitalise(doubt.what)}. Try simpler words, or pick a shape.`);
  if (doubt.kind === "unsuited") return message(`${capitalise(doubt.what)}.`);

  // `otherwise` has the counts for the other answer, if gridcount can work them out.
  const { question, what, otherwise, outline } = doubt;
  const { counts } = selected;
  const affectedKind = [selected.kind, ...BASIC_KINDS].find((kind) => otherwise?.[kind] !== counts[kind]);
  const advice = createElement(
    "p",
    "advice",
    "To fix it, tap or draw lines on the figure, or crop the picture. Then answer again.",
  );
  const answerButton = (isYes: boolean): HTMLElement => {
    const isFlipped = isYes !== doubt.isYes;
    const outcome =
      isFlipped && !otherwise ? "fix it" : formatCount(selected, (isFlipped && otherwise) || counts, affectedKind);
    const choose = (): unknown => {
      if (!isFlipped || otherwise) {
        return ignoringDoubleTap(byId("rest"), () => handlers.settle(doubt, isFlipped));
      }
      group.append(Object.assign(advice, { role: "status" }));
      return handlers.startEditing(doubt);
    };
    return createButton("", choose, isYes ? "Yes" : "No", " ", createElement("small", "", outcome));
  };
  const context = otherwise ? [] : [createElement("small", "", `${capitalise(what)}. `)];
  const questionText = createElement("p", "", ...context, question);
  const buttons = createElement("div", "row", answerButton(true), answerButton(false));
  const group = Object.assign(createElement("div", "", questionText, buttons), { role: "group", ariaLabel: question });
  const closeUps = picture && outline.length ? [closeUp(picture, outline, selected.box, what)] : [];
  return createElement("li", "", ...closeUps, group);
}

/** A close-up of the picture, with a ring that surrounds the doubtful lines without covering them. */
function closeUp(picture: Backdrop, outline: Segment[], figure: Box, what: string): HTMLCanvasElement {
  const createCanvas = (): HTMLCanvasElement =>
    Object.assign(createElement("canvas", ""), { width: CLOSE_UP_PX, height: CLOSE_UP_PX });
  const canvas = Object.assign(createCanvas(), { role: "img", ariaLabel: `${what}, enlarged` });
  const ring = createCanvas();
  const context = canvas.getContext("2d");
  const ringContext = ring.getContext("2d");
  const box = boundingBox(outline.flat());
  if (!context || !ringContext) return canvas;
  const paddedWidth = CLOSE_UP_PADDING * Math.max(...size(box));
  const minWidth = MIN_CLOSE_UP_FRACTION * Math.max(...size(figure));
  const scale = CLOSE_UP_PX / Math.max(paddedWidth, minWidth);
  const origin = minus([CLOSE_UP_PX / 2, CLOSE_UP_PX / 2], scaled(midpoint(box), scale));
  picture.paint(context, origin, scale);

  ringContext.translate(...origin);
  for (const [from, to] of outline) {
    ringContext.moveTo(...scaled(from, scale));
    // Not every browser draws a line of no length.
    ringContext.lineTo(to[0] * scale + (distance(from, to) ? 0 : 0.1), to[1] * scale);
  }
  // Stroke the lines in white, orange and white, each narrower than the last, and then erase the middle.
  const holeWidth = CLOSE_UP_PX / (outline.length > 1 ? 9 : 4);
  for (const [strokeStyle, borderWidth] of [
    ["#fff", 7],
    ["#d55e00", 5],
    ["#fff", 1],
    ["#000", 0],
  ] as const) {
    const globalCompositeOperation = borderWidth ? "source-over" : "destination-out";
    Object.assign(ringContext, {
      strokeStyle,
      lineWidth: holeWidth + 2 * borderWidth,
      lineCap: "round",
      globalCompositeOperation,
    }).stroke();
  }
  context.drawImage(ring, 0, 0);
  return canvas;
}
