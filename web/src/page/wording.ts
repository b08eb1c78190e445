import type { Snapshot } from "../protocol.js";

export const figures = (count: number): string => count.toLocaleString("en");
export const capital = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

/** "square" or "squares", to follow `count`. */
export function noun({ kind, kinds }: Snapshot, count: number | null | undefined): string {
  return (count === 1 && kinds.find(({ name }) => name === kind)?.singular) || kind;
}

/** "40 squares" */
export function total(snapshot: Snapshot, counts = snapshot.answer.counts): string {
  const count = counts[snapshot.kind];
  return typeof count === "number" ? `${figures(count)} ${noun(snapshot, count)}` : `too many ${snapshot.kind} to count`;
}
