// Says which of the user's earlier changes no longer apply. That stays in sight for as long as it is so.

import { button, make, part } from "./dom.js";
import type { Puzzle } from "./puzzle.js";
import { capital } from "./wording.js";

export function showLapsed(puzzle: Puzzle | undefined): void {
  const items = [...(puzzle?.sheets ?? [])].flatMap(([page, { refusals, lapsed }]) => {
    const refused = refusals.flatMap((cause) => (cause ? [`a change of yours could not be made again: ${cause}`] : []));
    return [...lapsed, ...refused].map((words) => make("li", "", `${(puzzle?.pages ?? 1) > 1 ? `Page ${page}: ${words}` : capital(words)}.`));
  });
  if (puzzle?.work.earlier) {
    const checked = button("link", () => (puzzle.note({ earlier: undefined }), showLapsed(puzzle)), "I have checked it");
    items.unshift(make("li", "", `You corrected this in an earlier version, as “${puzzle.work.earlier}”. It has been read again, so check it. `, checked));
  }
  part("lapsed").replaceChildren(...items);
}
