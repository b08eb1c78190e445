// Registers the service worker, and asks it to download the large files for offline use at moments when that does not
// slow an answer.

import { byId } from "./dom.js";

/**
 * How long the start screen must be idle before the large files are downloaded, in milliseconds. A lower value slows
 * the first answer; a higher one delays offline use.
 */
const IDLE_DELAY_MS = 5000;

export async function enableOfflineUse(): Promise<void> {
  const { serviceWorker } = navigator;
  await serviceWorker.register("offline.js");
  const { active } = await serviceWorker.ready;
  serviceWorker.onmessage = () => (byId("offline").hidden = false);

  let timer: number | undefined;
  const scheduleDownload = (): void => {
    clearTimeout(timer);
    if (byId("main").ariaBusy === "true" || !byId("offline").hidden) return;
    timer = setTimeout(() => active?.postMessage(null), document.body.dataset.phase === "start" ? IDLE_DELAY_MS : 0);
  };
  new MutationObserver(scheduleDownload).observe(byId("main"), { attributeFilter: ["aria-busy"] });
  addEventListener("online", scheduleDownload);
  scheduleDownload();
}
