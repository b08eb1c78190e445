// Runs the library off the page's thread. Jobs are done, and answered, in the order in which they came.

import type { Jobs, Reply, Request, Snapshot, Step } from "../protocol.js";
import { decode } from "./decode.js";
import load, { Desk, Pixels } from "./wasm/reader.js";

const loaded = load();
// Every job reports a failure to load.
loaded.catch(() => undefined);
let pixels: Pixels | undefined;
let desk: Desk | undefined;

function inHand(): Desk {
  if (!desk) throw new Error("there is no figure yet");
  return desk;
}

function after(change: (desk: Desk) => void): Snapshot {
  change(inHand());
  return JSON.parse(inHand().snapshot()) as Snapshot;
}

function take(fresh: Desk): Snapshot {
  desk?.free();
  desk = fresh;
  return after(() => undefined);
}

/** Reads a small grid while the user chooses a picture. The browser compiles well only what it has seen run. */
function rehearse(): null {
  const [side, cell] = [330, 100];
  const isInk = (x: number, y: number): boolean => Math.min(x, y) >= 14 && Math.max(x, y) < 317 && [x, y].some((at) => (at - 14) % cell < 3);
  const level = (_: unknown, k: number): number => (k % 4 < 3 && isInk((k >> 2) % side, Math.floor(k / 4 / side)) ? 0 : 255);
  const grid = new Pixels(side, side, Uint8Array.from({ length: 4 * side * side }, level));
  grid.read(new Uint32Array())?.free();
  grid.free();
  return null;
}

const jobs: Jobs = {
  ready: rehearse,
  async open(file, page) {
    const decoded = await decode(file, page);
    if (typeof decoded === "string") return { figure: take(Desk.parse(decoded)) };
    const { width, height, data } = decoded.image;
    const fresh = new Pixels(width, height, new Uint8Array(data.buffer));
    pixels?.free();
    pixels = fresh;
    return { picture: await decoded.shown(() => fresh.opaque()), pages: decoded.pages };
  },
  read(crop) {
    const [[left, top], [right, bottom]] = crop ?? [[0, 0], [0, 0]];
    const read = pixels?.read(new Uint32Array(crop ? [left, top, right - left, bottom - top] : []));
    return read ? take(read) : null;
  },
  blank: () => take(Desk.blank()),
  add: ([from, to]) => after((desk) => desk.add(...from, ...to)),
  drop: (place) => after((desk) => desk.drop(...place)),
  settle: (doubt, isFlipped) => after((desk) => desk.settle(doubt, isFlipped)),
  travel: (by) => after((desk) => desk.travel(by)),
  choose: (figure) => after((desk) => desk.choose(figure)),
  ask: (kind) => after((desk) => desk.ask(kind)),
  steps: () => JSON.parse(inHand().steps()) as Step[],
  proof(form) {
    const bytes = inHand().proof(form) as Uint8Array<ArrayBuffer>;
    return new Blob([bytes], { type: form === "animation" ? "image/gif" : "image/png" });
  },
};

async function answer({ job, inputs }: Request): Promise<void> {
  const send = (reply: Reply, ...transfer: Transferable[]): void => postMessage(reply, transfer);
  try {
    await loaded;
  } catch {
    return send({ error: "the counter could not be loaded: check the connection, or try a newer browser", fatal: true });
  }
  try {
    const result: unknown = await (jobs[job] as (...inputs: unknown[]) => unknown)(...inputs);
    const isPicture = result instanceof Object && "picture" in result;
    send({ result }, ...(isPicture ? [result.picture as ImageBitmap] : []));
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
