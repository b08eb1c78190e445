// Files come in, answers go out, and the page holds up on any screen and with no network.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { DIST } from "../serve.js";
import { DESKTOP, PHONE, command, drawn, give, grid, inRepo, says, settled, site, spot } from "./support.js";

const { visit, close } = await site();
after(close);

const bytesOf = (path) => readFileSync(inRepo(path));

test("the first answer takes at most 3 MB, and the second no network", async (t) => {
  const own = await site();
  t.after(own.close);
  const fetched = new Set();
  own.server.on("request", ({ url }) => fetched.add(url.replace("/puzzles/", "") || "index.html"));
  await own.visit(PHONE, async (page) => {
    await page.getByText("At a slant").tap();
    await page.waitForSelector("#count");
    await says(page, "40 squares");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const bytes = [...fetched].reduce((sum, file) => sum + gzipSync(readFileSync(join(DIST, file))).length, 0);
    t.diagnostic(`${bytes} bytes in ${fetched.size} files`);
    assert.ok(bytes <= 3e6, String(bytes));
    own.unplug();
    await page.reload();
    await give(page, inRepo("samples/forty-squares.png"));
    await says(page, "40 squares");
    await give(page, inRepo("samples/worksheet.svg"));
    assert.match(await page.innerText("#trouble"), /go online/);
  });
});

test("every sample gets the command's counts", () =>
  visit(DESKTOP, async (page) => {
    const files = ["photo.jpg", "triangles.jpg", "matches.jpg", "dots.png", "grid.txt", "worksheet.svg"].map((name) => inRepo(`samples/${name}`));
    for (const { file, counts } of command("--no-image", ...files)) {
      await give(page, file);
      for (const [kind, count] of Object.entries(counts)) await says(page, count.toLocaleString("en"), `#${kind} b`);
    }
  }));

test("a picture can be pasted or dropped", () =>
  visit(DESKTOP, async (page) => {
    for (const [type, cells, count] of [["paste", 2, "5 squares"], ["drop", 3, "14 squares"]]) {
      const { buffer } = await drawn(page, "", [400, 400], grid(cells, 100, 50));
      await page.evaluate(([type, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "a.png"));
        dispatchEvent(type === "drop" ? new DragEvent(type, { dataTransfer: data }) : new ClipboardEvent(type, { clipboardData: data }));
      }, [type, [...buffer]]);
      await says(page, count);
    }
  }));

test("a bad file gets the library's message, as text, and the last puzzle stays", () =>
  visit(PHONE, async (page) => {
    const name = `<img src=x onerror=alert(1)>${"long".repeat(30)}.png`;
    await give(page, { name, buffer: bytesOf("samples/forty-squares.png") });
    assert.equal(await page.textContent("#name"), name);
    for (const [buffer, cause] of [
      [Buffer.from(""), "the file is empty"],
      [bytesOf("samples/photo.jpg").subarray(0, 50_000), "the picture is truncated"],
      [bytesOf("samples/forty-squares.png").subarray(0, 1500), "the picture is truncated"],
      [Buffer.from("\x7fELF\0\0"), "not a JPEG"],
      [Buffer.from("Dear diary"), "not a picture, and"],
      [Buffer.from("%PDF-1.7"), "the file is damaged"],
    ]) {
      await give(page, { name, buffer });
      assert.ok((await page.innerText("#trouble")).startsWith(`${name}: ${cause}`), await page.innerText("#trouble"));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    }
    await page.tap("#rectangles");
    await says(page, "118 rectangles");
    await give(page, inRepo("tests/files/plain.heic"));
    assert.deepEqual([await page.innerText("#trouble"), await page.textContent("#name")], ["", "plain.heic"]);
  }));

test("a new picture takes over from one that is still being read", () =>
  visit(DESKTOP, async (page) => {
    await page.setInputFiles("#file", { mimeType: "image/png", ...(await drawn(page, "slow.png", [2000, 2000], grid(95, 20, 50))) });
    await page.waitForSelector(".for-reading");
    await give(page, inRepo("samples/forty-squares.png"));
    await says(page, "40 squares");
  }));

test("shapes are stepped through and played, of any kind", () =>
  visit(DESKTOP, async (page) => {
    await give(page, await drawn(page, "grid.png", [300, 300], grid(2, 100, 50)));
    await page.click("#next");
    await says(page, "1 of 5 · 1×1", "#step");
    const [[left], [right], [middle]] = [await spot(page, 0, 0, "#shape"), await spot(page, 1, 0, "#shape"), await spot(page, 0.5, 0)];
    assert.ok(left < right && Math.abs(right - middle) < 3);
    await page.click("#play");
    await page.getByText("5 of 5 · 2×2").first().waitFor();
    await page.selectOption("#more", "oblongs");
    await says(page, "4 oblongs");
    await says(page, "Show each one", "#step");
  }));

test("a figure is picked on a page of several, by its button or by a tap", () =>
  visit(DESKTOP, async (page) => {
    await give(page, await drawn(page, "two.png", [640, 400], [...grid(3, 100, 50), ...grid(2, 80, 420, 120)]));
    await says(page, "Figure 1 of 2", "#figure-number");
    await page.mouse.click(...(await spot(page, 0.3, 0.3, "#others")));
    await says(page, "5 squares");
    await page.click("#figure-back");
    await says(page, "14 squares");
  }));

test("the proof is saved or shared in each form", () =>
  visit(DESKTOP, async (page) => {
    await page.addInitScript(() => Object.assign(navigator, { canShare: () => true, share: async (data) => (window.shared = [data.files[0].name, data.text]) }));
    await page.reload();
    await give(page, inRepo("samples/forty-squares.png"));
    for (const [form, ending, start] of [["picture", "answer.png", "\x89PNG"], ["sheet", "sheet.png", "\x89PNG"], ["animation", "answer.gif", "GIF8"]]) {
      await page.selectOption("#form", form);
      const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
      assert.deepEqual([download.suggestedFilename(), readFileSync(await download.path(), "latin1").slice(0, 4)], [`forty-squares.${ending}`, start]);
    }
    await page.click("#share");
    assert.deepEqual(await (await page.waitForFunction(() => window.shared)).jsonValue(), ["forty-squares.answer.gif", "40 squares"]);
  }));

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const LANDSCAPE = { ...PHONE, viewport: { width: 640, height: 320 } };

for (const [device, colorScheme] of [[PHONE, "light"], [LANDSCAPE, "dark"], [DESKTOP, "dark"]]) {
  test(`at ${device.viewport.width} px, ${colorScheme}, nothing overflows and axe finds no fault`, () =>
    visit({ ...device, colorScheme }, async (page) => {
      await page.evaluate(AXE);
      const nearMiss = { segments: [[0, 0, 10, 0], [0, 0, 0, 10], [0, 10, 10, 10], [10, 0, 10, 9.96]] };
      for (const step of [
        () => undefined,
        () => give(page, { name: "doubt.json", buffer: Buffer.from(JSON.stringify(nearMiss)) }),
        () => give(page, inRepo("samples/photo.jpg")),
        () => page.click("#crop"),
      ]) {
        await step();
        await settled(page);
        const faults = await page.evaluate(async () => (await window.axe.run()).violations.map(({ id, nodes }) => `${id} ${nodes[0].target}`));
        assert.deepEqual(faults, []);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), device.viewport.width);
      }
    }));
}
