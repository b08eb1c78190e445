// Ties the page's controls to the puzzle in hand.

import { onClick, part } from "./dom.js";
import { followGestures } from "./gestures.js";
import { followIntake } from "./intake.js";
import { Puzzle } from "./puzzle.js";
import { followSaving } from "./saving.js";
import { Stage } from "./stage.js";
import { followKinds } from "./summary.js";

const stage = new Stage();
const puzzle = new Puzzle(stage);
const { engine } = puzzle;

followGestures(stage, () => puzzle.tool);
followIntake((file) => void puzzle.open(file));
followKinds((kind) => puzzle.change(engine.do("ask", kind)));
followSaving((form) => puzzle.prove(form));

onClick("home", () => puzzle.leave());
onClick("draw", () => puzzle.draw(false));
onClick("draw-instead", () => puzzle.draw(false));
onClick("triangular", () => {
  const isFree = !puzzle.snapshot?.sides.length || confirm("Changing the grid clears your drawing. Go on?");
  return isFree && puzzle.draw(part("triangular").ariaPressed !== "true");
});
onClick("crop", () => puzzle.crop());
onClick("crop-instead", () => puzzle.crop());
onClick("crop-done", () => puzzle.tool?.enter());
onClick("crop-cancel", () => puzzle.tool?.escape());
onClick("fit", () => puzzle.fit());
onClick("undo", () => puzzle.change(engine.do("travel", -1)));
onClick("redo", () => puzzle.change(engine.do("travel", 1)));
for (const [way, by] of [["back", -1], ["next", 1]] as const) {
  onClick(`page-${way}`, () => puzzle.turn(by));
  onClick(`figure-${way}`, () => puzzle.change(engine.do("choose", (puzzle.snapshot?.chosen ?? 0) + by)));
}

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key) || document.body.dataset.phase !== "answer") return;
  event.preventDefault();
  part(key === "y" || event.shiftKey ? "redo" : "undo").click();
});

// Only now, so that the service worker finds the reader in the browser's cache and does not fetch it beside the page.
void engine.do("ready").then(
  () => navigator.serviceWorker?.register("offline.js").catch(() => undefined),
  () => undefined,
);
