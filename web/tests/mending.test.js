// A reading is corrected, and a figure drawn, by mouse, touch and keyboard.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, PHONE, drag, drawn, give, grid, says, settled, site, spot, swipe } from "./support.js";

const { visit, close } = await site();
after(close);

const threeByThree = async (page) => {
  await give(page, await drawn(page, "grid.png", [400, 400], grid(3, 100, 50)));
  await says(page, "14 squares");
};

for (const [name, device, tap, stroke] of [
  ["mouse", DESKTOP, (page, at) => page.mouse.click(...at), drag],
  ["finger", PHONE, (page, at) => page.touchscreen.tap(...at), (page, from, to) => swipe(page, [from, to])],
]) {
  test(`a ${name} drops a line, fills a gap and draws between corners, with undo`, () =>
    visit(device, async (page) => {
      await threeByThree(page);
      for (const [across, down, without] of [[1 / 3, 0.5, "10 squares"], [1 / 6, 1 / 3, "11 squares"]]) {
        const side = await spot(page, across + 0.01, down + 0.01);
        await tap(page, side);
        await says(page, without);
        await tap(page, side);
        await says(page, "14 squares");
      }
      await stroke(page, await spot(page, 0.02, -0.01), await spot(page, 0.98, 1.02));
      await says(page, "12", "#triangles b");
      await page.click("#undo");
      await says(page, "0", "#triangles b");
      await page.click("#redo");
      await says(page, "12", "#triangles b");
      await says(page, "With your changes", "#verdict");
    }));

  test(`a ${name} draws a figure on a grid`, () =>
    visit(device, async (page) => {
      await page.click("#draw");
      await says(page, "0 squares");
      const at = (x, y) => spot(page, x / 8, y / 8, "#lattice");
      for (const [x1, y1, x2, y2] of grid(2, 1, 1).slice(0, 5)) await stroke(page, await at(x1, y1), await at(x2, y2));
      await says(page, "2 squares");
      for (const y of [1.5, 2.5]) await tap(page, await at(3, y));
      await says(page, "5 squares");
    }));
}

test("the keyboard reaches every line and corner, and each is named", () =>
  visit(DESKTOP, async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key).then(() => settled(page));
    };
    await threeByThree(page);
    await press(...Array(5).fill("Tab"), "ArrowDown", "ArrowRight");
    await says(page, "Level line, 17% across, 0% down. Enter removes it.", "#spoken");
    await press("Enter");
    await says(page, "11 squares. With your changes.", "#spoken");
    await press("Control+z");
    await says(page, "14 squares");
    await press("ArrowLeft", "Enter", "ArrowRight", "ArrowDown", "Enter");
    await says(page, "2", "#triangles b");
  }));

test("in a dense figure a tap zooms in before it drops, and two fingers zoom", () =>
  visit(PHONE, async (page) => {
    await give(page, await drawn(page, "dense.png", [800, 800], grid(30, 24, 40)));
    await says(page, "9,455 squares");
    const side = await spot(page, 0.5, 15.5 / 30);
    await page.touchscreen.tap(...side);
    await says(page, "9,455 squares");
    await page.touchscreen.tap(...side);
    await says(page, "With your changes", "#verdict");
    const [[before], [x, y]] = [await spot(page, 1, 0), side];
    await swipe(page, [[x - 20, y], [x - 60, y]], [[x + 20, y], [x + 60, y]]);
    assert.ok((await spot(page, 1, 0))[0] - x > 2 * (before - x));
  }));

test("a doubt is a question beside its spot, and either answer settles it", () =>
  visit(PHONE, async (page) => {
    const asked = page.getByRole("group", { name: "Is there a line here?" });
    for (let gap = 2; gap < 50 && !(await asked.count()); gap += 2) {
      await give(page, await drawn(page, "gap.png", [400, 400], [...grid(3, 100, 50), [150, 200 - gap, 150, 200 + gap, "#fff"], [151, 200 - gap, 151, 200 + gap, "#fff"], [149, 200 - gap, 149, 200 + gap, "#fff"]]));
    }
    await says(page, "Unsure: 1 to check", "#verdict");
    assert.ok(await page.getByRole("img", { name: "faint line, enlarged" }).isVisible());
    for (const [answer, count] of [["No", "10 squares"], ["Yes", "14 squares"]]) {
      await asked.getByRole("button", { name: `${answer} ${count}` }).tap();
      await says(page, count);
      assert.equal(await asked.count(), 0);
      await page.tap("#undo");
    }
  }));

test("a picture is cropped by dragging or by keys, and one with no figure offers the grid", () =>
  visit(DESKTOP, async (page) => {
    await give(page, await drawn(page, "two.png", [800, 400], [...grid(3, 100, 50), ...grid(2, 80, 550, 120)]));
    await says(page, "14 squares");
    await page.click("#crop");
    await drag(page, await spot(page, 0.6, 0.2, "#shade"), await spot(page, 0.95, 0.85, "#shade"));
    await page.click("#crop-done");
    await says(page, "5 squares");
    await page.click("#crop");
    for (let step = 0; step < 16; step++) await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await settled(page);
    assert.ok(await page.isVisible("#nothing"));
    await page.click("#draw-instead");
    await says(page, "0 squares");
    assert.ok(await page.isVisible("#model"));
  }));
