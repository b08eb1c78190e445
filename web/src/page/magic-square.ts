// The magic square panel. It shows the numbers that were read from the selected grid, lets the user correct them, and
// shows the solver's completions.

import { lookUpByFigure } from "../ids.js";
import type { MagicOutcome, MagicSquare, Numbers, SelectedFigure } from "../protocol.js";
import { byId, createElement, onClick, onSubmit, setEnabled, valueOf } from "./dom.js";
import { capitalise, fileStem, pluralise } from "./format.js";
import { showError } from "./notice.js";
import type { Puzzle } from "./puzzle.js";
import { showSolution } from "./solution.js";
import type { Stage } from "./stage.js";
import { runJob, runWithStatus } from "./worker-client.js";

/** The most cells that the panel shows. The solver takes no larger square, and a larger table would be slow. */
const MAX_CELLS = 32 * 32;

export class MagicSquarePanel {
  #puzzle: Puzzle | undefined;

  /** The figure whose numbers are shown or are being read. */
  #figure: SelectedFigure | null | undefined;
  #numbers: Numbers | null = null;
  #inputs: HTMLInputElement[][] = [];
  #outcome: MagicOutcome | undefined;
  #solutionIndex = 0;
  #details = byId<HTMLDetailsElement>("magic");

  constructor(private readonly stage: Stage) {
    this.#details.addEventListener("toggle", () => this.show(this.#puzzle));
    byId("square").addEventListener("input", () => {
      const puzzle = this.#puzzle;
      const id = this.#figure?.id;
      if (puzzle && id) puzzle.saveTyped({ squares: { ...puzzle.work.squares, [id]: this.#formValues() } });
      this.#showOutcome(undefined);
    });
    onSubmit("square", () => runWithStatus("Completing the square", () => this.#solve()));
    onClick("square-back", () => this.#showOutcome(this.#outcome, this.#solutionIndex - 1));
    onClick("square-next", () => this.#showOutcome(this.#outcome, this.#solutionIndex + 1));
  }

  /** Reads the selected figure's numbers, if the panel is open and the figure has changed. */
  show(puzzle: Puzzle | undefined): void {
    if (!puzzle) this.#details.open = false;
    const figure = this.#details.open ? puzzle?.view?.selected : undefined;
    this.#puzzle = puzzle;
    if (figure === this.#figure) return;
    this.#figure = figure;
    this.#showNumbers(null, "");
    if (puzzle && figure) void runWithStatus("Reading the numbers", () => this.#readNumbers(puzzle, figure));
  }

  async #readNumbers({ work }: Puzzle, figure: SelectedFigure): Promise<void> {
    const numbers = await runJob("numbers", work);
    if (figure !== this.#figure) return;
    if (!numbers) return this.#showNumbers(null, "This figure is not a grid of rows and columns.");
    if (numbers.middles.length > MAX_CELLS) {
      return this.#showNumbers(null, "This grid has too many cells to show.");
    }
    const doubts = numbers.doubts.map(({ words }) => words).join("; ");
    this.#showNumbers(
      numbers,
      doubts ? `Unsure: ${doubts}.` : "Correct any number that was misread.",
      lookUpByFigure(work.squares, figure.id),
    );
  }

  /** Builds the table of inputs. What the user `typed` earlier replaces what was read, if it has the same size. */
  #showNumbers(numbers: Numbers | null, message: string, typed?: MagicSquare): void {
    const readCells = numbers?.cells ?? [];
    const isSameSize = typed?.cells.length === readCells.length && typed.cells[0]?.length === readCells[0]?.length;
    const input = (value: string, row: number, column: number): HTMLInputElement => {
      const isDoubted = numbers?.doubts.some(({ cell }) => cell?.[0] === row && cell[1] === column);
      const ariaLabel = `Row ${row + 1}, column ${column + 1}${isDoubted ? ", unsure" : ""}`;
      return Object.assign(createElement("input", isDoubted ? "unsure" : ""), {
        value,
        ariaLabel,
        pattern: " *(-?\\d+|[a-zA-Z])? *",
        title: "A whole number, or a letter",
      });
    };
    this.#numbers = numbers;
    this.#inputs = (isSameSize ? typed.cells : readCells).map((cells, row) =>
      cells.map((value, column) => input(value, row, column)),
    );
    byId("cells").replaceChildren(...this.#inputs.map((inputs) => createElement("div", "", ...inputs)));
    byId("numbers-note").textContent = message;
    byId("square").hidden = !numbers;
    byId<HTMLInputElement>("sum").value = typed?.sum ?? "";
    byId<HTMLInputElement>("rules").value = typed?.rules ?? "";
    byId<HTMLInputElement>("diagonals").checked = typed?.hasDiagonals ?? true;
    byId<HTMLInputElement>("normal").checked = typed?.isNormal ?? false;
    this.#showOutcome(undefined);
  }

  #formValues(): MagicSquare {
    const hasDiagonals = byId<HTMLInputElement>("diagonals").checked;
    const isNormal = byId<HTMLInputElement>("normal").checked;
    return {
      cells: this.#inputs.map((row) => row.map(({ value }) => value)),
      sum: valueOf("sum"),
      rules: valueOf("rules"),
      hasDiagonals,
      isNormal,
    };
  }

  async #solve(): Promise<void> {
    showError("");
    const square = this.#formValues();
    const outcome = await runJob("magic", square);
    if (JSON.stringify(square) !== JSON.stringify(this.#formValues())) return;
    this.#showOutcome(outcome);
    byId("square-outcome").scrollIntoView({ block: "nearest" });
  }

  /** Shows one solution in the table, on the picture and in the headline. Without an outcome it clears them. */
  #showOutcome(outcome: MagicOutcome | undefined, at = 0): void {
    this.#outcome = outcome;
    this.#solutionIndex = at;
    const solutions = outcome?.solutions ?? [];
    const inputs = this.#inputs.flat();
    const values = solutions[at] ?? outcome?.fixed ?? [];
    inputs.forEach((input, index) => (input.placeholder = values[index] ?? ""));
    const cellLabels = (this.#numbers?.middles ?? []).flatMap((at, index) =>
      values[index] && values[index] !== inputs[index]?.value.trim()
        ? [{ at, element: createElement("span", "", values[index]) }]
        : [],
    );
    this.stage.label("fillings", cellLabels);
    // The solver lists the sum after the cells.
    const sum = values[inputs.length];
    byId("square-summary").textContent = outcome
      ? `${capitalise(describeOutcome(outcome))}.${sum ? ` The sum is ${sum}.` : ""}`
      : "";
    const puzzle = this.#puzzle;
    const square = this.#formValues();
    showSolution(
      "magic",
      puzzle &&
        outcome && {
          headline: sum ? `The sum is ${sum}` : capitalise(describeOutcome(outcome).replace(/[.,].*/, "")),
          detail: sum ? `Magic square: ${describeOutcome(outcome).replace(/\..*/, "")}` : "Magic square",
          file: async () =>
            new File(
              [await runJob("magicPicture", puzzle.work, square, at)],
              `${fileStem(puzzle.work.name)}.magic.png`,
              { type: "image/png" },
            ),
        },
    );
    byId("squares-pager").hidden = solutions.length < 2;
    byId("square-number").textContent = `Solution ${at + 1} of ${solutions.length}`;
    setEnabled("square-back", at > 0);
    setEnabled("square-next", at + 1 < solutions.length);
  }
}

function describeOutcome({ extent, count, conflict }: MagicOutcome): string {
  if (extent === "endless") return "infinitely many solutions. What is filled in is the same in all of them";
  if (extent === "at_least") return `the search stopped early, with ${pluralise(count, "solution")} so far`;
  if (count > 0) return pluralise(count, "solution");
  return conflict.length ? `no solution. These cannot all hold: ${conflict.join("; ")}` : "there is no such square";
}
