// Starts the page.

import { onClick, part } from "./dom.js";
import { complain } from "./notice.js";
import { run } from "./engine.js";
import { followIntake } from "./intake.js";
import { keepOffline } from "./offline.js";
import { Visit } from "./visit.js";

const ready = run("ready");
const visit = new Visit();

followIntake((name, file, task) => void visit.open(name, file, { task }), (text) => visit.paste(text));
onClick("home", () => visit.go(null));
onClick("draw", () => visit.open("drawing", null));
onClick("make", () => visit.go({ order: null }));
onClick("trouble", () => complain(""));

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isForTheFigure = part("fix").offsetParent !== null && !(event.target instanceof HTMLInputElement && event.target.type !== "range");
  if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key) || !isForTheFigure) return;
  event.preventDefault();
  part(key === "y" || event.shiftKey ? "redo" : "undo").click();
});

// Only now, so that the service worker finds the reader in the browser's cache and does not fetch it beside the page.
// Without HTTPS there is no service worker, and the page works online only.
void ready.catch(() => undefined).then(keepOffline).catch(() => undefined);
