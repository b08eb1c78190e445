// A figure is known by its page and by the box in which it was first read.

import { least, overlap } from "./geometry.js";
import type { Box } from "./protocol.js";

/** Two readings are of one figure if their boxes overlap by this share. Less gives a figure the corrections of its part. */
export const SAME_PLACE = 0.8;

export const idOf = (page: number, home: Box): string => `${page} ${home.flat().map(Math.round).join()}`;

/** What is kept for the figure with that `id`. Another release may have read it a few pixels away. */
export function keptFor<T>(kept: Record<string, T | undefined>, id: string): T | undefined {
  const [page, home] = parsed(id);
  const miss = (other: string): number => (parsed(other)[0] === page ? -overlap(parsed(other)[1], home) : 0);
  return kept[id] ?? kept[least(Object.keys(kept), miss, -SAME_PLACE) ?? id];
}

function parsed(id: string): [number, Box] {
  const [page = 0, left = 0, top = 0, right = 0, bottom = 0] = id.split(/[ ,]/).map(Number);
  return [page, [[left, top], [right, bottom]]];
}
