// The start screen's list of files that are stored in the browser, each with a button to reopen it and one to remove
// it.

import { whileBusy } from "./busy.js";
import { byId, createButton, createElement, ignoringDoubleTap } from "./dom.js";
import { pluralise } from "./format.js";
import { deleteWork, listRecentWork, type StoredWork } from "./store.js";
import { countChanges, isEdited } from "./work.js";

/** Fills in the list. `resume` receives the id of the work that the user picks. */
export function showRecent(resume: (id: string) => void): Promise<void> {
  const item = ({ work, claim: answerText }: StoredWork): HTMLElement => {
    const changes = countChanges(work);
    const remove = async (): Promise<void> => {
      if (isEdited(work) && !confirm(`Remove ${work.name}, with your changes?`)) return;
      await deleteWork(work.id);
      await showRecent(resume);
    };
    const detail = createElement(
      "small",
      "",
      [answerText, changes && pluralise(changes, "change")].filter(Boolean).join(" · "),
    );
    const removeButton = Object.assign(
      createButton("icon", () => ignoringDoubleTap(byId("recent"), remove), "✕"),
      { ariaLabel: `Remove ${work.name}` },
    );
    return createElement(
      "li",
      "",
      createButton("", () => resume(work.id), createElement("bdi", "", work.name), " ", detail),
      removeButton,
    );
  };
  return whileBusy("", async () => {
    const entries = await listRecentWork();
    byId("recent").replaceChildren(...entries.map(item));
    byId("kept").hidden = entries.length === 0;
  });
}
