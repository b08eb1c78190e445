// The blank grid of squares or triangles on which the user draws a figure when there is no picture.

import { distance, distanceToSegment } from "../geometry.js";
import type { Box, Point, Segment } from "../protocol.js";

/**
 * The grid's width in cells. Fewer cannot hold the forty-squares puzzle, which needs half cells; more are too small for
 * a finger.
 */
const CELLS_ACROSS = 8;

/** Points closer than this, in cells, differ only by rounding and count as the same. */
const EPSILON = 1e-6;

/** A blank grid and what has been drawn on it. The unit is one cell's side. */
export interface Lattice {
  isTriangular: boolean;

  /** The user's lines, split at every grid point. */
  drawn: Segment[];
  box: Box;
  points: Point[];

  /** Every segment between two neighbouring grid points. */
  sides: Segment[];
}

export function createLattice(isTriangular: boolean, drawn: Segment[]): Lattice {
  const rowHeight = isTriangular ? Math.sqrt(3) / 2 : 1;
  const points: Point[] = [];
  for (let row = 0; row <= CELLS_ACROSS; row++) {
    for (let x = isTriangular ? (row % 2) / 2 : 0; x <= CELLS_ACROSS; x++) points.push([x, row * rowHeight]);
  }
  const sidesFrom = (from: Point, index: number): Segment[] =>
    points.slice(index + 1).flatMap((to): Segment[] => (distance(from, to) < 1.01 ? [[from, to]] : []));
  return {
    isTriangular,
    drawn,
    box: [
      [0, 0],
      [CELLS_ACROSS, CELLS_ACROSS * rowHeight],
    ],
    points,
    sides: points.flatMap(sidesFrom),
  };
}

/** Whether two segments have the same ends, in either order. */
export const isSameSegment = (a: Segment, b: Segment): boolean =>
  a.every((end) => b.some((other) => distance(end, other) < EPSILON));

/** The drawn segments after `line` is added. It is split at grid points, and duplicates are left out. */
export function withLine({ points, drawn }: Lattice, line: Segment): Segment[] {
  const isInteriorPoint = (point: Point): boolean =>
    distanceToSegment(line, point) < EPSILON && line.every((end) => distance(end, point) > EPSILON);
  const splitPoints = [...line, ...points.filter(isInteriorPoint)].sort(
    (a, b) => distance(a, line[0]) - distance(b, line[0]),
  );
  const sides = splitPoints.slice(1).map((to, index): Segment => [splitPoints[index] ?? to, to]);
  return [...drawn, ...sides.filter((side) => !drawn.some((old) => isSameSegment(old, side)))];
}
