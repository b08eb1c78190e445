// Simulated mouse and touch input on the stage. Playwright has no touch input in Firefox, so there the events are
// dispatched from inside the page.
import { IS_FIREFOX, waitUntilIdle } from "./support.js";

/** The window coordinates of a point, given as fractions of the bounding box of what is drawn in `layer`. */
export async function pointIn(page, across, down, layer = "#figure") {
  await waitUntilIdle(page);
  return page.$eval(
    layer,
    (path, [across, down]) => {
      const { left, top } = path.ownerSVGElement.getBoundingClientRect();
      const { x, y, width, height } = path.getBBox();
      return [left + x + across * width, top + y + down * height];
    },
    [across, down],
  );
}

// The ends of each line in `layer`, in the window's coordinates.
export async function linesOf(page, layer = "#figure") {
  await waitUntilIdle(page);
  return page.$eval(layer, (path) => {
    const { left, top } = path.ownerSVGElement.getBoundingClientRect();
    const ends = (line) =>
      line
        .split(/[ h]/)
        .slice(0, 4)
        .map((number, index) => Number(number) + (index % 2 ? top : left));
    return path.getAttribute("d").split("M").slice(1).map(ends);
  });
}

export const mouse = {
  tap: (page, at) => page.mouse.click(...at),
  async drag(page, from, to) {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 4 });
    await page.mouse.up();
  },
};

export const finger = {
  tap: (page, at) => (IS_FIREFOX ? touch(page, [[at, at]], []) : page.touchscreen.tap(...at)),
  drag: (page, from, to) => touch(page, [[from, to]]),
};

/** Moves several fingers at once. Each is a `[from, to]` pair, and `fractions` are the stops on the way. */
export async function touch(page, fingers, fractions = [0.25, 0.5, 0.75, 1]) {
  const at = (fraction) =>
    fingers.map(([from, to], id) => ({
      id,
      x: from[0] + fraction * (to[0] - from[0]),
      y: from[1] + fraction * (to[1] - from[1]),
    }));
  if (IS_FIREFOX) {
    const events = [
      ["pointerdown", at(0)],
      ...fractions.map((fraction) => ["pointermove", at(fraction)]),
      ["pointerup", at(1)],
    ];
    return page.evaluate((events) => {
      const target = document.elementFromPoint(events[0][1][0].x, events[0][1][0].y);
      // Only a real pointer can be captured.
      const stage = Object.assign(document.querySelector("#stage"), { setPointerCapture() {} });
      for (const [type, points] of events) {
        for (const { id, x, y } of points) {
          target.dispatchEvent(
            new PointerEvent(type, {
              pointerId: 100 + id,
              pointerType: "touch",
              clientX: x,
              clientY: y,
              bubbles: true,
            }),
          );
        }
      }
      delete stage.setPointerCapture;
    }, events);
  }
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const fraction of fractions) {
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(fraction) });
  }
  // Resting before the lift leaves no fling, which would swallow the next tap.
  await waitUntilIdle(page);
  await session.send("Input.dispatchTouchEvent", {
    type: "touchEnd",
    touchPoints: [],
    timestamp: Date.now() / 1000 + 0.2,
  });
}

/**
 * Presses the element at `selector`, then whatever is at the same point once the first press has been handled. The
 * page's timers are paused in between, so it is a double tap however slow the machine is.
 */
export async function doubleTap(page, selector) {
  await page.evaluate(async (selector) => {
    const real = window.setTimeout;
    const timers = [];
    document.querySelector(selector).scrollIntoView({ block: "end" });
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    window.setTimeout = (...timer) => timers.push(timer);
    for (let tap = 0; tap < 2; tap++) {
      document.elementFromPoint(x + width / 2, y + height / 2).click();
      do await new Promise((done) => real(done, 10));
      while (document.querySelector("main").ariaBusy === "true");
    }
    window.setTimeout = real;
    timers.forEach((timer) => real(...timer));
  }, selector);
  await waitUntilIdle(page);
}
