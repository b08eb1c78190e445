// Says what the page is waiting for.

import { part } from "./dom.js";

/** The newest last. One with no words keeps the page marked as busy, and shows nothing. */
const waits: { words: string }[] = [];
let progress = "";

function show(): void {
  const words = waits.findLast((wait) => wait.words)?.words;
  part("main").ariaBusy = String(waits.length > 0);
  part("waiting").textContent = words ? `${progress || words}…` : "";
}

export async function waiting<T>(words: string, work: () => Promise<T>): Promise<T> {
  const wait = { words };
  waits.push(wait);
  show();
  try {
    return await work();
  } finally {
    waits.splice(waits.indexOf(wait), 1);
    show();
  }
}

/** The worker's own word on its job, which is more exact. */
export function showProgress(words: string): void {
  progress = words;
  show();
}
