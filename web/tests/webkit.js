// A smoke test of the page in WebKit, through WebDriver, since Playwright cannot drive the system's WebKit. It needs
// WebKitWebDriver and a display: xvfb-run node --test tests/webkit.js
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Builder, By } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { grid, pdf } from "./pictures.js";
import { inRepo, startServer, TIMEOUT_MS } from "./support.js";

test("in WebKit a photo is counted, corrected and stepped through, and a PDF is answered", async (t) => {
  const server = await startServer();
  const port = await findFreePort();
  const folder = mkdtempSync(join(tmpdir(), "gridcount-"));
  const service = new DriverService(process.env.WEBKIT_DRIVER ?? "WebKitWebDriver", {
    port,
    args: [`--port=${port}`],
    loopback: true,
  });
  t.after(() =>
    service
      .kill()
      .then(server.unplug)
      .then(() => rmSync(folder, { recursive: true })),
  );
  const browser = await new Builder()
    .usingServer(await service.start(TIMEOUT_MS))
    .withCapabilities({ browserName: "MiniBrowser" })
    .build();
  const byId = (id) => browser.findElement(By.id(id));
  const waitForText = async (text, id = "count") => {
    const isSettled =
      "return document.querySelector('main')?.ariaBusy === 'false' && document.getElementById(arguments[0]).textContent";
    await browser.wait(
      async () => (await browser.executeScript(isSettled, id)) === text,
      TIMEOUT_MS,
      `#${id} never said ${text}`,
    );
  };
  const openFile = async (path) => {
    await browser.executeScript("document.getElementById('file').hidden = false");
    await byId("file").sendKeys(path);
  };

  try {
    await browser.get(server.address);
    await waitForText("", "number");
    await openFile(inRepo("samples/photo.jpg"));
    await waitForText("40 squares");
    await waitForText("Sure", "verdict");
    const [x, y] = await browser.executeAsyncScript((done) =>
      requestAnimationFrame(() => {
        const path = document.getElementById("figure");
        const { left, top } = path.ownerSVGElement.getBoundingClientRect();
        const [x1, y1, x2, y2] = path
          .getAttribute("d")
          .match(/-?[\d.]+/g)
          .map(Number);
        done([left + (x1 + x2) / 2, top + (y1 + y2) / 2].map(Math.round));
      }),
    );
    await browser
      .actions()
      .move({ x: x + 2, y: y + 2 })
      .press()
      .release()
      .perform();
    await waitForText("With your changes", "verdict");
    const correctedCount = await byId("count").getText();
    assert.notEqual(correctedCount, "40 squares");
    await browser.navigate().refresh();
    await waitForText(correctedCount);
    await byId("fix").click();
    await byId("undo").click();
    await waitForText("40 squares");
    await byId("next").click();
    await waitForText("1 of 40 · ½×½", "step");

    await byId("home").click();
    writeFileSync(join(folder, "exam.pdf"), pdf("", [grid(2, 50, 100), grid(3, 40, 100)]).buffer);
    await openFile(join(folder, "exam.pdf"));
    await waitForText("Figure 1 of 2, page 1", "figure-number");
    await byId("figure-next").click();
    await waitForText("14 squares");
  } finally {
    await browser.quit();
  }
});
