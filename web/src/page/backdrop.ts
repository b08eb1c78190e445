// Draws the user's picture on a canvas at any scale, using mipmaps so that thin lines stay visible.

import type { Picture, Point } from "../protocol.js";

export class Backdrop {
  readonly size: Point;

  /**
   * The picture, then copies that are each half the size of the one before. Firefox shrinks by skipping pixels, which
   * loses thin lines at less than half size.
   */
  #mipmaps: (ImageBitmap | HTMLCanvasElement)[];

  constructor(private readonly picture: Picture) {
    this.size = picture.size;
    this.#mipmaps = [picture.bitmap];
  }

  /** Draws the picture with its top left at `origin`, at `scale` canvas pixels per picture pixel. */
  paint(context: CanvasRenderingContext2D, origin: Point, scale: number): void {
    const width = this.size[0] * scale;
    const height = this.size[1] * scale;
    const halvings = Math.floor(Math.log2(this.picture.bitmap.width / Math.max(width, 1)));
    context.drawImage(this.#mipmap(halvings), ...origin, width, height);
  }

  close(): void {
    this.picture.bitmap.close();
  }

  /** The picture after `halvings` halvings. Each level is made when it is first needed. */
  #mipmap(halvings: number): ImageBitmap | HTMLCanvasElement {
    const cached = this.#mipmaps[Math.max(halvings, 0)];
    if (cached) return cached;
    const larger = this.#mipmap(halvings - 1);
    const half = Object.assign(document.createElement("canvas"), {
      width: Math.ceil(larger.width / 2),
      height: Math.ceil(larger.height / 2),
    });
    half.getContext("2d")?.drawImage(larger, 0, 0, half.width, half.height);
    return (this.#mipmaps[halvings] = half);
  }
}
