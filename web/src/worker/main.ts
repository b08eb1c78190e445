// Runs the library off the page's thread. Jobs are done, and answered, in the order in which they came.

import type { Asked, Contents, Jobs, MagicOutcome, MagicSquare, MatchOrder, MatchOutcome, Numbers, Order, Reply, Request, Step, Work } from "../protocol.js";
import { Session } from "./session.js";
import { type Counted, fullModule, readerModule, using } from "./library.js";
import { blobOf, proof } from "./proofs.js";
import { rehearse } from "./rehearsal.js";
import type { Batch, Magic, MatchTask } from "./wasm/full.js";

async function withTask<T>(work: Work, { verb, count, leave, isLoose }: MatchOrder, use: (task: MatchTask, figure: Counted) => T): Promise<T> {
  const library = await fullModule();
  const session = await Session.of(work);
  return using(new library.MatchTask(verb, count, leave, isLoose), (task) => use(task, session.answer().counted));
}

async function withBatch<T>({ family, kind, answer, seed }: Order, puzzles: number, use: (batch: Batch) => T): Promise<T> {
  return using(new (await fullModule()).Batch(family, kind, answer, seed, puzzles), use);
}

async function withMagic<T>({ cells, sum, rules, hasDiagonals, isNormal }: MagicSquare, use: (magic: Magic) => T): Promise<T> {
  const grid = cells.map((row) => row.map((cell) => cell.trim() || ".").join(" ")).join("\n");
  const all = [...rules.split(";"), sum.trim() && `sum = ${sum}`].map((rule) => rule.trim()).filter(Boolean);
  return using(new (await fullModule()).Magic(grid, all, hasDiagonals, isNormal), use);
}

const jobs: Jobs = {
  async ready() {
    rehearse(await readerModule());
    return null;
  },
  open: async (work) => (await Session.of(work)).pages,
  picture: async (work) => (await Session.of(work)).picture(),
  sheet: async (work, page) => (await Session.of(work)).sheet(page),
  view: async (work) => (await Session.of(work)).view(),
  ask: async (question) => JSON.parse((await readerModule()).readQuestion(question)) as Asked | null,
  contents: async (corrections) => JSON.parse((await readerModule()).Saved.contents(corrections)) as Contents,
  async steps(work) {
    const { counted, brief } = (await Session.of(work)).answer();
    return JSON.parse(counted.steps(brief.kind)) as Step[];
  },
  proof,
  matches: (work, task) => withTask(work, task, (task, figure) => JSON.parse(task.outcome(figure)) as MatchOutcome),
  matchPicture: (work, task) => withTask(work, task, (task, figure) => blobOf(task.picture(figure), "image/png")),
  async numbers(work) {
    const { readNumbers } = await fullModule();
    return JSON.parse(readNumbers((await Session.of(work)).answer().counted) ?? "null") as Numbers | null;
  },
  magic: (square) => withMagic(square, (magic) => JSON.parse(magic.outcome()) as MagicOutcome),
  async magicPicture(work, square, solution) {
    await fullModule();
    const { counted } = (await Session.of(work)).answer();
    return withMagic(square, (magic) => blobOf(magic.picture(counted, solution), "image/png"));
  },
  make: (order) => withBatch(order, 1, (batch) => ({ png: blobOf(batch.png(), "image/png"), kind: batch.kind() })),
  worksheet: (order, puzzles) => withBatch(order, puzzles, (batch) => ({ html: new Blob([batch.worksheet()], { type: "text/html" }), puzzles: batch.count() })),
};

async function answer({ job, inputs }: Request): Promise<void> {
  const send = (reply: Reply, ...transfer: Transferable[]): void => postMessage(reply, transfer);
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
onmessage = ({ data }: MessageEvent<Request>) => {
  queue = queue.then(() => answer(data));
};
