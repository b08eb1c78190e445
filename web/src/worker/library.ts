// Loads the two WebAssembly modules: the small "reader", which answers ordinary pictures, and the "full" library, which
// is fetched when needed. Each has its own memory, so values cannot pass between them.

import type { JobReply } from "../protocol.js";
import * as full from "./wasm/full.js";
import * as reader from "./wasm/reader.js";

/** The classes that both modules export. */
export type Library = Pick<typeof reader, "Counted" | "Page" | "Saved">;
export type { Counted, Page } from "./wasm/reader.js";

const loaded = new Set<typeof reader | typeof full>();

/** Tells the page what the current job is doing. */
export const reportProgress = (progress: string): void => postMessage({ progress } satisfies JobReply);

/** Whether the full module has been loaded. From then on it is used for all files. */
export const isFullModuleLoaded = (): boolean => loaded.has(full);

/** Downloads and starts a module once. Shows `progress` meanwhile, and throws `failure` if it cannot. */
async function loadModule<M extends typeof reader | typeof full>(
  module: M,
  name: string,
  progress: string,
  failure: string,
): Promise<M> {
  if (loaded.has(module)) return module;
  reportProgress(progress);
  // The integrity hash rejects the module of a later release, which would not match this script.
  const response = fetch(new URL(`wasm/${name}_bg.wasm`, import.meta.url), { integrity: module.integrity });
  await module.default({ module_or_path: response }).catch(() => Promise.reject(new Error(failure)));
  reportProgress("");
  loaded.add(module);
  return module;
}

export const readerModule = (): Promise<typeof reader> =>
  loadModule(
    reader,
    "reader",
    "Loading gridcount",
    "gridcount could not be loaded: check your connection, or try a newer browser",
  );

export const fullModule = (): Promise<typeof full> =>
  loadModule(
    full,
    "full",
    "Downloading more of gridcount",
    "this needs a part of gridcount that has not been downloaded yet: go online and try again, or close this page and open it again",
  );

/** Returns the result of `use` on a WebAssembly value, and frees that value. */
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
