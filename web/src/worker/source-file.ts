// Opens a file as a set of pages. The Rust library decodes every format but AVIF, so the web page sees the same pixels,
// lens data and file damage as the command.

import { fullModule, isFullModuleLoaded, type Library, type Page, readerModule } from "./library.js";

/** An AVIF picture with more pixels than this is scaled down. It is Safari's largest canvas. */
const MAX_AVIF_PIXELS = 4096 * 4096;

/** An open file. */
export interface SourceFile {
  /** The WebAssembly module that opened the file. */
  library: Library;

  /** The number of pages, or null if the file is not a document. */
  pages: number | null;
  checksum: number;

  /** Decodes a page, which the caller must free. Returns null for a drawing on the blank grid. */
  page(number: number): Page | null;
  free(): void;
}

/** Opens a file with the small module if that can decode it, and otherwise with the full one. */
export async function openSourceFile(file: Blob | null): Promise<SourceFile> {
  const activeModule = async (): Promise<Library> => (isFullModuleLoaded() ? fullModule() : readerModule());
  const bytes = new Uint8Array((await file?.arrayBuffer()) ?? new ArrayBuffer(0));
  const singlePage = (library: Library, page: () => Page | null): SourceFile => ({
    library,
    pages: null,
    checksum: library.Saved.checksum(bytes),
    page,
    free: () => undefined,
  });
  if (!file) return singlePage(await activeModule(), () => null);

  const isAvif = /^....ftyp.*avi[fs]/s.test(await file.slice(0, 32).text());
  if (isAvif) {
    const library = await activeModule();
    const { width, height, data } = await decodeInBrowser(file);
    return singlePage(library, () => library.Page.ofPixels(width, height, new Uint8Array(data.buffer)));
  }
  if (!isFullModuleLoaded()) {
    const reader = await readerModule();
    const page = reader.openPlain(bytes);
    if (page) return singlePage(reader, () => page);
  }
  const library = await fullModule();
  const document = new library.Book(bytes);
  return {
    ...singlePage(library, () => null),
    pages: document.pages() ?? null,
    page: (number) => document.page(number),
    free: () => document.free(),
  };
}

/** Decodes an AVIF picture with the browser, since the library has no AVIF decoder for WebAssembly. */
async function decodeInBrowser(file: Blob): Promise<ImageData> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error("this AVIF picture is damaged, or this browser cannot decode it: save it as PNG or JPEG");
  });
  if (isCanvasScrambled()) {
    throw new Error("this browser hides the pixels of an AVIF picture: take a screenshot of it");
  }
  const scale = Math.min(1, Math.sqrt(MAX_AVIF_PIXELS / (bitmap.width * bitmap.height)));
  const scaled = (length: number): number => Math.max(1, Math.floor(length * scale));
  const width = scaled(bitmap.width);
  const height = scaled(bitmap.height);
  const context = Object.assign(createContext(width, height), { imageSmoothingQuality: "high" });
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

/**
 * Whether the browser returns noise for a canvas's pixels, to resist fingerprinting. Slight jitter is harmless and
 * ignored.
 */
function isCanvasScrambled(): boolean {
  const context = createContext(8, 8);
  context.fillRect(0, 0, 8, 8);
  return context.getImageData(0, 0, 8, 8).data.some((level, index) => index % 4 < 3 && level > 16);
}

function createContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the picture is too large for this device");
  return context;
}
