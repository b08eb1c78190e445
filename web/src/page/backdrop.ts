// The picture, drawn at any scale.

import type { Picture, Point } from "../protocol.js";

export class Backdrop {
  readonly size: Point;
  /** Each is half the last. Firefox shrinks by skipping pixels, which loses thin lines beyond a half. */
  #levels: (ImageBitmap | HTMLCanvasElement)[];

  constructor(private readonly picture: Picture) {
    [this.size, this.#levels] = [picture.size, [picture.bitmap]];
  }

  /** With its top left at `origin`, and `scale` of the canvas's pixels to each of its own. */
  paint(pen: CanvasRenderingContext2D, origin: Point, scale: number): void {
    const [width, height] = [this.size[0] * scale, this.size[1] * scale];
    pen.drawImage(this.#level(Math.floor(Math.log2(this.picture.bitmap.width / Math.max(width, 1)))), ...origin, width, height);
  }

  close(): void {
    this.picture.bitmap.close();
  }

  #level(halvings: number): ImageBitmap | HTMLCanvasElement {
    const known = this.#levels[Math.max(halvings, 0)];
    if (known) return known;
    const larger = this.#level(halvings - 1);
    const half = Object.assign(document.createElement("canvas"), { width: Math.ceil(larger.width / 2), height: Math.ceil(larger.height / 2) });
    half.getContext("2d")?.drawImage(larger, 0, 0, half.width, half.height);
    return (this.#levels[halvings] = half);
  }
}
