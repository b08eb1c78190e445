// The page's times as ratios: node web/tests/bench.js. $GRIDCOUNT names another build of the command.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { spot } from "./hands.js";
import { DESKTOP, GRIDCOUNT, inRepo, says, settled, site } from "./support.js";

const RUNS = 7;
const folder = mkdtempSync(join(tmpdir(), "gridcount-"));
const large = join(folder, "large.jpg");

async function median(time) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await time());
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

// From the event that starts the work until the count is on the page.
async function timed(page, type, act) {
  await page.evaluate((type) => {
    addEventListener(type, () => (window.started = performance.now()), { once: true, capture: true });
    new MutationObserver(() => (window.ended = performance.now())).observe(document.querySelector("#number"), { childList: true });
  }, type);
  await act();
  await settled(page);
  return page.evaluate(() => window.ended - window.started);
}

const { visit, close } = await site();
await visit(DESKTOP, async (page) => {
  // The sample photo at 12 megapixels, with a camera's grain.
  const bytes = await page.evaluate(async (bytes) => {
    const pen = new OffscreenCanvas(3000, 4000).getContext("2d");
    pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0, 3000, 4000);
    const image = pen.getImageData(0, 0, 3000, 4000);
    for (let k = 0, seed = 1; k < image.data.length; k++) if (k % 4 < 3) image.data[k] += ((seed = (seed * 48271) % 2147483647) % 13) - 6;
    pen.putImageData(image, 0, 0);
    const blob = await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
    return new Promise((done) => Object.assign(new FileReader(), { onload: ({ target }) => done(target.result) }).readAsDataURL(blob));
  }, [...readFileSync(inRepo("samples/photo.jpg"))]);
  writeFileSync(large, Buffer.from(bytes.split(",")[1], "base64"));

  const native = await median(() => {
    const start = performance.now();
    execFileSync(GRIDCOUNT, ["--jobs", "1", large]);
    return performance.now() - start;
  });
  const report = (what, time, base, of) => console.log(`${what}: ${time.toFixed(0)} ms, ${(time / base).toFixed(2)} times ${of}`);
  console.log(`the command on one thread: ${native.toFixed(0)} ms`);
  const reading = (file) => timed(page, "change", () => page.setInputFiles("#file", file));
  report("12 megapixels, first", await reading(large), native, "the command");
  report("12 megapixels, again", await median(() => reading(large)), native, "the command");
  await says(page, "40 squares");

  const small = await median(() => reading(inRepo("samples/forty-squares.png")));
  const side = await spot(page, 0.125, 0.25);
  report("a tap", await median(() => timed(page, "pointerup", () => page.mouse.click(...side))), small, `the reading of a small picture (${small.toFixed(0)} ms)`);
});
await close();
rmSync(folder, { recursive: true });
