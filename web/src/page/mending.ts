// The tool that corrects a figure: a tap drops a line or fills a gap, and with the pen a drag draws a line.
// Among dots, a tap drops one or places one.

import { clamp, distance, holds, least, middle, usualLength } from "../geometry.js";
import type { Box, Change, Point, Side, Snapshot, Work } from "../protocol.js";
import { announce, onClick, part } from "./dom.js";
import type { Drag, Tool } from "./gestures.js";
import { isSame, type Lattice, withLine } from "./lattice.js";
import { remark } from "./notice.js";
import type { Stage } from "./stage.js";
import { describe, missOf, nearest, nextFrom, tapped, type Target, targetsOf, touchOf } from "./targets.js";
import { changed, lastChange, travelled } from "./work.js";

/** How far a finger may miss, in pixels, and as a share of the usual side. Less misses; more leaves no room for a gap. */
const REACH = 24;
const REACH_OF_A_SIDE = 0.3;
/** A tap within so many pixels of a line is on it, whatever gap is there. Less adds lines that nobody saw. */
const NEAR = 10;
/** By so many pixels the last thing tapped is preferred, since snapping may have moved it. More undoes for its neighbour. */
const AGAIN = 3;
/** Where sides are shorter than this, in pixels, a tap zooms in. Less drops the wrong side; more zooms for nothing. */
const TAPPABLE = 16;
/** The widest pen in pixels, and the narrowest, which is for sides too short for that. */
const BOLDEST = 3;
const FINEST = 0.75;

export interface Edits {
  /** `plan` is called once the changes before it have been shown. */
  alter(plan: (work: Work) => Work | undefined): void;
  choose(figure: Box): void;
}

export class Mending implements Tool {
  #targets: Target[] = [];
  #others: Box[] = [];
  #home: Box | null = null;
  #box: Box = [[0, 0], [1, 1]];
  #usual = Infinity;
  #hasDots = false;
  #lattice: Lattice | null = null;
  /** Where the keyboard's cursor rests, and the corner from which it is drawing. */
  #cursor: Target | undefined;
  #anchor: Point | undefined;

  constructor(private readonly stage: Stage, private readonly edits: Edits) {
    onClick("fix", () => (this.isFixing = !this.isFixing));
    onClick("pen", () => (this.hasPen = !this.hasPen));
    onClick("dotting", () => (this.#isDotting = !this.#isDotting));
    stage.element.addEventListener("blur", () => this.escape());
    stage.element.addEventListener("painted", () => {
      stage.element.style.setProperty("--pen", `${clamp((this.#usual * stage.scale) / 12, FINEST, BOLDEST)}px`);
    });
  }

  /** Whether the tools are out. */
  get isFixing(): boolean {
    return document.body.classList.contains("fixing");
  }

  set isFixing(isOn: boolean) {
    Object.assign(part("fix"), { ariaExpanded: String(document.body.classList.toggle("fixing", isOn)), textContent: isOn ? "Done" : "Fix the reading" });
    if (!isOn) this.hasPen = this.#isDotting = false;
  }

  /** Whether a tap places the first dot of an empty figure. */
  get #isDotting(): boolean {
    return part("dotting").ariaPressed === "true";
  }

  set #isDotting(isOn: boolean) {
    part("dotting").ariaPressed = String(isOn);
    if (isOn) this.hasPen = false;
  }

  /** Without the pen no drag draws, so a swipe is safe anywhere. */
  get hasPen(): boolean {
    return document.body.classList.contains("drawing");
  }

  set hasPen(isOn: boolean) {
    part("pen").ariaPressed = String(document.body.classList.toggle("drawing", isOn));
    if (isOn) [this.isFixing, this.#isDotting] = [true, false];
  }

  /** `others` are the boxes of the figures that a tap can choose. */
  show(snapshot: Snapshot, lattice: Lattice | null, others: Box[]): void {
    this.#targets = targetsOf(snapshot, lattice);
    [this.#home, this.#box, this.#lattice, this.#others] = [snapshot.home, lattice?.box ?? snapshot.box, lattice, others];
    this.#usual = usualLength(lattice?.sides ?? [...snapshot.sides, ...snapshot.dropped, ...stepsBetween(snapshot.dots)]) ?? Infinity;
    this.#hasDots = snapshot.dots.length > 0 && snapshot.sides.length === 0;
    document.body.classList.toggle("dotted", this.#hasDots);
    const dropped = this.#targets.filter(({ kind }) => kind === "dropped").map(({ points }) => points);
    this.stage.draw("wash", dropped);
    this.stage.draw("dropped", dropped);
    const at = this.#cursor?.at;
    this.#rest(at && least(this.#targets, (target) => distance(target.at, at)));
  }

  tap(place: Point): void {
    this.escape();
    const [target, other] = [this.#tapped(place), this.#others.find((box) => holds(box, place))];
    if (other && (!target || !holds(this.#box, place))) return this.edits.choose(other);
    if (target && this.#isTooFine()) return this.stage.zoom((3 * TAPPABLE) / (this.#usual * this.stage.scale), this.stage.spotOf(place));
    this.edits.alter((work) => {
      const target = this.#tapped(place);
      const isForDots = this.#hasDots || (this.#isDotting && this.#targets.length === 0);
      const dot: Change | undefined = isForDots ? { do: "dot", at: place, figure: this.#home, tapped: [place] } : undefined;
      const change = target ? this.#toggling(target) : dot;
      const next = this.#undone(work, place, target) ?? (change && changed(work, change));
      if (next) this.isFixing = true;
      else remark(this.hasPen ? "Drag from one corner to another to draw a line." : "There is no line or gap there. For a new line, choose Fix the reading, and then Draw.");
      return next;
    });
  }

  hover(place?: Point): void {
    if (!this.#cursor) this.#mark(place && this.#tapped(place));
  }

  grab(place: Point): Drag | undefined {
    const end = (place: Point): Point | undefined => this.#snapped(place) ?? (this.#lattice ? undefined : place);
    const from = this.hasPen ? end(place) : undefined;
    if (!from) return undefined;
    this.escape();
    return {
      move: (to) => this.#mark({ kind: "gap", points: [from, end(to) ?? to], at: from }),
      end: (place) => {
        this.#mark(undefined);
        const to = place && end(place);
        if (to && distance(from, to) > this.#reach()) this.#draw([from, to]);
        else if (place) remark(to ? "That line is too short. Zoom in to draw it." : "End the line on a point of the grid.");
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
    const action = isCorner(target) ? onCorner : isMissing(target) ? "draws it" : "removes it";
    announce(`${describe(target, this.#box)} Enter ${action}.`);
  }

  enter(): void {
    const [target, anchor] = [this.#cursor, this.#anchor];
    if (!target) return this.arrow([0, 0]);
    this.isFixing = true;
    if (!isCorner(target)) return this.edits.alter((work) => changed(work, this.#toggling(target)));
    this.#anchor = anchor ? undefined : target.at;
    this.#rest(target);
    if (!anchor) announce("Line started. Go to its other corner and press Enter, or Escape to stop.");
    else if (distance(anchor, target.at) > 0) this.#draw([anchor, target.at]);
  }

  escape(): void {
    this.#anchor = undefined;
    this.#rest(undefined);
  }

  /** The work without its last change, if that was a tap on the same thing. */
  #undone(work: Work, place: Point, target: Target | undefined): Work | undefined {
    const { tapped: points, figure } = lastChange(work) ?? {};
    if (!points?.[0] || String(figure) !== String(this.#home)) return undefined;
    const miss = missOf({ kind: "line", points, at: points[0] }, place);
    const rival = target && target.kind !== "gap" ? missOf(target, place) + AGAIN / this.stage.scale : Infinity;
    return miss < Math.min(this.#reach(), rival) ? travelled(work, -1) : undefined;
  }

  #toggling(target: Target): Change {
    const [side, lattice, about] = [target.points as Side, this.#lattice, { figure: this.#home, tapped: target.points }];
    if (isMissing(target)) return { ...this.#adding(side), ...about };
    if (!lattice) return { do: "drop", at: target.at, ...about };
    return { do: "draw", sides: lattice.drawn.filter((drawn) => !isSame(drawn, side)), isTriangular: lattice.isTriangular, ...about };
  }

  #adding(side: Side): Change {
    const [lattice, figure] = [this.#lattice, this.#home];
    return lattice ? { do: "draw", sides: withLine(lattice, side), isTriangular: lattice.isTriangular, figure } : { do: "add", side, figure };
  }

  #draw(side: Side): void {
    this.edits.alter((work) => changed(work, this.#adding(side)));
  }

  #isTooFine(): boolean {
    return this.#usual * this.stage.scale < TAPPABLE;
  }

  #reach(): number {
    return Math.min(REACH / this.stage.scale, REACH_OF_A_SIDE * this.#usual);
  }

  #tapped(place: Point): Target | undefined {
    return tapped(this.#targets, place, this.#isTooFine() ? this.#usual : this.#reach(), NEAR / this.stage.scale);
  }

  /** The corner at `place`, or else the point of a line. */
  #snapped(place: Point): Point | undefined {
    const corner = nearest(this.#targets.filter(isCorner), place, this.#reach() * (this.#lattice ? 2 : 1));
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
    part("cursor").setAttribute("class", target && isMissing(target) ? "gap" : (target?.kind ?? ""));
  }
}

const isCorner = ({ kind }: Target): boolean => kind === "corner";
const isMissing = ({ kind }: Target): boolean => kind === "gap" || kind === "dropped";

/** From each of the first few dots to its nearest neighbour. */
function stepsBetween(dots: Point[]): Side[] {
  return dots.slice(0, 20).flatMap((dot): Side[] => {
    const next = least(dots, (other) => distance(dot, other) || Infinity);
    return next ? [[dot, next]] : [];
  });
}
