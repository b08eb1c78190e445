// The figure as a matchstick puzzle: its task, and the solutions one by one.

import { around, grown } from "../geometry.js";
import type { MatchOutcome, MatchTask } from "../protocol.js";
import { complain, enable, once, onClick, onSubmit, part, valueOf } from "./dom.js";
import { attempt, run } from "./engine.js";
import type { Puzzle } from "./puzzle.js";
import { save } from "./saving.js";
import type { Stage } from "./stage.js";
import { capital } from "./wording.js";

/** The room around the matches, as a share of their size. Less cuts off a match's end. */
const MARGIN = 0.12;

export class Matches {
  #puzzle: Puzzle | undefined;
  #solved: { task: MatchTask; outcome: MatchOutcome } | undefined;
  #at = 0;

  constructor(private readonly stage: Stage) {
    part("matches").addEventListener("toggle", () => this.#showSolution());
    part("verb").addEventListener("change", () => (part<HTMLInputElement>("match-count").disabled = valueOf("verb") === "fewest"));
    onSubmit("match-task", () => attempt("Trying every way", () => this.#solve()));
    onClick("solution-back", () => this.#showSolution(this.#at - 1));
    onClick("solution-next", () => this.#showSolution(this.#at + 1));
    onClick("match-save", () => once(part("match-outcome"), () => attempt("Drawing the answer", () => this.#save())));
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
    this.stage.draw("taken", solution?.removed ?? []);
    this.stage.draw("placed", solution?.added ?? []);
  }

  async #save(): Promise<void> {
    if (!this.#puzzle || !this.#solved) return;
    const { work } = this.#puzzle;
    save(new File([await run("matchPicture", work, this.#solved.task)], `${work.name.replace(/\.[^.]*$/, "")}.matches.png`, { type: "image/png" }));
  }
}
