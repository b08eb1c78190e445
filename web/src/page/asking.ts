// The ways to say what is to be counted: the buttons for each kind, and a question in words.

import { type MatchOrder, USUAL } from "../protocol.js";
import { onSubmit, part, valueOf } from "./dom.js";
import { attempt, run } from "./engine.js";
import { complain } from "./notice.js";

export function followKinds(ask: (kind: string) => void): void {
  for (const kind of USUAL) part(kind).addEventListener("click", () => ask(kind));
  part("more").addEventListener("change", () => ask(valueOf("more")));
  onSubmit("asking", () =>
    attempt("Reading the question", async () => {
      const asked = await run("ask", valueOf("asked"));
      if (!asked) complain("Those words name nothing that can be counted. Try “How many triangles?”");
      else if ("kind" in asked) ask(asked.kind);
      else if ("matches" in asked) solveMatches(asked.matches);
      else unfold("magic");
    }));
}

/** Asks `question` as if it had been typed. */
export function askInWords(question: string): void {
  part<HTMLInputElement>("asked").value = question;
  part<HTMLFormElement>("asking").requestSubmit();
}

export function unfold(task: string): void {
  part<HTMLDetailsElement>(task).open = true;
  part(task).scrollIntoView({ block: "start" });
}

/** Fills in the matchstick form, and sends it. */
function solveMatches({ verb, count, leave, isLoose }: MatchOrder): void {
  unfold("matches");
  for (const [id, value] of Object.entries({ verb, "match-count": count, leave })) part<HTMLInputElement>(id).value = String(value);
  part<HTMLInputElement>("loose").checked = isLoose;
  part("verb").dispatchEvent(new Event("change"));
  part<HTMLFormElement>("match-task").requestSubmit();
}
