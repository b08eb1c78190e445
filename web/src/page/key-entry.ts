// The form that sets how the selected figure appears in a worksheet's answer key: with its own number, with the user's
// own answer, or not at all.

import { lookUpByFigure } from "../ids.js";
import type { FigureSettings } from "../protocol.js";
import { byId, valueOf } from "./dom.js";
import type { Puzzle } from "./puzzle.js";

export class KeyEntryForm {
  #puzzle: Puzzle | undefined;

  /** The id of the figure that the form shows. */
  #figureId: string | undefined;

  constructor() {
    const skip = byId<HTMLInputElement>("skip");
    skip.addEventListener("change", () => this.#saveEntry({ isSkipped: skip.checked }));
    byId("own-number").addEventListener("change", () =>
      this.#saveEntry({ number: valueOf("own-number").trim() || null }),
    );
    byId("own-answer").addEventListener("change", () =>
      this.#saveEntry({ answer: valueOf("own-answer").trim() || null }),
    );
  }

  /** Fills in the form for the selected figure, without overwriting a field that the user is typing in. */
  show(puzzle: Puzzle | undefined): void {
    const selected = puzzle?.view?.selected;
    const isNewFigure = puzzle !== this.#puzzle || selected?.id !== this.#figureId;
    this.#puzzle = puzzle;
    this.#figureId = selected?.id;
    byId("entry").hidden = !puzzle?.view?.pageResult.isEach;
    byId<HTMLInputElement>("skip").checked = selected?.entry.isSkipped ?? false;
    for (const [id, value] of [
      ["own-number", selected?.entry.number],
      ["own-answer", selected?.entry.answer],
    ] as const) {
      if (isNewFigure || document.activeElement !== byId(id)) byId<HTMLInputElement>(id).value = value ?? "";
    }
  }

  #saveEntry(change: Omit<FigureSettings, "kind">): void {
    const id = this.#figureId;
    if (id) {
      void this.#puzzle?.update((work) => ({
        ...work,
        entries: { ...work.entries, [id]: { ...lookUpByFigure(work.entries, id), ...change } },
      }));
    }
  }
}
