// Lists the user's earlier changes that no longer apply, for example because the file or the release has changed. The
// list stays visible for as long as that is so.

import { byId, createButton, createElement } from "./dom.js";
import { capitalise } from "./format.js";
import type { Puzzle } from "./puzzle.js";

export function showStaleChanges(puzzle: Puzzle | undefined): void {
  const items = [...(puzzle?.pageResults ?? [])].flatMap(([page, { changeErrors, staleCorrections }]) => {
    const failed = changeErrors.flatMap((cause) =>
      cause ? [`one of your changes could not be applied: ${cause}`] : [],
    );
    return [...staleCorrections, ...failed].map((message) =>
      createElement("li", "", `${(puzzle?.pages ?? 1) > 1 ? `Page ${page}: ${message}` : capitalise(message)}.`),
    );
  });
  if (puzzle?.work.earlier) {
    const dismiss = (): void => {
      puzzle.saveTyped({ earlier: undefined });
      showStaleChanges(puzzle);
    };
    const warning = `You corrected this in an earlier version, as “${puzzle.work.earlier}”. It has been read again, so check it. `;
    items.unshift(createElement("li", "", warning, createButton("link", dismiss, "I have checked it")));
  }
  byId("stale-changes").replaceChildren(...items);
}
