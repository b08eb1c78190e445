// One figure in the worker, after some corrections. It wraps the library's counted figure and caches the count of each
// kind. A correction returns a new `Figure`, so earlier ones remain for undo.

import { distance } from "../geometry.js";
import {
  BASIC_KINDS,
  type Box,
  type Change,
  type Doubt,
  type Drawing,
  type FigureInfo,
  type FigureSettings,
  type Segment,
  type SelectedFigure,
  type Summary,
} from "../protocol.js";
import type { Counted } from "./library.js";

/** A change that edits one figure, as opposed to the whole page. */
export type Correction = Extract<Change, { do: "add" | "dot" | "drop" | "clear" | "settle" }>;

/** What all the corrected versions of a figure have in common. */
export interface FigureOrigin {
  id: string;
  home: Box;

  /** The kind to show until the user chooses one. Without it, the library's guess is used. */
  defaultKind?: string;

  /** The kind that was chosen for the figure that this one replaced, or that was saved with it. */
  asked?: string;

  /** Whether the figure was loaded with saved corrections. */
  isRestored?: boolean;

  /** Registers a WebAssembly value to be freed with the page, and returns it. */
  own(counted: Counted): Counted;
}

export const summaryOf = (counted: Counted): Summary => JSON.parse(counted.summary()) as Summary;

export class Figure {
  /** The cached counts, by the kind that was counted besides the basic ones, or by "" for those alone. */
  #answers = new Map<string, { counted: Counted; summary: Summary }>();

  /** `base` has the counts of the basic kinds and of `extraKind`. */
  constructor(
    readonly origin: FigureOrigin,
    private readonly base: Counted,
    private readonly extraKind = "",
    readonly corrections: Correction[] = [],
  ) {
    this.#answers.set(extraKind, { counted: origin.own(base), summary: summaryOf(base) });
  }

  /** Whether the figure has corrections, made here or loaded from a file. */
  get hasUserEdits(): boolean {
    return this.corrections.length > 0 || Boolean(this.origin.isRestored);
  }

  /** Whether the user has influenced its lines, if only by a crop. */
  get isCorrected(): boolean {
    return this.#answer(this.extraKind).summary.isCorrected;
  }

  /** The library's figure with `kind` counted. */
  counted(kind: string): Counted {
    return this.#answer(kind).counted;
  }

  /** The figure's counts and status, with the user's settings applied. */
  info({ kind: chosen, ...entry }: FigureSettings): FigureInfo {
    const { id, home, asked, defaultKind } = this.origin;
    const { lead } = this.#answer(this.extraKind).summary;
    const kind = chosen ?? asked ?? defaultKind ?? lead[0] ?? "squares";
    const secondKind = (chosen ?? asked ?? defaultKind) ? undefined : lead[1];
    const { summary } = this.#answer(kind);
    return {
      ...summary,
      entry: { ...summary.entry, ...entry },
      id,
      home,
      kind,
      secondKind,
      isKindChosen: Boolean(chosen ?? asked),
      hasUserEdits: this.hasUserEdits,
    };
  }

  /** The result of `info`, plus the geometry for drawing and editing. */
  selected(settings: FigureSettings): SelectedFigure {
    const sinceLastClear = this.corrections.slice(
      this.corrections.findLastIndex((change) => change.do === "clear") + 1,
    );
    const dropped = sinceLastClear.flatMap((change) =>
      change.do === "drop" && change.tapped?.length === 2 ? [change.tapped as Segment] : [],
    );
    return { ...this.info(settings), ...(JSON.parse(this.base.drawing()) as Drawing), dropped };
  }

  /** The same figure, showing `kind` if one is given. */
  withKind(kind: string | undefined): Figure {
    return kind ? new Figure({ ...this.origin, asked: kind }, this.base, this.extraKind, this.corrections) : this;
  }

  /** The figure after one more correction. Throws if the correction cannot be made. */
  corrected(change: Correction): Figure {
    const next = (counted: Counted, extraKind = this.extraKind): Figure =>
      new Figure(this.origin, counted, extraKind, [...this.corrections, change]);
    if (change.do === "add") return next(this.base.add(...change.side[0], ...change.side[1]));
    if (change.do === "dot") return next(this.base.addDot(...change.at));
    if (change.do === "drop") return next(this.base.drop(...change.at));
    if (change.do === "clear") return next(this.base.clear());
    // Another release may give the same number to a different doubt, so check its position too.
    const { counted, summary } = this.#answer(change.kind);
    const [x1, y1, x2, y2] = change.place;
    const isAtSamePlace = ({ place: [from, to] }: Doubt): boolean =>
      distance(from, [x1, y1]) < 1 && distance(to, [x2, y2]) < 1;
    const doubt = summary.doubts.find((candidate) => candidate.number === change.doubt && isAtSamePlace(candidate));
    if (!doubt) {
      throw new Error(`the question at ${Math.round((x1 + x2) / 2)},${Math.round((y1 + y2) / 2)} is no longer asked`);
    }
    return next(
      counted.settle(doubt.number, change.isFlipped),
      counted === this.base ? this.extraKind : extraKindOf(change.kind),
    );
  }

  /** The counts that include `kind`, computed on first use. */
  #answer(kind: string): { counted: Counted; summary: Summary } {
    // The first reading may have counted more than the basic kinds. A kind that the user picks replaces the question
    // printed on the page.
    const initial = this.#answers.get("");
    const isReplaced = initial?.summary.headline && kind !== "" && kind !== initial.summary.headline.kind;
    const extraKind = isReplaced ? kind : extraKindOf(kind);
    let answer = initial && !isReplaced && kind in initial.summary.counts ? initial : this.#answers.get(extraKind);
    if (!answer) {
      const counted = this.origin.own(this.base.asked(extraKind || "squares"));
      answer = { counted, summary: summaryOf(counted) };
      this.#answers.set(extraKind, answer);
    }
    return answer;
  }
}

/** `kind` if it needs a count of its own, or "" if it is one of the basic kinds. */
export const extraKindOf = (kind: string): string => (BASIC_KINDS.includes(kind) ? "" : kind);
