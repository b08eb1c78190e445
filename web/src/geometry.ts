// Plane geometry on points, line segments and axis-aligned boxes. Both the page and the worker use it.

import type { Box, Point, Segment } from "./protocol.js";

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const scaled = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const midpoint = ([a, b]: Segment): Point => scaled(plus(a, b), 0.5);

/** The width and height of a box. */
export const size = ([min, max]: Box): Point => minus(max, min);
export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** The point of the box that is nearest to the given point. */
export const clampToBox = ([min, max]: Box, [x, y]: Point): Point => [
  clamp(x, min[0], max[0]),
  clamp(y, min[1], max[1]),
];

/** Whether a point is inside a box or on its edge. */
export const contains = (box: Box, point: Point): boolean => distance(clampToBox(box, point), point) === 0;

/** The smallest box that contains all the points. */
export function boundingBox(points: readonly Point[]): Box {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  return [
    [Math.min(...xs), Math.min(...ys)],
    [Math.max(...xs), Math.max(...ys)],
  ];
}

/** The box with a margin on every side. The margin is `fraction` of its longer side, or 1 if that comes to zero. */
export function padded(box: Box, fraction: number): Box {
  const margin = fraction * Math.max(...size(box)) || 1;
  return [minus(box[0], [margin, margin]), plus(box[1], [margin, margin])];
}

/** The corners of a box, clockwise from the top left. */
export function cornersOf([[left, top], [right, bottom]]: Box): [Point, Point, Point, Point] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

export function nearestPointOnSegment([from, to]: Segment, point: Point): Point {
  const along = minus(to, from);
  return plus(from, scaled(along, clamp(dot(minus(point, from), along) / dot(along, along) || 0, 0, 1)));
}

/** The item with the lowest cost, or undefined if none costs less than `limit`. */
export function minBy<T>(items: Iterable<T>, cost: (item: T) => number, limit = Infinity): T | undefined {
  let best: T | undefined;
  for (const item of items) {
    const itemCost = cost(item);
    if (itemCost < limit) [best, limit] = [item, itemCost];
  }
  return best;
}

/** The median length of the segments, or undefined if there are none. */
export function medianLength(sides: readonly Segment[]): number | undefined {
  return Float64Array.from(sides, (side) => distance(...side)).sort()[sides.length >> 1];
}

/** The area that two boxes have in common, divided by the area of the larger. */
export function overlapRatio(a: Box, b: Box): number {
  const area = (box: Box): number => size(box)[0] * size(box)[1];
  return area([clampToBox(a, b[0]), clampToBox(a, b[1])]) / Math.max(area(a), area(b)) || 0;
}

/** A box as a closed polyline: its four corners, then the first again. */
export const outlineOf = (box: Box): Point[] => [...cornersOf(box), box[0]];
export const distanceToSegment = (side: Segment, point: Point): number =>
  distance(nearestPointOnSegment(side, point), point);
