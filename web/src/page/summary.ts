// The count, and what stands around it: the kinds of shape, the question, the working and the notes.

import { type Snapshot, USUAL } from "../protocol.js";
import { make, part } from "./dom.js";
import { amount, capital, noun, verdictOf } from "./wording.js";

export function showSummary(snapshot: Snapshot): void {
  const { counts, kind, twin, singulars } = snapshot;
  const question = kind === snapshot.headline?.kind ? snapshot.headline.question : undefined;
  Object.assign(part("question"), { textContent: question ? `“${question}”` : "", hidden: !question });
  part("count").classList.toggle("wordy", noun(snapshot, kind, 2).includes(" "));
  part("number").textContent = amount(counts[kind]);
  const second = twin ? [make("span", "number", amount(counts[twin])), ` ${noun(snapshot, twin, counts[twin])}`] : [];
  part("twin").replaceChildren(...(twin ? [" "] : []), ...second);
  part("count").style.setProperty("--digits", String(part("number").textContent.length + part("twin").textContent.length));
  part("noun").textContent = noun(snapshot, kind, counts[kind]);
  Object.assign(part("verdict"), { textContent: verdictOf(snapshot), className: snapshot.status });

  for (const usual of USUAL) {
    part(usual).replaceChildren(make("b", "", amount(counts[usual])), ` ${noun(snapshot, usual, counts[usual])}`);
    part(usual).ariaPressed = String(usual === kind || usual === twin);
  }
  const more = part<HTMLSelectElement>("more");
  if (more.length === 1) more.append(...Object.keys(singulars).filter((name) => !USUAL.includes(name)).map((name) => new Option(name, name)));
  more.value = USUAL.includes(kind) || question ? "" : kind;

  const working = (kind: string): HTMLElement[] => {
    const steps = (snapshot.working[kind]?.steps ?? []).map((step) => make("li", "", step));
    return steps.length ? [make("details", "", make("summary", "", snapshot.working[kind]?.sum ?? `How it is worked out`), make("ol", "", ...steps))] : [];
  };
  part("working").replaceChildren(...(twin ? [kind, twin] : [kind]).flatMap(working));
  part("notes").replaceChildren(...snapshot.notes.map((note) => make("li", "", `${capital(note)}.`)));
}
