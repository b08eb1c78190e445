// The work in hand: its file, and the pages of it that are in memory.

import type { Brief, Picture, Sheet, View, Work } from "../protocol.js";
import { type Book, openBook } from "./book.js";
import type { Figure } from "./figure.js";
import { type Counted, isFull, type Library } from "./library.js";
import { figureAt, Replay, type State } from "./replay.js";

/** Pages that are held at once, at about 15 MB each. Fewer are read again more often; more exhaust a phone. */
const MOST_PAGES = 8;
/** The longer side of the picture that is shown, in pixels. Less is blurred when zoomed; more decodes a 12 MP photo twice. */
const SHOWN = 3000;

/** An answer, and the kind that is shown of it. With a `twin`, that is not the only one that leads. */
interface Shown {
  counted: Counted;
  kind: string;
  twin?: string;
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

  replay(page: number): Replay {
    const replay = this.#replays.get(page) ?? new Replay(this.library, page, this.book.page(page), this.pages !== null);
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
    const { figures, isEach, crop, refusals } = this.#state(page);
    return { figures: figures.map((figure) => this.#brief(figure)), isEach, crop, refusals, flaw: this.replay(page).page?.flaw() };
  }

  view(): View {
    const figure = this.#inHand();
    return { sheet: this.sheet(this.work.page), snapshot: figure?.snapshot(this.#chosen(figure)) ?? null };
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
    const { kind, twin } = this.#brief(figure);
    return { counted: figure.counted(kind), kind, twin };
  }

  #state(page: number): State {
    return this.replay(page).after(this.work.journals[page] ?? { changes: [], done: 0 });
  }

  #inHand(): Figure | undefined {
    return figureAt(this.#state(this.work.page).figures, this.work.figure);
  }

  #chosen({ origin }: Figure): string | undefined {
    return this.work.kinds[origin.id] ?? this.work.kind;
  }

  #brief(figure: Figure): Brief {
    return figure.brief(this.#chosen(figure));
  }
}
