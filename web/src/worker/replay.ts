// One page's figures after each change of its journal.

import { holds, least, middle, overlap, size } from "../geometry.js";
import { idOf, SAME_PLACE } from "../ids.js";
import type { Box, Change, Journal } from "../protocol.js";
import { extraOf, Figure, type Origin, summaryOf } from "./figure.js";
import { type Counted, type Library, type Page, using } from "./library.js";

/** A picture with so many figures opens as a worksheet. With two, one is mostly an example or a part of the next puzzle. */
const WORKSHEET = 3;

export interface State {
  figures: Figure[];
  isEach: boolean;
  crop: Box | null;
  /** The corrected figures, in view or not. One comes back whenever its place is read again. */
  corrected: Figure[];
  refusals: (string | null)[];
  lapsed: string[];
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
    private readonly checksum: number,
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
    const state = (figures: Figure[], isEach: boolean): State => ({ figures, isEach, crop: null, corrected: [], refusals: [], lapsed: [] });
    if (!this.page) return state([this.#drawn({ sides: [], isTriangular: false })], false);
    if (this.isDocument) return state(this.#read(null, true), true);
    const main = this.#read(null, false);
    const others = main[0]?.brief({}).others.length ?? 0;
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
    if (change.do === "restore") return this.#restored(change.corrections);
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
    const read = this.#read(crop, isEach);
    // A number line has no figure until a question asks for its loose ends.
    const found = (read.length || !kind ? read : this.#read(crop, isEach, kind)).map((figure) => kept.find((old) => isAt(old, figure.origin.home)) ?? figure.askedFor(kind));
    if (!crop) return { figures: withOwn(found, state, isEach), crop, isEach };
    if (!isEach) return { figures: found, crop, isEach };
    const isCropped = ({ origin }: Figure): boolean => holds(crop, middle(origin.home));
    const figures = state.figures.filter((figure) => !isCropped(figure));
    const place = state.figures.findIndex(isCropped);
    if (!found.length) found.push((this.#read(crop, false)[0] ?? this.#blank(crop)).askedFor(kind));
    figures.splice(place < 0 ? figures.length : place, 0, ...found);
    return { figures, crop, isEach };
  }

  #read(crop: Box | null, isEach: boolean, kind?: string): Figure[] {
    const key = JSON.stringify([crop, isEach, kind]);
    let figures = this.#readings.get(key);
    if (!figures) {
      figures = (this.page?.read(numbersOf(crop), isEach, kind) ?? []).map((counted) => this.#figure(counted, { home: summaryOf(counted).home }));
      this.#readings.set(key, figures);
    }
    return figures;
  }

  #restored(corrections: string): Partial<State> {
    if (!this.page) throw new Error("a drawing takes no saved corrections");
    return using(this.page.restore(corrections, this.number, this.checksum), ({ figures: answers, lapsed, isEach }) => {
      const figures = answers.map((counted) => {
        const { home, entry, isCorrected } = summaryOf(counted);
        return this.#figure(counted, { home, asked: entry.kind ?? undefined, isRestored: isCorrected }, extraOf(entry.kind ?? ""));
      });
      return { figures, lapsed, isEach: isEach || this.isDocument, crop: null, corrected: figures.filter(({ isMended }) => isMended) };
    });
  }

  #blank(crop: Box | null): Figure {
    if (!this.page) throw new Error("there is no picture to trace");
    const counted = this.page.blank(numbersOf(crop));
    return this.#figure(counted, { home: summaryOf(counted).box });
  }

  #drawn({ sides, isTriangular }: Pick<Extract<Change, { do: "draw" }>, "sides" | "isTriangular">): Figure {
    const counted = this.library.Counted.ofSides(new Float64Array(sides.flat(2)));
    // A drawing has no place of its own, so its home only tells the two grids apart.
    return this.#figure(counted, { home: [[0, 0], [1, isTriangular ? 2 : 1]], likely: isTriangular ? "triangles" : "squares" });
  }

  #figure(counted: Counted, origin: Omit<Origin, "id" | "own">, extra = ""): Figure {
    const own = (value: Counted): Counted => (this.#owned.add(value), value);
    return new Figure({ ...origin, id: idOf(this.number, origin.home), own }, counted, extra);
  }
}

/** The figures that were `found`, and those of the last `state` that the user traced or found by a crop. */
function withOwn(found: Figure[], state: State, isEach: boolean): Figure[] {
  const missing = state.figures.filter((figure) => !found.includes(figure) && (isEach ? figure.isCorrected : figure.isMended));
  if (!isEach) return missing.length && (!state.isEach || !found.length) ? missing.slice(0, 1) : found;
  const isCovered = ({ origin }: Figure): boolean => missing.some((figure) => holds(figure.brief({}).box, middle(origin.home)));
  return [...found.filter((figure) => figure.isMended || !isCovered(figure)), ...missing];
}

const isAt = ({ origin }: Figure, box: Box | null): boolean => box !== null && overlap(origin.home, box) > SAME_PLACE;

/** X, Y, width and height, or none for the whole picture. */
const numbersOf = (crop: Box | null): Uint32Array => new Uint32Array(crop ? [...crop[0], ...size(crop)] : []);
