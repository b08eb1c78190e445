// The figure as a matchstick puzzle: its task, and the solutions one by one.

import { around, grown } from "../geometry.js";
import type { MatchOutcome, MatchOrder } from "../protocol.js";
import { enable, onClick, onSubmit, part, valueOf } from "./dom.js";
import { complain } from "./notice.js";
import { attempt, run } from "./engine.js";
import type { Puzzle } from "./puzzle.js";
import { showSolution } from "./solution.js";
import type { Stage } from "./stage.js";
import { capital, stemOf } from "./wording.js";

/** The room around the matches, as a share of their size. Less cuts off a match's end. */
const MARGIN = 0.12;

export class Matches {
  #puzzle: Puzzle | undefined;
  #solved: { task: MatchOrder; outcome: MatchOutcome } | undefined;
  #at = 0;

  constructor(private readonly stage: Stage) {
    part("matches").addEventListener("toggle", () => this.#showSolution());
    part("verb").addEventListener("change", () => (part<HTMLInputElement>("match-count").disabled = valueOf("verb") === "fewest"));
    onSubmit("match-task", () => attempt("Trying every way", () => this.#solve()));
    onClick("solution-back", () => this.#showSolution(this.#at - 1));
    onClick("solution-next", () => this.#showSolution(this.#at + 1));
  }

  /** The solutions go, since they were of the figure as it was. */
  show(puzzle: Puzzle | undefined): void {
    if (!puzzle) {
      part<HTMLDetailsElement>("matches").open = false;
      part<HTMLFormElement>("match-task").reset();
      enable("match-count", true);
    }
    [this.#puzzle, this.#solved] = [puzzle, undefined];
    this.#showSolution();
  }

  async #solve(): Promise<void> {
    const [puzzle, view] = [this.#puzzle, this.#puzzle?.view];
    if (!puzzle) return;
    complain("");
    this.show(puzzle);
    const isLoose = part<HTMLInputElement>("loose").checked;
    const task = { verb: valueOf("verb"), count: Number(valueOf("match-count")), leave: Number(valueOf("leave")), isLoose };
    const outcome = await run("matches", puzzle.work, task);
    if (view !== this.#puzzle?.view) return;
    this.#solved = { task, outcome };
    part("match-summary").textContent = `${outcome.question}: ${outcome.summary}${outcome.isSure ? "" : " (unsure of the matches)"}.`;
    this.#showSolution(0);
    this.stage.fit(grown(around([...outcome.matches, ...outcome.solutions.flatMap(({ added }) => added)].flat()), MARGIN));
    part("match-outcome").scrollIntoView({ block: "nearest" });
  }

  #showSolution(at = this.#at): void {
    const solutions = this.#solved?.outcome.solutions ?? [];
    const solution = part<HTMLDetailsElement>("matches").open ? solutions[at] : undefined;
    this.#at = at;
    part("match-outcome").hidden = !this.#solved;
    part("solutions").hidden = !solution;
    part("solution-number").textContent = capital(`solution ${at + 1} of ${solutions.length}`);
    enable("solution-back", at > 0);
    enable("solution-next", at + 1 < solutions.length);
    const [puzzle, solved] = [this.#puzzle, part<HTMLDetailsElement>("matches").open ? this.#solved : undefined];
    showSolution("matches", puzzle && solved && {
      headline: capital(solved.outcome.summary.replace(/[,:(].*/, "").trim()),
      detail: solved.outcome.question + (solved.outcome.isSure ? "" : " (unsure of the matches)"),
      file: async () => new File([await run("matchPicture", puzzle.work, solved.task)], `${stemOf(puzzle.work.name)}.matches.png`, { type: "image/png" }),
    });
    this.stage.draw("taken", solution?.removed ?? []);
    this.stage.draw("placed", solution?.added ?? []);
  }
}
