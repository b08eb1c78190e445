// One figure, as it stands after some corrections.

import { distance } from "../geometry.js";
import { type Box, type Brief, type Change, type Doubt, type Drawing, type Settings, type Side, type Snapshot, type Summary, USUAL } from "../protocol.js";
import type { Counted } from "./library.js";

export type Correction = Extract<Change, { do: "add" | "dot" | "drop" | "clear" | "settle" }>;

export interface Origin {
  id: string;
  home: Box;
  /** Without one, it follows what is drawn. */
  likely?: string;
  /** The kind that was chosen for the figure that this one replaced, or that was saved with it. */
  asked?: string;
  /** Whether it came with saved corrections. */
  isRestored?: boolean;
  /** Takes on the freeing of an answer. */
  own(counted: Counted): Counted;
}

export const summaryOf = (counted: Counted): Summary => JSON.parse(counted.summary()) as Summary;

export class Figure {
  /** By the kind that is counted beside the usual ones, or by "". */
  #answers = new Map<string, { counted: Counted; summary: Summary }>();

  /** `first` counts the `extra` kind too. */
  constructor(
    readonly origin: Origin,
    private readonly first: Counted,
    private readonly extra = "",
    readonly corrections: Correction[] = [],
  ) {
    this.#answers.set(extra, { counted: origin.own(first), summary: summaryOf(first) });
  }

  get isMended(): boolean {
    return this.corrections.length > 0 || Boolean(this.origin.isRestored);
  }

  /** Whether the user has had a hand in its lines, if only by a crop. */
  get isCorrected(): boolean {
    return this.#answer(this.extra).summary.isCorrected;
  }

  counted(kind: string): Counted {
    return this.#answer(kind).counted;
  }

  brief({ kind: chosen, ...entry }: Settings): Brief {
    const { id, home, asked, likely } = this.origin;
    const { lead } = this.#answer(this.extra).summary;
    const kind = chosen ?? asked ?? likely ?? lead[0] ?? "squares";
    const twin = (chosen ?? asked ?? likely) ? undefined : lead[1];
    const { summary } = this.#answer(kind);
    return { ...summary, entry: { ...summary.entry, ...entry }, id, home, kind, twin, isAsked: Boolean(chosen ?? asked), isMended: this.isMended };
  }

  snapshot(settings: Settings): Snapshot {
    const since = this.corrections.slice(this.corrections.findLastIndex((change) => change.do === "clear") + 1);
    const dropped = since.flatMap((change) => (change.do === "drop" && change.tapped?.length === 2 ? [change.tapped as Side] : []));
    return { ...this.brief(settings), ...(JSON.parse(this.first.drawing()) as Drawing), dropped };
  }

  askedFor(kind: string | undefined): Figure {
    return kind ? new Figure({ ...this.origin, asked: kind }, this.first, this.extra, this.corrections) : this;
  }

  corrected(change: Correction): Figure {
    const next = (counted: Counted, extra = this.extra): Figure => new Figure(this.origin, counted, extra, [...this.corrections, change]);
    if (change.do === "add") return next(this.first.add(...change.side[0], ...change.side[1]));
    if (change.do === "dot") return next(this.first.addDot(...change.at));
    if (change.do === "drop") return next(this.first.drop(...change.at));
    if (change.do === "clear") return next(this.first.clear());
    // Another release may give that number to another doubt.
    const { counted, summary } = this.#answer(change.kind);
    const [x1, y1, x2, y2] = change.place;
    const isThere = ({ place: [from, to] }: Doubt): boolean => distance(from, [x1, y1]) < 1 && distance(to, [x2, y2]) < 1;
    const doubt = summary.doubts.find((own) => own.number === change.doubt && isThere(own));
    if (!doubt) throw new Error(`the question at ${Math.round((x1 + x2) / 2)},${Math.round((y1 + y2) / 2)} is no longer asked`);
    return next(counted.settle(doubt.number, change.isFlipped), counted === this.first ? this.extra : extraOf(change.kind));
  }

  #answer(kind: string): { counted: Counted; summary: Summary } {
    // The figure itself may have asked for more than the usual kinds. A kind that the user picks replaces its page's question.
    const own = this.#answers.get("");
    const isReplaced = own?.summary.headline && kind !== "" && kind !== own.summary.headline.kind;
    const extra = isReplaced ? kind : extraOf(kind);
    let answer = own && !isReplaced && kind in own.summary.counts ? own : this.#answers.get(extra);
    if (!answer) {
      const counted = this.origin.own(this.first.asked(extra || "squares"));
      this.#answers.set(extra, (answer = { counted, summary: summaryOf(counted) }));
    }
    return answer;
  }
}

export const extraOf = (kind: string): string => (USUAL.includes(kind) ? "" : kind);
