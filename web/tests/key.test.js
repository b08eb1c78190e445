// Browser tests of the answer key, generated worksheets, questions in words, and what fits on a phone's first screen.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { drawPicture, grid, pdf, repoFile } from "./pictures.js";
import {
  assertText,
  captureDownloads,
  DESKTOP,
  IS_FIREFOX,
  openFile,
  PHONE,
  press,
  startBrowser,
  typeInto,
  waitUntilIdle,
} from "./support.js";

const { firstVisit, visit, close } = await startBrowser();
after(close);

/** The text of each card in a saved answer key. */
const cardsOf = (page, key) =>
  page.evaluate(
    (html) => {
      const cards = [...new DOMParser().parseFromString(html, "text/html").querySelectorAll("article")];
      return cards.map((card) =>
        [...card.querySelectorAll("h3, .counts, .note:not(.unasked), .doubt")]
          .map((line) => line.firstChild.textContent.replace(/\s/g, " "))
          .join(" | "),
      );
    },
    String(key.buffer).replace(/<style>.*<\/style>| style="[^"]*"| src="[^"]*"/gs, ""),
  );

test("figures take their printed numbers, and can be left out, numbered, asked and answered by hand", () =>
  visit(DESKTOP, async (page) => {
    const figure = (x, y) => `<path d="M${x} ${y}h80v80h-80zm40 0v80m-40-40h80" fill="none" stroke="black"/>`;
    const question = (y, number) =>
      `<text x="20" y="${y}" font-size="12">${number}. How many squares?</text>${figure(40, y + 20)}`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="580">${figure(110, 20)}${[11, 12, 13].map((number, k) => question(150 + 140 * k, number)).join("")}</svg>`;
    await openFile(page, { name: "sheet.svg", buffer: Buffer.from(svg) });
    await page.check("#skip");
    await press(page, "#figure-next");
    await assertText(page, "Question 11 (2 of 4)", "#figure-number");
    await typeInto(page, "#own-answer", "<b>six");
    await press(page, "#figure-next");
    await page.fill("#asked", "How many rectangles?");
    await press(page, "#asking button");
    await press(page, "#figure-next");
    assert.equal(await page.inputValue("#asked"), "");
    await typeInto(page, "#own-number", "13*");
    await page.keyboard.press("Enter");
    await assertText(page, ["– left out", "11 <b>six (yours)", "12 9 rectangles", "13* 5 squares"], "#list button");
    const [key] = await captureDownloads(page, () => page.click("#save"));
    assert.deepEqual(await cardsOf(page, key), [
      "sheet.svg, page 1, question 11 | <b>six | entered by hand",
      "sheet.svg, page 1, question 12 | 9 rectangles",
      "sheet.svg, page 1, question 13* | 5 squares",
    ]);
  }));

test(
  "a page that cannot be read is printed with its reason",
  { skip: IS_FIREFOX && "only Chromium can pretend to print" },
  () =>
    firstVisit(DESKTOP, async (page) => {
      await openFile(page, pdf("exam.pdf", [grid(2, 50, 100), null]));
      const [key] = await captureDownloads(page, () => page.click("#save"));
      const printed = await page.context().newPage();
      await printed.setContent(String(key.buffer));
      await printed.emulateMedia({ media: "print" });
      assert.match(await printed.innerText("#error article"), /damaged/);
    }),
);

test("a worksheet has six different answers, or says that it has fewer", () =>
  visit(DESKTOP, async (page) => {
    await press(page, "#make");
    await page.selectOption("#family", "grid");
    await page.selectOption("#wanted-kind", "squares");
    for (const answer of ["14", "1"]) {
      await typeInto(page, "#wanted-answer", answer);
      await press(page, "#order button");
      const [worksheet] = await captureDownloads(page, () => page.click("#worksheet"));
      const answers = [...String(worksheet.buffer).matchAll(/<\/b> → (\d+) square/g)].map(([, count]) => count);
      assert.deepEqual([answers[0], new Set(answers).size], [answer, answers.length]);
      assert.equal(
        await page.innerText("#made-note").then((note) => Number(note.match(/only (\d)/)?.[1] ?? 6)),
        answers.length,
      );
      assert.ok(answer === "1" || answers.length === 6);
    }
  }));

test("a pasted question is asked of the puzzle, and goes with it", () =>
  visit(PHONE, async (page) => {
    const paste = (text) =>
      page.evaluate(
        (text) =>
          dispatchEvent(Object.assign(new Event("paste"), { clipboardData: { files: [], getData: () => text } })),
        text,
      );
    await openFile(page, await drawPicture(page, "grid.png", [300, 300], grid(2, 100, 50)));
    await paste("How many\nrectangles are there?");
    await assertText(page, "9 rectangles");
    await paste("+-+\n| |\n+-+");
    await assertText(page, "1 square");
    assert.equal(await page.inputValue("#asked"), "");
  }));

test("a line with dots can be asked about its segments", () =>
  visit(PHONE, async (page) => {
    const ticks = [60, 180, 260, 440].map((x) => [x, 92, x, 108]);
    await openFile(page, await drawPicture(page, "line.png", [500, 200], [[60, 100, 440, 100], ...ticks]));
    await page.fill("#asked", "How many segments?");
    await press(page, "#asking button");
    await assertText(page, "6 segments");
  }));

for (const [width, height] of [
  [320, 640],
  [390, 700],
]) {
  test(`at ${width} px the first screen has the answer, the figure, the working and Share, and every tool has a label`, () =>
    firstVisit({ ...PHONE, viewport: { width, height } }, async (page) => {
      await page.addInitScript(() => Object.assign(navigator, { canShare: () => true }));
      await page.reload();
      await openFile(page, repoFile("samples/forty-squares.png"));
      const isUncovered = (selector) =>
        page.$eval(selector, (element) => {
          const { x, width, top, bottom } = element.getBoundingClientRect();
          return [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
        });
      for (const selector of ["#count", "#stage", "#working summary", "#stepper", "#fix", "#share"]) {
        assert.ok(await isUncovered(selector), selector);
      }
      assert.ok(await page.$eval("#share", (share, width) => share.getBoundingClientRect().right < width, width));
      await assertText(page, [], "#tools button");
      await press(page, "#fix");
      await assertText(
        page,
        ["Undo", "Redo", "Draw", "Start again", "Crop", "Zoom out", "Zoom in", "Fit"],
        "#tools button",
      );
      await press(page, "#fix");
      await page.fill("#asked", "hello");
      await press(page, "#asking button");
      await waitUntilIdle(page);
      for (const selector of ["#asked", "#error"]) assert.ok(await isUncovered(selector), selector);
    }));
}
