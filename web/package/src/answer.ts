// Counts the shapes in an input. An answer gives its counts and its pictures, and can be corrected.

import { CachedAnswers, call, load } from "./engine.js";
import { CorrectionError, GridcountError } from "./errors.js";
import { asList, type Box, type Input, loadInput, toJson } from "./inputs.js";
import type { CountJson, Counts, Status } from "./json.js";
import { Answers } from "./wasm/full.js";

/** Each option is like the command's option of that name. */
export interface CountOptions {
  /** The question in words. Its answer is `Answer.reply`. */
  ask?: string;
  /** What to count. The default is squares, rectangles and triangles. */
  shapes?: string | readonly string[];
  /** Conditions on the first shape, such as `2x2` or `tilted`. Their count is `Answer.reply`. */
  only?: string | readonly string[];
  /** Count only the shapes that have all these points inside. */
  containing?: readonly (readonly [number, number])[];
  /** Count only the shapes that have none of these points inside. */
  avoiding?: readonly (readonly [number, number])[];
  /** Read only this part of the picture. */
  crop?: Box;
  /** Do not treat cells that are nearly square as squares. */
  exact?: boolean;
  /** Name every shape by its corners, under `shapes` in the JSON. */
  list?: boolean;
  /** Give up on a count after this many million steps. */
  effort?: number;
  /** The text of a file of corrections, as from `correctionsJson`. */
  corrections?: string;
}

export interface EachOptions extends CountOptions {
  /** The pages to answer, from 1. The default is all of them. */
  pages?: readonly number[];
}

/** The answer for one figure, or for an input that has none. A correction returns a new answer. */
export class Answer {
  /** Always read this with a count: `unsure` means that the picture could be read another way. */
  readonly status: Status;
  /** It is empty if there is no figure. */
  readonly counts: Counts;
  /** The answer to `ask` or `only`: a number, or text such as `3/8`. It is null if that was not understood. */
  readonly reply: number | string | null;
  /** What could change the counts, a sentence each. */
  readonly doubts: readonly string[];
  /** What was assumed, and what else to try. */
  readonly notes: readonly string[];

  readonly #line: string;
  readonly #answers: CachedAnswers;
  readonly #index: number;

  private constructor(line: string, answers: CachedAnswers, index: number) {
    this.#line = line;
    this.#answers = answers;
    this.#index = index;
    const json = this.toJSON();
    this.status = json.status;
    this.counts = json.counts ?? {};
    this.reply = json.asked?.answer ?? null;
    this.doubts = json.doubts;
    this.notes = json.notes;
  }

  /** @internal The answers that `compute` gives. There is always at least one. */
  static from(compute: () => Answers): [Answer, ...Answer[]] {
    const answers = new CachedAnswers(compute);
    const lines = call(() => answers.get().lines());
    return lines.map((line, index) => new Answer(line, answers, index)) as [Answer, ...Answer[]];
  }

  /** @internal Calls `work` with this answer's place in WebAssembly memory. */
  use<T>(work: (answers: Answers, index: number) => T): T {
    return call(() => work(this.#answers.get(), this.#index));
  }

  /** The line of JSON that the command prints with `--json --no-image`. */
  toJSON(): CountJson {
    return JSON.parse(this.#line) as CountJson;
  }

  /** The answer picture: the lines that were found, beside the count and its working. */
  png(): Uint8Array {
    return this.#render("png");
  }

  /** A PNG file with a numbered panel for each shape. */
  sheet(): Uint8Array {
    return this.#render("sheet");
  }

  /** An animation that shows the shapes one by one. */
  gif(): Uint8Array {
    return this.#render("gif");
  }

  /** The lines that were found, as the text of a figure file. */
  figure(): string {
    return new TextDecoder().decode(this.#render("figure"));
  }

  /** Gives the other answer to a doubt. Its number is the one after `--flip` in the doubt's sentence. */
  flip(doubt: number): Answer {
    return this.#corrected({ flip: doubt });
  }

  /** Draws a line that was missed. Each end snaps to a nearby corner or line. */
  add(x1: number, y1: number, x2: number, y2: number): Answer {
    return this.#corrected({ add: [x1, y1, x2, y2] });
  }

  /** Removes the line nearest to a point, from one corner to the next. */
  drop(x: number, y: number): Answer {
    return this.#corrected({ drop: [x, y] });
  }

  /** Adds a dot that was missed in a puzzle made of dots. */
  dot(x: number, y: number): Answer {
    return this.#corrected({ dot: [x, y] });
  }

  /** Says that you have checked the lines and they are right. Any doubts become notes. */
  checked(): Answer {
    return this.#corrected("checked");
  }

  #corrected(correction: unknown): Answer {
    const json = toJson(correction);
    return Answer.from(() => this.#answers.get().corrected(this.#index, json))[0];
  }

  #render(kind: string): Uint8Array {
    const file = this.use((answers, index) => answers.render(index, kind));
    if (!file) throw new GridcountError(`there is nothing to draw, since the status is ${this.status}`);
    return file;
  }
}

/** Answers the main figure of a picture or a figure file, or of a PDF's first page. */
export const answer = async (input: Input, options: CountOptions = {}): Promise<Answer> =>
  (await count(input, options, false))[0];

/**
 * Answers every figure on every page. A page that cannot be read, among others, has an answer with the status `error`.
 * If there is no figure at all, there is one answer, with the status `no_figure`.
 */
export const answerEach = (input: Input, options: EachOptions = {}): Promise<Answer[]> => count(input, options, true);

async function count(input: Input, options: EachOptions, each: boolean): Promise<[Answer, ...Answer[]]> {
  const json = toJson({ ...options, shapes: asList(options.shapes), only: asList(options.only), each });
  const [loaded] = await Promise.all([loadInput(input), load()]);
  return Answer.from(() => Answers.count(...loaded, json));
}

/** The corrections in the answers of one input, as the text of the file that `--save-corrections` writes. */
export function correctionsJson(answers: Answer | readonly Answer[]): string {
  type File = { figures: { checksum: number }[] };
  const fileOf = (one: Answer): File => JSON.parse(one.use((all, index) => all.corrections(index))) as File;
  const files = [answers].flat().map(fileOf);
  const figures = files.flatMap((file) => file.figures);
  if (!files[0]) throw new CorrectionError("give at least one answer");
  if (new Set(figures.map((figure) => figure.checksum)).size > 1) {
    throw new CorrectionError("these answers come from different inputs");
  }
  return JSON.stringify({ ...files[0], figures });
}
