// The busy indicator, which says what the page is waiting for and sets `aria-busy`.

import { byId } from "./dom.js";

/** The tasks in progress, newest last. One with an empty status marks the page as busy but shows nothing. */
const activeTasks: { status: string }[] = [];
let progress = "";

function render(): void {
  const status = activeTasks.findLast((entry) => entry.status)?.status;
  byId("main").ariaBusy = String(activeTasks.length > 0);
  byId("waiting").textContent = status ? `${progress || status}…` : "";
}

/** Runs `task`, and shows `status` until it ends. */
export async function whileBusy<T>(status: string, task: () => Promise<T>): Promise<T> {
  const entry = { status };
  activeTasks.push(entry);
  render();
  try {
    return await task();
  } finally {
    activeTasks.splice(activeTasks.indexOf(entry), 1);
    render();
  }
}

/** Shows the worker's own progress message in place of the task's status. An empty message clears it. */
export function showProgress(status: string): void {
  progress = status;
  render();
}
