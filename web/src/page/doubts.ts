// Each doubt as a question with both answers, beside the enlarged thing that is meant.

import { around, distance, middle, minus, size, times } from "../geometry.js";
import { type Box, type Doubt, type Side, type Snapshot, USUAL } from "../protocol.js";
import type { Backdrop } from "./backdrop.js";
import { button, make, once, part } from "./dom.js";
import { capital, total } from "./wording.js";

/** The enlarged spot's side: in pixels, in widths of what is meant, and at least this share of the figure. */
const SPOT = 288;
const OF_THE_THING = 1.6;
const OF_THE_FIGURE = 0.22;

export interface Answers {
  settle(doubt: Doubt, isFlipped: boolean): Promise<unknown>;
  /** The reading is wrong there, in a way that only the user can tell. */
  mend(doubt: Doubt): void;
}

export function showDoubts(snapshot: Snapshot, picture: Backdrop | null, answers: Answers): void {
  const list = part("doubts");
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...snapshot.doubts.map((doubt) => card(doubt, snapshot, picture, answers)));
  if (hadFocus) (list.querySelector<HTMLElement>("button") ?? part("count")).focus({ preventScroll: true });
}

function card(doubt: Doubt, snapshot: Snapshot, picture: Backdrop | null, answers: Answers): HTMLElement {
  if (doubt.kind === "cut_short") {
    return make("li", "", make("p", "", `Counting all the ${Object.keys(snapshot.counts).find((kind) => snapshot.counts[kind] === null) ?? "shapes"} would take too long. Crop the figure to a part.`));
  }
  if (doubt.kind === "question") return make("li", "", make("p", "", `${capital(doubt.what)}. Try simpler words, or pick a shape.`));
  if (doubt.kind === "unsuited") return make("li", "", make("p", "", `${capital(doubt.what)}.`));
  const { question, what, otherwise, outline } = doubt;
  const { counts } = snapshot;
  const atStake = [snapshot.kind, ...USUAL].find((kind) => otherwise?.[kind] !== counts[kind]);
  const advice = make("p", "advice", "Then tap or draw what is wrong, or crop the picture. Answer again when it matches.");
  const choice = (isYes: boolean): HTMLElement => {
    const isFlipped = isYes !== doubt.isYes;
    const stakes = isFlipped && !otherwise ? "mend it" : total(snapshot, (isFlipped && otherwise) || counts, atStake);
    const choose = (): unknown => {
      if (!isFlipped || otherwise) return once(part("rest"), () => answers.settle(doubt, isFlipped));
      group.append(Object.assign(advice, { role: "status" }));
      return answers.mend(doubt);
    };
    return button("", choose, isYes ? "Yes" : "No", " ", make("small", "", stakes));
  };
  const asked = make("p", "", ...(otherwise ? [] : [make("small", "", `${capital(what)}. `)]), question);
  const group = Object.assign(make("div", "", asked, make("div", "row", choice(true), choice(false))), { role: "group", ariaLabel: question });
  return make("li", "", ...(picture && outline.length ? [enlarged(picture, outline, snapshot.box, what)] : []), group);
}

/** A ring goes around the lines, and nothing covers them. */
function enlarged(picture: Backdrop, outline: Side[], figure: Box, what: string): HTMLCanvasElement {
  const square = (): HTMLCanvasElement => Object.assign(make("canvas", ""), { width: SPOT, height: SPOT });
  const [canvas, ring] = [Object.assign(square(), { role: "img", ariaLabel: `${what}, enlarged` }), square()];
  const [pen, ringPen, box] = [canvas.getContext("2d"), ring.getContext("2d"), around(outline.flat())];
  if (!pen || !ringPen) return canvas;
  const scale = SPOT / Math.max(OF_THE_THING * Math.max(...size(box)), OF_THE_FIGURE * Math.max(...size(figure)));
  const origin = minus([SPOT / 2, SPOT / 2], times(middle(box), scale));
  picture.paint(pen, origin, scale);

  ringPen.translate(...origin);
  for (const [from, to] of outline) {
    ringPen.moveTo(...times(from, scale));
    // Not every browser draws a line of no length.
    ringPen.lineTo(to[0] * scale + (distance(from, to) ? 0 : 0.1), to[1] * scale);
  }
  const girth = SPOT / (outline.length > 1 ? 9 : 4);
  for (const [strokeStyle, rim] of [["#fff", 7], ["#d55e00", 5], ["#fff", 1], ["#000", 0]] as const) {
    const globalCompositeOperation = rim ? "source-over" : "destination-out";
    Object.assign(ringPen, { strokeStyle, lineWidth: girth + 2 * rim, lineCap: "round", globalCompositeOperation }).stroke();
  }
  pen.drawImage(ring, 0, 0);
  return canvas;
}
