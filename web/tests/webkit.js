// The page's main path in WebKit, which Playwright cannot drive. It needs WebKitWebDriver and a display:
// xvfb-run node --test tests/webkit.js
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Builder, By } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { grid, pdf } from "./pictures.js";
import { host, inRepo, PATIENCE } from "./support.js";

test("in WebKit a photo is counted, mended and stepped through, and a PDF is answered", async (t) => {
  const [server, port, folder] = [await host(), await findFreePort(), mkdtempSync(join(tmpdir(), "gridcount-"))];
  const service = new DriverService(process.env.WEBKIT_DRIVER ?? "WebKitWebDriver", { port, args: [`--port=${port}`], loopback: true });
  t.after(() => service.kill().then(server.unplug).then(() => rmSync(folder, { recursive: true })));
  const browser = await new Builder().usingServer(await service.start(PATIENCE)).withCapabilities({ browserName: "MiniBrowser" }).build();
  const part = (id) => browser.findElement(By.id(id));
  const says = async (words, id = "count") => {
    const isSettled = "return document.querySelector('main')?.ariaBusy === 'false' && document.getElementById(arguments[0]).textContent";
    await browser.wait(async () => (await browser.executeScript(isSettled, id)) === words, PATIENCE, `#${id} never said ${words}`);
  };
  const give = async (path) => {
    await browser.executeScript("document.getElementById('file').hidden = false");
    await part("file").sendKeys(path);
  };

  try {
    await browser.get(server.address);
    await says("", "number");
    await give(inRepo("samples/photo.jpg"));
    await says("40 squares");
    await says("Sure", "verdict");
    const [x, y] = await browser.executeAsyncScript((done) => requestAnimationFrame(() => {
      const path = document.getElementById("figure");
      const [{ left, top }, [x1, y1, x2, y2]] = [path.ownerSVGElement.getBoundingClientRect(), path.getAttribute("d").match(/-?[\d.]+/g).map(Number)];
      done([left + (x1 + x2) / 2, top + (y1 + y2) / 2].map(Math.round));
    }));
    await browser.actions().move({ x: x + 2, y: y + 2 }).press().release().perform();
    await says("With your changes", "verdict");
    const mended = await part("count").getText();
    assert.notEqual(mended, "40 squares");
    await browser.navigate().refresh();
    await says(mended);
    await part("fix").click();
    await part("undo").click();
    await says("40 squares");
    await part("next").click();
    await says("1 of 40 · ½×½", "step");

    await part("home").click();
    writeFileSync(join(folder, "exam.pdf"), pdf("", [grid(2, 50, 100), grid(3, 40, 100)]).buffer);
    await give(join(folder, "exam.pdf"));
    await says("Figure 1 of 2, page 1", "figure-number");
    await part("figure-next").click();
    await says("14 squares");
  } finally {
    await browser.quit();
  }
});
