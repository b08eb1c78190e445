// The work in hand and its answers. Changes are made one at a time, each on the answer to the last.

import type { Box, Brief, Change, Picture, Sheet, View, Work } from "../protocol.js";
import { complain, remark } from "./notice.js";
import { attempt, run, Superseded } from "./engine.js";
import { keep } from "./store.js";
import { waiting } from "./waiting.js";
import { capital, claim, some } from "./wording.js";
import { changed, journalOf, lastChange, travelled } from "./work.js";

const NO_SHEET: Sheet = { figures: [], isEach: true, crop: null, refusals: [], lapsed: [], saved: "" };

/** A figure with its number in the file, as the command gives it. */
export interface Listed {
  page: number;
  number: number;
  /** Its number in the key. */
  label: string;
  brief: Brief;
}

/** Whether the key will give an answer that is unsure. */
export const isInDoubt = ({ status, entry }: Brief): boolean => status === "unsure" && !entry.isSkipped && !entry.answer;

export interface Watcher {
  /** Another page is in hand, whose view will follow. */
  turned(puzzle: Puzzle, picture: Picture | null): void;
  viewed(puzzle: Puzzle, view: View): void;
  /** More pages have been read. */
  listed(puzzle: Puzzle): void;
}

export class Puzzle {
  /** Null unless the file is a document. */
  pages: number | null = null;
  view: View | undefined;
  /** The pages that have been read so far, and why each of those that could not be. */
  readonly sheets = new Map<number, Sheet>();
  readonly failures = new Map<number, string>();
  #queue: Promise<unknown> = Promise.resolve();
  #pictured = 0;
  #isClosed = false;

  constructor(public work: Work, private readonly watcher: Watcher) {}

  /** Fails if the file is bad. */
  async open(): Promise<void> {
    this.pages = await this.#still(run("open", this.work));
    // A journal gives undo, but another release may take it elsewhere. What the user saw then holds.
    for (const [key, corrections] of Object.entries(this.work.saved)) {
      const page = Number(key);
      const sheet = corrections && (await this.#still(run("sheet", this.work, page)).catch((error: Error) => this.#failed(page, error)));
      if (!sheet || sheet.saved === corrections) continue;
      this.work = changed({ ...this.work, journals: { ...this.work.journals, [page]: undefined } }, { do: "restore", corrections, figure: null }, page);
    }
  }

  /** Reads every page, and shows the work's own, or for a new work the first that has a figure. */
  async read(isNew: boolean): Promise<void> {
    await this.#turn(this.work);
    for (let page = 1; page <= (this.pages ?? 0); page++) {
      await waiting(this.pages === 1 ? "Reading the page" : `Reading page ${page} of ${this.pages}`, () => this.#readPage(page));
      if (this.view) this.watcher.listed(this);
      else if (isNew ? this.sheets.get(page)?.figures.length : page === this.work.page) await this.#show({ ...this.work, page });
    }
    if (!this.view) await waiting("Reading the picture", () => this.#show(this.work));
    this.#noteSaved();
    const isAsBefore = this.listed().length === 1 && this.#claim().replace(" (unsure)", "") === this.work.earlier?.replace(" (unsure)", "");
    if (isAsBefore) this.work = { ...this.work, earlier: undefined };
    this.watcher.listed(this);
    await this.#keep();
  }

  close(): void {
    this.#isClosed = true;
  }

  listed(): Listed[] {
    const all = [...this.sheets].sort(([a], [b]) => a - b).flatMap(([page, { figures }]) => figures.map((brief) => ({ page, brief })));
    let place = 0;
    const label = ({ entry }: Brief): string => (entry.isSkipped ? "–" : ((place += 1), entry.number ?? String(place)));
    return all.map((figure, index) => ({ ...figure, number: index + 1, label: label(figure.brief) }));
  }

  /** When its turn comes, `plan` gives the work as it should be, or nothing to leave it so. */
  alter(plan: (work: Work) => Work | undefined, words = "Counting"): Promise<unknown> {
    const step = async (): Promise<void> => {
      const work = this.#isClosed ? undefined : plan(this.work);
      if (!work) return;
      complain("");
      remark("");
      await this.#show(work);
      void this.#keep();
    };
    const last = this.#queue;
    return (this.#queue = attempt(words, () => last.then(step)));
  }

  /** The home of the figure in hand. */
  get home(): Box | null {
    return this.view?.snapshot?.home ?? null;
  }

  change(change: Change): Promise<unknown> {
    return this.alter((work) => changed(work, change));
  }

  /** Shows the same kind of every figure as of the one in hand. */
  async askAll(): Promise<void> {
    const { kinds, kind } = this.work;
    await this.#alterAll((work) => ({ ...work, kinds: {}, kind: this.view?.snapshot?.kind }));
    remark("Every figure now has the same question.", { words: "Undo", act: () => this.#alterAll((work) => ({ ...work, kinds, kind })) });
  }

  /** Takes up a file of `corrections` in place of the user's changes to its pages. Undo brings those back. */
  async load(corrections: string): Promise<void> {
    const contents = await attempt("Reading the corrections", () => run("contents", corrections));
    if (!contents) return;
    const pages = [...new Set(contents.pages)];
    const own = pages.filter((page) => page >= 1 && page <= (this.pages ?? 1));
    const elsewhere = <T>(kept: Record<string, T>): Record<string, T> => Object.fromEntries(Object.entries(kept).filter(([id]) => !own.includes(parseInt(id))));
    if (contents.title) this.note({ title: contents.title });
    await this.#alterAll((work) => {
      const bare = { ...work, kinds: elsewhere(work.kinds), entries: elsewhere(work.entries) };
      return own.reduce<Work>((work, page) => changed(work, { do: "restore", corrections, figure: null }, page), bare);
    });
    if (own.length < pages.length) complain("Some of those corrections are for pages that this file does not have.");
    else remark(`The corrections to ${some(contents.pages.length, "figure")} were loaded.`);
  }

  /** As `alter`, for a change that reaches other pages than the one in hand. */
  async #alterAll(plan: (work: Work) => Work): Promise<void> {
    await this.alter(plan);
    await attempt("Counting", async () => {
      for (const page of this.sheets.keys()) {
        if (!this.failures.has(page)) this.sheets.set(page, await this.#still(run("sheet", this.work, page)));
        this.watcher.listed(this);
      }
      this.#noteSaved();
      await this.#keep();
    });
  }

  #noteSaved(): void {
    const saved = [...this.sheets].filter(([page]) => !this.failures.has(page)).map(([page, { saved }]) => [page, saved || undefined] as const);
    this.work = { ...this.work, saved: { ...this.work.saved, ...Object.fromEntries(saved) } };
  }

  /** Keeps what the user typed, which changes no answer. */
  note(typed: Partial<Pick<Work, "squares" | "title" | "earlier">>): void {
    this.work = { ...this.work, ...typed };
    void this.#keep();
  }

  async #show(work: Work): Promise<void> {
    await this.#turn(work);
    const failure = this.failures.get(work.page);
    const view = failure ? { sheet: NO_SHEET, snapshot: null } : await this.#still(run("view", work));
    const refusal = view.sheet.refusals[journalOf(work).done - 1];
    const isNewChange = !this.work.journals[work.page]?.changes.some((change) => change === lastChange(work));
    if (refusal && isNewChange) return complain(`${capital(refusal)}.`);
    // The user may have typed meanwhile.
    this.work = { ...work, squares: this.work.squares, title: this.work.title, earlier: this.work.earlier, figure: view.snapshot?.home ?? null };
    const isLost = (old: Brief): boolean => old.isMended && !view.sheet.figures.some(({ id, isMended }) => id === old.id && isMended);
    const lost = isNewChange && lastChange(work)?.do === "read" ? (this.sheets.get(work.page)?.figures.filter(isLost).length ?? 0) : 0;
    if (lost) remark(`Your changes to ${lost === 1 ? "that figure" : some(lost, "figure")} are set aside.`, { words: "Undo", act: () => this.alter((work) => travelled(work, -1)) });
    this.sheets.set(work.page, view.sheet);
    this.#noteSaved();
    this.watcher.viewed(this, (this.view = view));
  }

  async #turn(work: Work): Promise<void> {
    if (work.page === this.#pictured) return;
    const picture = await this.#still(run("picture", work)).catch((error: Error) => this.#failed(work.page, error));
    this.#pictured = work.page;
    this.watcher.turned(this, picture);
  }

  async #readPage(page: number): Promise<void> {
    const sheet = await this.#still(run("sheet", this.work, page)).catch((error: Error) => this.#failed(page, error));
    if (!this.sheets.has(page)) this.sheets.set(page, sheet ?? NO_SHEET);
  }

  /** One bad page does not spoil a document. */
  #failed(page: number, error: Error): null {
    if (error instanceof Superseded || this.pages === null) throw error;
    this.failures.set(page, error.message);
    return null;
  }

  async #still<T>(job: Promise<T>): Promise<T> {
    const result = await job;
    if (this.#isClosed) throw new Superseded();
    return result;
  }

  #claim(): string {
    const [figures, snapshot] = [this.listed().length, this.view?.snapshot];
    return snapshot && figures === 1 ? claim(snapshot) : some(figures, "figure");
  }

  #keep(): Promise<void> {
    return waiting("", () => keep(this.work, this.#claim()));
  }
}
