// The matchstick panel. It solves a task such as "move 2 matches to leave 4 squares" on the selected figure, and shows
// the solutions one by one.

import { boundingBox, padded } from "../geometry.js";
import type { MatchOrder, MatchOutcome } from "../protocol.js";
import { byId, onClick, onSubmit, setEnabled, valueOf } from "./dom.js";
import { capitalise, fileStem } from "./format.js";
import { showError } from "./notice.js";
import type { Puzzle } from "./puzzle.js";
import { showSolution } from "./solution.js";
import type { Stage } from "./stage.js";
import { runJob, runWithStatus } from "./worker-client.js";

/**
 * The margin around the matches, as a fraction of their bounding box. A lower value cuts off a match's end; a higher
 * one wastes the screen.
 */
const MARGIN = 0.12;

export class MatchstickPanel {
  #puzzle: Puzzle | undefined;
  #solved: { task: MatchOrder; outcome: MatchOutcome } | undefined;
  #solutionIndex = 0;

  constructor(private readonly stage: Stage) {
    byId("matches").addEventListener("toggle", () => this.#showSolution());
    byId("verb").addEventListener(
      "change",
      () => (byId<HTMLInputElement>("match-count").disabled = valueOf("verb") === "fewest"),
    );
    onSubmit("match-task", () => runWithStatus("Trying every way", () => this.#solve()));
    onClick("solution-back", () => this.#showSolution(this.#solutionIndex - 1));
    onClick("solution-next", () => this.#showSolution(this.#solutionIndex + 1));
  }

  /** Clears the solutions, which belong to the figure as it was. Without a puzzle it also resets the form. */
  show(puzzle: Puzzle | undefined): void {
    if (!puzzle) {
      byId<HTMLDetailsElement>("matches").open = false;
      byId<HTMLFormElement>("match-task").reset();
      byId<HTMLInputElement>("match-count").disabled = false;
    }
    this.#puzzle = puzzle;
    this.#solved = undefined;
    this.#showSolution();
  }

  async #solve(): Promise<void> {
    const puzzle = this.#puzzle;
    const view = this.#puzzle?.view;
    if (!puzzle) return;
    showError("");
    this.show(puzzle);
    const isLoose = byId<HTMLInputElement>("loose").checked;
    const task = {
      verb: valueOf("verb"),
      count: Number(valueOf("match-count")),
      leave: Number(valueOf("leave")),
      isLoose,
    };
    const outcome = await runJob("matches", puzzle.work, task);
    if (view !== this.#puzzle?.view) return;
    this.#solved = { task, outcome };
    byId("match-summary").textContent =
      `${outcome.question}: ${outcome.summary}${outcome.isSure ? "" : " (the matches may be misread)"}.`;
    this.#showSolution(0);
    this.stage.fit(
      padded(boundingBox([...outcome.matches, ...outcome.solutions.flatMap(({ added }) => added)].flat()), MARGIN),
    );
    byId("match-outcome").scrollIntoView({ block: "nearest" });
  }

  /** Draws the matches to remove and to add for one solution, and puts the result in the headline. */
  #showSolution(index = this.#solutionIndex): void {
    const solutions = this.#solved?.outcome.solutions ?? [];
    const solution = byId<HTMLDetailsElement>("matches").open ? solutions[index] : undefined;
    this.#solutionIndex = index;
    byId("match-outcome").hidden = !this.#solved;
    byId("solutions").hidden = !solution;
    byId("solution-number").textContent = capitalise(`solution ${index + 1} of ${solutions.length}`);
    setEnabled("solution-back", index > 0);
    setEnabled("solution-next", index + 1 < solutions.length);
    const puzzle = this.#puzzle;
    const solved = byId<HTMLDetailsElement>("matches").open ? this.#solved : undefined;
    showSolution(
      "matches",
      puzzle &&
        solved && {
          headline: capitalise(solved.outcome.summary.replace(/[,:(].*/, "").trim()),
          detail: solved.outcome.question + (solved.outcome.isSure ? "" : " (the matches may be misread)"),
          file: async () =>
            new File(
              [await runJob("matchPicture", puzzle.work, solved.task)],
              `${fileStem(puzzle.work.name)}.matches.png`,
              { type: "image/png" },
            ),
        },
    );
    this.stage.draw("taken", solution?.removed ?? []);
    this.stage.draw("placed", solution?.added ?? []);
  }
}
