// Two tabs may have the same work open. Each writes only what it has changed.

import type { Work } from "../protocol.js";

const BY_KEY = ["journals", "saved", "kinds", "entries", "squares"] as const;
const WHOLE = ["kind", "title", "earlier"] as const;

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The `stored` work, with all that this tab has changed from `base` to `own`. They clash if both changed one thing. */
export function merged(base: Work, own: Work, stored: Work): { work: Work; hasClash: boolean } {
  let hasClash = false;
  const chosen = (was: unknown, ours: unknown, theirs: unknown): unknown => {
    if (isSame(ours, was)) return theirs;
    hasClash ||= !isSame(theirs, was) && !isSame(theirs, ours);
    return ours;
  };
  const byKey = (name: (typeof BY_KEY)[number]): object => {
    const [was, ours, theirs] = [base, own, stored].map((work) => work[name] as Record<string, unknown>);
    const values = Object.keys({ ...ours, ...theirs }).map((key) => [key, chosen(was?.[key], ours?.[key], theirs?.[key])] as const);
    return Object.fromEntries(values.filter(([, value]) => value !== undefined));
  };
  const fields = [...BY_KEY.map((name) => [name, byKey(name)] as const), ...WHOLE.map((name) => [name, chosen(base[name], own[name], stored[name])] as const)];
  return { work: { ...own, ...Object.fromEntries(fields) }, hasClash };
}
