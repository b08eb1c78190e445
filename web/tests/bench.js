// Times the page in a headless browser, and prints each time as a ratio to the command's or to another step's. Usage:
// node web/tests/bench.js. Set $GRIDCOUNT to compare with another build of the command.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pointIn } from "./pointer.js";
import { assertText, DESKTOP, GRIDCOUNT, inRepo, PHONE, startBrowser, waitUntilIdle } from "./support.js";

const RUNS = 7;
const folder = mkdtempSync(join(tmpdir(), "gridcount-"));
const largePhoto = join(folder, "large.jpg");

async function median(time) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await time());
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

/** Runs `act`, and returns the milliseconds from the first event of `type` until the count is on the page. */
async function timeUntilCount(page, type, act) {
  await page.evaluate((type) => {
    addEventListener(type, () => (window.started = performance.now()), { once: true, capture: true });
    new MutationObserver(() => (window.ended = performance.now())).observe(document.querySelector("#number"), {
      childList: true,
    });
  }, type);
  await act();
  await waitUntilIdle(page);
  return page.evaluate(() => window.ended - window.started);
}

/** The ids of the browser's processes, which are all those that this one has started. */
function descendants(parent) {
  const children = String(spawnSync("pgrep", ["--parent", String(parent)]).stdout).split("\n").filter(Boolean);
  return children.flatMap((child) => [Number(child), ...descendants(child)]);
}

/** Lets the browser run for only 5 ms in every `factor` times that, until the returned function is called. */
function slowBrowser(factor) {
  if (factor === 1) return () => {};
  const processes = descendants(process.pid);
  const signal = (name) => {
    for (const id of processes.filter((id) => existsSync(`/proc/${id}`))) process.kill(id, name);
  };
  let timer;
  const run = () => {
    signal("SIGCONT");
    timer = setTimeout(pause, 5);
  };
  const pause = () => {
    signal("SIGSTOP");
    timer = setTimeout(run, 5 * (factor - 1));
  };
  run();
  return () => {
    clearTimeout(timer);
    signal("SIGCONT");
  };
}

const { firstVisit, visit, close } = await startBrowser();
await visit(DESKTOP, async (page) => {
  // The sample photo at 12 megapixels, with a camera's grain.
  const bytes = await page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(3000, 4000).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0, 3000, 4000);
      const image = context.getImageData(0, 0, 3000, 4000);
      for (let k = 0, seed = 1; k < image.data.length; k++) {
        if (k % 4 < 3) image.data[k] += ((seed = (seed * 48271) % 2147483647) % 13) - 6;
      }
      context.putImageData(image, 0, 0);
      const blob = await context.canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
      return new Promise((done) =>
        Object.assign(new FileReader(), { onload: ({ target }) => done(target.result) }).readAsDataURL(blob),
      );
    },
    [...readFileSync(inRepo("samples/photo.jpg"))],
  );
  writeFileSync(largePhoto, Buffer.from(bytes.split(",")[1], "base64"));

  const native = await median(() => {
    const start = performance.now();
    execFileSync(GRIDCOUNT, ["--jobs", "1", largePhoto]);
    return performance.now() - start;
  });
  const report = (what, time, base, of) =>
    console.log(`${what}: ${time.toFixed(0)} ms, ${(time / base).toFixed(2)} times ${of}`);
  console.log(`the command on one thread: ${native.toFixed(0)} ms`);
  const reading = (file) => timeUntilCount(page, "change", () => page.setInputFiles("#file", file));
  report("12 megapixels, first", await reading(largePhoto), native, "the command");
  report("12 megapixels, again", await median(() => reading(largePhoto)), native, "the command");
  await assertText(page, "40 squares");

  const small = await median(() => reading(inRepo("samples/forty-squares.png")));
  const side = await pointIn(page, 0.125, 0.25);
  report(
    "a tap",
    await median(() => timeUntilCount(page, "pointerup", () => page.mouse.click(...side))),
    small,
    `the reading of a small picture (${small.toFixed(0)} ms)`,
  );
});

// A phone's processor is about four times as slow. Chromium's own throttling leaves workers at full speed, so this
// pauses the whole browser for three quarters of the time instead.
const sample = inRepo("samples/photo.jpg");
for (const slowdown of [1, 4]) {
  const times = [];
  for (let run = 0; run < 3; run++) {
    await firstVisit(PHONE, async (page) => {
      const resume = slowBrowser(slowdown);
      const start = performance.now();
      await page.reload();
      await page.setInputFiles("#file", sample);
      await assertText(page, "40 squares");
      times.push(performance.now() - start);
      resume();
    });
  }
  const middle = times.sort((a, b) => a - b)[1];
  console.log(`loading the page and its first answer, slowed ${slowdown} times: ${middle.toFixed(0)} ms`);
}
await close();
rmSync(folder, { recursive: true });
