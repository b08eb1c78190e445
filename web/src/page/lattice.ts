// The grid that a figure is drawn on when there is no picture.

import type { Box, Point, Side } from "../protocol.js";
import { distance } from "./geometry.js";

/** Cells across. Fewer cannot hold the forty squares, whose grid is of half cells; more are too small for a finger. */
const CELLS = 8;

export interface Lattice {
  box: Box;
  points: Point[];
  sides: Side[];
}

export function lattice(isTriangular: boolean): Lattice {
  const rise = isTriangular ? Math.sqrt(3) / 2 : 1;
  const points: Point[] = [];
  for (let row = 0; row <= CELLS; row++) {
    for (let x = isTriangular ? (row % 2) / 2 : 0; x <= CELLS; x++) points.push([x, row * rise]);
  }
  const sidesFrom = (from: Point, index: number): Side[] =>
    points.slice(index + 1).flatMap((to): Side[] => (distance(from, to) < 1.01 ? [[from, to]] : []));
  return { box: [[0, 0], [CELLS, CELLS * rise]], points, sides: points.flatMap(sidesFrom) };
}
