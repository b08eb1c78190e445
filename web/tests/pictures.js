// Generates the files that the browser tests open. A line is [x1, y1, x2, y2] with an optional colour, and a file is {
// name, buffer }.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { crc32 } from "node:zlib";
import { inRepo, runCommandOn } from "./support.js";

export const repoFile = (path) => ({ name: basename(path), buffer: readFileSync(inRepo(path)) });

/** The lines of a square grid with `cells` cells a side, each `cell` pixels wide. */
export function grid(cells, cell, left, top = left) {
  const lines = (_, k) => [
    [left, top + k * cell, left + cells * cell, top + k * cell],
    [left + k * cell, top, left + k * cell, top + cells * cell],
  ];
  return Array.from({ length: cells + 1 }, lines).flat();
}

/** Draws lines on white, as a JPEG if `name` ends in .jpg and otherwise as a PNG. */
export async function drawPicture(page, name, [width, height], lines, lineWidth = 3) {
  const dataUrl = await page.evaluate(
    ([width, height, lines, lineWidth, type]) => {
      const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
      Object.assign(context, { fillStyle: "#fff", lineWidth, lineCap: "square" }).fillRect(0, 0, width, height);
      for (const [x1, y1, x2, y2, strokeStyle = "#000"] of lines) {
        Object.assign(context, { strokeStyle }).stroke(new Path2D(`M${x1} ${y1}L${x2} ${y2}`));
      }
      return context.canvas.toDataURL(type);
    },
    [width, height, lines, lineWidth, name.endsWith(".jpg") ? "image/jpeg" : "image/png"],
  );
  return { name, buffer: Buffer.from(dataUrl.split(",")[1], "base64") };
}

/**
 * A 3×3 grid with a break in one side that makes the command unsure. With `twin`, a second grid adds a doubt about
 * which is meant.
 */
export async function doubtfulGrid(page, { twin = false } = {}) {
  for (let gap = 2; gap < 50; gap += 2) {
    const broken = (left) => [
      ...grid(3, 100, left, 50),
      ...[99, 100, 101].map((x) => [left + x, 200 - gap, left + x, 200 + gap, "#fff"]),
    ];
    const file = await drawPicture(
      page,
      "gap.jpg",
      [twin ? 800 : 400, 400],
      [...broken(50), ...(twin ? [...broken(450), [650, 50, 750, 150]] : [])],
    );
    const doubts = runCommandOn(file)[0].doubt_details.filter(({ otherwise }) => otherwise);
    if (doubts.length === (twin ? 2 : 1)) return { file, doubt: doubts[0] };
  }
  throw new Error("no gap raises a doubt");
}

export const figureFile = (segments) => ({ name: "figure.json", buffer: Buffer.from(JSON.stringify({ segments })) });

/** A square whose last line just misses its corner, which raises a doubt. */
export const NEAR_MISS = figureFile([
  [0, 0, 10, 0],
  [0, 0, 0, 10],
  [0, 10, 10, 10],
  [10, 0, 10, 9.96],
]);

/** A PDF with a page of 400 by 300 points for each list of lines. A null page is damaged. */
export function pdf(name, pages) {
  const content = (lines) => {
    const stream = lines
      ? `2 J ${lines.map(([x1, y1, x2, y2]) => `${x1} ${300 - y1} m ${x2} ${300 - y2} l S`).join(" ")}`
      : "junk";
    return `<< /Length ${stream.length} ${lines ? "" : "/Filter /ASCIIHexDecode"} >>\nstream\n${stream}\nendstream`;
  };
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, k) => `${3 + 2 * k} 0 R`).join(" ")}] >>`,
    ...pages.flatMap((lines, k) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 400 300] /Contents ${4 + 2 * k} 0 R >>`,
      content(lines),
    ]),
  ];
  let text = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, k) => {
    table += `${String(text.length).padStart(10, "0")} 00000 n \n`;
    text += `${k + 1} 0 obj\n${object}\nendobj\n`;
  });
  return {
    name,
    buffer: Buffer.from(
      `${text}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${text.length}\n%%EOF\n`,
    ),
  };
}

/** An animated PNG, made from PNG files of the same size and colour type. */
export function animation(name, frames) {
  const longs = (...numbers) =>
    Buffer.from(numbers.map((number) => number.toString(16).padStart(8, "0")).join(""), "hex");
  const chunk = (kind, ...parts) => {
    const body = Buffer.concat([Buffer.from(kind), ...parts]);
    return Buffer.concat([longs(body.length - 4), body, longs(crc32(body))]);
  };
  const pixels = (file, at = 8) => {
    if (at >= file.length) return [];
    const end = at + 8 + file.readUInt32BE(at);
    return [
      ...(file.toString("latin1", at + 4, at + 8) === "IDAT" ? [file.subarray(at + 8, end)] : []),
      ...pixels(file, end + 4),
    ];
  };
  const head = frames[0].buffer.subarray(0, 33);
  const control = (number) =>
    chunk("fcTL", longs(number), head.subarray(16, 24), longs(0, 0, 0x10001), Buffer.alloc(2));
  const frame = ({ buffer }, k) =>
    k
      ? [control(2 * k - 1), chunk("fdAT", longs(2 * k), ...pixels(buffer))]
      : [control(0), chunk("IDAT", ...pixels(buffer))];
  return {
    name,
    buffer: Buffer.concat([head, chunk("acTL", longs(frames.length, 0)), ...frames.flatMap(frame), chunk("IEND")]),
  };
}

/** Adds EXIF data to a JPEG: the lens's focal length in millimetres, and the pixels per inch across and down. */
export function withExif({ name, buffer }, { lens = 0, density: [across, down] = [72, 72] }) {
  const [short, long] = [4, 8].map((digits) => (number) => number.toString(16).padStart(digits, "0"));
  const entry = (tag, type, value) => short(tag) + short(type) + long(1) + value;
  const first = short(3) + entry(0x11a, 5, long(50)) + entry(0x11b, 5, long(58)) + entry(0x8769, 4, long(66)) + long(0);
  const second = short(1) + entry(0xa405, 3, short(lens) + short(0)) + long(0);
  const block = `457869660000 4d4d002a${long(8)}${first}${[across, 1, down, 1].map(long).join("")}${second}`.replace(
    " ",
    "",
  );
  return {
    name,
    buffer: Buffer.concat([Buffer.from(`ffd8ffe1${short(block.length / 2 + 2)}${block}`, "hex"), buffer.subarray(2)]),
  };
}

/** Adds stray bytes after a JPEG's last block, as a flipped bit would leave them. */
export const damaged = ({ name, buffer }) => ({
  name,
  buffer: Buffer.concat([buffer.subarray(0, -2), Buffer.from("spare\xff\xd9", "latin1")]),
});
