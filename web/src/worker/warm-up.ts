// Warms up the WebAssembly module while the user is choosing a picture. Browsers optimise only code that they have seen
// run, so this makes the first real answer faster.

import { type Library, using } from "./library.js";

/** Reads a generated picture of a 3×3 grid, and discards the result. */
export function warmUp(library: Library): void {
  const sizePx = 330;
  const cellPx = 100;
  // Lines three pixels wide, from pixel 14 to pixel 316.
  const isInk = (x: number, y: number): boolean =>
    Math.min(x, y) >= 14 && Math.max(x, y) < 317 && [x, y].some((at) => (at - 14) % cellPx < 3);
  const channelValue = (_: unknown, index: number): number => {
    const pixel = index >> 2;
    const isAlpha = index % 4 === 3;
    return !isAlpha && isInk(pixel % sizePx, Math.floor(pixel / sizePx)) ? 0 : 255;
  };
  const rgba = Uint8Array.from({ length: 4 * sizePx * sizePx }, channelValue);
  using(library.Page.ofPixels(sizePx, sizePx, rgba), (grid) =>
    grid.read(new Uint32Array(), false).forEach((counted) => counted.free()),
  );
}
