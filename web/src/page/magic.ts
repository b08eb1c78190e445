// The numbers in the figure's cells, to be corrected and then completed as a magic square.

import { keptFor } from "../ids.js";
import type { MagicOutcome, MagicSquare, Numbers, Snapshot } from "../protocol.js";
import { enable, make, onClick, onSubmit, part, valueOf } from "./dom.js";
import { complain } from "./notice.js";
import { attempt, run } from "./engine.js";
import type { Puzzle } from "./puzzle.js";
import { showSolution } from "./solution.js";
import type { Stage } from "./stage.js";
import { capital, some, stemOf } from "./wording.js";

/** The solver takes no larger square, and a larger table would be slow to show. */
const MOST_CELLS = 32 * 32;

export class Magic {
  #puzzle: Puzzle | undefined;
  /** The figure whose numbers are shown or on their way. */
  #figure: Snapshot | null | undefined;
  #numbers: Numbers | null = null;
  #inputs: HTMLInputElement[][] = [];
  #outcome: MagicOutcome | undefined;
  #at = 0;
  #details = part<HTMLDetailsElement>("magic");

  constructor(private readonly stage: Stage) {
    this.#details.addEventListener("toggle", () => this.show(this.#puzzle));
    part("square").addEventListener("input", () => {
      const [puzzle, id] = [this.#puzzle, this.#figure?.id];
      if (puzzle && id) puzzle.note({ squares: { ...puzzle.work.squares, [id]: this.#square() } });
      this.#showOutcome(undefined);
    });
    onSubmit("square", () => attempt("Completing the square", () => this.#solve()));
    onClick("square-back", () => this.#showOutcome(this.#outcome, this.#at - 1));
    onClick("square-next", () => this.#showOutcome(this.#outcome, this.#at + 1));
  }

  show(puzzle: Puzzle | undefined): void {
    if (!puzzle) this.#details.open = false;
    const figure = this.#details.open ? puzzle?.view?.snapshot : undefined;
    this.#puzzle = puzzle;
    if (figure === this.#figure) return;
    this.#figure = figure;
    this.#showNumbers(null, "");
    if (puzzle && figure) void attempt("Reading the numbers", () => this.#read(puzzle, figure));
  }

  async #read({ work }: Puzzle, figure: Snapshot): Promise<void> {
    const numbers = await run("numbers", work);
    if (figure !== this.#figure) return;
    if (!numbers) return this.#showNumbers(null, "This figure is no grid of rows and columns.");
    if (numbers.middles.length > MOST_CELLS) return this.#showNumbers(null, "This grid has too many cells to show.");
    const doubts = numbers.doubts.map(({ words }) => words).join("; ");
    this.#showNumbers(numbers, doubts ? `Unsure: ${doubts}.` : "Correct any number that was misread.", keptFor(work.squares, figure.id));
  }

  #showNumbers(numbers: Numbers | null, words: string, typed?: MagicSquare): void {
    const read = numbers?.cells ?? [];
    const fits = typed?.cells.length === read.length && typed.cells[0]?.length === read[0]?.length;
    const input = (value: string, row: number, column: number): HTMLInputElement => {
      const isDoubted = numbers?.doubts.some(({ cell }) => cell?.[0] === row && cell[1] === column);
      const ariaLabel = `Row ${row + 1}, column ${column + 1}${isDoubted ? ", unsure" : ""}`;
      return Object.assign(make("input", isDoubted ? "unsure" : ""), { value, ariaLabel, pattern: " *(-?\\d+|[a-zA-Z])? *", title: "A whole number, or a letter" });
    };
    this.#numbers = numbers;
    this.#inputs = (fits ? typed.cells : read).map((cells, row) => cells.map((value, column) => input(value, row, column)));
    part("cells").replaceChildren(...this.#inputs.map((inputs) => make("div", "", ...inputs)));
    part("numbers-note").textContent = words;
    part("square").hidden = !numbers;
    part<HTMLInputElement>("sum").value = typed?.sum ?? "";
    part<HTMLInputElement>("rules").value = typed?.rules ?? "";
    part<HTMLInputElement>("diagonals").checked = typed?.hasDiagonals ?? true;
    part<HTMLInputElement>("normal").checked = typed?.isNormal ?? false;
    this.#showOutcome(undefined);
  }

  #square(): MagicSquare {
    const [hasDiagonals, isNormal] = [part<HTMLInputElement>("diagonals").checked, part<HTMLInputElement>("normal").checked];
    return { cells: this.#inputs.map((row) => row.map(({ value }) => value)), sum: valueOf("sum"), rules: valueOf("rules"), hasDiagonals, isNormal };
  }

  async #solve(): Promise<void> {
    complain("");
    const square = this.#square();
    const outcome = await run("magic", square);
    if (JSON.stringify(square) !== JSON.stringify(this.#square())) return;
    this.#showOutcome(outcome);
    part("square-outcome").scrollIntoView({ block: "nearest" });
  }

  #showOutcome(outcome: MagicOutcome | undefined, at = 0): void {
    [this.#outcome, this.#at] = [outcome, at];
    const [solutions, inputs] = [outcome?.solutions ?? [], this.#inputs.flat()];
    const values = solutions[at] ?? outcome?.fixed ?? [];
    inputs.forEach((input, index) => (input.placeholder = values[index] ?? ""));
    const fillings = (this.#numbers?.middles ?? []).flatMap((at, index) =>
      values[index] && values[index] !== inputs[index]?.value.trim() ? [{ at, element: make("span", "", values[index]) }] : []);
    this.stage.label("fillings", fillings);
    const sum = values[inputs.length];
    part("square-summary").textContent = outcome ? `${capital(headline(outcome))}.${sum ? ` The sum is ${sum}.` : ""}` : "";
    const [puzzle, square] = [this.#puzzle, this.#square()];
    showSolution("magic", puzzle && outcome && {
      headline: sum ? `The sum is ${sum}` : capital(headline(outcome).replace(/[.,].*/, "")),
      detail: sum ? `Magic square: ${headline(outcome).replace(/\..*/, "")}` : "Magic square",
      file: async () => new File([await run("magicPicture", puzzle.work, square, at)], `${stemOf(puzzle.work.name)}.magic.png`, { type: "image/png" }),
    });
    part("squares-pager").hidden = solutions.length < 2;
    part("square-number").textContent = `Solution ${at + 1} of ${solutions.length}`;
    enable("square-back", at > 0);
    enable("square-next", at + 1 < solutions.length);
  }
}

function headline({ extent, count, conflict }: MagicOutcome): string {
  if (extent === "endless") return "endlessly many solutions. What is filled in is the same in all of them";
  if (extent === "at_least") return `the search was cut short, with ${some(count, "solution")} so far`;
  if (count > 0) return some(count, "solution");
  return conflict.length ? `no solution. These cannot all hold: ${conflict.join("; ")}` : "there is no such square";
}
