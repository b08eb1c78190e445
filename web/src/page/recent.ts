// The start screen's list of the works that are kept.

import { button, make, once, part } from "./dom.js";
import { type Entry, forget, recent } from "./store.js";
import { waiting } from "./waiting.js";
import { some } from "./wording.js";
import { changesIn, isWorkedOn } from "./work.js";

export function showRecent(resume: (id: string) => void): Promise<void> {
  const item = ({ work, claim }: Entry): HTMLElement => {
    const changes = changesIn(work);
    const remove = async (): Promise<void> => {
      if (isWorkedOn(work) && !confirm(`Remove ${work.name}, with your changes?`)) return;
      await forget(work.id);
      await showRecent(resume);
    };
    const detail = make("small", "", [claim, changes && some(changes, "change")].filter(Boolean).join(" · "));
    const cross = Object.assign(button("icon", () => once(part("recent"), remove), "✕"), { ariaLabel: `Remove ${work.name}` });
    return make("li", "", button("", () => resume(work.id), make("bdi", "", work.name), " ", detail), cross);
  };
  return waiting("", async () => {
    const entries = await recent();
    part("recent").replaceChildren(...entries.map(item));
    part("kept").hidden = entries.length === 0;
  });
}
