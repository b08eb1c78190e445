// The things on the stage that a tap or the keyboard can act on.

import { distance, dot, least, middle, minus, nearestOn, offSide, size } from "../geometry.js";
import type { Box, Point, Side, Snapshot } from "../protocol.js";
import type { Lattice } from "./lattice.js";

/** How much a step aside costs the keyboard's cursor, against one ahead. Less wanders; more skips near things. */
const ASIDE = 2.5;
/** A side lies on another if it is within this share of its length. Less takes snapping for a change. */
const ALONG = 0.1;
/** The share of a gap, at each end, that is left to the line it meets. Less adds a gap for a tap beside that line. */
const END_OF_A_GAP = 0.3;

export interface Target {
  /** A gap cannot be seen. A dropped line can, faintly. */
  kind: "line" | "dropped" | "gap" | "circle" | "dot" | "corner";
  /** One point, two ends, or a rim. */
  points: readonly Point[];
  /** A point on it, where the cursor rests. */
  at: Point;
}

export function targetsOf({ sides, gaps, dropped, circles, dots, corners }: Snapshot, lattice: Lattice | null): Target[] {
  const side = (kind: "line" | "dropped" | "gap") => (points: Side): Target => ({ kind, points, at: middle(points) });
  const point = (kind: "dot" | "corner") => (at: Point): Target => ({ kind, points: [at], at });
  const lines = lattice?.drawn ?? sides;
  const gone = dropped.filter((old, index) => !isCovered(old, lines) && !isCovered(old, dropped.slice(0, index)));
  const ends = [...(lattice?.points ?? []), ...corners, ...lines.flat(), ...gone.flat()];
  return [
    ...lines.map(side("line")),
    ...gone.map(side("dropped")),
    ...(lattice?.sides ?? gaps).filter((gap) => !isCovered(gap, lattice ? lines : gone)).map(side("gap")),
    ...circles.flatMap((points): Target[] => (points[0] ? [{ kind: "circle", points, at: points[0] }] : [])),
    ...dots.map(point("dot")),
    ...[...new Map(ends.map((end) => [String(end.map(Math.fround)), end])).values()].map(point("corner")),
  ];
}

function isCovered(side: Side, others: Side[]): boolean {
  const reach = ALONG * distance(...side);
  return side.every((end) => others.some((other) => offSide(other, middle([end, middle(side)])) < reach));
}

/**
 * What a tap at `place` means. What can be seen wins over a gap. The exception is the middle of a gap too short to
 * leave its neighbours' `reach`, if the tap is more than `near` from them.
 */
export function tapped(targets: Target[], place: Point, reach: number, near: number): Target | undefined {
  const seen = nearest(targets.filter(({ kind }) => kind !== "gap" && kind !== "corner"), place, reach);
  const gap = nearest(targets.filter(({ kind }) => kind === "gap"), place, reach);
  if (!seen || !gap) return seen ?? gap;
  const isInTheMiddle = distance(touchOf(gap, place), gap.at) < (0.5 - END_OF_A_GAP) * distance(...(gap.points as Side));
  return isInTheMiddle && missOf(seen, place) > Math.max(near, missOf(gap, place)) ? gap : seen;
}

export const missOf = (target: Target, place: Point): number => distance(touchOf(target, place), place);

/** The point of `target` that is nearest to `place`. */
export function touchOf({ points, at }: Target, place: Point): Point {
  const touches = points.map((point, index) => nearestOn([points[index - 1] ?? point, point], place));
  return least(touches, (touch) => distance(touch, place)) ?? at;
}

export function nearest(targets: Target[], place: Point, reach: number): Target | undefined {
  return least(targets, (target) => missOf(target, place), reach);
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
  return `${points.length === 2 ? slant : ""}${kind === "dropped" ? "gap" : kind}, ${share(0)}% across, ${share(1)}% down.`;
}
