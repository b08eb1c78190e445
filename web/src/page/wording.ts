import type { Amount, Brief } from "../protocol.js";

export const digits = (count: number): string => count.toLocaleString("en");
/** "40", "3/8", or "?" for what was not counted. */
export const amount = (count: Amount | null | undefined): string => (typeof count === "number" ? digits(count) : (count ?? "?"));
export const capital = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);
/** "1 change", "2 changes" */
export const some = (count: number, thing: string): string => `${digits(count)} ${thing}${count === 1 ? "" : "s"}`;

/** "square" or "squares", to follow `count`. */
export function noun({ singulars, headline }: Brief, kind: string, count: Amount | null | undefined): string {
  if (kind === headline?.kind) return headline.unit;
  return (count === 1 && singulars[kind]) || kind;
}

/** "40 squares" */
export function total(figure: Brief, counts = figure.counts, kind = figure.kind): string {
  const count = counts[kind];
  return count === null || count === undefined ? `${noun(figure, kind, count)} not counted` : `${amount(count)} ${noun(figure, kind, count)}`;
}

/** "40 squares (unsure)", for where no verdict stands beside it. */
export const claim = (figure: Brief): string => total(figure) + (figure.status === "unsure" ? " (unsure)" : "");

export function verdictOf({ headline, status, doubts, isMended }: Brief): string {
  if (headline?.isAnswered === false) return "Not answered";
  return status === "unsure" ? `Unsure: ${doubts.length} to check` : isMended ? "With your changes" : "Sure";
}

/** A file's name without its extension. */
export const stemOf = (name: string): string => name.replace(/\.[^.]*$/, "");

/** The plain kind that is shown, or that a question in words is about. */
export const shapeOf = ({ kind, headline }: Brief): string => (kind === headline?.kind ? headline.shape : kind);
