// Computes a page's figures by reading the page and replaying its edit history. The state after each change is cached,
// so undo, redo and a new edit repeat no earlier work.

import { contains, midpoint, minBy, overlapRatio, size } from "../geometry.js";
import { figureId, MIN_SAME_FIGURE_OVERLAP } from "../ids.js";
import type { Box, Change, EditHistory } from "../protocol.js";
import { extraKindOf, Figure, type FigureOrigin, summaryOf } from "./figure.js";
import { type Counted, type Library, type Page, using } from "./library.js";

/**
 * A picture with at least this many figures opens as a worksheet. With only two, one is usually an example or a part of
 * the next puzzle; a higher value would miss short worksheets.
 */
const MIN_WORKSHEET_FIGURES = 3;

/** A page's figures after some changes. See `PageResult` for the fields that it shares. */
export interface PageState {
  figures: Figure[];
  isEach: boolean;
  crop: Box | null;

  /** Every corrected figure, showing or not. One comes back whenever its place is read again. */
  corrected: Figure[];
  changeErrors: (string | null)[];
  staleCorrections: string[];
}

/** The figure whose home overlaps `box` most, or else the first. */
export const figureAt = (figures: Figure[], box: Box | null): Figure | undefined =>
  minBy(figures, ({ origin }) => (box ? -overlapRatio(origin.home, box) : 0));

/** One decoded page, with its cached readings and states. */
export class PageReplay {
  /** The WebAssembly values to free with this page. */
  #owned = new Set<Counted>();

  /** The figures that were read, by the JSON of the options that they were read with. */
  #readings = new Map<string, Figure[]>();
  #initialState: PageState | undefined;

  /** Each change as JSON, and the state after it. */
  #cachedSteps: { change: string; state: PageState }[] = [];

  constructor(
    private readonly library: Library,
    private readonly number: number,
    readonly page: Page | null,
    private readonly isDocument: boolean,
    private readonly checksum: number,
  ) {}

  /** The state after the changes that are in effect in a history. */
  after({ changes, done }: EditHistory): PageState {
    let state = (this.#initialState ??= this.#readInitialState());
    changes.slice(0, done).forEach((change, index) => {
      const json = JSON.stringify(change);
      if (this.#cachedSteps[index]?.change !== json) {
        this.#cachedSteps.splice(index, Infinity, { change: json, state: this.#tryChange(state, change) });
      }
      state = this.#cachedSteps[index]?.state ?? state;
    });
    return state;
  }

  free(): void {
    for (const value of [...this.#owned, this.page]) value?.free();
  }

  /** The state before any change: every figure of a document or worksheet, and otherwise the main one. */
  #readInitialState(): PageState {
    const state = (figures: Figure[], isEach: boolean): PageState => ({
      figures,
      isEach,
      crop: null,
      corrected: [],
      changeErrors: [],
      staleCorrections: [],
    });
    if (!this.page) return state([this.#drawnFigure({ sides: [], isTriangular: false })], false);
    if (this.isDocument) return state(this.#read(null, true), true);
    const main = this.#read(null, false);
    const others = main[0]?.info({}).others.length ?? 0;
    const each = 1 + others >= MIN_WORKSHEET_FIGURES ? this.#read(null, true) : [];
    return each.length >= MIN_WORKSHEET_FIGURES ? state(each, true) : state(main, false);
  }

  /** The state after a change. If the change fails, the figures stay as they were and its error is recorded. */
  #tryChange(state: PageState, change: Change): PageState {
    try {
      return { ...state, ...this.#applyChange(state, change), changeErrors: [...state.changeErrors, null] };
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return { ...state, changeErrors: [...state.changeErrors, (error as Error).message] };
    }
  }

  /** The fields of the state that a change replaces. Throws if the change cannot be made. */
  #applyChange(state: PageState, change: Change): Partial<PageState> {
    const target = figureAt(state.figures, change.figure);
    if (change.do === "draw") return { figures: [this.#drawnFigure(change)] };
    if (change.do === "trace") return { figures: [...state.figures, this.#blankFigure(state.crop)] };
    if (change.do === "restore") return this.#restoreCorrections(change.corrections);
    if (change.do === "read") return this.#readAgain(state, change, target);
    if (!target || (state.isEach && !isAt(target, change.figure))) {
      throw new Error("that figure is no longer on the page");
    }
    const corrected = target.corrected(change);
    return {
      figures: state.figures.map((figure) => (figure === target ? corrected : figure)),
      corrected: [corrected, ...state.corrected.filter(({ origin }) => origin !== target.origin)],
    };
  }

  /** Reads the page with a new crop or mode. On a worksheet a crop affects only the figures inside it. */
  #readAgain(
    state: PageState,
    { crop, isEach, kind }: Extract<Change, { do: "read" }>,
    target: Figure | undefined,
  ): Partial<PageState> {
    // The user crops the selected figure to get a new reading of it, so its corrections are not reused.
    const kept = state.corrected.filter((figure) => !crop || figure !== target);
    const read = this.#read(crop, isEach);
    // A number line has no figure until a question asks about its segments.
    const candidates = read.length || !kind ? read : this.#read(crop, isEach, kind);
    const found = candidates.map(
      (figure) => kept.find((old) => isAt(old, figure.origin.home)) ?? figure.withKind(kind),
    );
    if (!crop) return { figures: keepUserFigures(found, state, isEach), crop, isEach };
    if (!isEach) return { figures: found, crop, isEach };
    const isCropped = ({ origin }: Figure): boolean => contains(crop, midpoint(origin.home));
    const figures = state.figures.filter((figure) => !isCropped(figure));
    const insertAt = state.figures.findIndex(isCropped);
    if (!found.length) found.push((this.#read(crop, false)[0] ?? this.#blankFigure(crop)).withKind(kind));
    figures.splice(insertAt < 0 ? figures.length : insertAt, 0, ...found);
    return { figures, crop, isEach };
  }

  /** Reads the page, or a crop of it, without corrections. The result is cached. */
  #read(crop: Box | null, isEach: boolean, kind?: string): Figure[] {
    const key = JSON.stringify([crop, isEach, kind]);
    let figures = this.#readings.get(key);
    if (!figures) {
      figures = (this.page?.read(cropToArray(crop), isEach, kind) ?? []).map((counted) =>
        this.#createFigure(counted, { home: summaryOf(counted).home }),
      );
      this.#readings.set(key, figures);
    }
    return figures;
  }

  /** The state that a corrections file describes. */
  #restoreCorrections(corrections: string): Partial<PageState> {
    if (!this.page) throw new Error("saved corrections cannot be loaded into a drawing");
    return using(
      this.page.restore(corrections, this.number, this.checksum),
      ({ figures: answers, lapsed: staleCorrections, isEach }) => {
        const figures = answers.map((counted) => {
          const { home, entry, isCorrected } = summaryOf(counted);
          return this.#createFigure(
            counted,
            { home, asked: entry.kind ?? undefined, isRestored: isCorrected },
            extraKindOf(entry.kind ?? ""),
          );
        });
        return {
          figures,
          staleCorrections,
          isEach: isEach || this.isDocument,
          crop: null,
          corrected: figures.filter(({ hasUserEdits }) => hasUserEdits),
        };
      },
    );
  }

  /** An empty figure on the picture, for the user to trace. */
  #blankFigure(crop: Box | null): Figure {
    if (!this.page) throw new Error("there is no picture to trace");
    const counted = this.page.blank(cropToArray(crop));
    return this.#createFigure(counted, { home: summaryOf(counted).box });
  }

  /** A figure that was drawn on the blank grid. */
  #drawnFigure({ sides, isTriangular }: Pick<Extract<Change, { do: "draw" }>, "sides" | "isTriangular">): Figure {
    const counted = this.library.Counted.ofSides(new Float64Array(sides.flat(2)));
    // A drawing has no place of its own, so its home only tells the two grids apart.
    return this.#createFigure(counted, {
      home: [
        [0, 0],
        [1, isTriangular ? 2 : 1],
      ],
      defaultKind: isTriangular ? "triangles" : "squares",
    });
  }

  #createFigure(counted: Counted, origin: Omit<FigureOrigin, "id" | "own">, extraKind = ""): Figure {
    const own = (value: Counted): Counted => {
      this.#owned.add(value);
      return value;
    };
    return new Figure({ ...origin, id: figureId(this.number, origin.home), own }, counted, extraKind);
  }
}

/** Combines newly `found` figures with those of the previous `state` that the user corrected, traced or cropped. */
function keepUserFigures(found: Figure[], state: PageState, isEach: boolean): Figure[] {
  const missing = state.figures.filter(
    (figure) => !found.includes(figure) && (isEach ? figure.isCorrected : figure.hasUserEdits),
  );
  if (!isEach) {
    const keepsEditedFigure = missing.length > 0 && (!state.isEach || !found.length);
    return keepsEditedFigure ? missing.slice(0, 1) : found;
  }
  const isCovered = ({ origin }: Figure): boolean =>
    missing.some((figure) => contains(figure.info({}).box, midpoint(origin.home)));
  return [...found.filter((figure) => figure.hasUserEdits || !isCovered(figure)), ...missing];
}

/** Whether a figure's home is nearly the same as `box`. */
const isAt = ({ origin }: Figure, box: Box | null): boolean =>
  box !== null && overlapRatio(origin.home, box) > MIN_SAME_FIGURE_OVERLAP;

/** A crop as the library takes it: x, y, width and height, or empty for the whole picture. */
const cropToArray = (crop: Box | null): Uint32Array => new Uint32Array(crop ? [...crop[0], ...size(crop)] : []);
