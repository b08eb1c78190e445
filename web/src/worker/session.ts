// The worker's cache for the open work: its decoded file and its most recently used pages. Jobs get their figures and
// answers from here.

import { lookUpByFigure } from "../ids.js";
import type { FigureInfo, FigureSettings, PageResult, Picture, View, Work } from "../protocol.js";
import type { Figure } from "./figure.js";
import { type Counted, isFullModuleLoaded, type Library, using } from "./library.js";
import { figureAt, PageReplay, type PageState } from "./replay.js";
import { openSourceFile, type SourceFile } from "./source-file.js";

/**
 * How many pages are held in memory, at about 15 MB each. A lower value reads pages again more often; a higher one
 * exhausts a phone's memory.
 */
const MAX_CACHED_PAGES = 8;

/**
 * The longer side of the displayed picture, in pixels. A lower value is blurred when zoomed in; a higher one makes a
 * 12-megapixel photo be decoded twice.
 */
const MAX_PREVIEW_PX = 3000;

/** A figure as the library counted it, and as the page shows it. */
export interface FigureAnswer {
  counted: Counted;
  info: FigureInfo;
}

export class Session {
  static #current: Session | undefined;

  /** The cached pages by number, least recently used first. */
  #replays = new Map<number, PageReplay>();
  #usesFullModule = isFullModuleLoaded();

  private constructor(
    private work: Work,
    private readonly source: SourceFile,
  ) {}

  /** The session for `work`. The last one is reused unless the work's id or the module in use has changed. */
  static async of(work: Work): Promise<Session> {
    const last = Session.#current;
    if (last?.work.id === work.id && last.#usesFullModule === isFullModuleLoaded()) {
      last.work = work;
      return last;
    }
    Session.#current = undefined;
    if (last) for (const value of [...last.#replays.values(), last.source]) value.free();
    const session = new Session(work, await openSourceFile(work.file));
    // Decode a single picture now, so that a bad one fails to open.
    if (session.pages === null) session.replay(1);
    return (Session.#current = session);
  }

  get library(): Library {
    return this.source.library;
  }

  get pages(): number | null {
    return this.source.pages;
  }

  get checksum(): number {
    return this.source.checksum;
  }

  /** A page from the cache, decoded if need be. It may evict another page, but never the current one. */
  replay(page: number): PageReplay {
    const replay =
      this.#replays.get(page) ??
      new PageReplay(this.library, page, this.source.page(page), this.pages !== null, this.checksum);
    this.#replays.delete(page);
    this.#replays.set(page, replay);
    for (const [number, old] of this.#replays) {
      if (this.#replays.size > MAX_CACHED_PAGES && number !== this.work.page && this.#replays.delete(number)) {
        old.free();
      }
    }
    return replay;
  }

  /** The current page's picture for display. Of an animation, it is the frame that was counted. */
  async picture(): Promise<Picture | null> {
    const { page } = this.replay(this.work.page);
    const countedFrame = page?.isAnimated() && this.answers(this.work.page)[0]?.counted;
    const preview = (countedFrame || page)?.preview(MAX_PREVIEW_PX);
    if (!preview) return null;
    const { columns, width, height } = preview;
    const pixels = new Uint8ClampedArray(preview.intoPixels().buffer as ArrayBuffer);
    return { bitmap: await createImageBitmap(new ImageData(pixels, columns)), size: [width, height] };
  }

  pageResult(page: number): PageResult {
    const { figures, isEach, crop, changeErrors, staleCorrections } = this.#state(page);
    const picture = this.replay(page).page;
    const saved = using(new this.library.Saved(this.checksum), (saved) => {
      for (const { counted } of picture ? this.answers(page) : []) saved.add(page, isEach, counted);
      return saved.isEmpty() ? "" : saved.text();
    });
    return {
      figures: figures.map((figure) => this.#info(figure)),
      isEach,
      crop,
      changeErrors,
      staleCorrections,
      saved,
      flaw: picture?.flaw(),
    };
  }

  isEach(page: number): boolean {
    return this.#state(page).isEach;
  }

  view(): View {
    const figure = this.#selectedFigure();
    return { pageResult: this.pageResult(this.work.page), selected: figure?.selected(this.#settings(figure)) ?? null };
  }

  /** The answer for each figure on a page. */
  answers(page: number): FigureAnswer[] {
    return this.#state(page).figures.map((figure) => this.#answer(figure));
  }

  /** The answer for the selected figure. Throws if there is none. */
  answer(): FigureAnswer {
    const figure = this.#selectedFigure();
    if (!figure) throw new Error("there is no figure yet");
    return this.#answer(figure);
  }

  #answer(figure: Figure): FigureAnswer {
    const info = this.#info(figure);
    return { counted: figure.counted(info.kind), info };
  }

  #state(page: number): PageState {
    return this.replay(page).after(this.work.journals[page] ?? { changes: [], done: 0 });
  }

  #selectedFigure(): Figure | undefined {
    return figureAt(this.#state(this.work.page).figures, this.work.figure);
  }

  #settings({ origin: { id } }: Figure): FigureSettings {
    return { ...lookUpByFigure(this.work.entries, id), kind: lookUpByFigure(this.work.kinds, id) ?? this.work.kind };
  }

  #info(figure: Figure): FigureInfo {
    return figure.info(this.#settings(figure));
  }
}
