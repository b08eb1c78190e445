// The count, and what stands around it: the kinds of shape, the sum by size and the notes.

import { type Snapshot, USUAL } from "../protocol.js";
import { make, part } from "./dom.js";
import { capital, digits, noun, verdictOf } from "./wording.js";

/** The most sizes that are listed. More push the buttons off a phone's screen. */
const MOST_SIZES = 10;

export function followKinds(ask: (kind: string) => void): void {
  for (const kind of USUAL) part(kind).addEventListener("click", () => ask(kind));
  const more = part<HTMLSelectElement>("more");
  more.addEventListener("change", () => ask(more.value));
}

export function showSummary(snapshot: Snapshot): void {
  const { answer, kind, singulars } = snapshot;
  const shown = (count: number | null | undefined): string => (typeof count === "number" ? digits(count) : "?");
  part("number").textContent = shown(answer.counts[kind]);
  part("number").style.setProperty("--digits", String(part("number").textContent.length));
  part("noun").textContent = noun(snapshot, kind, answer.counts[kind]);
  Object.assign(part("verdict"), { textContent: verdictOf(snapshot), className: answer.status });

  for (const usual of USUAL) {
    part(usual).replaceChildren(make("b", "", shown(answer.counts[usual])), ` ${noun(snapshot, usual, answer.counts[usual])}`);
    part(usual).ariaPressed = String(usual === kind);
  }
  const more = part<HTMLSelectElement>("more");
  if (more.length === 1) more.append(...Object.keys(singulars).filter((name) => !USUAL.includes(name)).map((name) => new Option(name, name)));
  more.value = USUAL.includes(kind) ? "" : kind;

  const sizes = answer.sizes[kind] ?? [];
  const terms = sizes.slice(0, MOST_SIZES).map(({ size, count }, index) =>
    make("li", `size-${index % 6}`, make("b", "", digits(count)), ` of ${size}`));
  const rest = sizes.slice(MOST_SIZES).reduce((sum, { count }) => sum + count, 0);
  part("sizes").replaceChildren(...terms, ...(rest ? [make("li", "", make("b", "", digits(rest)), " of other sizes")] : []));
  part("notes").replaceChildren(...answer.notes.map((note) => make("li", "", `${capital(note)}.`)));
}
