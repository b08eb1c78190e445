// Opens the built page in a headless browser: Chromium, or Firefox if $BROWSER_UNDER_TEST says so.
// Each is found on PATH, or in $CHROMIUM or $FIREFOX.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { serve } from "../serve.js";

export const IS_FIREFOX = process.env.BROWSER_UNDER_TEST === "firefox";
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 320, height: 640 }, ...(IS_FIREFOX ? {} : { hasTouch: true, isMobile: true }) };
// In milliseconds. Only a failing test waits so long.
export const PATIENCE = Number(process.env.PATIENCE ?? 180_000);

export const inRepo = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const GRIDCOUNT = resolve(process.env.GRIDCOUNT ?? inRepo("target/release/gridcount"));

export function launch(firefoxUserPrefs = {}) {
  const found = (...names) => execSync(names.map((name) => `command -v ${name}`).join(" || ")).toString().trim();
  if (IS_FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? found("firefox-esr", "firefox"), firefoxUserPrefs });
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? found("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

// The command's JSON lines.
export function command(...flags) {
  const run = spawnSync(GRIDCOUNT, ["--json", "--no-image", ...flags], { maxBuffer: 1e9 });
  assert.ifError(run.error);
  return String(run.stdout).trim().split("\n").map((line) => JSON.parse(line));
}

export function commandOn({ name, buffer }, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "gridcount-"));
  writeFileSync(join(folder, name), buffer);
  const lines = command(join(folder, name), ...flags);
  rmSync(folder, { recursive: true });
  return lines;
}

// The page is served from a folder, as most static hosts do. Unless `isKept`, it gets no service worker, which is slow.
export async function host({ isKept = false } = {}) {
  const server = await serve(0, "/puzzles/");
  const [[respond], held, served, changed] = [server.listeners("request"), new Map(), new Set(), new Map()];
  server.removeAllListeners("request").on("request", async (request, response) => {
    const file = request.url.replace("/puzzles/", "") || "index.html";
    if (file === "offline.js" && !isKept) return response.writeHead(404).end();
    await held.get(file);
    served.add(file);
    const change = changed.get(file);
    if (change) response.end = ((end) => (body) => end(change(body)))(response.end.bind(response));
    respond(request, response);
  });
  return {
    address: `http://127.0.0.1:${server.address().port}/puzzles/`,
    served,
    // From now on `change` makes the bytes that are served of a file, as a new release would.
    release: (file, change) => changed.set(file, change),
    // Keeps a file back, and gives the function that lets it go.
    hold(file) {
      let release;
      held.set(file, new Promise((done) => (release = done)));
      return release;
    },
    unplug() {
      server.close();
      server.closeAllConnections();
    },
  };
}

// In any visit the page must ask no other origin for anything, and raise no error or alert.
export async function site(firefoxUserPrefs) {
  const [usual, browser, tabs] = [await host(), await launch(firefoxUserPrefs), new Map()];
  const opened = async (device, server) => {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(PATIENCE);
    const [page, mishaps, { origin }] = [await context.newPage(), [], new URL(server.address)];
    context.on("request", (request) => request.url().replace(/^blob:/, "").startsWith(origin) || mishaps.push(request.url()));
    page.on("console", (message) => /Content.Security/.test(message.text()) && mishaps.push(message.text()));
    page.on("pageerror", (error) => mishaps.push(error.message));
    page.on("dialog", (dialog) => page.listenerCount("dialog") > 1 || (mishaps.push(dialog.message()) && dialog.dismiss()));
    await page.goto(server.address);
    return { page, mishaps };
  };
  const checked = async ({ page, mishaps }, check) => {
    try {
      await check(page);
      assert.deepEqual(mishaps, []);
    } catch (error) {
      await page.context().close();
      throw error;
    }
  };
  return {
    close: () => browser.close().then(usual.unplug),
    // In a browser that has never seen the page.
    async firstVisit(device, check, server = usual) {
      const tab = await opened(device, server);
      await checked(tab, check);
      await tab.page.context().close();
    },
    // From the start screen, in the tab of that device's last test. Loading the counter takes longer than most tests.
    async visit(device, check) {
      const tab = tabs.get(device) ?? (await opened(device, usual));
      tabs.delete(device);
      await tab.page.bringToFront();
      await checked(tab, check);
      await tab.page.$eval("#home", (home) => home.click());
      await settled(tab.page);
      tabs.set(device, tab);
    },
  };
}

// Waits until the page has done all that it was asked, and has drawn it.
export async function settled(page) {
  const isIdle = () => document.querySelector("main").ariaBusy === "false" && !document.querySelector(".resting");
  // Twice, since a tap or the unfolding of a section may start its work a frame later.
  for (let frame = 0; frame < 2; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    if (!(await page.evaluate(isIdle))) await page.waitForFunction(isIdle).then(() => (frame = 0));
  }
}

export async function give(page, file) {
  await page.setInputFiles("#file", { mimeType: "application/octet-stream", ...file });
  await settled(page);
}

export async function wordsOf(page, selector) {
  await settled(page);
  return (await page.locator(selector).filter({ visible: true }).allInnerTexts()).map((words) => words.replace(/\s+/g, " ").trim());
}

// What is seen at `selector` says just these words.
export const says = async (page, words, selector = "#count") => assert.deepEqual(await wordsOf(page, selector), [words].flat());

// A tool is first taken out, if need be.
export async function press(page, selector) {
  if (/^#[\w-]+$/.test(selector) && (await page.locator(`#tools ${selector}`).count()) && (await page.isHidden("#tools"))) await page.click("#fix");
  await page.click(selector);
  await settled(page);
}

// The status and the usual counts of the figure in hand, as in the command's JSON.
export async function verdict(page) {
  await settled(page);
  return page.evaluate(() => {
    const status = { answer: document.querySelector("#verdict").className, none: "no_figure" }[document.body.dataset.phase] ?? "error";
    const amount = (text) => (text === "?" ? null : text.includes("/") ? text : Number(text.replaceAll(",", "")));
    const count = ({ id, firstChild }) => [id, amount(firstChild.textContent)];
    // A kind other than the usual three has its count in the headline.
    const id = document.querySelector("#more").value;
    const shown = [...document.querySelectorAll("#kinds button"), ...(id ? [{ id, firstChild: document.querySelector("#number") }] : [])];
    return { status, counts: status.endsWith("sure") ? Object.fromEntries(shown.map(count)) : null };
  });
}

export const verdictIn = ({ status, counts }) => ({ status, counts: counts ?? null });

// The verdict on each figure of a sheet, in the order of their numbers.
export async function verdicts(page) {
  const all = [];
  await settled(page);
  for (const entry of await page.locator("#list [id]").filter({ visible: true }).all()) all.push(await entry.click().then(() => verdict(page)));
  return all.length ? all : [await verdict(page)];
}

// The files that the page saves while `act` runs. Playwright sees no downloads in Firefox, so there the page hands them over.
export async function saved(page, act) {
  await page.evaluate((isTakenOver) => {
    window.blobs = new Map();
    window.saves = [];
    window.natives ??= [URL.createObjectURL, HTMLElement.prototype.click];
    URL.createObjectURL = (blob) => [window.natives[0](blob)].map((address) => window.blobs.set(address, blob) && address)[0];
    HTMLAnchorElement.prototype.click = function () {
      window.saves.push([this.download, window.blobs.get(this.href)]);
      if (!isTakenOver) window.natives[1].call(this);
    };
  }, IS_FIREFOX);
  const download = IS_FIREFOX || page.waitForEvent("download");
  await act();
  await settled(page);
  const files = await page.evaluate(() => Promise.all(window.saves.map(([name, blob]) => new Promise((done) => {
    Object.assign(new FileReader(), { onload: ({ target }) => done([name, target.result.split(",")[1]]) }).readAsDataURL(blob);
  }))));
  const all = files.map(([name, bytes]) => ({ name, buffer: Buffer.from(bytes, "base64") }));
  if (!IS_FIREFOX) assert.deepEqual(readFileSync(await (await download).path()), all[0].buffer);
  return all;
}
