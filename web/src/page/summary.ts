// The count, and what stands around it: the kinds of shape, the sum by size and the notes.

import type { Snapshot } from "../protocol.js";
import { make, part } from "./dom.js";
import { capital, figures, noun } from "./wording.js";

/** The kinds that are always counted, and have a button each. */
const USUAL = ["squares", "rectangles", "triangles"];
/** The most sizes that are listed. More push the buttons off a phone's screen. */
const MOST_SIZES = 10;

export function followKinds(ask: (kind: string) => void): void {
  for (const kind of USUAL) part(kind).addEventListener("click", () => ask(kind));
  const more = part<HTMLSelectElement>("more");
  more.addEventListener("change", () => ask(more.value));
}

/** Gives the verdict in words. */
export function showSummary(snapshot: Snapshot, doubts: number): string {
  const { answer, kind, kinds, undoable } = snapshot;
  const shown = (count: number | null | undefined): string => (typeof count === "number" ? figures(count) : "?");
  part("number").textContent = shown(answer.counts[kind]);
  part("number").style.setProperty("--digits", String(part("number").textContent.length));
  part("noun").textContent = noun(snapshot, answer.counts[kind]);
  const verdict = doubts > 0 ? `Unsure: ${doubts} to check` : undoable > 0 ? "With your changes" : "Sure";
  Object.assign(part("verdict"), { textContent: verdict, className: doubts > 0 ? "unsure" : "sure" });

  for (const usual of USUAL) {
    part(usual).replaceChildren(make("b", "", shown(answer.counts[usual])), ` ${usual}`);
    part(usual).ariaPressed = String(usual === kind);
  }
  const more = part<HTMLSelectElement>("more");
  if (more.length === 1) more.append(...kinds.filter(({ name }) => !USUAL.includes(name)).map(({ name }) => new Option(name, name)));
  more.value = USUAL.includes(kind) ? "" : kind;

  const sizes = answer.sizes[kind] ?? [];
  const terms = sizes.slice(0, MOST_SIZES).map(({ size, count }, index) =>
    make("li", `size-${index % 6}`, make("b", "", figures(count)), ` of ${size}`));
  const rest = sizes.slice(MOST_SIZES).reduce((sum, { count }) => sum + count, 0);
  part("sizes").replaceChildren(...terms, ...(rest ? [make("li", "", make("b", "", figures(rest)), " of other sizes")] : []));
  part("notes").replaceChildren(...answer.notes.map((note) => make("li", "", `${capital(note)}.`)));
  return verdict;
}
