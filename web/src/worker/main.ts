// The web worker's entry point. It runs the counting library off the page's thread, and answers the jobs of protocol.ts
// in the order in which they arrive.

import type {
  Asked,
  Contents,
  JobReply,
  JobRequest,
  Jobs,
  MagicOutcome,
  MagicSquare,
  MatchOrder,
  MatchOutcome,
  Numbers,
  PuzzleRequest,
  Step,
  Work,
} from "../protocol.js";
import { blobOf, exportFile } from "./export.js";
import { type Counted, fullModule, readerModule, using } from "./library.js";
import { Session } from "./session.js";
import { warmUp } from "./warm-up.js";
import type { Batch, Magic, MatchTask } from "./wasm/full.js";

/** Calls `use` with a matchstick task and the selected figure, then frees the task. */
async function withMatchTask<T>(
  work: Work,
  { verb, count, leave, isLoose }: MatchOrder,
  use: (task: MatchTask, figure: Counted) => T,
): Promise<T> {
  const library = await fullModule();
  const session = await Session.of(work);
  return using(new library.MatchTask(verb, count, leave, isLoose), (task) => use(task, session.answer().counted));
}

/** Calls `use` with a batch of newly generated puzzles, then frees it. */
async function withGeneratedPuzzles<T>(
  { family, kind, answer, seed }: PuzzleRequest,
  puzzles: number,
  use: (batch: Batch) => T,
): Promise<T> {
  return using(new (await fullModule()).Batch(family, kind, answer, seed, puzzles), use);
}

/** Calls `use` with the library's form of a magic square, then frees it. */
async function withMagicSquare<T>(
  { cells, sum, rules, hasDiagonals, isNormal }: MagicSquare,
  use: (magic: Magic) => T,
): Promise<T> {
  const grid = cells.map((row) => row.map((cell) => cell.trim() || ".").join(" ")).join("\n");
  const allRules = [...rules.split(";"), sum.trim() && `sum = ${sum}`].map((rule) => rule.trim()).filter(Boolean);
  return using(new (await fullModule()).Magic(grid, allRules, hasDiagonals, isNormal), use);
}

const jobs: Jobs = {
  async ready() {
    warmUp(await readerModule());
    return null;
  },
  open: async (work) => (await Session.of(work)).pages,
  picture: async (work) => (await Session.of(work)).picture(),
  pageResult: async (work, page) => (await Session.of(work)).pageResult(page),
  view: async (work) => (await Session.of(work)).view(),
  ask: async (question) => JSON.parse((await readerModule()).readQuestion(question)) as Asked | null,
  contents: async (corrections) => JSON.parse((await readerModule()).Saved.contents(corrections)) as Contents,
  async steps(work) {
    const { counted, info } = (await Session.of(work)).answer();
    return JSON.parse(counted.steps(info.kind)) as Step[];
  },
  exportFile,
  matches: (work, task) =>
    withMatchTask(work, task, (task, figure) => JSON.parse(task.outcome(figure)) as MatchOutcome),
  matchPicture: (work, task) => withMatchTask(work, task, (task, figure) => blobOf(task.picture(figure), "image/png")),
  async numbers(work) {
    const { readNumbers } = await fullModule();
    return JSON.parse(readNumbers((await Session.of(work)).answer().counted) ?? "null") as Numbers | null;
  },
  magic: (square) => withMagicSquare(square, (magic) => JSON.parse(magic.outcome()) as MagicOutcome),
  async magicPicture(work, square, solution) {
    await fullModule();
    const { counted } = (await Session.of(work)).answer();
    return withMagicSquare(square, (magic) => blobOf(magic.picture(counted, solution), "image/png"));
  },
  make: (order) =>
    withGeneratedPuzzles(order, 1, (batch) => ({ png: blobOf(batch.png(), "image/png"), kind: batch.kind() })),
  worksheet: (order, puzzles) =>
    withGeneratedPuzzles(order, puzzles, (batch) => ({
      html: new Blob([batch.worksheet()], { type: "text/html" }),
      puzzles: batch.count(),
    })),
};

/** Runs one job and posts its result or error. A WebAssembly trap is reported as fatal. */
async function handleRequest({ job, inputs }: JobRequest): Promise<void> {
  const send = (reply: JobReply, ...transfer: Transferable[]): void => postMessage(reply, transfer);
  try {
    const result: unknown = await (jobs[job] as (...inputs: unknown[]) => unknown)(...inputs);
    const isPicture = result instanceof Object && "bitmap" in result;
    send({ result }, ...(isPicture ? [result.bitmap as ImageBitmap] : []));
  } catch (error) {
    const fatal = error instanceof WebAssembly.RuntimeError;
    const cause = error instanceof Error ? error.message : String(error);
    send({ error: fatal ? "this file is damaged, or too large for this device" : cause, fatal });
  }
}

let queue = Promise.resolve();
onmessage = ({ data }: MessageEvent<JobRequest>) => {
  queue = queue.then(() => handleRequest(data));
};
