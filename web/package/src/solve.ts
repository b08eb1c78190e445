// Solves matchstick puzzles and magic squares.

import { Answer, answer } from "./answer.js";
import { call, load } from "./engine.js";
import { type Box, type Input, loadInput, toJson } from "./inputs.js";
import type { MagicJson, MatchJson } from "./json.js";
import { type SolvedPuzzle, solveMagic } from "./wasm/full.js";

interface SearchOptions {
  /** List at most this many solutions. The rest are still counted. */
  limit?: number;
  /** Give up after this many million steps. */
  effort?: number;
}

/** Give `ask`, or else one kind of change and what it must leave. */
export interface MatchOptions extends SearchOptions {
  /** The puzzle in words, such as "Move 2 matches to leave 4 squares". */
  ask?: string;
  remove?: number;
  add?: number;
  move?: number;
  /** Take away as few matches as possible. By default that must leave no shape. */
  fewest?: boolean;
  squares?: number;
  triangles?: number;
  /** Allow matches that are part of no shape. */
  loose?: boolean;
}

export interface MagicOptions extends SearchOptions {
  /** The command's `--where`, such as "a1 < b2". */
  rules?: string | readonly string[];
  sum?: number;
  /** The cells are 1 to n², once each. */
  normal?: boolean;
  /** No two cells are equal. */
  distinct?: boolean;
  /** Whether the diagonals share the sum. By default they do. */
  diagonals?: boolean;
  crop?: Box;
}

/** The command's JSON, and the answer picture. A typed magic square has no picture. */
export type Solutions<Json> = Json & { png(): Uint8Array | undefined };

/** Solves a matchstick puzzle. To crop or correct the picture first, pass its `Answer`. */
export async function matches(input: Input | Answer, options: MatchOptions): Promise<Solutions<MatchJson>> {
  const figure = input instanceof Answer ? input : await answer(input);
  return toSolutions(figure.use((answers, index) => answers.matches(index, toJson(options ?? {}))));
}

/** Completes a magic square, from a picture or from a text file with a dot for each blank. */
export async function magic(input: Input, options: MagicOptions = {}): Promise<Solutions<MagicJson>> {
  const json = toJson({ ...options, rules: [options.rules ?? []].flat() });
  const [loaded] = await Promise.all([loadInput(input), load()]);
  return toSolutions(call(() => solveMagic(...loaded, json)));
}

function toSolutions<Json>(solved: SolvedPuzzle): Solutions<Json> {
  const { json, png } = solved;
  solved.free();
  return { ...(JSON.parse(json) as Json), png: () => png };
}
