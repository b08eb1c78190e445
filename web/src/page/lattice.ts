// The grid that a figure is drawn on when there is no picture.

import { distance, offSide } from "../geometry.js";
import type { Box, Point, Side } from "../protocol.js";

/** Cells across. Fewer cannot hold the forty squares, whose grid is of half cells; more are too small for a finger. */
const CELLS = 8;

/** Points that are nearer than this share of a cell differ by rounding only. */
const HAIR = 1e-6;

export interface Lattice {
  isTriangular: boolean;
  /** What is drawn, cut at every point of the grid. */
  drawn: Side[];
  box: Box;
  points: Point[];
  sides: Side[];
}

export function lattice(isTriangular: boolean, drawn: Side[]): Lattice {
  const rise = isTriangular ? Math.sqrt(3) / 2 : 1;
  const points: Point[] = [];
  for (let row = 0; row <= CELLS; row++) {
    for (let x = isTriangular ? (row % 2) / 2 : 0; x <= CELLS; x++) points.push([x, row * rise]);
  }
  const sidesFrom = (from: Point, index: number): Side[] =>
    points.slice(index + 1).flatMap((to): Side[] => (distance(from, to) < 1.01 ? [[from, to]] : []));
  return { isTriangular, drawn, box: [[0, 0], [CELLS, CELLS * rise]], points, sides: points.flatMap(sidesFrom) };
}

export const isSame = (a: Side, b: Side): boolean => a.every((end) => b.some((other) => distance(end, other) < HAIR));

/** What is drawn once `line` is. */
export function withLine({ points, drawn }: Lattice, line: Side): Side[] {
  const isWithin = (point: Point): boolean => offSide(line, point) < HAIR && line.every((end) => distance(end, point) > HAIR);
  const stops = [...line, ...points.filter(isWithin)].sort((a, b) => distance(a, line[0]) - distance(b, line[0]));
  const sides = stops.slice(1).map((to, index): Side => [stops[index] ?? to, to]);
  return [...drawn, ...sides.filter((side) => !drawn.some((old) => isSame(old, side)))];
}
