// The things on the stage that a tap or the keyboard can act on.

import type { Box, Point, Side, Snapshot } from "../protocol.js";
import { distance, dot, least, middle, minus, nearestOn, size } from "./geometry.js";
import type { Lattice } from "./lattice.js";

/** How much a step aside costs the keyboard's cursor, against one ahead. Less wanders; more skips near things. */
const ASIDE = 2.5;

export interface Target {
  kind: "line" | "gap" | "circle" | "dot" | "corner";
  /** One point, two ends, or a rim. */
  points: readonly Point[];
  /** A point on it, where the cursor rests. */
  at: Point;
}

export function targetsOf({ sides, gaps, circles, dots, corners }: Snapshot, lattice: Lattice | null): Target[] {
  const side = (kind: "line" | "gap") => (points: Side): Target => ({ kind, points, at: middle(points) });
  const point = (kind: "dot" | "corner") => (at: Point): Target => ({ kind, points: [at], at });
  const isEmpty = (gap: Side): boolean =>
    !sides.some((side) => [...gap].every((end) => isOn(side, middle([end, middle(gap)]))));
  return [
    ...sides.map(side("line")),
    ...(lattice?.sides.filter(isEmpty) ?? gaps).map(side("gap")),
    ...circles.flatMap((points): Target[] => (points[0] ? [{ kind: "circle", points, at: points[0] }] : [])),
    ...dots.map(point("dot")),
    ...(lattice?.points ?? corners).map(point("corner")),
  ];
}

const isOn = (side: Side, point: Point): boolean => distance(nearestOn(side, point), point) < 1e-6;

/** The point of `target` that is nearest to `place`. */
export function touchOf({ points, at }: Target, place: Point): Point {
  const touches = points.map((point, index) => nearestOn([points[index - 1] ?? point, point], place));
  return least(touches, (touch) => distance(touch, place)) ?? at;
}

export function nearest(targets: Target[], place: Point, reach: number): Target | undefined {
  return least(targets, (target) => distance(touchOf(target, place), place), reach);
}

export function nextFrom(targets: Target[], from: Point, way: Point): Target | undefined {
  return least(targets, ({ at }) => {
    const [ahead, aside] = [dot(minus(at, from), way), Math.abs(dot(minus(at, from), [way[1], way[0]]))];
    return ahead > aside / ASIDE + 1e-9 ? ahead + ASIDE * aside : Infinity;
  });
}

/** For a screen reader: "Upright line, 25% across, 50% down." */
export function describe({ kind, points, at }: Target, box: Box): string {
  const [from = at, to = at] = points;
  const [wide, tall] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  const slant = tall < wide / 4 ? "Level " : wide < tall / 4 ? "Upright " : "Slanted ";
  const share = (axis: 0 | 1): number => Math.round((100 * (at[axis] - box[0][axis])) / (size(box)[axis] || 1));
  return `${points.length === 2 ? slant : ""}${kind}, ${share(0)}% across, ${share(1)}% down.`;
}
