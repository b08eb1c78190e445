// Figure ids, under which the user's settings are stored. An id is the figure's page number and its `home`, which is
// the box in which it was first read.

import { minBy, overlapRatio } from "./geometry.js";
import type { Box } from "./protocol.js";

/**
 * The overlap ratio above which two readings count as the same figure. A lower value gives a figure the corrections of
 * one of its parts; a higher one loses them when the box moves slightly.
 */
export const MIN_SAME_FIGURE_OVERLAP = 0.8;

/** The id of a figure: "page left,top,right,bottom", in whole pixels. */
export const figureId = (page: number, home: Box): string => `${page} ${home.flat().map(Math.round).join()}`;

/**
 * The value stored for the figure with this `id`. Without an exact match it takes the figure that overlaps most, since
 * another release may have read the figure a few pixels away.
 */
export function lookUpByFigure<T>(stored: Record<string, T | undefined>, id: string): T | undefined {
  const [page, home] = parseFigureId(id);
  const negativeOverlap = (other: string): number =>
    parseFigureId(other)[0] === page ? -overlapRatio(parseFigureId(other)[1], home) : 0;
  return stored[id] ?? stored[minBy(Object.keys(stored), negativeOverlap, -MIN_SAME_FIGURE_OVERLAP) ?? id];
}

function parseFigureId(id: string): [number, Box] {
  const [page = 0, left = 0, top = 0, right = 0, bottom = 0] = id.split(/[ ,]/).map(Number);
  return [
    page,
    [
      [left, top],
      [right, bottom],
    ],
  ];
}
