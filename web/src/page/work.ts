// A work is never changed in place, so a change that is refused leaves the last one as it was.

import type { Change, Journal, Work } from "../protocol.js";

export const freshId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function freshWork(name: string, file: Blob | null, kind?: string): Work {
  return { id: freshId(), name, file, journals: {}, saved: {}, entries: {}, kinds: {}, kind, squares: {}, title: "", page: 1, figure: null };
}

/** That of the page in hand. */
export const journalOf = ({ journals, page }: Work): Journal => journals[page] ?? { changes: [], done: 0 };

export function lastChange(work: Work): Change | undefined {
  const { changes, done } = journalOf(work);
  return changes[done - 1];
}

/** On all its pages. */
export const changesIn = ({ journals }: Work): number => Object.values(journals).reduce((sum, journal) => sum + (journal?.done ?? 0), 0);

/** Whether anything of the user's would go with it, beyond the choice of one kind. */
export function isWorkedOn({ journals, squares, entries, kinds, title }: Work): boolean {
  return Object.keys({ ...journals, ...squares, ...entries }).length > 0 || Object.keys(kinds).length > 1 || title !== "";
}

export function changed(work: Work, change: Change, page = work.page): Work {
  const { changes, done } = journalOf({ ...work, page });
  return { ...work, journals: { ...work.journals, [page]: { changes: [...changes.slice(0, done), change], done: done + 1 } } };
}

/** With a change undone or redone, and its figure in hand. */
export function travelled(work: Work, by: -1 | 1): Work | undefined {
  const { changes, done } = journalOf(work);
  const change = changes[by < 0 ? done - 1 : done];
  return change && { ...work, figure: change.figure, journals: { ...work.journals, [work.page]: { changes, done: done + by } } };
}
