// The controls that choose what to count: a button for each basic kind, a menu of the others, and a box for a question
// in words.

import { BASIC_KINDS, type MatchOrder } from "../protocol.js";
import { byId, onSubmit, valueOf } from "./dom.js";
import { showError } from "./notice.js";
import { runJob, runWithStatus } from "./worker-client.js";

/**
 * Calls `chooseKind` whenever the user picks a kind of shape. A question about matches or a magic square opens that
 * solver instead.
 */
export function setUpQuestionControls(chooseKind: (kind: string) => void): void {
  for (const kind of BASIC_KINDS) byId(kind).addEventListener("click", () => chooseKind(kind));
  byId("more").addEventListener("change", () => chooseKind(valueOf("more")));
  onSubmit("asking", () =>
    runWithStatus("Reading the question", async () => {
      const parsed = await runJob("ask", valueOf("asked"));
      if (!parsed) {
        showError("That question names no shape that gridcount can count. Try “How many triangles?”");
      } else if ("kind" in parsed) {
        chooseKind(parsed.kind);
      } else if ("matches" in parsed) {
        solveMatches(parsed.matches);
      } else {
        openSection("magic");
      }
    }),
  );
}

/** Submits `question` as if the user had typed it. */
export function submitQuestion(question: string): void {
  byId<HTMLInputElement>("asked").value = question;
  byId<HTMLFormElement>("asking").requestSubmit();
}

/** Expands the `<details>` element with this id, and scrolls to it. */
export function openSection(sectionId: string): void {
  byId<HTMLDetailsElement>(sectionId).open = true;
  byId(sectionId).scrollIntoView({ block: "start" });
}

/** Fills in the matchstick form and submits it. */
function solveMatches({ verb, count, leave, isLoose }: MatchOrder): void {
  openSection("matches");
  for (const [id, value] of Object.entries({ verb, "match-count": count, leave })) {
    byId<HTMLInputElement>(id).value = String(value);
  }
  byId<HTMLInputElement>("loose").checked = isLoose;
  byId("verb").dispatchEvent(new Event("change"));
  byId<HTMLFormElement>("match-task").requestSubmit();
}
