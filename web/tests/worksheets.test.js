// Browser tests of files with several figures or pages: every figure is answered, and no correction is lost.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { drawPicture, grid, pdf, repoFile } from "./pictures.js";
import { mouse, pointIn } from "./pointer.js";
import {
  assertText,
  captureDownloads,
  commandResult,
  DESKTOP,
  openFile,
  pageResults,
  press,
  runCommandOn,
  startBrowser,
  waitUntilIdle,
} from "./support.js";

const { firstVisit, visit, close } = await startBrowser();
after(close);

const TRIANGLE = [
  [250, 200, 350, 200],
  [350, 200, 300, 100],
  [300, 100, 250, 200],
];
const EXAM = pdf("exam.pdf", [[], [...grid(2, 50, 50, 100), ...TRIANGLE], null, grid(3, 40, 100)]);
const TWO_GRIDS = [...grid(3, 100, 50), ...grid(2, 80, 420, 120)];

/** Taps the top side of the first cell of the selected grid, which is `cells` wide. */
async function removeTopSide(page, cells) {
  await mouse.tap(page, await pointIn(page, 0.5 / cells, 0));
  await waitUntilIdle(page);
}

test("a document's figures are those of --each, past a blank page and a damaged one", () =>
  visit(DESKTOP, async (page) => {
    await openFile(page, EXAM);
    await assertText(page, "Figure 1 of 3, page 2", "#figure-number");
    await assertText(page, ["1 5 squares", "2 1 triangle"], "#tags span");
    await assertText(
      page,
      ["No figure", "1 5 squares", "2 1 triangle", "Cannot be read", "3 14 squares"],
      "#list button",
    );
    assert.deepEqual(
      await pageResults(page),
      runCommandOn(EXAM)
        .filter(({ number }) => number)
        .map(commandResult),
    );
    await press(page, "#figure-back");
    await assertText(page, "1 triangle");
    await press(page, "text=Cannot be read");
    await assertText(page, "This page cannot be read", "#nothing");
    await press(page, "#figure-next");
    await assertText(page, "14 squares");
    await press(page, "#rectangles");
    await press(page, "#same-kind");
    await assertText(page, ["1 9 rectangles", "2 0 rectangles", "3 36 rectangles"], "#list [id]");
  }));

test("a picture of a worksheet opens as one, at its first figure", () =>
  visit(DESKTOP, async (page) => {
    for (const [file, place] of [
      [repoFile("web/static/samples/worksheet.png"), "Figure 1 of 4"],
      [repoFile("samples/worksheet.svg"), "Question 1 (1 of 4)"],
    ]) {
      await openFile(page, file);
      await assertText(page, place, "#figure-number");
      assert.deepEqual(await pageResults(page), runCommandOn(file, "--each").map(commandResult));
    }
  }));

test("a tap on another figure answers every figure, and the first keeps its corrections", () =>
  visit(DESKTOP, async (page) => {
    await openFile(page, await drawPicture(page, "two.png", [640, 400], TWO_GRIDS));
    await removeTopSide(page, 3);
    await mouse.tap(page, await pointIn(page, 0.3, 0.3, "#others"));
    await assertText(page, "5 squares");
    await removeTopSide(page, 2);
    await press(page, "#each");
    await assertText(page, "11 squares");
    await press(page, "#each");
    await assertText(page, ["1 11 squares", "2 3 squares"], "#list button");
  }));

test("corrections outlive turning, cropping, New puzzle, Back and a reload, and the key has them", () =>
  firstVisit(DESKTOP, async (page) => {
    const corrected = ["1 3 squares", "2 1 triangle", "3 27 rectangles"];
    const isKept = () => assertText(page, corrected, "#list [id]");
    await openFile(page, EXAM);
    await removeTopSide(page, 2);
    await press(page, "#figure-3");
    await removeTopSide(page, 3);
    await press(page, "#rectangles");
    await press(page, "#figure-2");
    await press(page, "#crop");
    await press(page, "#crop-done");
    await isKept();
    await page.fill("#title", "Class 4 <b>{{cards}}");

    await waitUntilIdle(page);
    await page.reload();
    await isKept();
    await assertText(page, "Figure 2 of 3, page 2", "#figure-number");
    for (const leave of [() => page.click("#home"), () => page.evaluate(() => history.back())]) {
      await leave();
      await page.waitForSelector("#start");
      await assertText(page, "exam.pdf 3 figures · 3 changes", "#recent button:first-child");
      await press(page, "#recent button:first-child");
      await isKept();
    }

    const [key] = await captureDownloads(page, () => page.click("#save"));
    const cards = await page.evaluate(
      (html) => {
        const key = new DOMParser().parseFromString(html, "text/html");
        return [
          key.title,
          ...[...key.querySelectorAll("h3, .counts")].map(({ textContent }) =>
            textContent.replace(/\s/g, " ").replace(/(les|res?|le), .*/, "$1"),
          ),
        ];
      },
      String(key.buffer).replace(/<style>.*<\/style>| style="[^"]*"| src="[^"]*"/gs, ""),
    );
    assert.deepEqual(
      [key.name, ...cards],
      [
        "exam.key.html",
        "Class 4 <b>{{cards}}",
        "exam.pdf, page 3",
        "exam.pdf, page 2, figure 1",
        "3 squares",
        "exam.pdf, page 2, figure 2",
        "1 triangle",
        "exam.pdf, page 4, figure 3",
        "27 rectangles",
      ],
    );
    await page.selectOption("#form", "page");
    const [picture] = await captureDownloads(page, () => page.click("#save"));
    assert.deepEqual([picture.name, picture.buffer.toString("latin1", 1, 4)], ["exam.page-2.key.png", "PNG"]);

    for (const step of ["#undo", "#undo"]) await press(page, step);
    await assertText(page, "5 squares");
  }));

test("a document longer than memory holds keeps its corrections", () =>
  visit(DESKTOP, async (page) => {
    await openFile(page, pdf("long.pdf", [grid(2, 50, 100), ...Array(8).fill([]), grid(3, 40, 100)]));
    await removeTopSide(page, 2);
    await press(page, "#figure-next");
    const [key] = await captureDownloads(page, () => page.click("#save"));
    assert.match(String(key.buffer), /page 1, figure 1<.{0,60}>3\ssquares.*page 10, figure 2<.{0,60}>14\ssquares/s);
    await press(page, "#figure-back");
    await assertText(page, "3 squares");
  }));

test("work is removed only after a question, and where nothing can be stored it lasts as long as the page", () =>
  firstVisit(DESKTOP, async (page) => {
    await page.addInitScript(
      () =>
        (IDBFactory.prototype.open = () => {
          throw new Error("refused");
        }),
    );
    await page.reload();
    await openFile(page, repoFile("samples/forty-squares.png"));
    await removeTopSide(page, 4);
    await press(page, "#home");
    await press(page, "#recent button:first-child");
    await assertText(page, "36 squares");
    const isAsked = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    assert.equal(await isAsked(), true);
    await press(page, "#home");
    for (const [reply, left] of [
      ["dismiss", 1],
      ["accept", 0],
    ]) {
      page.once("dialog", (dialog) => dialog[reply]());
      await press(page, "#recent .icon");
      assert.equal(await page.locator("#recent li").count(), left);
    }
    assert.equal(await isAsked(), false);
  }));
