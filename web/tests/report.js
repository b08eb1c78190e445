// Browser tests of the HTML report that the command writes with --report, on screen and in print.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { doubtfulGrid, grid, NEAR_MISS, pdf } from "./pictures.js";
import { DESKTOP, GRIDCOUNT, inRepo, launch } from "./support.js";

const HOSTILE = `<img src=x onerror=alert(1)>'"&amp;${"long".repeat(30)}.png`;
const TITLE = "Class 4 <i>{{cards}} $&";
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gridcount-"));
let browser;

before(async () => {
  const copy = (sample, name) => fs.copyFileSync(inRepo(`samples/${sample}`), path.join(folder, name));
  copy("forty-squares.png", HOSTILE);
  copy("photo.jpg", "photo.jpg");
  fs.writeFileSync(path.join(folder, "empty.png"), "");
  const run = spawnSync(GRIDCOUNT, [HOSTILE, "photo.jpg", "empty.png", "--report", "report.html"], { cwd: folder });
  assert.equal(run.status, 2, String(run.stderr ?? run.error));
  const sixty = Array.from({ length: 60 }, (_, index) => `grid-${index}.txt`);
  sixty.forEach((name) => copy("grid.txt", name));
  fs.writeFileSync(path.join(folder, "doubt.json"), NEAR_MISS.buffer);
  spawnSync(GRIDCOUNT, [...sixty, "doubt.json", "--no-image", "--list", "--by", "pieces", "--report", "long.html"], {
    cwd: folder,
  });
  browser = await launch();

  fs.mkdirSync(path.join(folder, "private"));
  const exam = pdf("", [
    grid(2, 50, 100),
    [...grid(1, 80, 40), ...grid(3, 40, 200, 40)],
    ...Array(18).fill([]),
    grid(2, 50, 100),
  ]);
  fs.writeFileSync(path.join(folder, "private/exam.pdf"), exam.buffer);
  spawnSync(GRIDCOUNT, ["private/exam.pdf", "--no-image", "--report", "exam.html", "--title", TITLE], { cwd: folder });
  fs.writeFileSync(
    path.join(folder, "private/twins.jpg"),
    (await doubtfulGrid(await browser.newPage(), { twin: true })).file.buffer,
  );
  spawnSync(
    GRIDCOUNT,
    ["private/twins.jpg", "private/exam.pdf", "private/gone.png", "--no-image", "--report", "mixed.html"],
    { cwd: folder },
  );
});

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

/** Runs `check` on a report, offline. The page must fetch nothing, and raise no error or alert. */
async function onReport(device, check, name = "report.html") {
  const page = await browser.newPage({ ...device, offline: true });
  const url = pathToFileURL(path.join(folder, name)).href;
  const problems = [];
  page.on(
    "request",
    (request) => request.url() === url || request.url().startsWith("data:") || problems.push(request.url()),
  );
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => problems.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  await check(page, async (count) => assert.equal(await page.textContent("#count"), count));
  assert.deepEqual(problems, []);
  await page.close();
}

test("trouble comes first, names are text, and thumbnails show", () =>
  onReport(DESKTOP, async (page) => {
    assert.deepEqual(await page.locator("article h3").allTextContents(), ["empty.png", HOSTILE, "photo.jpg"]);
    assert.match(await page.textContent("#sure article:first-child .counts"), /^40\ssquares, 118\srectangles/);
    const widths = await page.$$eval(".open img", (images) =>
      Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth))),
    );
    assert.deepEqual(
      widths.map((width) => width > 300),
      [true, true],
    );
  }));

test("the mouse steps through forty different squares", () =>
  onReport(DESKTOP, async (page, shows) => {
    await page.click("#sure article:first-child .open");
    await shows("40 squares");
    const outlines = new Set();
    for (let count = 1; count <= 40; count++) {
      await page.click(count % 2 ? "#next" : "#stage");
      await shows(String(count));
      outlines.add(await page.getAttribute("#shape", "d"));
    }
    assert.equal(outlines.size, 40);
    assert.ok((await page.locator("#shape").boundingBox()).width > 300);
    await page.click("#kinds button:nth-child(2)");
    await page.click("#back");
    await shows("118");
    await page.click("#close");
    assert.ok(await page.isHidden("#viewer"));
  }));

test("the keyboard opens, steps and closes", () =>
  onReport(DESKTOP, async (page, shows) => {
    await page.focus("#sure article:first-child .open");
    const presses = {
      Enter: "40 squares",
      ArrowRight: "1",
      Space: "2",
      End: "40",
      ArrowLeft: "39",
      Home: "40 squares",
      ArrowDown: "118 rectangles",
    };
    for (const [key, count] of Object.entries(presses)) {
      await page.keyboard.press(key);
      await shows(count);
    }
    await page.keyboard.press("Escape");
    assert.ok(await page.isHidden("#viewer"));
  }));

test("on a phone everything fits, and taps and swipes step", () =>
  onReport(PHONE, async (page, shows) => {
    const overflow = (selector) => page.$eval(selector, (element) => element.scrollWidth > 360);
    assert.equal(await overflow("html"), false);
    await page.tap("#sure article:first-child .open");
    assert.equal(await overflow("#viewer"), false);
    await page.tap("#stage");
    await page.tap("#next");
    await shows("2");

    const screen = await page.context().newCDPSession(page);
    const { y, height } = await page.locator("#stage").boundingBox();
    const touch = (type, ...xs) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x) => ({ x, y: y + height / 2 })) });
    for (const [from, to, count] of [
      [280, 80, "3"],
      [80, 280, "2"],
    ]) {
      await touch("touchStart", from);
      await touch("touchMove", to);
      await touch("touchEnd");
      await page.waitForFunction((count) => document.getElementById("count").textContent === count, count);
    }
  }));

test("the controls stay put and in sight, however small the screen", async () => {
  for (const viewport of [
    { width: 320, height: 568 },
    { width: 390, height: 844 },
    { width: 667, height: 375 },
  ]) {
    await onReport({ ...PHONE, viewport }, async (page) => {
      assert.ok(await page.$eval("html", (html) => html.scrollWidth <= innerWidth));
      const lines = await page.$eval(
        "#sure .counts",
        (counts) => counts.offsetHeight / parseFloat(getComputedStyle(counts).lineHeight),
      );
      assert.ok(lines < 3.5, `${lines} lines`);
      await page.tap("#sure article:first-child .open");
      await page.tap("#kinds button:nth-child(2)");
      const withSum = await page.locator("#next").boundingBox();
      assert.ok(withSum.y + withSum.height <= viewport.height);
      await page.tap("#next");
      assert.deepEqual(await page.locator("#next").boundingBox(), withSum);
      assert.equal(await page.textContent("#whole"), "of 118 rectangles");
    });
  }
});

test("Back closes the viewer and stays on the page", () =>
  onReport(DESKTOP, async (page) => {
    await page.click("#sure article:first-child .open");
    await page.evaluate(() => history.back());
    await page.waitForSelector("#viewer", { state: "hidden" });
    assert.match(page.url(), /report.html$/);
  }));

test("a long report has an index and a search, and its doubts can be judged", () =>
  onReport(
    DESKTOP,
    async (page) => {
      assert.equal(await page.locator("#entries a").count(), 61);
      assert.equal(await page.locator("#unsure figure img").count(), 1);
      assert.deepEqual(await page.locator("#unsure tr").allTextContents(), [
        "No (as counted)Yes",
        "squares01",
        "rectangles01",
        "triangles00",
      ]);
      await page.fill("#search", "GRID-5");
      assert.equal(await page.locator("article:visible").count(), 11);
    },
    "long.html",
  ));

test("it prints as a key: black on white, in order, six whole figures to a page, whatever is open", () =>
  onReport(
    { ...DESKTOP, colorScheme: "dark" },
    async (page) => {
      await page.click("#sure article:first-child .open");
      await page.emulateMedia({ media: "print" });
      assert.ok(await page.isHidden("#viewer"));
      const style = (selector, key) => page.$eval(selector, (element, key) => getComputedStyle(element)[key], key);
      const printed = [
        style("#sure .counts", "color"),
        style("#sure article", "backgroundColor"),
        style("article", "breakInside"),
      ];
      assert.deepEqual(await Promise.all(printed), ["rgb(0, 0, 0)", "rgb(255, 255, 255)", "avoid"]);
      const top = async (selector) => (await page.locator(selector).boundingBox()).y;
      assert.ok((await top("#card-60")) > (await top("#card-0")));
      for (const format of ["A4", "Letter"]) {
        const pages = (await page.pdf({ format, path: process.env.PRINTED }))
          .toString("latin1")
          .match(/\/Type \/Page\b/g).length;
        assert.ok(pages >= 5 && pages <= 11, `${pages} pages`);
      }
    },
    "long.html",
  ));

test("the search finds words in any order, a page by its number, and a status", () =>
  onReport(
    DESKTOP,
    async (page) => {
      for (const [wanted, found] of [
        ["exam page 2", ["page 2, figure 2", "page 2, figure 3"]],
        ["Page 21 EXAM", ["page 21, figure 4"]],
        ["unsure", ["twins.jpg"]],
        ["sure figure 1", ["page 1, figure 1"]],
        ["5 squares", ["page 1, figure 1", "page 21, figure 4"]],
        ["failed", ["gone.png"]],
        ["(", []],
      ]) {
        await page.fill("#search", wanted);
        assert.deepEqual(
          (await page.locator("article:visible h3").allInnerTexts()).map((name) =>
            name.replace(/.*\/(exam.pdf, )?/, ""),
          ),
          found,
        );
      }
    },
    "mixed.html",
  ));

test("a printed key says what is unsure, with every doubt's counts, and what a search left out, but names no folder", () =>
  onReport(
    DESKTOP,
    async (page) => {
      await page.emulateMedia({ media: "print" });
      assert.doesNotMatch(await page.innerText("body"), /private|Only the/);
      assert.deepEqual(await page.locator("mark:visible").allInnerTexts(), ["unsure", "failed"]);
      assert.equal(await page.locator("#unsure table:visible").count(), 2);
      await page.emulateMedia({ media: "screen" });
      await page.fill("#search", "page 2");
      await page.emulateMedia({ media: "print" });
      assert.equal(await page.innerText("header"), "Answer key\n\nOnly the 2 of 6 found by the search “page 2”");
    },
    "mixed.html",
  ));

test("a key has the title that the user gives it, and that of one document prints no file name", () =>
  onReport(
    DESKTOP,
    async (page) => {
      assert.deepEqual([await page.title(), await page.innerText("h1")], [TITLE, TITLE]);
      await page.evaluate(() => (window.prompt = () => "Week 2"));
      await page.click("#retitle");
      await page.emulateMedia({ media: "print" });
      assert.match(await page.innerText("body"), /^Week 2\s+Page 1, figure 1\s/);
    },
    "exam.html",
  ));

test("every printed sheet but the last is filled, as is the only one of a short key", async () => {
  for (const [name, format] of [
    ["long.html", "A4"],
    ["long.html", "Letter"],
    ["exam.html", "A4"],
    ["mixed.html", "Letter"],
  ]) {
    await onReport(
      DESKTOP,
      async (page) => {
        const words = spawnSync("pdftotext", ["-bbox", "-", "-"], { input: await page.pdf({ format }) });
        assert.ifError(words.error);
        const sheets = String(words.stdout).split("<page ").slice(1);
        const filled = (sheet) =>
          Math.max(...[...sheet.matchAll(/yMax="([\d.]+)"/g)].map(([, y]) => y)) / sheet.match(/height="([\d.]+)"/)[1];
        assert.equal(sheets.length, name === "long.html" ? 11 : 1, `${name} on ${format}`);
        for (const sheet of sheets.slice(0, sheets.length - 1 || 1)) {
          assert.ok(filled(sheet) > 0.8, `${name} on ${format}: ${filled(sheet)}`);
        }
      },
      name,
    );
  }
});

test("every picture prints, though none has been scrolled to", () =>
  onReport(
    DESKTOP,
    async (page) => {
      // Printing does not always wait for a picture that is loaded lazily.
      assert.ok(
        await page.$$eval("img", (images) => images.every((image) => image.complete && image.loading !== "lazy")),
      );
      const printed = (await page.pdf()).toString("latin1").match(/\/Subtype \/Image\b/g) ?? [];
      // A picture that is used twice is stored once.
      const different = await page.$$eval(".open img", (images) => new Set(images.map((image) => image.src)).size);
      assert.ok(different > 1 && printed.length >= different, `${printed.length} of ${different}`);
    },
    "long.html",
  ));
