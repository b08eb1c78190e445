// Hit testing for the edit tool: the lines, gaps, circles, dots and corners of a figure, and which of them a tap or an
// arrow key means.

import { distance, distanceToSegment, dot, midpoint, minBy, minus, nearestPointOnSegment, size } from "../geometry.js";
import type { Box, Point, Segment, SelectedFigure } from "../protocol.js";
import type { Lattice } from "./lattice.js";

/**
 * The cost of sideways distance, relative to forward distance, when an arrow key picks the next target. A lower value
 * makes the cursor wander; a higher one skips nearby targets.
 */
const SIDEWAYS_PENALTY = 2.5;

/**
 * How far a side may be from another and still lie on it, as a fraction of its length. A lower value mistakes snapping
 * for a change; a higher one confuses neighbouring sides.
 */
const COVER_TOLERANCE = 0.1;

/**
 * The fraction of a gap's length, at each end, in which a tap goes to a nearby line. A lower value fills the gap when
 * that line was meant; a higher one leaves too little of the gap to tap.
 */
const GAP_END_FRACTION = 0.3;

/** Something in a figure that the user can tap or move the keyboard cursor to. */
export interface Target {
  /** A "gap" is an invisible place where a side could be added. A "dropped" line was removed, and is drawn faintly. */
  kind: "line" | "dropped" | "gap" | "circle" | "dot" | "corner";

  /** One point, the two ends of a segment, or the outline of a circle. */
  points: readonly Point[];

  /** The point at which the keyboard cursor rests. */
  at: Point;
}

/** All the targets of a figure, or of the blank grid if the user is drawing on one. */
export function targetsOf(
  { sides, gaps, dropped, circles, dots, corners }: SelectedFigure,
  lattice: Lattice | null,
): Target[] {
  const side =
    (kind: "line" | "dropped" | "gap") =>
    (points: Segment): Target => ({ kind, points, at: midpoint(points) });
  const point =
    (kind: "dot" | "corner") =>
    (at: Point): Target => ({ kind, points: [at], at });
  const lines = lattice?.drawn ?? sides;
  const removed = dropped.filter((old, index) => !isCovered(old, lines) && !isCovered(old, dropped.slice(0, index)));
  const ends = [...(lattice?.points ?? []), ...corners, ...lines.flat(), ...removed.flat()];
  return [
    ...lines.map(side("line")),
    ...removed.map(side("dropped")),
    ...(lattice?.sides ?? gaps).filter((gap) => !isCovered(gap, lattice ? lines : removed)).map(side("gap")),
    ...circles.flatMap((points): Target[] => (points[0] ? [{ kind: "circle", points, at: points[0] }] : [])),
    ...dots.map(point("dot")),
    ...[...new Map(ends.map((end) => [String(end.map(Math.fround)), end])).values()].map(point("corner")),
  ];
}

/** Whether both halves of `side` lie along some of the `others`. */
function isCovered(side: Segment, others: Segment[]): boolean {
  const radius = COVER_TOLERANCE * distance(...side);
  return side.every((end) =>
    others.some((other) => distanceToSegment(other, midpoint([end, midpoint(side)])) < radius),
  );
}

/**
 * The target that a tap at `position` means, within `radius`. A visible target wins over a gap, unless the tap is in
 * the middle of the gap, closer to it, and more than `onLineRadius` from the visible target.
 */
export function hitTest(targets: Target[], position: Point, radius: number, onLineRadius: number): Target | undefined {
  const visible = nearestTarget(
    targets.filter(({ kind }) => kind !== "gap" && kind !== "corner"),
    position,
    radius,
  );
  const gap = nearestTarget(
    targets.filter(({ kind }) => kind === "gap"),
    position,
    radius,
  );
  if (!visible || !gap) return visible ?? gap;
  const isInTheMiddle =
    distance(nearestPointOnTarget(gap, position), gap.at) <
    (0.5 - GAP_END_FRACTION) * distance(...(gap.points as Segment));
  return isInTheMiddle && distanceToTarget(visible, position) > Math.max(onLineRadius, distanceToTarget(gap, position))
    ? gap
    : visible;
}

export const distanceToTarget = (target: Target, position: Point): number =>
  distance(nearestPointOnTarget(target, position), position);

/** The point of a target that is nearest to `position`. */
export function nearestPointOnTarget({ points, at }: Target, position: Point): Point {
  const candidates = points.map((point, index) => nearestPointOnSegment([points[index - 1] ?? point, point], position));
  return minBy(candidates, (candidate) => distance(candidate, position)) ?? at;
}

export function nearestTarget(targets: Target[], position: Point, radius: number): Target | undefined {
  return minBy(targets, (target) => distanceToTarget(target, position), radius);
}

/** The target that an arrow key moves the cursor to, if there is one in that direction. */
export function nextInDirection(targets: Target[], from: Point, direction: Point): Target | undefined {
  return minBy(targets, ({ at }) => {
    const ahead = dot(minus(at, from), direction);
    const sideways = Math.abs(dot(minus(at, from), [direction[1], direction[0]]));
    return ahead > sideways / SIDEWAYS_PENALTY + 1e-9 ? ahead + SIDEWAYS_PENALTY * sideways : Infinity;
  });
}

/** Describes a target for a screen reader: "Vertical line, 25% across, 50% down." */
export function describeTarget({ kind, points, at }: Target, box: Box): string {
  const [from = at, to = at] = points;
  const width = Math.abs(to[0] - from[0]);
  const height = Math.abs(to[1] - from[1]);
  const orientation = height < width / 4 ? "Horizontal " : width < height / 4 ? "Vertical " : "Slanted ";
  const percentAlong = (axis: 0 | 1): number => Math.round((100 * (at[axis] - box[0][axis])) / (size(box)[axis] || 1));
  return `${points.length === 2 ? orientation : ""}${kind === "dropped" ? "gap" : kind}, ${percentAlong(0)}% across, ${percentAlong(1)}% down.`;
}
