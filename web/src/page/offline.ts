// Has the service worker keep the page, at moments when that takes no bandwidth from an answer.

import { part } from "./dom.js";

/** How long the page must have been idle before its heavy parts are fetched, in milliseconds. Less slows a first answer. */
const IDLE = 5000;

export async function keepOffline(): Promise<void> {
  const { serviceWorker } = navigator;
  await serviceWorker.register("offline.js");
  const { active } = await serviceWorker.ready;
  serviceWorker.onmessage = () => (part("offline").hidden = false);

  let timer: number | undefined;
  const complete = (): void => {
    clearTimeout(timer);
    if (part("main").ariaBusy === "true" || !part("offline").hidden) return;
    timer = setTimeout(() => active?.postMessage(null), document.body.dataset.phase === "start" ? IDLE : 0);
  };
  new MutationObserver(complete).observe(part("main"), { attributeFilter: ["aria-busy"] });
  addEventListener("online", complete);
  complete();
}
