// Opens the built page in headless Chromium, which must be on PATH or in $CHROMIUM.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "../serve.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

export const inRepo = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const GRIDCOUNT = resolve(process.env.GRIDCOUNT ?? inRepo("target/debug/gridcount"));

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

// The command's JSON lines.
export function command(...flags) {
  const run = spawnSync(GRIDCOUNT, ["--json", ...flags], { maxBuffer: 1e9 });
  assert.ifError(run.error);
  return String(run.stdout).trim().split("\n").map((line) => JSON.parse(line));
}

// The page is served from a folder, as most static hosts do.
export async function site() {
  const server = await serve(0, "/puzzles/");
  const address = `http://127.0.0.1:${server.address().port}/puzzles/`;
  const browser = await launch();
  const unplug = () => {
    server.close();
    server.closeAllConnections();
  };
  return {
    server,
    unplug,
    close: () => browser.close().then(unplug),
    // Runs `check` on a first visit. The page must ask no other origin for anything, and raise no error or alert.
    async visit(device, check) {
      const context = await browser.newContext(device);
      const [page, mishaps] = [await context.newPage(), []];
      context.on("request", (request) => request.url().replace(/^blob:/, "").startsWith(address) || mishaps.push(request.url()));
      page.on("console", (message) => /Content Security/.test(message.text()) && mishaps.push(message.text()));
      page.on("pageerror", (error) => mishaps.push(error.message));
      page.on("dialog", (dialog) => mishaps.push(dialog.message()) && dialog.dismiss());
      await page.goto(address);
      await check(page);
      assert.deepEqual(mishaps, []);
      await context.close();
    },
  };
}

// Waits until the page has done all that it was asked, and has drawn it.
export async function settled(page) {
  await page.waitForFunction(() => document.querySelector("main").ariaBusy !== "true", null, { timeout: 120_000 });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

// `file` is a path, or a name with its bytes.
export async function give(page, file) {
  await page.setInputFiles("#file", typeof file === "string" ? file : { mimeType: "application/octet-stream", ...file });
  await settled(page);
}

export async function says(page, words, selector = "#count") {
  await settled(page);
  assert.equal((await page.innerText(selector)).trim(), words);
}

// The page's coordinates of a place, given as shares of the box of what is drawn in `layer`.
export async function spot(page, across, down, layer = "#figure") {
  await settled(page);
  await page.locator("#stage").scrollIntoViewIfNeeded();
  const [{ x, y }, box] = [await page.locator("#stage").boundingBox(), await page.$eval(layer, (path) => ["x", "y", "width", "height"].map((key) => path.getBBox()[key]))];
  return [x + box[0] + across * box[2], y + box[1] + down * box[3]];
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

// Each finger goes from one place to another.
export async function swipe(page, ...fingers) {
  const session = await page.context().newCDPSession(page);
  const at = (share) => fingers.map(([from, to], id) => ({ id, x: from[0] + share * (to[0] - from[0]), y: from[1] + share * (to[1] - from[1]) }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.25, 0.5, 0.75, 1]) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

// A PNG file of lines on white, each [x1, y1, x2, y2] and perhaps a colour.
export async function drawn(page, name, [width, height], lines) {
  const address = await page.evaluate(([width, height, lines]) => {
    const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    Object.assign(pen, { fillStyle: "#fff", lineWidth: 3, lineCap: "square" }).fillRect(0, 0, width, height);
    for (const [x1, y1, x2, y2, strokeStyle = "#000"] of lines) Object.assign(pen, { strokeStyle }).stroke(new Path2D(`M${x1} ${y1}L${x2} ${y2}`));
    return pen.canvas.toDataURL();
  }, [width, height, lines]);
  return { name, buffer: Buffer.from(address.split(",")[1], "base64") };
}

export function grid(cells, cell, left, top = left) {
  const lines = (_, k) => [[left, top + k * cell, left + cells * cell, top + k * cell], [left + k * cell, top, left + k * cell, top + cells * cell]];
  return Array.from({ length: cells + 1 }, lines).flat();
}
