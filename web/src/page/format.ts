// Formats counts, shape names and statuses as English text.

import type { Amount, FigureInfo } from "../protocol.js";

/** A number with thousands separators. */
export const formatNumber = (count: number): string => count.toLocaleString("en");

/** A count or a fraction, such as "40" or "3/8", or "?" if it was not counted. */
export const formatAmount = (count: Amount | null | undefined): string =>
  typeof count === "number" ? formatNumber(count) : (count ?? "?");
export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A count with a regular noun, such as "1 change" or "2 changes". */
export const pluralise = (count: number, thing: string): string =>
  `${formatNumber(count)} ${thing}${count === 1 ? "" : "s"}`;

/** The name of a kind in the form that follows `count`, such as "square" or "squares". */
export function shapeNoun({ singulars, headline }: FigureInfo, kind: string, count: Amount | null | undefined): string {
  if (kind === headline?.kind) return headline.unit;
  return (count === 1 && singulars[kind]) || kind;
}

/** A figure's count with its noun, such as "40 squares". */
export function formatCount(figure: FigureInfo, counts = figure.counts, kind = figure.kind): string {
  const count = counts[kind];
  return count === null || count === undefined
    ? `${shapeNoun(figure, kind, count)} not counted`
    : `${formatAmount(count)} ${shapeNoun(figure, kind, count)}`;
}

/** A count that carries its own warning, such as "40 squares (unsure)", for places that show no status. */
export const formatCountWithStatus = (figure: FigureInfo): string =>
  formatCount(figure) + (figure.status === "unsure" ? " (unsure)" : "");

/** The status that is shown beside the count. */
export function statusText({ headline, status, doubts, hasUserEdits }: FigureInfo): string {
  if (headline?.isAnswered === false) return "Not answered";
  return status === "unsure" ? `Unsure: ${doubts.length} to check` : hasUserEdits ? "With your changes" : "Sure";
}

/** A file's name without its extension. */
export const fileStem = (name: string): string => name.replace(/\.[^.]*$/, "");

/** The kind that is shown or, for a question in words, the plain kind that it is about. */
export const baseKind = ({ kind, headline }: FigureInfo): string => (kind === headline?.kind ? headline.shape : kind);
