// Browser tests of the first answer's download size, of offline use, and of updating to a new release.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { DIST } from "../serve.js";
import { grid, pdf, repoFile } from "./pictures.js";
import { assertText, openFile, PHONE, press, startBrowser, startServer } from "./support.js";

const { firstVisit, close } = await startBrowser();
after(close);

test("the first answer takes at most 3 MB, the second no network, and what is missing is said to be", async (t) => {
  const server = await startServer({ hasServiceWorker: true });
  t.after(server.unplug);
  // All else is fetched in the background, and no answer waits for it.
  for (const file of [
    "worker/wasm/full_bg.wasm",
    ...readdirSync(join(DIST, "samples"))
      .filter((name) => name !== "triangles.jpg")
      .map((name) => `samples/${name}`),
  ]) {
    server.hold(file);
  }
  await firstVisit(
    PHONE,
    async (page) => {
      await press(page, "#samples >> text=Triangles");
      assert.match(await page.innerText("#count"), /^\d+ triangles$/);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      const bytes = [...server.served]
        .filter((file) => file !== "favicon.ico")
        .reduce((sum, file) => sum + gzipSync(readFileSync(join(DIST, file))).length, 0);
      t.diagnostic(`${bytes} bytes in ${server.served.size} files`);
      assert.ok(bytes <= 3e6, String(bytes));
      server.unplug();
      await page.reload();
      await press(page, "#home");
      await openFile(page, repoFile("samples/forty-squares.png"));
      await assertText(page, "40 squares");
      await openFile(page, repoFile("samples/worksheet.svg"));
      assert.match(await page.innerText("#error"), /go online/);
    },
    server,
  );
});

test("once loaded, all of it works offline, even after a double tap on a sample during the first load", async (t) => {
  const server = await startServer({ hasServiceWorker: true });
  t.after(server.unplug);
  const release = server.hold("worker/wasm/reader_bg.wasm");
  await firstVisit(
    PHONE,
    async (page) => {
      await page.getByText("Forty squares").click();
      await page.getByText("Loading gridcount…").waitFor();
      await page.$eval("#samples button", (button) => button.click());
      release();
      await assertText(page, "40 squares");
      await press(page, "#home");
      await page.waitForSelector("#offline");
      server.unplug();
      await openFile(page, pdf("one.pdf", [grid(2, 50, 100)]));
      await assertText(page, "5 squares");
      await press(page, "#home");
      await page.reload();
      await press(page, "#samples >> text=Worksheet");
      await assertText(page, "Figure 1 of 4", "#figure-number");
      await press(page, "#home");
      await press(page, "#make");
      await press(page, "#order button");
      assert.ok(await page.isVisible("#made-picture"));
    },
    server,
  );
});

test("a new release takes over only once it works offline too", async (t) => {
  const server = await startServer({ hasServiceWorker: true });
  t.after(server.unplug);
  await firstVisit(
    PHONE,
    async (page) => {
      await press(page, "#samples >> text=Forty squares");
      await press(page, "#home");
      await page.waitForSelector("#offline");
      server.rewrite("offline.js", (script) => String(script).replace('VERSION = "', 'VERSION = "next '));
      const keptByNext = await page.evaluate(async () => {
        const { installing } = await navigator.serviceWorker.ready.then(
          async (registration) => (await registration.update(), registration),
        );
        await new Promise((done) => (installing.onstatechange = done));
        const name = (await caches.keys()).find((name) => name.includes("next"));
        return [installing.state, Boolean(await caches.match("worker/wasm/full_bg.wasm", { cacheName: name }))];
      });
      assert.deepEqual(keptByNext, ["installed", true]);
    },
    server,
  );
});

test("a script is not paired with another release's WebAssembly", async (t) => {
  const server = await startServer();
  t.after(server.unplug);
  // An empty section at its end leaves the module sound.
  server.rewrite("worker/wasm/full_bg.wasm", (module) => Buffer.concat([module, Buffer.from([0, 1, 0])]));
  await firstVisit(
    PHONE,
    async (page, problems) => {
      await openFile(page, pdf("one.pdf", [grid(2, 50, 100)]));
      assert.match(await page.innerText("#error"), /close this page and open it again/);
      // Firefox also logs its refusal as an error of the page.
      while (/hashes in the integrity attribute/.test(problems[0])) problems.shift();
    },
    server,
  );
});
