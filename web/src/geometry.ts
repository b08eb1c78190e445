import type { Box, Point, Side } from "./protocol.js";

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const times = (a: Point, by: number): Point => [a[0] * by, a[1] * by];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const middle = ([a, b]: Side): Point => times(plus(a, b), 0.5);
export const size = ([min, max]: Box): Point => minus(max, min);
export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));
export const within = ([min, max]: Box, [x, y]: Point): Point => [clamp(x, min[0], max[0]), clamp(y, min[1], max[1])];
export const holds = (box: Box, point: Point): boolean => distance(within(box, point), point) === 0;

export function around(points: readonly Point[]): Box {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [[Math.min(...xs), Math.min(...ys)], [Math.max(...xs), Math.max(...ys)]];
}

/** With a margin of that share of its longer side. */
export function grown(box: Box, share: number): Box {
  const margin = share * Math.max(...size(box)) || 1;
  return [minus(box[0], [margin, margin]), plus(box[1], [margin, margin])];
}

export function cornersOf([[left, top], [right, bottom]]: Box): [Point, Point, Point, Point] {
  return [[left, top], [right, top], [right, bottom], [left, bottom]];
}

export function nearestOn([from, to]: Side, point: Point): Point {
  const along = minus(to, from);
  return plus(from, times(along, clamp(dot(minus(point, from), along) / dot(along, along) || 0, 0, 1)));
}

/** The item of least cost, if any costs less than `limit`. */
export function least<T>(items: Iterable<T>, cost: (item: T) => number, limit = Infinity): T | undefined {
  let best: T | undefined;
  for (const item of items) {
    const own = cost(item);
    if (own < limit) [best, limit] = [item, own];
  }
  return best;
}

/** The median length. */
export function usualLength(sides: readonly Side[]): number | undefined {
  return Float64Array.from(sides, (side) => distance(...side)).sort()[sides.length >> 1];
}

/** The area that two boxes share, as a share of the larger. */
export function overlap(a: Box, b: Box): number {
  const area = (box: Box): number => size(box)[0] * size(box)[1];
  return area([within(a, b[0]), within(a, b[1])]) / Math.max(area(a), area(b)) || 0;
}

/** The four corners and the first again, to draw it by. */
export const rimOf = (box: Box): Point[] => [...cornersOf(box), box[0]];
export const offSide = (side: Side, point: Point): number => distance(nearestOn(side, point), point);
