// Turns a path, bytes, a Blob or pixels into what the WebAssembly module reads. Options go there as JSON.

import { InputError, OptionError } from "./errors.js";

/** Red, green, blue and alpha bytes, row by row, as in a canvas's `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** A file's bytes, a `Blob` or `File`, pixels, or in Node a file's path. */
export type Input = Uint8Array | ArrayBuffer | Blob | Pixels | string | URL;

/** X, y, width and height, in pixels from the picture's top left. */
export type Box = readonly [number, number, number, number];

/** The input's name, its bytes, and its width and height if those are pixels. */
export type LoadedInput = [name: string, bytes: Uint8Array, size: Uint32Array];

interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): { readFile(path: string | URL): Promise<Uint8Array> };
}

/** Reads a file in Node. It avoids an `import`, which a bundler for browsers would refuse. */
export function readFile(path: string | URL): Promise<Uint8Array> {
  const files = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.("node:fs/promises");
  if (!files) throw new TypeError("a path can only be read in Node: give the file's bytes, or a Blob");
  return files.readFile(path);
}

/** The bytes are copied, since an answer may read them again after the caller has reused its buffer. */
export async function loadInput(input: Input): Promise<LoadedInput> {
  const isFile = new Uint32Array();
  if (typeof input === "string" || input instanceof URL) return [String(input), await readFile(input), isFile];
  if (input instanceof Blob) {
    return ["name" in input ? String(input.name) : "-", new Uint8Array(await input.arrayBuffer()), isFile];
  }
  if (ArrayBuffer.isView(input)) return ["-", new Uint8Array(input), isFile];
  if (input instanceof ArrayBuffer) return ["-", new Uint8Array(input.slice(0)), isFile];
  if (!ArrayBuffer.isView(input?.data)) throw new TypeError("give a file's bytes, a Blob, pixels, or in Node a path");
  const { width, height, data } = input;
  if (data.length !== 4 * width * height) throw new InputError("pixels must have four bytes each");
  return ["-", new Uint8Array(data), Uint32Array.of(width, height)];
}

/** Options as JSON. That would turn NaN into null, and so into an option's default. */
export function toJson(options: unknown): string {
  return JSON.stringify(options, (_, value: unknown) => {
    if (typeof value === "number" && !Number.isFinite(value)) throw new OptionError("numbers must be finite");
    return value;
  });
}

/** Lets one string stand for a list, with commas between its items as on the command line. */
export const asList = (names?: string | readonly string[]): readonly string[] | undefined =>
  typeof names === "string" ? names.split(",").map((name) => name.trim()) : names;
