// A three-way merge of stored work. Two tabs may have the same file open, and each must write only what it changed.

import type { Work } from "../protocol.js";

/** The fields of a `Work` that are records, whose keys are merged one by one. */
const MERGED_BY_KEY = ["journals", "saved", "kinds", "entries", "squares"] as const;

/** The fields of a `Work` that are merged as single values. */
const MERGED_WHOLE = ["kind", "title", "earlier"] as const;

const isDeepEqual = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/**
 * Applies this tab's changes (from `base` to `own`) to the `stored` work. If both tabs changed the same thing, this tab
 * wins and `hasConflict` is true.
 */
export function mergeWork(base: Work, own: Work, stored: Work): { work: Work; hasConflict: boolean } {
  let hasConflict = false;
  const mergeValue = (original: unknown, ours: unknown, theirs: unknown): unknown => {
    if (isDeepEqual(ours, original)) return theirs;
    hasConflict ||= !isDeepEqual(theirs, original) && !isDeepEqual(theirs, ours);
    return ours;
  };
  const mergeRecord = (name: (typeof MERGED_BY_KEY)[number]): object => {
    const [original, ours, theirs] = [base, own, stored].map((work) => work[name] as Record<string, unknown>);
    const values = Object.keys({ ...ours, ...theirs }).map(
      (key) => [key, mergeValue(original?.[key], ours?.[key], theirs?.[key])] as const,
    );
    return Object.fromEntries(values.filter(([, value]) => value !== undefined));
  };
  const fields = [
    ...MERGED_BY_KEY.map((name) => [name, mergeRecord(name)] as const),
    ...MERGED_WHOLE.map((name) => [name, mergeValue(base[name], own[name], stored[name])] as const),
  ];
  return { work: { ...own, ...Object.fromEntries(fields) }, hasConflict };
}
