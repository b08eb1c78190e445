// Makes new puzzles whose answers are known.

import { call, load, watchForRestart } from "./engine.js";
import { GridcountError } from "./errors.js";
import { asList, toJson } from "./inputs.js";
import type { MadeJson } from "./json.js";
import { Maker, type NewPuzzle } from "./wasm/full.js";

export interface MakeOptions {
  /** What the puzzles ask for, such as "squares". */
  shape?: string;
  /** The answer that they must have, or its least and greatest value. */
  answers?: number | readonly [number, number];
  /** Any of "grid", "offset", "triangles" and "matches". */
  kinds?: string | readonly string[];
  /** Order them from easy to hard. */
  graded?: boolean;
  /** Offer this many numbers to choose from. */
  choices?: number;
  /** The question, in any language. The puzzles count the shape that it names. */
  question?: string;
  /** The same seed gives the same puzzles as in the command. */
  seed?: number;
}

/** A new puzzle. Its answer is exact, and gridcount has also read it back from the picture. */
export interface Puzzle extends MadeJson {
  question: string;
  /** A count, or for a shaded share a fraction such as "3/8". */
  answer: number | string;
  /** The picture of the figure alone. */
  png(): Uint8Array;
  /** The same picture as an SVG file. */
  svg(): string;
  /** The answer picture, as a PNG file. */
  key(): Uint8Array;
  /** The exact lines, as the text of a figure file. */
  figure(): string;
}

/** Yields `count` puzzles, no two alike. If no more can be found, it throws a `PuzzleError`. */
export async function* make(count = 1, options: MakeOptions = {}): AsyncGenerator<Puzzle, void> {
  const maker = await newMaker(count, options);
  const hasRestarted = watchForRestart();
  try {
    for (let puzzle; (puzzle = call(() => maker.makeNext())); ) {
      yield toPuzzle(puzzle);
      if (hasRestarted()) throw new GridcountError("another call crashed gridcount, so no more puzzles can be made");
    }
  } finally {
    if (!hasRestarted()) maker.free();
  }
}

/** Makes `count` puzzles, and returns a web page to print, with their key last. */
export async function worksheet(count: number, options: MakeOptions & { title?: string } = {}): Promise<string> {
  const { title, ...rest } = options;
  const maker = await newMaker(count, rest);
  return call(() => maker.worksheet(title));
}

async function newMaker(count: number, options: MakeOptions): Promise<Maker> {
  const { answers, kinds, seed = Math.floor(Math.random() * 1_000_000) } = options;
  const range = typeof answers === "number" ? [answers, answers] : answers;
  const json = toJson({ ...options, count, seed, answers: range, kinds: asList(kinds) });
  await load();
  return call(() => new Maker(json));
}

function toPuzzle(made: NewPuzzle): Puzzle {
  const { json, question, answer, png, svg, key, figure } = made;
  made.free();
  return {
    ...(JSON.parse(json) as MadeJson),
    question,
    answer: /^\d+$/.test(answer) ? Number(answer) : answer,
    png: () => png,
    svg: () => svg,
    key: () => key,
    figure: () => figure,
  };
}
