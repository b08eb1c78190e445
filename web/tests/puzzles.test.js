// Browser tests of exploring and saving an answer, of the matchstick, magic square and puzzle maker panels, and of
// accessibility.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { drawPicture, grid, NEAR_MISS, repoFile } from "./pictures.js";
import { linesOf, pointIn } from "./pointer.js";
import {
  assertText,
  captureDownloads,
  DESKTOP,
  openFile,
  PHONE,
  press,
  runCommandOn,
  startBrowser,
  waitUntilIdle,
} from "./support.js";

const { firstVisit, visit, close } = await startBrowser();
after(close);

test("shapes are stepped through and played, of any kind, and the proof is saved in each form", () =>
  visit(DESKTOP, async (page) => {
    await openFile(page, await drawPicture(page, "grid.png", [300, 300], grid(2, 100, 50)));
    await page.click("#next");
    await assertText(page, "1 of 5 · 1×1", "#step");
    const [left] = await pointIn(page, 0, 0, "#shape");
    const [right] = await pointIn(page, 1, 0, "#shape");
    const [middle] = await pointIn(page, 0.5, 0);
    assert.ok(left < right && Math.abs(right - middle) < 3);
    await page.click("#play");
    await page.getByText("5 of 5 · 2×2").first().waitFor();
    await page.selectOption("#more", "oblongs");
    await assertText(page, "4 oblongs");
    await assertText(page, "Show each one", "#step");
    for (const [form, ending, start] of [
      ["picture", "answer.png", "\x89PNG"],
      ["sheet", "sheet.png", "\x89PNG"],
      ["animation", "answer.gif", "GIF8"],
    ]) {
      await page.selectOption("#form", form);
      const [{ name, buffer }] = await captureDownloads(page, () => page.click("#save"));
      assert.deepEqual([name, buffer.toString("latin1", 0, 4)], [`grid.${ending}`, start]);
    }
  }));

test("two likely kinds share the lead until a question is asked, and each has its working", () =>
  visit(PHONE, async (page) => {
    await openFile(
      page,
      await drawPicture(page, "crossed.png", [300, 300], [...grid(2, 100, 50), [50, 50, 250, 250], [50, 250, 250, 50]]),
    );
    await assertText(page, "16 triangles 5 squares");
    assert.equal((await page.locator("#working summary").allInnerTexts())[1], "4 + 1 = 5");
    for (const [question, count] of [
      ["Сколько прямоугольников в квадрате?", "9 rectangles"],
      ["how many regions", "8 regions"],
      ["hello", "8 regions"],
    ]) {
      await page.fill("#asked", question);
      await press(page, "#asking button");
      await assertText(page, count);
    }
    assert.match(await page.innerText("#error"), /^That question names no shape/);
  }));

test("a question is quoted and answered with its conditions, or its unknown words are named", () =>
  visit(PHONE, async (page) => {
    await openFile(page, await drawPicture(page, "grid.png", [400, 400], grid(3, 100, 50)));
    const ask = async (question) => {
      await page.fill("#asked", question);
      await press(page, "#asking button");
    };
    await ask("How many 2x2 squares?");
    await assertText(page, "4 squares of size 2×2");
    assert.equal(await page.innerText("#question"), "“How many 2x2 squares?”");
    await press(page, "#next");
    assert.equal(await page.innerText("#step"), "1 of 4 · 2×2");
    await ask("How many <b>purple</b> squares?");
    await assertText(page, "14 squares");
    assert.equal(await page.innerText("#verdict"), "Not answered");
    assert.match(await page.innerText("#doubts"), /not understood.*purple/);
    await press(page, "#squares");
    assert.deepEqual([await page.innerText("#verdict"), await page.isVisible("#question")], ["Sure", false]);
    await ask("Remove 4 matches to leave 5 squares");
    await page.waitForSelector("#match-outcome:not([hidden])");
    assert.match(await page.innerText("#match-summary"), /^Remove 4 matches to leave 5 squares/);
  }));

test("cubes lead unasked, and shading, routes and loose ends are counted on request", () =>
  visit(DESKTOP, async (page) => {
    await openFile(page, repoFile("samples/cubes.png"));
    await assertText(page, "14 cubes");
    await openFile(page, repoFile("samples/shaded.png"));
    await page.selectOption("#more", "shaded");
    await assertText(page, "1/4 shaded");
    await openFile(
      page,
      await drawPicture(
        page,
        "board.png",
        [300, 300],
        [110, 190].flatMap((at) => [
          [at, 30, at, 270],
          [30, at, 270, at],
        ]),
      ),
    );
    await page.selectOption("#more", "segments");
    await assertText(page, "24 segments");
    await openFile(page, await drawPicture(page, "grid.png", [300, 300], grid(2, 100, 50)));
    await page.selectOption("#more", "paths");
    await assertText(page, "6 paths");
    await page.selectOption("#more", "cubes");
    await assertText(page, "? cubes");
    assert.match(await page.innerText("#doubts"), /not a stack of equal cubes/);
  }));

test("a matchstick puzzle is solved on its picture", () =>
  visit(PHONE, async (page) => {
    await press(page, "#samples >> text=Matches");
    await press(page, "#match-task button");
    assert.match(await page.innerText("#match-summary"), /^Move 2 matches to leave 4 squares: \d+ solutions?/);
    const taken = await linesOf(page, "#taken");
    const placed = await linesOf(page, "#placed");
    assert.deepEqual([taken.length, placed.length], [2, 2]);
    const sides = (await linesOf(page)).map(([x1, y1, x2, y2]) => [(x1 + x2) / 2, (y1 + y2) / 2]);
    const isDrawn = ([x1, y1, x2, y2]) => sides.some(([x, y]) => Math.hypot(x - (x1 + x2) / 2, y - (y1 + y2) / 2) < 3);
    assert.deepEqual([...taken, ...placed].map(isDrawn), [true, true, false, false]);
    assert.match(await page.innerText("#solved"), /^\d+ solutions?\s+Move 2 matches to leave 4 squares$/);
    assert.equal((await captureDownloads(page, () => page.click("#save")))[0].name, "five-squares.matches.png");
    await page.selectOption("#verb", "remove");
    await page.$eval("#match-count", (input) => (input.value = "99"));
    await press(page, "#match-task button");
    assert.match(await page.innerText("#error"), /^99 matches cannot be taken/);
    assert.deepEqual(await linesOf(page, "#taken"), []);
  }));

test("a grid's numbers are read, corrected and completed as a magic square", () =>
  visit(PHONE, async (page) => {
    const row = (nth) =>
      page.$$eval(`#cells div:nth-child(${nth}) input`, (inputs) =>
        inputs.map(({ value, placeholder }) => value || placeholder),
      );
    await press(page, "#samples >> text=Numbers");
    await page.waitForSelector("#square");
    assert.deepEqual(await row(2), ["39", "", "1", "6"]);
    await page.fill("#sum", "65");
    await page.getByLabel("Row 1, column 4").fill("42");
    await press(page, "#square > button");
    assert.deepEqual(await row(1), ["1", "3", "19", "42"]);
    assert.match(await page.innerText("#square-summary"), /The sum is 65/);
    assert.ok((await page.locator("#fillings span").allInnerTexts()).includes("19"));
    await assertText(page, "The sum is 65", "#solved-headline, #count");
    assert.equal((await captureDownloads(page, () => page.click("#save")))[0].name, "birthday-square.magic.png");

    await page.reload();
    await press(page, "#magic summary");
    await page.waitForSelector("#square");
    assert.equal(await page.getByLabel("Row 1, column 4").inputValue(), "42");
    await page.fill("#rules", "a4 = 41");
    await press(page, "#square > button");
    assert.match(
      await page.innerText("#square-summary"),
      /^No solution. These cannot all hold: .*a4 = 4[12]; a4 = 4[12]/,
    );
  }));

test("a new puzzle has the answer that was wanted, and hides it until asked", () =>
  visit(PHONE, async (page) => {
    await press(page, "#make");
    await page.selectOption("#family", "offset");
    await page.selectOption("#wanted-kind", "triangles");
    await press(page, "#order button");
    assert.match(await page.innerText("#error"), /cannot ask for triangles/);
    await page.selectOption("#family", "grid");
    await page.selectOption("#wanted-kind", "squares");
    await page.fill("#wanted-answer", "11");
    await press(page, "#order button");
    await assertText(page, "How many squares?", "#made-question");
    await assertText(page, []);
    const [made] = await captureDownloads(page, () => page.click("#made-save"));
    assert.equal(runCommandOn(made)[0].counts.squares, 11);
    await press(page, "#reveal");
    await assertText(page, "11 squares");
    await page.evaluate(() => history.back());
    await page.waitForSelector("#made-picture");
  }));

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const LANDSCAPE = { ...PHONE, viewport: { width: 640, height: 320 } };

for (const [device, colorScheme] of [
  [PHONE, "light"],
  [LANDSCAPE, "dark"],
  [DESKTOP, "dark"],
]) {
  test(`at ${device.viewport.width} px, ${colorScheme}, nothing overflows and axe finds no fault`, () =>
    firstVisit({ ...device, colorScheme }, async (page) => {
      await page.evaluate(AXE);
      for (const step of [
        () => openFile(page, NEAR_MISS),
        () => page.click("#matches summary"),
        () => openFile(page, repoFile("web/static/samples/worksheet.png")),
        () => press(page, "#crop"),
        () => page.click("#home"),
        () => page.click("#make"),
      ]) {
        await step();
        await waitUntilIdle(page);
        const faults = await page.evaluate(async () =>
          (await window.axe.run()).violations.map(({ id, nodes }) => `${id} ${nodes[0].target}`),
        );
        assert.deepEqual(faults, []);
        assert.ok(await page.$eval("html", (html, width) => html.scrollWidth <= width, device.viewport.width));
      }
    }));
}
