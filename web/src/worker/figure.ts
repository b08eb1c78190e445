// One figure, as it stands after some corrections.

import { type Box, type Brief, type Change, type Drawing, type Side, type Snapshot, type Summary, USUAL } from "../protocol.js";
import type { Counted } from "./library.js";

export type Correction = Extract<Change, { do: "add" | "drop" | "settle" }>;

export interface Origin {
  id: string;
  home: Box;
  /** Without one, it follows what is drawn. */
  likely?: string;
  /** The kind that was chosen for the figure that this one replaced. */
  asked?: string;
  /** Takes on the freeing of an answer. */
  own(counted: Counted): Counted;
}

/** The shaded share is put among the counts, and so is the answer to a question in words. */
export function summaryOf(counted: Counted): Summary {
  const summary = JSON.parse(counted.summary()) as Summary;
  if (summary.answer.shaded !== undefined) summary.answer.counts.shaded = summary.answer.shaded;
  const { answer, headline } = summary;
  if (!headline) return summary;
  const { kind, shape } = headline;
  answer.counts[kind] = answer.asked?.answer ?? answer.counts[shape] ?? null;
  for (const { otherwise } of answer.doubt_details) if (otherwise) otherwise[kind] = otherwise.asked ?? otherwise[shape] ?? null;
  [answer.lead[0], answer.working[kind], summary.sums[kind]] = [kind, headline, headline.sum ?? undefined];
  return summary;
}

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

  counted(kind: string): Counted {
    return this.#answer(kind).counted;
  }

  brief(chosen: string | undefined): Brief {
    const { id, home, asked, likely } = this.origin;
    const lead = this.#answer(this.extra).summary.answer.lead;
    const kind = chosen ?? asked ?? likely ?? lead[0] ?? "squares";
    const twin = (chosen ?? asked ?? likely) ? undefined : lead[1];
    return { ...this.#answer(kind).summary, id, home, kind, twin, isAsked: Boolean(chosen ?? asked), isMended: this.corrections.length > 0 };
  }

  snapshot(chosen: string | undefined): Snapshot {
    const dropped = this.corrections.flatMap((change) => (change.do === "drop" && change.tapped?.length === 2 ? [change.tapped as Side] : []));
    return { ...this.brief(chosen), ...(JSON.parse(this.first.drawing()) as Drawing), dropped };
  }

  askedFor(kind: string | undefined): Figure {
    return kind ? new Figure({ ...this.origin, asked: kind }, this.first, this.extra, this.corrections) : this;
  }

  corrected(change: Correction): Figure {
    const next = (counted: Counted, extra = this.extra): Figure => new Figure(this.origin, counted, extra, [...this.corrections, change]);
    if (change.do === "add") return next(this.first.add(...change.side[0], ...change.side[1]));
    if (change.do === "drop") return next(this.first.drop(...change.at));
    // A newer version of the page may give that number to another doubt.
    const { counted, summary } = this.#answer(change.kind);
    const doubt = summary.answer.doubt_details.find(({ place, number }) => number === change.doubt && String(place) === String(change.place));
    if (!doubt) throw new Error("that doubt is gone");
    return next(counted.settle(doubt.number, change.isFlipped), counted === this.first ? this.extra : extraOf(change.kind));
  }

  #answer(kind: string): { counted: Counted; summary: Summary } {
    // The figure itself may have asked for more than the usual kinds. A kind that the user picks replaces its page's question.
    const own = this.#answers.get("");
    const isReplaced = own?.summary.headline && kind !== "" && kind !== own.summary.headline.kind;
    const extra = isReplaced ? kind : extraOf(kind);
    let answer = own && !isReplaced && kind in own.summary.answer.counts ? own : this.#answers.get(extra);
    if (!answer) {
      const counted = this.origin.own(this.first.asked(extra || "squares"));
      this.#answers.set(extra, (answer = { counted, summary: summaryOf(counted) }));
    }
    return answer;
  }
}

const extraOf = (kind: string): string => (USUAL.includes(kind) ? "" : kind);
