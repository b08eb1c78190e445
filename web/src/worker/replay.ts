// One page's figures after each change of its journal.

import { holds, least, middle, overlap } from "../geometry.js";
import type { Box, Change, Journal } from "../protocol.js";
import { Figure, summaryOf } from "./figure.js";
import type { Counted, Library, Page } from "./library.js";

/** A picture with so many figures opens as a worksheet. With two, one is mostly an example or a part of the next puzzle. */
const WORKSHEET = 3;
/** Two readings are of one figure if their boxes overlap by this share. Less gives a figure the corrections of its part. */
const SAME_PLACE = 0.8;

export interface State {
  figures: Figure[];
  isEach: boolean;
  crop: Box | null;
  /** The corrected figures, in view or not. One comes back whenever its place is read again. */
  corrected: Figure[];
  refusals: (string | null)[];
}

/** The one whose home fits `box` best, or else the first. */
export const figureAt = (figures: Figure[], box: Box | null): Figure | undefined =>
  least(figures, ({ origin }) => (box ? -overlap(origin.home, box) : 0));

export class Replay {
  #owned = new Set<Counted>();
  #readings = new Map<string, Figure[]>();
  #first: State | undefined;
  /** Each change as JSON, and the state after it. */
  #later: { change: string; state: State }[] = [];

  constructor(
    private readonly library: Library,
    private readonly number: number,
    readonly page: Page | null,
    private readonly isDocument: boolean,
  ) {}

  after({ changes, done }: Journal): State {
    let state = (this.#first ??= this.#opened());
    changes.slice(0, done).forEach((change, index) => {
      const json = JSON.stringify(change);
      if (this.#later[index]?.change !== json) this.#later.splice(index, Infinity, { change: json, state: this.#tried(state, change) });
      state = this.#later[index]?.state ?? state;
    });
    return state;
  }

  free(): void {
    for (const value of [...this.#owned, this.page]) value?.free();
  }

  #opened(): State {
    const state = (figures: Figure[], isEach: boolean): State => ({ figures, isEach, crop: null, corrected: [], refusals: [] });
    if (!this.page) return state([this.#drawn({ sides: [], isTriangular: false })], false);
    if (this.isDocument) return state(this.#read(null, true), true);
    const main = this.#read(null, false);
    const others = main[0]?.brief(undefined).answer.others.length ?? 0;
    const each = 1 + others >= WORKSHEET ? this.#read(null, true) : [];
    return each.length >= WORKSHEET ? state(each, true) : state(main, false);
  }

  #tried(state: State, change: Change): State {
    try {
      return { ...state, ...this.#changed(state, change), refusals: [...state.refusals, null] };
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return { ...state, refusals: [...state.refusals, (error as Error).message] };
    }
  }

  #changed(state: State, change: Change): Partial<State> {
    const inHand = figureAt(state.figures, change.figure);
    if (change.do === "draw") return { figures: [this.#drawn(change)] };
    if (change.do === "trace") return { figures: [...state.figures, this.#blank(state.crop)] };
    if (change.do === "read") return this.#readAgain(state, change, inHand);
    if (!inHand || (state.isEach && !isAt(inHand, change.figure))) throw new Error("that figure is gone");
    const corrected = inHand.corrected(change);
    return {
      figures: state.figures.map((figure) => (figure === inHand ? corrected : figure)),
      corrected: [corrected, ...state.corrected.filter(({ origin }) => origin !== inHand.origin)],
    };
  }

  /** On a worksheet a crop reads one part again, and the other figures stay. */
  #readAgain(state: State, { crop, isEach, kind }: Extract<Change, { do: "read" }>, inHand: Figure | undefined): Partial<State> {
    // The figure in hand is cropped in order to get another reading of it.
    const kept = state.corrected.filter((figure) => !crop || figure !== inHand);
    const found = this.#read(crop, isEach).map((figure) => kept.find((old) => isAt(old, figure.origin.home)) ?? figure.askedFor(kind));
    if (!crop || !isEach) return { figures: found, crop, isEach };
    const isCropped = ({ origin }: Figure): boolean => holds(crop, middle(origin.home));
    const figures = state.figures.filter((figure) => !isCropped(figure));
    const place = state.figures.findIndex(isCropped);
    if (!found.length) found.push((this.#read(crop, false)[0] ?? this.#blank(crop)).askedFor(kind));
    figures.splice(place < 0 ? figures.length : place, 0, ...found);
    return { figures, crop, isEach };
  }

  #read(crop: Box | null, isEach: boolean): Figure[] {
    const key = JSON.stringify([crop, isEach]);
    let figures = this.#readings.get(key);
    if (!figures) {
      const part = new Uint32Array(crop ? [...crop[0], crop[1][0] - crop[0][0], crop[1][1] - crop[0][1]] : []);
      const found = isEach ? this.page?.each(part) : [this.page?.main(part)];
      figures = (found ?? []).flatMap((counted) => (counted ? [this.#figure(counted, summaryOf(counted))] : []));
      this.#readings.set(key, figures);
    }
    return figures;
  }

  #blank(crop: Box | null): Figure {
    if (!this.page) throw new Error("there is no picture to trace");
    const counted = this.page.blank();
    return this.#figure(counted, { box: crop ?? summaryOf(counted).box });
  }

  #drawn({ sides, isTriangular }: Pick<Extract<Change, { do: "draw" }>, "sides" | "isTriangular">): Figure {
    const counted = this.library.Counted.ofSides(new Float64Array(sides.flat(2)));
    // A drawing has no place of its own, so its home only tells the two grids apart.
    return this.#figure(counted, { box: [[0, 0], [1, isTriangular ? 2 : 1]], likely: isTriangular ? "triangles" : "squares" });
  }

  #figure(counted: Counted, { box, likely }: { box: Box; likely?: string }): Figure {
    const own = (value: Counted): Counted => (this.#owned.add(value), value);
    return new Figure({ id: `${this.number} ${box.flat().map(Math.round).join()}`, home: box, likely, own }, counted);
  }
}

const isAt = ({ origin }: Figure, box: Box | null): boolean => box !== null && overlap(origin.home, box) > SAME_PLACE;
