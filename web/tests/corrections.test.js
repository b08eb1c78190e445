// Browser tests that any misreading can be corrected, and that the user's corrections are stored, exported and
// restored.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { drawPicture, grid } from "./pictures.js";
import { linesOf, mouse, pointIn } from "./pointer.js";
import {
  assertText,
  captureDownloads,
  DESKTOP,
  openFile,
  press,
  runCommand,
  runCommandOn,
  startBrowser,
  typeInto,
  visibleTexts,
  waitUntilIdle,
} from "./support.js";

const { firstVisit, visit, close } = await startBrowser();
after(close);

const TWO_GRIDS = [...grid(3, 100, 50), ...grid(2, 80, 420, 120)];
const dots = (places) => places.map(([x, y]) => [x, y, x + 0.1, y]);
const LATTICE = [0, 1, 2].flatMap((row) => [0, 1, 2].map((column) => [80 + 120 * column, 80 + 120 * row]));

/** Taps the top side of one cell in the first row of the selected grid, which is `cells` wide. */
async function removeTopSide(page, cells, cell = 0) {
  await mouse.tap(page, await pointIn(page, (cell + 0.5) / cells, 0));
  await waitUntilIdle(page);
}

/** Draws a box of this width and height around the middle of the stage, slightly inaccurately. */
async function drawBox(page, wide, tall) {
  const { x, y, width, height } = await page.locator("#stage").boundingBox();
  const corner = (k, slip) => [
    x + width / 2 + ([-1, 1, 1, -1][k % 4] * wide) / 2 + slip,
    y + height / 2 + ([-1, -1, 1, 1][k % 4] * tall) / 2 - slip,
  ];
  for (const k of [0, 1, 2, 3]) {
    await mouse.drag(page, corner(k, 2), corner(k + 1, -1)).then(() => waitUntilIdle(page));
  }
}

/**
 * Edits the page's IndexedDB. "add" stores the `{ entry, file }` pairs in `argument`. "replace" applies the `[text,
 * replacement]` in `argument` to the JSON of every stored entry.
 */
const editDatabase = (page, change, argument) =>
  page.evaluate(
    async ([change, argument]) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open(`gridcount ${new URL(".", location.href).pathname}`));
      const store = (name) => database.transaction(name, "readwrite").objectStore(name);
      const old = await done(store("entries").getAll());
      const entries =
        change === "add"
          ? argument.map(({ entry }) => entry)
          : old.map((entry) => JSON.parse(JSON.stringify(entry).replace(...argument)));
      for (const entry of entries) await done(store("entries").put(entry, entry.work.id));
      for (const { entry, file } of change === "add" ? argument : []) {
        await done(store("files").put(Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0)).buffer, entry.work.id));
      }
      database.close();
    },
    [change, argument],
  );

test("any answer can be started again and traced, and undo brings it back", () =>
  visit(DESKTOP, async (page) => {
    await openFile(page, await drawPicture(page, "dots.png", [400, 400], dots(LATTICE), 12));
    await assertText(page, "6 squares");
    await press(page, "#again");
    await drawBox(page, 300, 180);
    await assertText(page, "1 rectangle");
    for (let step = 0; step < 5; step++) await press(page, "#undo");
    await assertText(page, "6 squares");
  }));

test("a missing dot is placed by a tap, and lines that are drawn where every dot was removed snap", () =>
  visit(DESKTOP, async (page) => {
    await openFile(page, await drawPicture(page, "eight.png", [400, 400], dots(LATTICE.filter((_, k) => k !== 4)), 12));
    await assertText(page, "2 squares");
    await mouse.tap(page, await pointIn(page, 0.53, 0.46, "#dots"));
    await assertText(page, "6 squares");
    for (const [x, y] of await linesOf(page, "#dots")) {
      await mouse.tap(page, [x, y]).then(() => waitUntilIdle(page));
    }
    assert.deepEqual(await linesOf(page, "#dots"), []);
    await drawBox(page, 300, 180);
    await assertText(page, "1", "#rectangles b");
  }));

test("a new line keeps the squares of an uneven grid, and a tap that does nothing says why", () =>
  visit(DESKTOP, async (page) => {
    const lines = [
      ...[50, 245, 455, 650].map((x) => [x, 50, x, 655]),
      ...[50, 250, 455, 655].map((y) => [50, y, 650, y]),
    ];
    await openFile(page, await drawPicture(page, "uneven.png", [720, 720], lines));
    const before = await page.innerText("#squares b");
    await mouse.tap(page, await pointIn(page, 0.5, 0.5));
    assert.match((await visibleTexts(page, "#notice"))[0], /^There is no line or gap there/);
    await press(page, "#pen");
    await mouse.drag(page, await pointIn(page, 0, 0), await pointIn(page, 0.325, 0.33));
    await assertText(page, "2", "#triangles b");
    await assertText(page, before, "#squares b");
  }));

test("a board with glare is asked about as a whole, after every other question has been answered", () =>
  visit(DESKTOP, async (page) => {
    const glare = [-1, 0, 1].flatMap((by) => [
      [40 + by, 38, 40 + by, 97, "#fff"],
      [38, 40 + by, 97, 40 + by, "#fff"],
    ]);
    const whole = page.getByRole("group", { name: "Is this a complete grid" });
    const boards = [];
    for (let level = 190; level < 256; level += 6) {
      const faint = [-1, 0, 1].map((by) => [280 + by, 284, 280 + by, 336, `rgb(${level} ${level} ${level})`]);
      boards.push(await drawPicture(page, "board.png", [560, 560], [...grid(8, 60, 40), ...glare, ...faint]));
    }
    await openFile(
      page,
      boards.find((board) => runCommandOn(board)[0].doubts.length === 2),
    );
    await press(page, "#doubts li:first-child button:first-child");
    await assertText(page, "Unsure: 1 to check", "#verdict");
    await whole.getByRole("button", { name: "Yes" }).click();
    await assertText(page, "204 squares");
    await assertText(page, "With your changes", "#verdict");
  }));

test("the page's corrections open in the command, and in the page again", () =>
  firstVisit(DESKTOP, async (page) => {
    const file = await drawPicture(page, "two.png", [640, 400], TWO_GRIDS);
    await openFile(page, file);
    await press(page, "#each");
    await removeTopSide(page, 3);
    await press(page, "#figure-next");
    await press(page, "#rectangles");
    await typeInto(page, "#own-number", "7b");
    await page.selectOption("#form", "corrections");
    await page.locator("#own-number").blur();
    const [corrections] = await captureDownloads(page, () => page.click("#save"));
    const folder = mkdtempSync(join(tmpdir(), "gridcount-"));
    for (const { name, buffer } of [file, corrections]) writeFileSync(join(folder, name), buffer);
    const lines = runCommand("--each", join(folder, file.name));
    rmSync(folder, { recursive: true });
    assert.deepEqual(
      lines.map(({ status, counts, lead, label }) => [status, counts[lead[0]], label]),
      [
        ["sure", 11, undefined],
        ["sure", 9, "7b"],
      ],
    );

    await openFile(page, file);
    await assertText(page, "14 squares");
    await openFile(page, corrections);
    await assertText(page, ["1 11 squares", "7b 9 rectangles"], "#list button");
    await removeTopSide(page, 3, 2);
    await assertText(page, "9 squares");
    await openFile(page, await drawPicture(page, "other.png", [300, 300], grid(2, 100, 50)));
    await openFile(page, corrections);
    await assertText(page, "5 squares");
    assert.match((await visibleTexts(page, "#stale-changes li"))[0], /were not applied: the file has changed/);
  }));

test("a stored figure holds where its taps would now lead elsewhere", () =>
  firstVisit(DESKTOP, async (page) => {
    await openFile(page, await drawPicture(page, "grid.png", [400, 400], grid(3, 100, 50)));
    await removeTopSide(page, 3);
    // As if a later reader had no side where the tap was.
    await editDatabase(page, "replace", ['"at":[', '"at":[-900,-900],"was":[']);
    await page.reload();
    await assertText(page, "11 squares");
    await assertText(page, [], "#stale-changes li");
    await assertText(page, "With your changes", "#verdict");
  }));

test("work that 0.2.0 stored opens, and what no longer applies is shown", () =>
  firstVisit(DESKTOP, async (page) => {
    const works = JSON.parse(readFileSync(new URL("fixtures/stored-by-0.2.0.json", import.meta.url)));
    await waitUntilIdle(page);
    await editDatabase(page, "add", works);
    await page.reload();
    await press(page, "#recent >> text=tapped.png");
    await assertText(page, "27 rectangles");
    await assertText(page, [], "#stale-changes li");
    await press(page, "#undo");
    await assertText(page, "36 rectangles");
    await press(page, "#home");
    await press(page, "#recent >> text=sheet.png");
    await assertText(page, ["1 14 squares", "2 5 rectangles"], "#list button");
    assert.equal(await page.inputValue("#title"), "Class 4");
    assert.match((await visibleTexts(page, "#stale-changes li"))[0], /earlier version, as “2 figures”/);
    await press(page, "#stale-changes button");
    await assertText(page, [], "#stale-changes li");
    await press(page, "#home");
    await press(page, "#recent >> text=answered.jpg");
    const [{ claim }] = works.map(({ entry }) => entry).filter(({ work }) => work.name === "answered.jpg");
    assert.ok((await page.innerText("#count")) === claim || (await page.innerText("#stale-changes")).includes(claim));
  }));

test("a second tab erases nothing, and if both change one page, both versions are kept", () =>
  firstVisit(DESKTOP, async (page) => {
    await openFile(page, await drawPicture(page, "two.png", [640, 400], TWO_GRIDS));
    await press(page, "#each");
    const second = await page.context().newPage();
    await second.goto(page.url());
    await press(second, "#recent button:first-child");
    await page.bringToFront();
    await removeTopSide(page, 3);
    await page.fill("#title", "Class 4");
    await waitUntilIdle(page);
    await second.bringToFront();
    await press(second, "#figure-next");
    await page.bringToFront();
    await page.reload();
    await assertText(page, ["1 11 squares", "2 5 squares"], "#list button");
    assert.equal(await page.inputValue("#title"), "Class 4");
    await second.bringToFront();
    await removeTopSide(second, 2);
    await press(second, "#home");
    assert.equal(await second.locator("#recent li").count(), 2);
  }));

test("tracing outlives a search for more figures, and a crop that sets changes aside says so", () =>
  visit(DESKTOP, async (page) => {
    await openFile(page, await drawPicture(page, "blank.png", [400, 400], []));
    await press(page, "#trace");
    await drawBox(page, 300, 180);
    for (let turn = 0; turn < 2; turn++) await press(page, "#each").then(() => assertText(page, "1 rectangle"));

    await openFile(page, await drawPicture(page, "cropped.png", [400, 400], grid(3, 100, 50)));
    await removeTopSide(page, 3);
    await press(page, "#crop");
    await page.keyboard.press("ArrowRight");
    await press(page, "#crop-done");
    await assertText(page, "Your changes to that figure no longer apply. Undo", "#notice");
    await press(page, "#notice button");
    await assertText(page, "11 squares");
  }));

test("a figure that a crop added stays when the crop is removed, and one question for all can be undone", () =>
  visit(DESKTOP, async (page) => {
    await openFile(page, await drawPicture(page, "room.png", [900, 400], TWO_GRIDS));
    await press(page, "#each");
    await press(page, "#rectangles");
    await press(page, "#same-kind");
    await press(page, "#notice button");
    await assertText(page, ["1 36 rectangles", "2 5 squares"], "#list button");
    await press(page, "#crop");
    await press(page, "#fit");
    await mouse.drag(page, await pointIn(page, 0.99, 0.97, "#shade"), await pointIn(page, 0.75, 0.1, "#shade"));
    await press(page, "#crop-done");
    await drawBox(page, 80, 50);
    await press(page, "#crop");
    await press(page, "#crop-none");
    assert.equal(await page.locator("#list button").count(), 3);
  }));

test("each grid keeps its drawing", () =>
  visit(DESKTOP, async (page) => {
    await press(page, "#draw");
    const at = (x, y) => pointIn(page, x / 8, y / 8, "#lattice");
    for (const [x1, y1, x2, y2] of grid(1, 2, 1)) await mouse.drag(page, await at(x1, y1), await at(x2, y2));
    await press(page, "#triangular");
    await assertText(page, "Your drawing is kept. Switch back to see it.", "#notice");
    await press(page, "#triangular");
    await assertText(page, "1 square");
  }));

test("files of one name are kept apart, and one that was corrected before offers those changes", () =>
  firstVisit(DESKTOP, async (page) => {
    const first = await drawPicture(page, "a.png", [400, 400], grid(3, 100, 50));
    const second = await drawPicture(page, "a.png", [400, 400], grid(2, 100, 50));
    for (const file of [first, second, second]) await openFile(page, file);
    await press(page, "#home");
    await assertText(page, ["a.png 5 squares", "a.png 14 squares"], "#recent button:first-child");
    await openFile(page, first);
    await removeTopSide(page, 3);
    await openFile(page, { ...first, name: "renamed.png" });
    await assertText(page, "14 squares");
    await press(page, "#notice >> text=Use my changes");
    await assertText(page, "11 squares");
  }));
