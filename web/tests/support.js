// Shared helpers of the browser tests: they serve the built page, drive it in a headless browser, and run the command
// for comparison. The browser is Chromium, or Firefox if $BROWSER_UNDER_TEST says so. It is found on PATH, or at
// $CHROMIUM or $FIREFOX.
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
export const PHONE = {
  viewport: { width: 320, height: 640 },
  ...(IS_FIREFOX ? {} : { hasTouch: true, isMobile: true }),
};

/** How long to wait for the page, in milliseconds. Only a failing test waits this long. */
export const TIMEOUT_MS = Number(process.env.PATIENCE ?? 180_000);

export const inRepo = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const GRIDCOUNT = resolve(process.env.GRIDCOUNT ?? inRepo("target/release/gridcount"));

export function launch(firefoxUserPrefs = {}) {
  const found = (...names) =>
    execSync(names.map((name) => `command -v ${name}`).join(" || "))
      .toString()
      .trim();
  if (IS_FIREFOX) {
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? found("firefox-esr", "firefox"),
      firefoxUserPrefs,
    });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Runs the gridcount command, and returns its parsed JSON lines. */
export function runCommand(...flags) {
  const run = spawnSync(GRIDCOUNT, ["--json", "--no-image", ...flags], { maxBuffer: 1e9 });
  assert.ifError(run.error);
  return String(run.stdout)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Runs the command on a file that is in memory. */
export function runCommandOn({ name, buffer }, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "gridcount-"));
  writeFileSync(join(folder, name), buffer);
  const lines = runCommand(join(folder, name), ...flags);
  rmSync(folder, { recursive: true });
  return lines;
}

/**
 * Serves the page from a subfolder, as most static hosts do. The service worker is slow, so it is served only on
 * request.
 */
export async function startServer({ hasServiceWorker = false } = {}) {
  const server = await serve(0, "/puzzles/");
  const [respond] = server.listeners("request");
  const held = new Map();
  const served = new Set();
  const changed = new Map();
  server.removeAllListeners("request").on("request", async (request, response) => {
    const file = request.url.replace("/puzzles/", "") || "index.html";
    if (file === "offline.js" && !hasServiceWorker) return response.writeHead(404).end();
    await held.get(file);
    served.add(file);
    const change = changed.get(file);
    if (change)
      response.end = (
        (end) => (body) =>
          end(change(body))
      )(response.end.bind(response));
    respond(request, response);
  });
  return {
    address: `http://127.0.0.1:${server.address().port}/puzzles/`,
    served,
    // From now on, passes this file's bytes through `change`, to imitate a new release.
    rewrite: (file, change) => changed.set(file, change),
    // Delays the response for a file until the returned function is called.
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

/**
 * Starts a server and a browser. Every visit fails if the page contacts another origin, or raises an error or an alert.
 * A check is given the page and the list of such problems, from which it removes any that it expects.
 */
export async function startBrowser(firefoxUserPrefs) {
  const defaultServer = await startServer();
  const browser = await launch(firefoxUserPrefs);
  const tabs = new Map();
  const openTab = async (device, server) => {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(TIMEOUT_MS);
    const page = await context.newPage();
    const problems = [];
    const { origin } = new URL(server.address);
    context.on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:/, "")
          .startsWith(origin) || problems.push(request.url()),
    );
    page.on("console", (message) => /Content.Security/.test(message.text()) && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(error.message));
    page.on(
      "dialog",
      (dialog) => page.listenerCount("dialog") > 1 || (problems.push(dialog.message()) && dialog.dismiss()),
    );
    await page.goto(server.address);
    return { page, problems };
  };
  const runCheck = async ({ page, problems }, check) => {
    try {
      await check(page, problems);
      assert.deepEqual(problems, []);
    } catch (error) {
      await page.context().close();
      throw error;
    }
  };
  return {
    close: () => browser.close().then(defaultServer.unplug),
    // Runs `check` in a browser context that has never seen the page.
    async firstVisit(device, check, server = defaultServer) {
      const tab = await openTab(device, server);
      await runCheck(tab, check);
      await tab.page.context().close();
    },
    // Runs `check` from the start screen, reusing the tab of this device's last test, since loading the module takes
    // longer than most tests.
    async visit(device, check) {
      const tab = tabs.get(device) ?? (await openTab(device, defaultServer));
      tabs.delete(device);
      await tab.page.bringToFront();
      await runCheck(tab, check);
      await tab.page.$eval("#home", (home) => home.click());
      await waitUntilIdle(tab.page);
      tabs.set(device, tab);
    },
  };
}

/** Waits until the page has finished all its work and has drawn the result. */
export async function waitUntilIdle(page) {
  const isIdle = () => document.querySelector("main").ariaBusy === "false" && !document.querySelector(".debouncing");
  // Twice, since a tap or the unfolding of a section may start its work a frame later.
  for (let frame = 0; frame < 2; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    if (!(await page.evaluate(isIdle))) await page.waitForFunction(isIdle).then(() => (frame = 0));
  }
}

/** Opens a file through the page's file picker. */
export async function openFile(page, file) {
  await page.setInputFiles("#file", { mimeType: "application/octet-stream", ...file });
  await waitUntilIdle(page);
}

/** The text of each visible element that matches `selector`. */
export async function visibleTexts(page, selector) {
  await waitUntilIdle(page);
  return (await page.locator(selector).filter({ visible: true }).allInnerTexts()).map((text) =>
    text.replace(/\s+/g, " ").trim(),
  );
}

/** Asserts that the visible elements at `selector` have exactly this text, or this list of texts. */
export const assertText = async (page, text, selector = "#count") =>
  assert.deepEqual(await visibleTexts(page, selector), [text].flat());

/**
 * Replaces a field's text by pressing keys. In Firefox, Playwright's own `fill` raises no `change` event, and adds to
 * the text of a number field.
 */
export async function typeInto(page, selector, text) {
  await page.focus(selector);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
}

/** Clicks an element and waits for the result. For an editing tool, it first opens the toolbar if need be. */
export async function press(page, selector) {
  if (
    /^#[\w-]+$/.test(selector) &&
    (await page.locator(`#tools ${selector}`).count()) &&
    (await page.isHidden("#tools"))
  ) {
    await page.click("#fix");
  }
  await page.click(selector);
  await waitUntilIdle(page);
}

/** The status and counts of the selected figure, in the form of the command's JSON. */
export async function pageResult(page) {
  await waitUntilIdle(page);
  return page.evaluate(() => {
    const status =
      { answer: document.querySelector("#verdict").className, none: "no_figure" }[document.body.dataset.phase] ??
      "error";
    const amount = (text) => (text === "?" ? null : text.includes("/") ? text : Number(text.replaceAll(",", "")));
    const count = ({ id, firstChild }) => [id, amount(firstChild.textContent)];
    // A kind other than the usual three has its count in the headline.
    const id = document.querySelector("#more").value;
    const shown = [
      ...document.querySelectorAll("#kinds button"),
      ...(id ? [{ id, firstChild: document.querySelector("#number") }] : []),
    ];
    return { status, counts: status.endsWith("sure") ? Object.fromEntries(shown.map(count)) : null };
  });
}

/** The status and counts in one of the command's JSON lines. */
export const commandResult = ({ status, counts }) => ({ status, counts: counts ?? null });

/** The status and counts of each figure of a worksheet, in order. */
export async function pageResults(page) {
  const all = [];
  await waitUntilIdle(page);
  for (const entry of await page.locator("#list [id]").filter({ visible: true }).all()) {
    all.push(await entry.click().then(() => pageResult(page)));
  }
  return all.length ? all : [await pageResult(page)];
}

/**
 * The files that the page saves while `act` runs. Playwright sees no downloads in Firefox, so they are intercepted in
 * the page.
 */
export async function captureDownloads(page, act) {
  await page.evaluate((isTakenOver) => {
    window.blobs = new Map();
    window.saves = [];
    window.natives ??= [URL.createObjectURL, HTMLElement.prototype.click];
    URL.createObjectURL = (blob) =>
      [window.natives[0](blob)].map((address) => window.blobs.set(address, blob) && address)[0];
    HTMLAnchorElement.prototype.click = function () {
      window.saves.push([this.download, window.blobs.get(this.href)]);
      if (!isTakenOver) window.natives[1].call(this);
    };
  }, IS_FIREFOX);
  const download = IS_FIREFOX || page.waitForEvent("download");
  await act();
  await waitUntilIdle(page);
  const files = await page.evaluate(() =>
    Promise.all(
      window.saves.map(
        ([name, blob]) =>
          new Promise((done) => {
            Object.assign(new FileReader(), {
              onload: ({ target }) => done([name, target.result.split(",")[1]]),
            }).readAsDataURL(blob);
          }),
      ),
    ),
  );
  const all = files.map(([name, bytes]) => ({ name, buffer: Buffer.from(bytes, "base64") }));
  if (!IS_FIREFOX) assert.deepEqual(readFileSync(await (await download).path()), all[0].buffer);
  return all;
}
