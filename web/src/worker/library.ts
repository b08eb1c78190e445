// The two WebAssembly modules. Each has its own memory, so a value of one means nothing to the other.

import type { Reply } from "../protocol.js";
import * as full from "./wasm/full.js";
import * as reader from "./wasm/reader.js";

/** What both have. */
export type Library = Pick<typeof reader, "Counted" | "Page" | "Saved">;
export type { Counted, Page } from "./wasm/reader.js";

const loaded = new Set<typeof reader | typeof full>();

/** Says what the present job is doing. */
export const report = (progress: string): void => postMessage({ progress } satisfies Reply);

/** Whether the full module is the one in use, as it is once it has been wanted. */
export const isFull = (): boolean => loaded.has(full);

async function load<M extends typeof reader | typeof full>(module: M, name: string, progress: string, failure: string): Promise<M> {
  if (loaded.has(module)) return module;
  report(progress);
  // The integrity keeps out the module of a later release, which this script does not fit.
  const response = fetch(new URL(`wasm/${name}_bg.wasm`, import.meta.url), { integrity: module.integrity });
  await module.default({ module_or_path: response }).catch(() => Promise.reject(new Error(failure)));
  report("");
  loaded.add(module);
  return module;
}

export const readerModule = (): Promise<typeof reader> =>
  load(reader, "reader", "Loading the counter", "the counter could not be loaded: check the connection, or try a newer browser");

export const fullModule = (): Promise<typeof full> =>
  load(full, "full", "Loading more of the counter", "this needs a part of the counter that is not on this device yet: go online and try again, or close this page and open it again");

/** Gives what `use` makes of a value of the library, and frees that value. */
export function using<T extends { free(): void }, R>(value: T, use: (value: T) => R): R {
  try {
    return use(value);
  } finally {
    try {
      value.free();
    } catch {
      // After a panic the value is still borrowed, and the panic is the error to report.
    }
  }
}
