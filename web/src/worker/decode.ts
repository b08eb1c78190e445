// From a file to pixels. The browser decodes plain pictures, and the library's own decoder is fetched for the rest.

/** The largest file. Larger ones exhaust a phone before they can be refused for their pixels. */
const MOST_BYTES = 200_000_000;
/** The most pixels that are read; larger pictures are scaled down. Safari has no larger canvas. */
const MOST_PIXELS = 4096 * 4096;
/** How far into a file its type and the signs of an animation are looked for, in bytes. */
const HEAD = 4096;

export interface Decoded {
  image: ImageData;
  pages: number;
  /** The picture to show. `opaque` gives its RGB bytes with the backdrop that the reader saw. */
  shown(opaque: () => Uint8Array): Promise<ImageBitmap>;
}

/** The pixels of a page of the file, or its text if it may be a figure file. */
export async function decode(file: Blob, page: number): Promise<Decoded | string> {
  if (file.size > MOST_BYTES) throw new Error(`the file is too large: the limit is ${MOST_BYTES / 1e6} MB`);
  const head = String.fromCharCode(...new Uint8Array(await file.slice(0, HEAD).arrayBuffer()));
  const bitmap = (await isPlain(file, head)) ? await createImageBitmap(file).catch(() => null) : null;
  if (!bitmap) return byLibrary(new Uint8Array(await file.arrayBuffer()), page);

  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (bitmap.width * bitmap.height)));
  const scaled = (length: number): number => Math.max(1, Math.floor(length * scale));
  const canvas = new OffscreenCanvas(scaled(bitmap.width), scaled(bitmap.height));
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("the picture is too large for this device");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  const isOpaque = head.startsWith("\xff\xd8");
  return {
    image: pen.getImageData(0, 0, canvas.width, canvas.height),
    pages: 1,
    shown: async (opaque) => (isOpaque ? canvas.transferToImageBitmap() : createImageBitmap(fromRgb(opaque(), canvas.width))),
  };
}

/** Browsers give only the first frame of an animation, and some give the top half of a cut file without a word. */
async function isPlain(file: Blob, head: string): Promise<boolean> {
  const ends = async (mark: string): Promise<boolean> =>
    String.fromCharCode(...new Uint8Array(await file.slice(-HEAD).arrayBuffer())).includes(mark);
  if (head.startsWith("\xff\xd8")) return ends("\xff\xd9");
  if (head.startsWith("\x89PNG")) return !head.includes("acTL") && ends("IEND");
  if (head.startsWith("WEBP", 8)) return !head.startsWith("ANIM", 30);
  return head.startsWith("ftyp", 4);
}

async function byLibrary(bytes: Uint8Array, page: number): Promise<Decoded | string> {
  const { default: load, Decoded } = await import("./wasm/decoder.js");
  await load().catch(() => {
    throw new Error("this kind of file needs a decoder that is not on this device yet: go online, and try again");
  });
  const text = Decoded.isUnknown(bytes) ? asText(bytes) : null;
  if (text !== null) return text;
  const decoded = new Decoded(bytes, page);
  const [image, pages] = [fromRgb(decoded.pixels(), decoded.width), decoded.pages];
  decoded.free();
  return { image, pages, shown: () => createImageBitmap(image) };
}

function asText(bytes: Uint8Array): string | null {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  const text = new TextDecoder(encoding).decode(bytes);
  return text.includes("\0") ? null : text;
}

function fromRgb(rgb: Uint8Array, width: number): ImageData {
  const rgba = new Uint8ClampedArray((rgb.length / 3) * 4).fill(255);
  for (let from = 0, to = 0; from < rgb.length; from += 3, to += 4) {
    rgba[to] = rgb[from] ?? 0;
    rgba[to + 1] = rgb[from + 1] ?? 0;
    rgba[to + 2] = rgb[from + 2] ?? 0;
  }
  return new ImageData(rgba, width);
}
