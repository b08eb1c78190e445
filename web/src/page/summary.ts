// The count, and what stands around it: the kinds of shape, the question, the working and the notes.

import { type MatchTask, type Snapshot, USUAL } from "../protocol.js";
import { complain, make, part } from "./dom.js";
import { attempt, run } from "./engine.js";
import { amount, capital, noun, shapeOf, verdictOf } from "./wording.js";

export function followKinds(ask: (kind: string) => void): void {
  for (const kind of USUAL) part(kind).addEventListener("click", () => ask(kind));
  const more = part<HTMLSelectElement>("more");
  more.addEventListener("change", () => ask(more.value));
  part("asking").addEventListener("submit", (event) => {
    event.preventDefault();
    void attempt("Reading the question", async () => {
      const asked = await run("ask", part<HTMLInputElement>("asked").value);
      if (!asked) complain("Those words name nothing that can be counted. Try “How many triangles?”");
      else if ("kind" in asked) ask(asked.kind);
      else if ("matches" in asked) solveMatches(asked.matches);
      else unfold("magic");
    });
  });
}

function unfold(task: string): void {
  part<HTMLDetailsElement>(task).open = true;
  part(task).scrollIntoView({ block: "start" });
}

/** Fills in the matchstick form, and sends it. */
function solveMatches({ verb, count, leave, isLoose }: MatchTask): void {
  unfold("matches");
  for (const [id, value] of Object.entries({ verb, "match-count": count, leave })) part<HTMLInputElement>(id).value = String(value);
  part<HTMLInputElement>("loose").checked = isLoose;
  part("verb").dispatchEvent(new Event("change"));
  part<HTMLFormElement>("match-task").requestSubmit();
}

export function showSummary(snapshot: Snapshot): void {
  const { answer, kind, twin, singulars, sums } = snapshot;
  const question = kind === snapshot.headline?.kind ? answer.asked?.question : undefined;
  Object.assign(part("question"), { textContent: question ? `“${question}”` : "", hidden: !question });
  part("count").classList.toggle("wordy", noun(snapshot, kind, 2).includes(" "));
  part("number").textContent = amount(answer.counts[kind]);
  const second = twin ? [make("span", "number", amount(answer.counts[twin])), ` ${noun(snapshot, twin, answer.counts[twin])}`] : [];
  part("twin").replaceChildren(...(twin ? [" "] : []), ...second);
  part("count").style.setProperty("--digits", String(part("number").textContent.length + part("twin").textContent.length));
  part("noun").textContent = noun(snapshot, kind, answer.counts[kind]);
  Object.assign(part("verdict"), { textContent: verdictOf(snapshot), className: answer.status });

  for (const usual of USUAL) {
    part(usual).replaceChildren(make("b", "", amount(answer.counts[usual])), ` ${noun(snapshot, usual, answer.counts[usual])}`);
    part(usual).ariaPressed = String(usual === kind || usual === twin);
  }
  const more = part<HTMLSelectElement>("more");
  if (more.length === 1) more.append(...Object.keys(singulars).filter((name) => !USUAL.includes(name)).map((name) => new Option(name, name)));
  more.value = USUAL.includes(kind) || question ? "" : kind;

  const working = (kind: string): HTMLElement[] => {
    const steps = (answer.working[kind]?.steps ?? []).map((step) => make("li", "", step));
    return steps.length ? [make("details", "", make("summary", "", sums[kind] ?? `How the ${kind === snapshot.kind ? shapeOf(snapshot) : kind} are found`), make("ol", "", ...steps))] : [];
  };
  part("working").replaceChildren(...(twin ? [kind, twin] : [kind]).flatMap(working));
  part("notes").replaceChildren(...answer.notes.map((note) => make("li", "", `${capital(note)}.`)));
}
