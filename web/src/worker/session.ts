// The work in hand: its file, and the pages of it that are in memory.

import { keptFor } from "../ids.js";
import type { Brief, Picture, Settings, Sheet, View, Work } from "../protocol.js";
import { type Book, openBook } from "./book.js";
import type { Figure } from "./figure.js";
import { type Counted, isFull, type Library, using } from "./library.js";
import { figureAt, Replay, type State } from "./replay.js";

/** Pages that are held at once, at about 15 MB each. Fewer are read again more often; more exhaust a phone. */
const MOST_PAGES = 8;
/** The longer side of the picture that is shown, in pixels. Less is blurred when zoomed; more decodes a 12 MP photo twice. */
const SHOWN = 3000;

/** An answer, and how it is shown. */
export interface Shown {
  counted: Counted;
  brief: Brief;
}

export class Session {
  static #last: Session | undefined;
  /** The least lately used first. */
  #replays = new Map<number, Replay>();
  #isFull = isFull();

  private constructor(private work: Work, private readonly book: Book) {}

  static async of(work: Work): Promise<Session> {
    const last = Session.#last;
    if (last?.work.id === work.id && last.#isFull === isFull()) {
      last.work = work;
      return last;
    }
    Session.#last = undefined;
    if (last) for (const value of [...last.#replays.values(), last.book]) value.free();
    const session = new Session(work, await openBook(work.file));
    // A file of one page is bad if that page is.
    if (session.pages === null) session.replay(1);
    return (Session.#last = session);
  }

  get library(): Library {
    return this.book.library;
  }

  get pages(): number | null {
    return this.book.pages;
  }

  get checksum(): number {
    return this.book.checksum;
  }

  replay(page: number): Replay {
    const replay = this.#replays.get(page) ?? new Replay(this.library, page, this.book.page(page), this.pages !== null, this.checksum);
    this.#replays.delete(page);
    this.#replays.set(page, replay);
    for (const [number, old] of this.#replays) {
      if (this.#replays.size > MOST_PAGES && number !== this.work.page && this.#replays.delete(number)) old.free();
    }
    return replay;
  }

  async picture(): Promise<Picture | null> {
    const { page } = this.replay(this.work.page);
    const preview = ((page?.isAnimated() && this.answers(this.work.page)[0]?.counted) || page)?.preview(SHOWN);
    if (!preview) return null;
    const { columns, width, height } = preview;
    const pixels = new Uint8ClampedArray(preview.intoPixels().buffer as ArrayBuffer);
    return { bitmap: await createImageBitmap(new ImageData(pixels, columns)), size: [width, height] };
  }

  sheet(page: number): Sheet {
    const { figures, isEach, crop, refusals, lapsed } = this.#state(page);
    const picture = this.replay(page).page;
    const saved = using(new this.library.Saved(this.checksum), (saved) => {
      for (const { counted } of picture ? this.answers(page) : []) saved.add(page, isEach, counted);
      return saved.isEmpty() ? "" : saved.text();
    });
    return { figures: figures.map((figure) => this.#brief(figure)), isEach, crop, refusals, lapsed, saved, flaw: picture?.flaw() };
  }

  isEach(page: number): boolean {
    return this.#state(page).isEach;
  }

  view(): View {
    const figure = this.#inHand();
    return { sheet: this.sheet(this.work.page), snapshot: figure?.snapshot(this.#settings(figure)) ?? null };
  }

  /** The answers on a page, each with the kind that is shown of it. */
  answers(page: number): Shown[] {
    return this.#state(page).figures.map((figure) => this.#answer(figure));
  }

  answer(): Shown {
    const figure = this.#inHand();
    if (!figure) throw new Error("there is no figure yet");
    return this.#answer(figure);
  }

  #answer(figure: Figure): Shown {
    const brief = this.#brief(figure);
    return { counted: figure.counted(brief.kind), brief };
  }

  #state(page: number): State {
    return this.replay(page).after(this.work.journals[page] ?? { changes: [], done: 0 });
  }

  #inHand(): Figure | undefined {
    return figureAt(this.#state(this.work.page).figures, this.work.figure);
  }

  #settings({ origin: { id } }: Figure): Settings {
    return { ...keptFor(this.work.entries, id), kind: keptFor(this.work.kinds, id) ?? this.work.kind };
  }

  #brief(figure: Figure): Brief {
    return figure.brief(this.#settings(figure));
  }
}
