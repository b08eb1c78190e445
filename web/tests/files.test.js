// Browser tests of opening files: every way to supply one, bad files, and agreement with the command.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { animation, damaged, drawPicture, grid, repoFile, withExif } from "./pictures.js";
import {
  assertText,
  commandResult,
  DESKTOP,
  IS_FIREFOX,
  openFile,
  pageResult,
  PHONE,
  press,
  runCommandOn,
  startBrowser,
  startServer,
  visibleTexts,
} from "./support.js";

const { firstVisit, visit, close } = await startBrowser();
after(close);

/** Asserts that the page gives the command's counts, status and notes for a file. Returns the command's JSON. */
async function assertAgreesWithCommand(page, file) {
  const [line] = runCommandOn(file);
  await openFile(page, file);
  assert.deepEqual(await pageResult(page), commandResult(line), file.name);
  await assertText(
    page,
    line.notes.map((note) => `${note[0].toUpperCase()}${note.slice(1).replace(/; --.*/, "")}.`),
    "#notes li",
  );
  return line;
}

test("every sample gets the command's counts, status and notes", () =>
  visit(DESKTOP, async (page) => {
    for (const name of ["photo.jpg", "triangles.jpg", "matches.jpg", "dots.png", "grid.txt"]) {
      await assertAgreesWithCommand(page, repoFile(`samples/${name}`));
    }
  }));

test("a flaw, a lens and a density are heeded, and a motion photo does not need the full module", async (t) => {
  const server = await startServer();
  t.after(server.unplug);
  await firstVisit(
    DESKTOP,
    async (page) => {
      const plain = await drawPicture(page, "grid.jpg", [400, 400], grid(3, 100, 50));
      assert.equal((await assertAgreesWithCommand(page, damaged(plain))).status, "unsure");

      await openFile(page, damaged(await drawPicture(page, "blank.jpg", [400, 400], [])));
      await assertText(page, "A figure may be missing: damaged data in the file.", "#why");

      const tall = await drawPicture(
        page,
        "fax.jpg",
        [200, 400],
        grid(3, 100, 50).map(([x1, y1, x2, y2]) => [x1 / 2, y1, x2 / 2, y2]),
      );
      assert.equal(runCommandOn(tall)[0].counts.squares, 6);
      assert.equal((await assertAgreesWithCommand(page, withExif(tall, { density: [100, 200] }))).counts.squares, 14);

      // Tilted about one axis, a grid's depth follows from the lens alone.
      const seen = (x, y) => [
        400 + (600 * (x - 1.5)) / (5 - 0.7 * (y - 1.5)),
        280 + (600 * 0.714 * (y - 1.5)) / (5 - 0.7 * (y - 1.5)),
      ];
      const tilted = await drawPicture(
        page,
        "tilted.jpg",
        [800, 600],
        grid(3, 1, 0).map(([x1, y1, x2, y2]) => [...seen(x1, y1), ...seen(x2, y2)]),
      );
      const wide = await assertAgreesWithCommand(page, withExif(tilted, { lens: 26 }));
      const long = await assertAgreesWithCommand(page, withExif(tilted, { lens: 80 }));
      assert.notDeepEqual(wide.counts, long.counts);

      await openFile(page, {
        name: "motion.jpg",
        buffer: Buffer.concat([plain.buffer, Buffer.from("\0\0\0\x18ftypmp42"), Buffer.alloc(100_000, 7)]),
      });
      await assertText(page, "Sure", "#verdict");
      await assertText(page, "14 squares");
      assert.ok(!server.served.has("worker/wasm/full_bg.wasm"));
    },
    server,
  );
});

test("of an animation, the frame that was counted is the one that is shown", () =>
  visit(DESKTOP, async (page) => {
    // The frame with the most ink has no figure.
    const scribble = Array.from({ length: 30 }, (_, k) => [20, 20 + 12 * k, 380, 20 + 12 * k, "#f00"]);
    const frames = [
      await drawPicture(page, "", [400, 400], scribble),
      await drawPicture(page, "", [400, 400], grid(3, 100, 50)),
    ];
    assert.equal((await assertAgreesWithCommand(page, animation("moving.png", frames))).counts.squares, 14);
    const hasRed = await page.$eval("#backdrop", (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.some((red, index) => index % 4 === 0 && red > data[index + 1] + 50);
    });
    assert.equal(hasRed, false);
  }));

test("a picture can be pasted or dropped", () =>
  visit(DESKTOP, async (page) => {
    for (const [type, cells, count] of [
      ["paste", 2, "5 squares"],
      ["drop", 3, "14 squares"],
    ]) {
      const { buffer } = await drawPicture(page, "", [400, 400], grid(cells, 100, 50));
      await page.evaluate(
        ([type, bytes]) => {
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], "a.png"));
          // Firefox empties the clipboard of an event that a script makes.
          dispatchEvent(Object.assign(new Event(type), { dataTransfer: data, clipboardData: data }));
        },
        [type, [...buffer]],
      );
      await assertText(page, count);
    }
  }));

test("a bad file gets the library's message, as text, and no answer stands beside it", () =>
  visit(PHONE, async (page) => {
    const name = `<img src=x onerror=alert(1)>${"long".repeat(30)}.png`;
    await openFile(page, { ...repoFile("samples/forty-squares.png"), name });
    assert.equal(await page.textContent("#name"), name);
    for (const [buffer, cause] of [
      [Buffer.from(""), "the file is empty"],
      [repoFile("samples/photo.jpg").buffer.subarray(0, 50_000), "the picture is truncated"],
      [repoFile("samples/forty-squares.png").buffer.subarray(0, 1500), "the picture is truncated"],
      [Buffer.from("\x7fELF\0\0"), "not a JPEG"],
      [Buffer.from("Dear diary"), "not a picture, and"],
      [Buffer.from("%PDF-1.7"), "the file is damaged"],
    ]) {
      await openFile(page, { name, buffer });
      assert.ok((await page.innerText("#error")).startsWith(`${name}: ${cause}`), await page.innerText("#error"));
      await assertText(page, []);
      assert.ok(await page.$eval("html", (html) => html.scrollWidth <= 320));
    }
    await press(page, "#recent li:first-child button:first-child");
    await assertText(page, "40 squares");
    for (const other of ["plain.heic", "odd.avif"]) {
      await openFile(page, repoFile(`crates/picture/tests/files/${other}`));
      assert.deepEqual(
        [await visibleTexts(page, "#error"), await page.textContent("#name"), await page.isVisible("#stage")],
        [[], other, true],
      );
    }
  }));

test("a new picture takes over from one that is still being read", () =>
  visit(DESKTOP, async (page) => {
    await page.setInputFiles("#file", {
      mimeType: "image/png",
      ...(await drawPicture(page, "slow.png", [2000, 2000], grid(95, 20, 50))),
    });
    await page.waitForSelector(".for-reading");
    await openFile(page, repoFile("samples/forty-squares.png"));
    await assertText(page, "40 squares");
  }));

test("waiting is said in words, and a slow sample does not replace a later picture", () =>
  firstVisit(PHONE, async (page) => {
    await page.evaluate(() => {
      const real = window.fetch;
      window.fetch = (address) => new Promise((done) => (window.release = () => done(real(address))));
    });
    await page.getByText("Forty squares").click();
    await page.getByText(/Opening the file…/).waitFor();
    assert.ok((await page.locator("#waiting").boundingBox()).height > 40);
    await page.setInputFiles("#file", {
      mimeType: "text/plain",
      name: "later.txt",
      buffer: Buffer.from("+-+\n| |\n+-+"),
    });
    await page.waitForSelector("#count");
    await page.evaluate(() => window.release());
    await assertText(page, "1 square");
    await assertText(page, ["1 square", "1 rectangle", "0 triangles"], "#kinds button");
    await assertText(page, [], "#waiting");
    assert.equal(await page.textContent("#name"), "later.txt");
  }));

test("a large picture's thin lines are all shown, though the browser skips pixels to shrink it", () =>
  visit(PHONE, async (page) => {
    await openFile(page, await drawPicture(page, "large.png", [2400, 2400], grid(7, 311, 100.5), 3));
    const darkRuns = await page.$eval("#backdrop", (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1);
      return Array.from({ length: canvas.width }, (_, x) => (data[4 * x + 3] === 255 && data[4 * x] < 245 ? "#" : " "))
        .join("")
        .match(/#+/g).length;
    });
    assert.equal(darkRuns, 8);
  }));

test(
  "it answers where the browser scrambles a canvas's pixels",
  { skip: !IS_FIREFOX && "only Firefox does" },
  async (t) => {
    const wary = await startBrowser({ "privacy.resistFingerprinting": true });
    t.after(wary.close);
    await wary.firstVisit(DESKTOP, async (page) => {
      const blank = await page.evaluate(() =>
        new OffscreenCanvas(8, 8)
          .getContext("2d")
          .getImageData(0, 0, 8, 8)
          .data.every((level) => level === 0),
      );
      assert.equal(blank, false);
      for (const name of ["photo.jpg", "forty-squares.png"]) {
        await openFile(page, repoFile(`samples/${name}`));
        await assertText(page, "40 squares");
      }
      await openFile(page, repoFile("crates/picture/tests/files/odd.avif"));
      assert.match(await page.innerText("#error"), /hides the pixels/);
    });
  },
);
