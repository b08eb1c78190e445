// From a file to its pages. The library decodes them, so the page sees the pixels, lens and flaws that the command sees.

import { fullModule, isFull, type Library, type Page, readerModule } from "./library.js";

/** The most pixels of an AVIF picture that are read; a larger one is scaled down. Safari has no larger canvas. */
const MOST_PIXELS = 4096 * 4096;

export interface Book {
  library: Library;
  /** Null unless it is a document. */
  pages: number | null;
  checksum: number;
  /** The caller frees it. Null for a drawing on the grid. */
  page(number: number): Page | null;
  free(): void;
}

export async function openBook(file: Blob | null): Promise<Book> {
  const inUse = async (): Promise<Library> => (isFull() ? fullModule() : readerModule());
  const bytes = new Uint8Array((await file?.arrayBuffer()) ?? new ArrayBuffer(0));
  const single = (library: Library, page: () => Page | null): Book => ({ library, pages: null, checksum: library.Saved.checksum(bytes), page, free: () => undefined });
  if (!file) return single(await inUse(), () => null);

  if (/^....ftyp.*avi[fs]/s.test(await file.slice(0, 32).text())) {
    const [library, { width, height, data }] = [await inUse(), await byBrowser(file)];
    return single(library, () => library.Page.ofPixels(width, height, new Uint8Array(data.buffer)));
  }
  if (!isFull()) {
    const reader = await readerModule();
    const page = reader.openPlain(bytes);
    if (page) return single(reader, () => page);
  }
  const library = await fullModule();
  const book = new library.Book(bytes);
  return { ...single(library, () => null), pages: book.pages() ?? null, page: (number) => book.page(number), free: () => book.free() };
}

/** The library has no AVIF decoder for WebAssembly. */
async function byBrowser(file: Blob): Promise<ImageData> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error("this AVIF picture is damaged, or this browser cannot decode it: save it as PNG or JPEG");
  });
  if (isCanvasScrambled()) throw new Error("this browser hides the pixels of an AVIF picture: take a screenshot of it");
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (bitmap.width * bitmap.height)));
  const scaled = (length: number): number => Math.max(1, Math.floor(length * scale));
  const [width, height] = [scaled(bitmap.width), scaled(bitmap.height)];
  const pen = Object.assign(penOf(width, height), { imageSmoothingQuality: "high" });
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pen.getImageData(0, 0, width, height);
}

/** A browser that resists fingerprinting may give noise for a canvas's pixels. Some only jog them, which does no harm. */
function isCanvasScrambled(): boolean {
  const pen = penOf(8, 8);
  pen.fillRect(0, 0, 8, 8);
  return pen.getImageData(0, 0, 8, 8).data.some((level, index) => index % 4 < 3 && level > 16);
}

function penOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("the picture is too large for this device");
  return pen;
}
