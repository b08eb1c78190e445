import type { Amount, Brief, Summary } from "../protocol.js";

export const digits = (count: number): string => count.toLocaleString("en");
/** "40", "3/8", or "?" for what was not counted. */
export const amount = (count: Amount): string => (typeof count === "number" ? digits(count) : (count ?? "?"));
export const capital = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);
/** "1 change", "2 changes" */
export const some = (count: number, thing: string): string => `${digits(count)} ${thing}${count === 1 ? "" : "s"}`;

/** "square" or "squares", to follow `count`. */
export function noun({ singulars, headline }: Summary, kind: string, count: Amount): string {
  if (kind === headline?.kind) return headline.unit;
  return (count === 1 && singulars[kind]) || kind;
}

/** "40 squares" */
export function total(figure: Brief, counts = figure.answer.counts, kind = figure.kind): string {
  const count = counts[kind];
  return count === null || count === undefined ? `${noun(figure, kind, count)} not counted` : `${amount(count)} ${noun(figure, kind, count)}`;
}

/** "40 squares (unsure)", for where no verdict stands beside it. */
export const claim = (figure: Brief): string => total(figure) + (figure.answer.status === "unsure" ? " (unsure)" : "");

export function verdictOf({ answer, isMended }: Brief): string {
  if (answer.asked?.answer === null) return "Not answered";
  return answer.status === "unsure" ? `Unsure: ${answer.doubt_details.length} to check` : isMended ? "With your changes" : "Sure";
}

/** The plain kind that is shown, or that a question in words is about. */
export const shapeOf = ({ kind, headline }: Brief): string => (kind === headline?.kind ? headline.shape : kind);
