// The tool that corrects a figure: a tap drops a line or fills a gap, and a drag draws a line.

import type { Box, Point, Side, Snapshot } from "../protocol.js";
import { announce, part } from "./dom.js";
import { distance, holds, least, middle, usualLength } from "./geometry.js";
import type { Drag, Tool } from "./gestures.js";
import type { Lattice } from "./lattice.js";
import type { Stage } from "./stage.js";
import { describe, nearest, nextFrom, type Target, targetsOf, touchOf } from "./targets.js";

/** How far a finger may miss, in pixels, and as a share of the usual side. Less misses; more leaves nowhere to pan. */
const REACH = 24;
const REACH_OF_A_SIDE = 0.3;
/** Where sides are shorter than this, in pixels, a tap zooms in. Less drops the wrong side; more zooms for nothing. */
const TAPPABLE = 16;
/** The widest pen in pixels, and the narrowest, which is for sides too short for that. */
const BOLDEST = 3;
const FINEST = 0.75;

export interface Edits {
  add(side: Side): void;
  drop(place: Point): void;
  choose(figure: number): void;
}

export class Mending implements Tool {
  #targets: Target[] = [];
  #figures: Box[] = [];
  #box: Box = [[0, 0], [1, 1]];
  #usual = Infinity;
  #isOnLattice = false;
  /** Where the keyboard's cursor rests, and the corner from which it is drawing. */
  #cursor: Target | undefined;
  #anchor: Point | undefined;

  constructor(private readonly stage: Stage, private readonly edits: Edits) {
    stage.element.addEventListener("blur", () => this.escape());
    stage.element.addEventListener("painted", () => {
      const pen = Math.max(FINEST, Math.min(BOLDEST, (this.#usual * stage.scale) / 12));
      stage.element.style.setProperty("--pen", `${pen}px`);
    });
  }

  show(snapshot: Snapshot, lattice: Lattice | null): void {
    this.#targets = targetsOf(snapshot, lattice);
    this.#figures = snapshot.figures;
    this.#box = lattice?.box ?? snapshot.figures[snapshot.chosen] ?? this.#box;
    this.#usual = usualLength(lattice?.sides ?? snapshot.sides) ?? Infinity;
    this.#isOnLattice = lattice !== null;
    const at = this.#cursor?.at;
    this.#rest(at && least(this.#targets, (target) => distance(target.at, at)));
  }

  tap(place: Point): void {
    this.escape();
    const target = this.#tapped(place);
    const figure = this.#figures.findIndex((box) => box !== this.#box && holds(box, place));
    if (target && this.#usual * this.stage.scale < TAPPABLE) {
      this.stage.zoom((3 * TAPPABLE) / (this.#usual * this.stage.scale), this.stage.spotOf(place));
    } else if (target) this.#toggle(target);
    else if (figure >= 0 && !this.#isOnLattice) this.edits.choose(figure);
  }

  hover(place?: Point): void {
    if (!this.#cursor) this.#mark(place && this.#tapped(place));
  }

  grab(place: Point): Drag | undefined {
    const from = this.#snapped(place);
    if (!from || this.#usual * this.stage.scale < TAPPABLE) return undefined;
    this.escape();
    return {
      move: (to) => this.#mark({ kind: "gap", points: [from, this.#snapped(to) ?? to], at: from }),
      end: (to) => {
        this.#mark(undefined);
        const end = to && (this.#snapped(to) ?? (this.#isOnLattice ? from : to));
        if (end && distance(from, end) > this.#reach()) this.edits.add([from, end]);
      },
    };
  }

  arrow(way: Point): void {
    const targets = this.#anchor ? this.#targets.filter(isCorner) : this.#targets;
    const first = (): Target | undefined => least(targets, ({ at }) => distance(at, this.#box[0]));
    const target = this.#cursor ? (nextFrom(targets, this.#cursor.at, way) ?? this.#cursor) : first();
    this.#rest(target);
    if (!target) return;
    this.stage.reveal(target.at);
    const onCorner = this.#anchor ? "ends the line" : "starts a line";
    const action = isCorner(target) ? onCorner : target.kind === "gap" ? "draws it" : "removes it";
    announce(`${describe(target, this.#box)} Enter ${action}.`);
  }

  enter(): void {
    const [target, anchor] = [this.#cursor, this.#anchor];
    if (!target) return this.arrow([0, 0]);
    if (!isCorner(target)) return this.#toggle(target);
    this.#anchor = anchor ? undefined : target.at;
    this.#rest(target);
    if (!anchor) announce("Line started. Go to its other corner and press Enter, or Escape to stop.");
    else if (distance(anchor, target.at) > 0) this.edits.add([anchor, target.at]);
  }

  escape(): void {
    this.#anchor = undefined;
    this.#rest(undefined);
  }

  #toggle({ kind, points: [from, to], at }: Target): void {
    if (kind === "gap" && from && to) this.edits.add([from, to]);
    else this.edits.drop(at);
  }

  #reach(): number {
    return Math.min(REACH / this.stage.scale, REACH_OF_A_SIDE * this.#usual);
  }

  #tapped(place: Point): Target | undefined {
    const reach = this.#usual * this.stage.scale < TAPPABLE ? this.#usual : this.#reach();
    return nearest(this.#targets.filter((target) => !isCorner(target)), place, reach);
  }

  /** The corner at `place`, or else the point of a line. */
  #snapped(place: Point): Point | undefined {
    const corner = nearest(this.#targets.filter(isCorner), place, this.#reach() * (this.#isOnLattice ? 2 : 1));
    const line = nearest(this.#targets.filter(({ kind }) => kind === "line"), place, this.#reach() / 2);
    return corner?.at ?? (line && touchOf(line, place));
  }

  #rest(target: Target | undefined): void {
    this.#cursor = target;
    const drawn = target && this.#anchor && ([this.#anchor, target.at] as const);
    this.#mark(drawn ? { kind: "gap", points: drawn, at: middle(drawn) } : target);
  }

  #mark(target: Target | undefined): void {
    this.stage.draw("cursor", target ? [target.points] : []);
    part("cursor").setAttribute("class", target?.kind ?? "");
  }
}

const isCorner = ({ kind }: Target): boolean => kind === "corner";
