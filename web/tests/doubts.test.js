// Browser tests of the yes-or-no questions that the page asks where it is unsure of a picture.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { damaged, doubtfulGrid, NEAR_MISS } from "./pictures.js";
import { doubleTap, linesOf } from "./pointer.js";
import { assertText, captureDownloads, openFile, PHONE, press, startBrowser } from "./support.js";

const { firstVisit, visit, close } = await startBrowser();
after(close);

test("a doubt is the library's question beside its spot, and either answer settles it", () =>
  visit(PHONE, async (page) => {
    const { file, doubt } = await doubtfulGrid(page);
    await openFile(page, file);
    const asked = page.getByRole("group", { name: doubt.question });
    await assertText(page, "Unsure: 1 to check", "#verdict");
    assert.ok(await page.getByRole("img", { name: `${doubt.what}, enlarged` }).isVisible());
    assert.equal((await linesOf(page, "#doubted")).length, doubt.outline.length || 1);
    for (const [answer, count] of [
      ["No", "10 squares"],
      ["Yes", "14 squares"],
    ]) {
      await asked.getByRole("button", { name: `${answer} ${count}` }).click();
      await assertText(page, count);
      await assertText(page, "With your changes", "#verdict");
      await press(page, "#undo");
    }
  }));

test("a double tap answers one doubt, and a doubt with no other reading has both answers", () =>
  visit(PHONE, async (page) => {
    await openFile(page, damaged((await doubtfulGrid(page)).file));
    await assertText(page, "Unsure: 2 to check", "#verdict");
    await press(page, "#doubts >> text=fix it");
    assert.match(await page.innerText("#doubts .advice"), /tap or draw/);
    await assertText(page, "Unsure: 2 to check", "#verdict");
    await doubleTap(page, "#doubts button");
    await assertText(page, "Unsure: 1 to check", "#verdict");
    await doubleTap(page, "#doubts button");
    await assertText(page, "With your changes", "#verdict");
    assert.equal(await page.getAttribute("#squares", "aria-pressed"), "true");
  }));

test("what is shared says that it is unsure, and a double tap saves once", () =>
  firstVisit(PHONE, async (page) => {
    await page.addInitScript(() =>
      Object.assign(navigator, {
        canShare: () => true,
        share: async (data) => (window.shared = [data.files[0].name, data.text]),
      }),
    );
    await page.reload();
    await openFile(page, NEAR_MISS);
    await press(page, "#share");
    assert.deepEqual(await page.evaluate(() => window.shared), ["figure.answer.png", "0 squares (unsure)"]);
    await press(page, "#doubts >> text=1 square");
    await press(page, "#share");
    assert.equal(await page.evaluate(() => window.shared[1]), "1 square");
    assert.equal((await captureDownloads(page, () => doubleTap(page, "#save"))).length, 1);
  }));

test("on an upright phone the count and the figure stay in view while doubts are answered and shapes stepped", () =>
  visit(PHONE, async (page) => {
    await openFile(page, damaged((await doubtfulGrid(page)).file));
    for (const selector of ["#doubts li:last-child button:first-child", "#next", "#save"]) {
      await page.focus(selector);
      const [count, stage, control] = await Promise.all(
        ["#count", "#stage", selector].map((shown) => page.locator(shown).boundingBox()),
      );
      assert.ok(
        count.y >= 0 && stage.y + stage.height <= control.y && control.y + control.height <= PHONE.viewport.height,
        selector,
      );
    }
    assert.ok(await page.evaluate(() => scrollY > 100));
  }));
