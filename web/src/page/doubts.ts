// Each doubt as a question, beside the bare, enlarged spot.

import type { Box, Doubt, Side, Snapshot } from "../protocol.js";
import { make, part } from "./dom.js";
import { distance, middle, size } from "./geometry.js";
import { capital, total } from "./wording.js";

/** The enlarged spot's side: in pixels, in lengths of the doubted line, and at least this share of the figure. */
const SPOT = 288;
const OF_THE_LINE = 1.7;
const OF_THE_FIGURE = 0.22;

/** The question for each way of reading that means yes. Other doubts are put in the library's own words. */
const QUESTIONS: Record<string, string | undefined> = {
  "with it": "Is there a line here?",
  "with them": "Are these lines part of the figure?",
  with: "Is the frame part of the figure?",
  "if they meet": "Do these lines meet?",
  "if it is parallel": "Is this line meant to be parallel to the others?",
  "if it is square": "Is this corner a right angle?",
  "if it is a square": "Is this meant to be a square?",
  "if it is even": "Are these lines evenly spaced?",
  "if they are stretched squares": "Are the cells meant to be squares?",
};

/** Those that may change the count that is shown. */
export function doubtsOf({ answer: { doubt_details, counts }, kind }: Snapshot): Doubt[] {
  // A count that was cut short has a doubt of its own, and those come last.
  const cutShort = Object.values(counts).filter((count) => count === null).length;
  if (counts[kind] === null) return doubt_details.slice(-1);
  return doubt_details.slice(0, doubt_details.length - cutShort).filter(({ otherwise }) => otherwise?.[kind] !== counts[kind]);
}

export const placeOf = ({ place: [x1, y1, x2, y2] }: Doubt): Side => [[x1, y1], [x2, y2]];

export function showDoubts(
  snapshot: Snapshot,
  picture: ImageBitmap | null,
  settle: (doubt: number, isFlipped: boolean) => void,
): void {
  const card = (doubt: Doubt): HTMLElement => {
    const { number, what, local, otherwise, ways } = doubt;
    const choice = (isFlipped: boolean, ...words: (Node | string)[]): HTMLElement => {
      const button = make("button", "", ...words);
      button.addEventListener("click", () => settle(number, isFlipped));
      return button;
    };
    const yes = ways?.findIndex((way) => QUESTIONS[way]) ?? -1;
    let question = `${capital(what)}. Does the traced figure match the picture?`;
    let choices = [choice(false, "Yes, it does")];
    if (ways && otherwise) {
      question = QUESTIONS[ways[yes] ?? ""] ?? `${capital(what)}. Which count fits the picture?`;
      choices = ways.map((way, index) => {
        const stakes = make("small", "", total(snapshot, index ? otherwise : undefined));
        return choice(index === 1, yes < 0 ? capital(way) : index === yes ? "Yes" : "No", " ", stakes);
      });
      if (yes === 1) choices.reverse();
    } else if (snapshot.answer.counts[snapshot.kind] === null) [question, choices] = ["Counting them all would take too long. Crop the figure, or choose another shape.", []];

    const figure = snapshot.figures[snapshot.chosen];
    const spot = local && picture && figure ? [enlarged(picture, placeOf(doubt), figure, what)] : [];
    const group = make("div", "", make("p", "", question), make("div", "row", ...choices));
    Object.assign(group, { role: "group", ariaLabel: question });
    return make("li", "", ...spot, group);
  };
  const hadFocus = part("doubts").contains(document.activeElement);
  part("doubts").replaceChildren(...doubtsOf(snapshot).map(card));
  if (hadFocus) (part("doubts").querySelector<HTMLElement>("button") ?? part("count")).focus();
}

/** A ring goes around the place, and nothing covers it. */
function enlarged(picture: ImageBitmap, place: Side, figure: Box, what: string): HTMLCanvasElement {
  const canvas = Object.assign(make("canvas", ""), { width: SPOT, height: SPOT, role: "img", ariaLabel: `${what}, enlarged` });
  const scale = SPOT / Math.max(OF_THE_LINE * distance(...place), OF_THE_FIGURE * Math.max(...size(figure)));
  const [[x, y], [from, to], pen] = [middle(place), place, canvas.getContext("2d")];
  if (!pen) return canvas;
  pen.translate(SPOT / 2, SPOT / 2);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, -x * scale, -y * scale, picture.width * scale, picture.height * scale);
  const [length, girth] = [distance(from, to) * scale, SPOT / 8];
  pen.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
  pen.roundRect(-length / 2 - girth, -girth, length + 2 * girth, 2 * girth, girth);
  for (const [strokeStyle, lineWidth] of [["#fff", 9], ["#d55e00", 5]] as const) {
    Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  }
  return canvas;
}
