// The page's entry point. It starts the worker, connects the top-level buttons and the undo shortcuts, and registers
// the service worker.

import { byId, onClick } from "./dom.js";
import { setUpFileInput } from "./file-input.js";
import { showError } from "./notice.js";
import { enableOfflineUse } from "./offline.js";
import { Router } from "./router.js";
import { runJob } from "./worker-client.js";

const ready = runJob("ready");
const router = new Router();

setUpFileInput(
  (name, file, task) => void router.open(name, file, { task }),
  (text) => router.paste(text),
);
onClick("home", () => router.go(null));
onClick("draw", () => router.open("drawing", null));
onClick("make", () => router.go({ order: null }));
onClick("error", () => showError(""));

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isEditorVisible = byId("fix").offsetParent !== null;
  const isTyping = event.target instanceof HTMLInputElement && event.target.type !== "range";
  const isUndoOrRedo = (event.ctrlKey || event.metaKey) && ["y", "z"].includes(key);
  if (!isUndoOrRedo || !isEditorVisible || isTyping) return;
  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
});

// Register only after the reader module has loaded, so that the service worker finds it in the browser's cache and does
// not download it again. Without HTTPS there is no service worker, and the page works online only.
void ready
  .catch(() => undefined)
  .then(enableOfflineUse)
  .catch(() => undefined);
