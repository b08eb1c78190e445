// Browser test of the npm package's interface. Its tests in Node are in web/package/tests.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test } from "node:test";
import { inRepo, launch } from "./support.js";

const TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };

test("the npm package counts a Blob in a browser, with no bundler", async (t) => {
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, "http://localhost").pathname;
    const file = path === "/photo.jpg" ? "samples/photo.jpg" : `web/package/dist${path}`;
    response.setHeader("content-type", TYPES[extname(path)] ?? "text/html");
    response.end(await readFile(inRepo(file)).catch(() => "<title>Empty</title>"));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await launch();
  t.after(() => browser.close().then(() => server.close()));

  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.addScriptTag({ type: "module", content: `import * as all from "/index.js"; window.gridcount = all;` });
  await page.waitForFunction(() => window.gridcount);
  const found = await page.evaluate(async () => {
    const answer = await window.gridcount.answer(await (await fetch("/photo.jpg")).blob());
    const picture = await createImageBitmap(new Blob([answer.png()]));
    return [answer.status, answer.counts.squares, picture.width > 0];
  });
  assert.deepEqual(found, ["sure", 40, true]);
});
