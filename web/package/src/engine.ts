// Loads the WebAssembly module, and manages its memory so that users never have to free anything.

import { errorFromText, GridcountError } from "./errors.js";
import { readFile } from "./inputs.js";
import * as wasm from "./wasm/full.js";

/**
 * How many calls keep their results in WebAssembly memory. Each may hold a large photo, and the garbage collector does
 * not see that memory. A higher value can exhaust it; a lower one makes old answers read their picture again sooner.
 */
const MAX_CACHED = 4;

let loading: Promise<unknown> | undefined;
/** The values that are in WebAssembly memory, least recently used first. */
const cache = new Map<CachedAnswers, wasm.Answers>();
let restarts = 0;

/**
 * Loads the engine. The other calls do this themselves. Call it first only to load early, or to say where
 * `gridcount/wasm/full_bg.wasm` is if a bundler has moved it.
 */
export async function load(module?: string | URL | BufferSource | WebAssembly.Module): Promise<void> {
  const start = async (): Promise<unknown> => {
    const source = module ?? new URL("./wasm/full_bg.wasm", import.meta.url);
    const isFile = source instanceof URL && source.protocol === "file:";
    return wasm.default({ module_or_path: isFile ? await readFile(source) : source });
  };
  // A failed download may be tried again.
  await (loading ??= start().catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

/** Calls into the module, and turns what it throws into gridcount's errors. */
export function call<T>(work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown === "string") throw errorFromText(thrown);
    if (!(thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError)) throw thrown;
    // A crash leaves the module's memory in an unknown state, so it starts afresh.
    cache.clear();
    restarts++;
    wasm.__wbg_reset_state();
    throw new GridcountError("gridcount crashed on this input, or ran out of memory", { cause: thrown });
  }
}

/** Returns a function that tells whether the module has restarted since now, which ends all values in its memory. */
export function watchForRestart(): () => boolean {
  const before = restarts;
  return () => restarts !== before;
}

/** @internal Answers in WebAssembly memory. If others push them out, they are computed again, with the same result. */
export class CachedAnswers {
  readonly #compute: () => wasm.Answers;

  constructor(compute: () => wasm.Answers) {
    this.#compute = compute;
  }

  /** The value, which stays valid until another one is used. */
  get(): wasm.Answers {
    const value = cache.get(this) ?? this.#compute();
    cache.delete(this);
    cache.set(this, value);
    for (const [key, old] of [...cache].slice(0, -MAX_CACHED)) {
      cache.delete(key);
      old.free();
    }
    return value;
  }
}
