// How the figure in hand appears in the key: its number, the user's own answer, or not at all.

import { keptFor } from "../ids.js";
import type { Settings } from "../protocol.js";
import { part, valueOf } from "./dom.js";
import type { Puzzle } from "./puzzle.js";

export class KeyEntry {
  #puzzle: Puzzle | undefined;
  /** The figure whose entry the boxes show. */
  #id: string | undefined;

  constructor() {
    const skip = part<HTMLInputElement>("skip");
    skip.addEventListener("change", () => this.#set({ isSkipped: skip.checked }));
    part("own-number").addEventListener("change", () => this.#set({ number: valueOf("own-number").trim() || null }));
    part("own-answer").addEventListener("change", () => this.#set({ answer: valueOf("own-answer").trim() || null }));
  }

  show(puzzle: Puzzle | undefined): void {
    const snapshot = puzzle?.view?.snapshot;
    const isAnother = puzzle !== this.#puzzle || snapshot?.id !== this.#id;
    [this.#puzzle, this.#id] = [puzzle, snapshot?.id];
    part("entry").hidden = !puzzle?.view?.sheet.isEach;
    part<HTMLInputElement>("skip").checked = snapshot?.entry.isSkipped ?? false;
    for (const [id, value] of [["own-number", snapshot?.entry.number], ["own-answer", snapshot?.entry.answer]] as const) {
      if (isAnother || document.activeElement !== part(id)) part<HTMLInputElement>(id).value = value ?? "";
    }
  }

  #set(change: Omit<Settings, "kind">): void {
    const id = this.#id;
    if (id) void this.#puzzle?.alter((work) => ({ ...work, entries: { ...work.entries, [id]: { ...keptFor(work.entries, id), ...change } } }));
  }
}
