// Browser tests of correcting and drawing figures by mouse, touch and keyboard.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { drawPicture, figureFile, grid, repoFile } from "./pictures.js";
import { finger, linesOf, mouse, pointIn, touch } from "./pointer.js";
import { assertText, DESKTOP, IS_FIREFOX, openFile, PHONE, press, startBrowser, waitUntilIdle } from "./support.js";

const { visit, close } = await startBrowser();
after(close);

const openThreeByThree = async (page, more = []) => {
  await openFile(page, await drawPicture(page, "grid.png", [400, 400], [...grid(3, 100, 50), ...more]));
  await assertText(page, "14 squares");
};
const assertNothingToUndo = async (page) =>
  assert.equal(await waitUntilIdle(page).then(() => page.getAttribute("#undo", "aria-disabled")), "true");

for (const [name, device, { tap, drag }] of [
  ["mouse", DESKTOP, mouse],
  ["finger", PHONE, finger],
]) {
  test(`a ${name} drops a line, fills a gap and draws between corners, with undo`, () =>
    visit(device, async (page) => {
      await openThreeByThree(page);
      const inner = await pointIn(page, 1 / 3 + 0.01, 0.51);
      const outer = await pointIn(page, 0.18, 0.01);
      for (const [side, count] of [
        [inner, "10 squares"],
        [outer, "7 squares"],
        [inner, "11 squares"],
        [outer, "14 squares"],
      ]) {
        await tap(page, side);
        await assertText(page, count);
      }
      await press(page, "#pen");
      await drag(page, await pointIn(page, 0.02, -0.01), await pointIn(page, 0.98, 1.02));
      await assertText(page, "12", "#triangles b");
      await press(page, "#undo");
      await assertText(page, "0", "#triangles b");
      await press(page, "#redo");
      await assertText(page, "12", "#triangles b");
      await assertText(page, "With your changes", "#verdict");
    }));

  test(`a ${name} draws a figure on a grid, where a tap takes one side`, () =>
    visit(device, async (page) => {
      await press(page, "#draw");
      await assertText(page, "0 squares");
      const at = (x, y) => pointIn(page, x / 8, y / 8, "#lattice");
      for (const [x1, y1, x2, y2] of grid(2, 1, 1).slice(0, 5)) {
        await drag(page, await at(x1, y1), await at(x2, y2));
      }
      await assertText(page, "2 squares");
      for (const y of [1.5, 2.5]) await tap(page, await at(3, y));
      await assertText(page, "5 squares");
      for (const [from, to, middle] of [
        [
          [1, 6],
          [6, 6],
          [3.5, 6.1],
        ],
        [
          [4, 1],
          [7, 4],
          [5.55, 2.45],
        ],
      ]) {
        await drag(page, await at(...from), await at(...to));
        const lines = (await linesOf(page)).length;
        await tap(page, await at(...middle));
        assert.equal((await linesOf(page)).length, lines + 1);
        await tap(page, await at(...middle));
        assert.equal((await linesOf(page)).length, lines);
      }
      await press(page, "#triangular");
      await assertText(page, "0 triangles");
      await press(page, "#undo");
      await assertText(page, "5 squares");
    }));

  test(`without the pen a ${name}'s swipe draws nothing, wherever it starts`, () =>
    visit(device, async (page) => {
      await openThreeByThree(page);
      await drag(page, await pointIn(page, 1, 1), await pointIn(page, 2 / 3, 1 / 3));
      await assertNothingToUndo(page);
      if (name === "finger" && !IS_FIREFOX) assert.ok(await page.evaluate(() => scrollY > 20));
      await press(page, "#fit");
      await press(page, "#zoom-in");
      const from = await pointIn(page, 1 / 3, 1 / 3);
      const to = await pointIn(page, 2 / 3, 2 / 3);
      await drag(page, from, to);
      await assertNothingToUndo(page);
      assert.ok((await pointIn(page, 1 / 3, 1 / 3))[0] > from[0] + 20);
    }));
}

test("a tap beside the middle of any side of the forty squares drops that side, and a second tap undoes it", () =>
  visit({ ...PHONE, viewport: { width: 390, height: 844 } }, async (page) => {
    await openFile(page, repoFile("samples/forty-squares.png"));
    const sides = await linesOf(page);
    const inked = (lines) => lines.reduce((sum, [x1, y1, x2, y2]) => sum + Math.hypot(x2 - x1, y2 - y1), 0);
    for (const [index, [x1, y1, x2, y2]] of sides.entries()) {
      const length = Math.hypot(x2 - x1, y2 - y1);
      const off = [3, -3, 6, -6][index % 4];
      const beside = [(x1 + x2) / 2 + (off * (y2 - y1)) / length, (y1 + y2) / 2 - (off * (x2 - x1)) / length];
      await finger.tap(page, beside);
      assert.ok(Math.abs(inked(sides) - length - inked(await linesOf(page))) < 3, `side ${index}`);
      await finger.tap(page, beside);
    }
    await assertNothingToUndo(page);
    await assertText(page, "40 squares");
  }));

test("a slanted line comes back at a second tap, at once or later", () =>
  visit(PHONE, async (page) => {
    await openThreeByThree(page, [[150, 150, 250, 250]]);
    const slant = await pointIn(page, 0.51, 0.49);
    const side = await pointIn(page, 5 / 6, 1);
    for (const [at, triangles] of [
      [slant, "0"],
      [slant, "2"],
      [slant, "0"],
      [side, "0"],
      [slant, "2"],
    ]) {
      await finger.tap(page, at);
      await assertText(page, triangles, "#triangles b");
    }
    await press(page, "#fit");
    await finger.tap(page, slant);
    await finger.tap(page, slant);
    await assertText(page, "2", "#triangles b");
  }));

test("an emptied figure can be drawn again", () =>
  visit(DESKTOP, async (page) => {
    for (const file of [await drawPicture(page, "one.png", [400, 400], grid(1, 200, 100)), figureFile(grid(1, 1, 0))]) {
      await openFile(page, file);
      const sides = await linesOf(page);
      for (const [x1, y1, x2, y2] of sides) await mouse.tap(page, [(x1 + x2) / 2, (y1 + y2) / 2]);
      assert.deepEqual(await linesOf(page), []);
      for (const [x1, y1, x2, y2] of sides) await mouse.drag(page, [x1 + 2, y1 - 3], [x2 - 3, y2 + 1]);
      await assertText(page, "1 square");
    }
  }));

test("where no figure is found, one is traced on the picture itself", () =>
  visit(PHONE, async (page) => {
    await openFile(page, await drawPicture(page, "pale.png", [400, 400], []));
    await assertText(page, "No figure found", "#nothing");
    await press(page, "#trace");
    const { x, y, width, height } = await page.locator("#stage").boundingBox();
    const at = (across, down) => [x + width / 2 + across, y + height / 2 + down];
    for (const [x1, y1, x2, y2] of [
      [-80, 80, 80, 81],
      [82, 79, 1, -80],
      [-1, -78, -79, 82],
      [0, -79, 0, 80],
    ]) {
      await finger.drag(page, at(x1, y1), at(x2, y2));
      await waitUntilIdle(page);
    }
    await assertText(page, "3 triangles");
    assert.equal(await page.getAttribute("body", "data-source"), "picture");
  }));

test("the keyboard reaches every line and corner, and each is named", () =>
  visit(DESKTOP, async (page) => {
    const type = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key).then(() => waitUntilIdle(page));
    };
    await openThreeByThree(page);
    await type("Tab", "ArrowDown", "ArrowRight");
    await assertText(page, "Horizontal line, 17% across, 0% down. Enter removes it.", "#announcement");
    await type("Enter");
    await assertText(page, "11 squares. With your changes.", "#announcement");
    await type("Control+z");
    await assertText(page, "14 squares");
    await type("ArrowLeft", "Enter", "ArrowRight", "ArrowDown", "Enter");
    await assertText(page, "2", "#triangles b");
  }));

test("in a dense figure a tap zooms in before it drops, and two fingers zoom", () =>
  visit(PHONE, async (page) => {
    await openFile(page, await drawPicture(page, "dense.png", [800, 800], grid(30, 24, 40)));
    await assertText(page, "9,455 squares");
    const side = await pointIn(page, 0.5, 15.5 / 30);
    await finger.tap(page, side);
    await assertText(page, "9,455 squares");
    await finger.tap(page, side);
    await assertText(page, "With your changes", "#verdict");
    const [before] = await pointIn(page, 1, 0);
    const [x, y] = side;
    await touch(page, [
      [
        [x - 20, y],
        [x - 60, y],
      ],
      [
        [x + 20, y],
        [x + 60, y],
      ],
    ]);
    assert.ok((await pointIn(page, 1, 0))[0] - x > 2 * (before - x));
  }));

test("a crop stays in sight and keeps the shape, and can be moved, undone and removed", () =>
  visit(DESKTOP, async (page) => {
    await openFile(
      page,
      await drawPicture(page, "two.png", [800, 400], [...grid(3, 100, 50), ...grid(2, 80, 550, 120)]),
    );
    await press(page, "#rectangles");
    await assertText(page, "36 rectangles");
    const crop = async (from, to) => {
      await press(page, "#crop");
      await mouse.drag(page, await pointIn(page, ...from, "#shade"), await pointIn(page, ...to, "#shade"));
      await press(page, "#crop-done");
    };
    await crop([0.55, 0.08], [0.97, 0.92]);
    await assertText(page, "9 rectangles");
    const stage = await page.locator("#stage").boundingBox();
    const frame = await pointIn(page, 0, 0, "#cropped");
    assert.ok((await page.isVisible("#cropped")) && frame[0] > stage.x && frame[1] > stage.y);
    await crop([0.75, 0.5], [0.24, 0.5]);
    await assertText(page, "36 rectangles");
    await press(page, "#undo");
    await assertText(page, "9 rectangles");

    await press(page, "#crop");
    for (let step = 0; step < 18; step++) await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await assertText(page, "No figure found", "#nothing");
    await press(page, "#crop-instead");
    await press(page, "#crop-none");
    await assertText(page, "36 rectangles");
    assert.ok(await page.isHidden("#cropped"));
  }));
