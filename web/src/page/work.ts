// Functions that create a `Work`, add changes to its undo history, and undo or redo them. A work is never modified in
// place, so a change that fails leaves the previous work intact.

import type { Change, EditHistory, Work } from "../protocol.js";

export const randomId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function createWork(name: string, file: Blob | null, kind?: string): Work {
  return {
    id: randomId(),
    name,
    file,
    journals: {},
    saved: {},
    entries: {},
    kinds: {},
    kind,
    squares: {},
    title: "",
    page: 1,
    figure: null,
  };
}

/** The undo history of the current page. */
export const historyOf = ({ journals, page }: Work): EditHistory => journals[page] ?? { changes: [], done: 0 };

/** The newest change that is in effect on the current page. */
export function lastChange(work: Work): Change | undefined {
  const { changes, done } = historyOf(work);
  return changes[done - 1];
}

/** The number of changes in effect on all pages. */
export const countChanges = ({ journals }: Work): number =>
  Object.values(journals).reduce((sum, journal) => sum + (journal?.done ?? 0), 0);

/** Whether deleting the work would lose something of the user's, other than the choice of one kind. */
export function isEdited({ journals, squares, entries, kinds, title }: Work): boolean {
  return (
    Object.keys({ ...journals, ...squares, ...entries }).length > 0 || Object.keys(kinds).length > 1 || title !== ""
  );
}

/** The work with `change` added to a page's history. Changes that were undone are discarded. */
export function withChange(work: Work, change: Change, page = work.page): Work {
  const { changes, done } = historyOf({ ...work, page });
  return {
    ...work,
    journals: { ...work.journals, [page]: { changes: [...changes.slice(0, done), change], done: done + 1 } },
  };
}

/**
 * The work after one undo (-1) or redo (1), with that change's figure selected. Undefined if there is no such change.
 */
export function stepHistory(work: Work, direction: -1 | 1): Work | undefined {
  const { changes, done } = historyOf(work);
  const change = changes[direction < 0 ? done - 1 : done];
  return (
    change && {
      ...work,
      figure: change.figure,
      journals: { ...work.journals, [work.page]: { changes, done: done + direction } },
    }
  );
}
