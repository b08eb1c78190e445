// The tool that corrects a figure on the stage. A tap removes a line or fills a gap, and in Draw mode a drag adds a
// line. In a figure of dots, a tap removes or adds a dot. The keyboard can do the same with a cursor.

import { clamp, contains, distance, medianLength, midpoint, minBy } from "../geometry.js";
import type { Box, Change, Point, Segment, SelectedFigure, Work } from "../protocol.js";
import { announce, byId, onClick } from "./dom.js";
import type { Drag, Tool } from "./gestures.js";
import { isSameSegment, type Lattice, withLine } from "./lattice.js";
import { showNotice } from "./notice.js";
import type { Stage } from "./stage.js";
import {
  describeTarget,
  distanceToTarget,
  hitTest,
  nearestPointOnTarget,
  nearestTarget,
  nextInDirection,
  type Target,
  targetsOf,
} from "./targets.js";
import { lastChange, stepHistory, withChange } from "./work.js";

/**
 * How far from a target, in screen pixels, a tap still hits it. A lower value makes fingers miss; a higher one leaves
 * no room to tap a gap.
 */
const MAX_TAP_RADIUS_PX = 24;

/**
 * A second limit on the tap radius, as a fraction of the median side. A lower value makes taps miss in a small figure;
 * a higher one lets them reach the neighbouring sides.
 */
const MAX_TAP_RADIUS_IN_SIDES = 0.3;

/**
 * A tap this close to a line, in screen pixels, hits it even if a gap is closer. A lower value adds lines by accident;
 * a higher one makes short gaps impossible to fill.
 */
const ON_LINE_RADIUS_PX = 10;

/**
 * The head start, in screen pixels, of the last thing tapped over other targets, since snapping may have moved it. A
 * lower value makes a second tap fail to undo; a higher one undoes when a neighbour was meant.
 */
const SECOND_TAP_BIAS_PX = 3;

/**
 * If the median side is shorter than this, in screen pixels, a tap zooms in instead of editing. A lower value removes
 * the wrong side; a higher one zooms needlessly.
 */
const MIN_TAPPABLE_SIDE_PX = 16;

/** The width of the figure's lines, in screen pixels, when its sides are long. */
const MAX_STROKE_PX = 3;

/** The width to which the figure's lines shrink, in screen pixels, when its sides are very short. */
const MIN_STROKE_PX = 0.75;

/** How the tool acts on the open puzzle. */
export interface EditHandlers {
  /** Queues an edit. `edit` is called once the earlier edits have been shown. */
  update(edit: (work: Work) => Work | undefined): void;

  /** Selects another figure. */
  choose(figure: Box): void;
}

export class EditTool implements Tool {
  #targets: Target[] = [];
  #otherFigures: Box[] = [];
  #home: Box | null = null;
  #box: Box = [
    [0, 0],
    [1, 1],
  ];
  #medianSide = Infinity;
  #hasDots = false;
  #lattice: Lattice | null = null;

  /** The target under the keyboard cursor. */
  #cursor: Target | undefined;

  /** The corner at which the keyboard user started a new line. */
  #anchor: Point | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly handlers: EditHandlers,
  ) {
    onClick("fix", () => (this.isEditing = !this.isEditing));
    onClick("pen", () => (this.isDrawing = !this.isDrawing));
    onClick("dotting", () => (this.#isPlacingDots = !this.#isPlacingDots));
    stage.element.addEventListener("blur", () => this.cancel());
    stage.element.addEventListener("painted", () => {
      stage.element.style.setProperty(
        "--pen",
        `${clamp((this.#medianSide * stage.scale) / 12, MIN_STROKE_PX, MAX_STROKE_PX)}px`,
      );
    });
  }

  /** Whether the editing tools are showing. */
  get isEditing(): boolean {
    return document.body.classList.contains("fixing");
  }

  set isEditing(isOn: boolean) {
    Object.assign(byId("fix"), {
      ariaExpanded: String(document.body.classList.toggle("fixing", isOn)),
      textContent: isOn ? "Done" : "Fix mistakes",
    });
    if (!isOn) this.isDrawing = this.#isPlacingDots = false;
  }

  /** Whether Dots mode is on, in which a tap places the first dot of an empty figure. */
  get #isPlacingDots(): boolean {
    return byId("dotting").ariaPressed === "true";
  }

  set #isPlacingDots(isOn: boolean) {
    byId("dotting").ariaPressed = String(isOn);
    if (isOn) this.isDrawing = false;
  }

  /** Whether Draw mode is on. When it is off no drag draws, so the user can swipe anywhere. */
  get isDrawing(): boolean {
    return document.body.classList.contains("drawing");
  }

  set isDrawing(isOn: boolean) {
    byId("pen").ariaPressed = String(document.body.classList.toggle("drawing", isOn));
    if (isOn) [this.isEditing, this.#isPlacingDots] = [true, false];
  }

  /** Prepares to edit a figure. `others` are the boxes of the figures that a tap can select instead. */
  show(selected: SelectedFigure, lattice: Lattice | null, others: Box[]): void {
    this.#targets = targetsOf(selected, lattice);
    this.#home = selected.home;
    this.#box = lattice?.box ?? selected.box;
    this.#lattice = lattice;
    this.#otherFigures = others;
    this.#medianSide =
      medianLength(lattice?.sides ?? [...selected.sides, ...selected.dropped, ...neighbourSegments(selected.dots)]) ??
      Infinity;
    this.#hasDots = selected.dots.length > 0 && selected.sides.length === 0;
    document.body.classList.toggle("dotted", this.#hasDots);
    const dropped = this.#targets.filter(({ kind }) => kind === "dropped").map(({ points }) => points);
    this.stage.draw("wash", dropped);
    this.stage.draw("dropped", dropped);
    const at = this.#cursor?.at;
    this.#moveCursor(at && minBy(this.#targets, (target) => distance(target.at, at)));
  }

  tap(position: Point): void {
    this.cancel();
    const target = this.#targetAt(position);
    const other = this.#otherFigures.find((box) => contains(box, position));
    if (other && (!target || !contains(this.#box, position))) return this.handlers.choose(other);
    if (target && this.#isTooSmallToTap()) {
      return this.stage.zoom(
        (3 * MIN_TAPPABLE_SIDE_PX) / (this.#medianSide * this.stage.scale),
        this.stage.toScreen(position),
      );
    }
    this.handlers.update((work) => {
      const target = this.#targetAt(position);
      const isForDots = this.#hasDots || (this.#isPlacingDots && this.#targets.length === 0);
      const dot: Change | undefined = isForDots
        ? { do: "dot", at: position, figure: this.#home, tapped: [position] }
        : undefined;
      const change = target ? this.#toggleChange(target) : dot;
      const next = this.#undoIfSecondTap(work, position, target) ?? (change && withChange(work, change));
      if (next) {
        this.isEditing = true;
      } else {
        showNotice(
          this.isDrawing
            ? "Drag from one corner to another to draw a line."
            : "There is no line or gap there. To add a line, choose Fix mistakes, then Draw.",
        );
      }
      return next;
    });
  }

  hover(position?: Point): void {
    if (!this.#cursor) this.#highlight(position && this.#targetAt(position));
  }

  startDrag(position: Point): Drag | undefined {
    const end = (position: Point): Point | undefined => this.#snap(position) ?? (this.#lattice ? undefined : position);
    const from = this.isDrawing ? end(position) : undefined;
    if (!from) return undefined;
    this.cancel();
    return {
      move: (to) => this.#highlight({ kind: "gap", points: [from, end(to) ?? to], at: from }),
      end: (position) => {
        this.#highlight(undefined);
        const to = position && end(position);
        if (to && distance(from, to) > this.#tapRadius()) {
          this.#addLine([from, to]);
        } else if (position) {
          showNotice(to ? "That line is too short. Zoom in to draw it." : "End the line on a point of the grid.");
        }
      },
    };
  }

  onArrowKey(direction: Point): void {
    const targets = this.#anchor ? this.#targets.filter(isCorner) : this.#targets;
    const first = (): Target | undefined => minBy(targets, ({ at }) => distance(at, this.#box[0]));
    const target = this.#cursor ? (nextInDirection(targets, this.#cursor.at, direction) ?? this.#cursor) : first();
    this.#moveCursor(target);
    if (!target) return;
    this.stage.reveal(target.at);
    const onCorner = this.#anchor ? "ends the line" : "starts a line";
    const action = isCorner(target) ? onCorner : isMissing(target) ? "draws it" : "removes it";
    announce(`${describeTarget(target, this.#box)} Enter ${action}.`);
  }

  enter(): void {
    const target = this.#cursor;
    const anchor = this.#anchor;
    if (!target) return this.onArrowKey([0, 0]);
    this.isEditing = true;
    if (!isCorner(target)) return this.handlers.update((work) => withChange(work, this.#toggleChange(target)));
    this.#anchor = anchor ? undefined : target.at;
    this.#moveCursor(target);
    if (!anchor) {
      announce("Line started. Go to its other corner and press Enter, or Escape to stop.");
    } else if (distance(anchor, target.at) > 0) {
      this.#addLine([anchor, target.at]);
    }
  }

  cancel(): void {
    this.#anchor = undefined;
    this.#moveCursor(undefined);
  }

  /** The work with its last change undone, if that change was a tap on the same thing. */
  #undoIfSecondTap(work: Work, position: Point, target: Target | undefined): Work | undefined {
    const { tapped: points, figure } = lastChange(work) ?? {};
    if (!points?.[0] || String(figure) !== String(this.#home)) return undefined;
    const distanceToLast = distanceToTarget({ kind: "line", points, at: points[0] }, position);
    const distanceToOther =
      target && target.kind !== "gap"
        ? distanceToTarget(target, position) + SECOND_TAP_BIAS_PX / this.stage.scale
        : Infinity;
    return distanceToLast < Math.min(this.#tapRadius(), distanceToOther) ? stepHistory(work, -1) : undefined;
  }

  /** The change that adds `target` if it is missing, and otherwise removes it. */
  #toggleChange(target: Target): Change {
    const side = target.points as Segment;
    const lattice = this.#lattice;
    const tapDetails = { figure: this.#home, tapped: target.points };
    if (isMissing(target)) return { ...this.#addLineChange(side), ...tapDetails };
    if (!lattice) return { do: "drop", at: target.at, ...tapDetails };
    return {
      do: "draw",
      sides: lattice.drawn.filter((drawn) => !isSameSegment(drawn, side)),
      isTriangular: lattice.isTriangular,
      ...tapDetails,
    };
  }

  #addLineChange(side: Segment): Change {
    const lattice = this.#lattice;
    const figure = this.#home;
    return lattice
      ? { do: "draw", sides: withLine(lattice, side), isTriangular: lattice.isTriangular, figure }
      : { do: "add", side, figure };
  }

  #addLine(side: Segment): void {
    this.handlers.update((work) => withChange(work, this.#addLineChange(side)));
  }

  #isTooSmallToTap(): boolean {
    return this.#medianSide * this.stage.scale < MIN_TAPPABLE_SIDE_PX;
  }

  /** How far from a target a tap still hits it, in picture coordinates. */
  #tapRadius(): number {
    return Math.min(MAX_TAP_RADIUS_PX / this.stage.scale, MAX_TAP_RADIUS_IN_SIDES * this.#medianSide);
  }

  #targetAt(position: Point): Target | undefined {
    return hitTest(
      this.#targets,
      position,
      this.#isTooSmallToTap() ? this.#medianSide : this.#tapRadius(),
      ON_LINE_RADIUS_PX / this.stage.scale,
    );
  }

  /** The nearest corner within reach, or else the nearest point of a line within reach. */
  #snap(position: Point): Point | undefined {
    const corner = nearestTarget(this.#targets.filter(isCorner), position, this.#tapRadius() * (this.#lattice ? 2 : 1));
    const line = nearestTarget(
      this.#targets.filter(({ kind }) => kind === "line"),
      position,
      this.#tapRadius() / 2,
    );
    return corner?.at ?? (line && nearestPointOnTarget(line, position));
  }

  /** Moves the keyboard cursor to `target`, or hides it. */
  #moveCursor(target: Target | undefined): void {
    this.#cursor = target;
    const drawn = target && this.#anchor && ([this.#anchor, target.at] as const);
    this.#highlight(drawn ? { kind: "gap", points: drawn, at: midpoint(drawn) } : target);
  }

  #highlight(target: Target | undefined): void {
    this.stage.draw("cursor", target ? [target.points] : []);
    byId("cursor").setAttribute("class", target && isMissing(target) ? "gap" : (target?.kind ?? ""));
  }
}

const isCorner = ({ kind }: Target): boolean => kind === "corner";
const isMissing = ({ kind }: Target): boolean => kind === "gap" || kind === "dropped";

/** A segment from each of the first 20 dots to its nearest neighbour, to estimate their spacing. */
function neighbourSegments(dots: Point[]): Segment[] {
  return dots.slice(0, 20).flatMap((dot): Segment[] => {
    const next = minBy(dots, (other) => distance(dot, other) || Infinity);
    return next ? [[dot, next]] : [];
  });
}
