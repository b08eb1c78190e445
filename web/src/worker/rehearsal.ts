import { type Library, using } from "./library.js";

/** Reads a small grid while the user chooses a picture. The browser compiles well only what it has seen run. */
export function rehearse(library: Library): void {
  const [side, cell] = [330, 100];
  const isInk = (x: number, y: number): boolean => Math.min(x, y) >= 14 && Math.max(x, y) < 317 && [x, y].some((at) => (at - 14) % cell < 3);
  const level = (_: unknown, k: number): number => (k % 4 < 3 && isInk((k >> 2) % side, Math.floor(k / 4 / side)) ? 0 : 255);
  using(library.Page.ofPixels(side, side, Uint8Array.from({ length: 4 * side * side }, level)), (grid) => grid.read(new Uint32Array(), false).forEach((counted) => counted.free()));
}
