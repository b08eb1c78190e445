// The model of the open file: the user's work and the results that the worker computed from it. Edits are queued, so
// that each is applied to the result of the one before. `PuzzleScreen` displays it.

import type { Box, Change, FigureInfo, PageResult, Picture, View, Work } from "../protocol.js";
import { whileBusy } from "./busy.js";
import { capitalise, formatCountWithStatus, pluralise } from "./format.js";
import { showError, showNotice } from "./notice.js";
import { storeWork } from "./store.js";
import { historyOf, lastChange, stepHistory, withChange } from "./work.js";
import { CancelledError, runJob, runWithStatus } from "./worker-client.js";

/** The result for a page that cannot be read. */
const EMPTY_PAGE: PageResult = {
  figures: [],
  isEach: true,
  crop: null,
  changeErrors: [],
  staleCorrections: [],
  saved: "",
};

/** A figure in the list of all the file's figures. */
export interface ListedFigure {
  page: number;

  /** Its position in the file, from 1, as the command numbers it. */
  number: number;

  /** Its number in the answer key, or a dash if it is left out. */
  label: string;
  info: FigureInfo;
}

/** Whether the answer key will give an unsure answer for this figure. */
export const isUnsureInKey = ({ status, entry }: FigureInfo): boolean =>
  status === "unsure" && !entry.isSkipped && !entry.answer;

/** Is told when a `Puzzle` has something new to show. */
export interface PuzzleListener {
  /** Another page is showing. `onViewChanged` follows. */
  onPageChanged(puzzle: Puzzle, picture: Picture | null): void;

  /** The current page's result or its selected figure has changed. */
  onViewChanged(puzzle: Puzzle, view: View): void;

  /** The list of figures has changed, for example because another page has been read. */
  onListChanged(puzzle: Puzzle): void;
}

export class Puzzle {
  /** The number of pages, or null if the file is not a document. */
  pages: number | null = null;
  view: View | undefined;

  /** The result of each page that has been read so far. */
  readonly pageResults = new Map<number, PageResult>();

  /** The error message of each page that could not be read. */
  readonly failures = new Map<number, string>();
  #queue: Promise<unknown> = Promise.resolve();

  /** The page whose picture was last given to the listener. */
  #picturePage = 0;
  #isClosed = false;

  constructor(
    public work: Work,
    private readonly listener: PuzzleListener,
  ) {}

  /** Opens the file and restores its saved corrections. Throws if the file cannot be read. */
  async open(): Promise<void> {
    this.pages = await this.#unlessClosed(runJob("open", this.work));
    // Replaying the history keeps undo working, but another release may replay it to a different result. In that case
    // the saved corrections, which are what the user saw, replace the history.
    for (const [key, corrections] of Object.entries(this.work.saved)) {
      const page = Number(key);
      if (!corrections) continue;
      const job = this.#unlessClosed(runJob("pageResult", this.work, page));
      const pageResult = await job.catch((error: Error) => this.#recordFailure(page, error));
      if (!pageResult || pageResult.saved === corrections) continue;
      this.work = withChange(
        { ...this.work, journals: { ...this.work.journals, [page]: undefined } },
        { do: "restore", corrections, figure: null },
        page,
      );
    }
  }

  /** Reads every page. Shows the page that the user was on or, for a new file, the first that has a figure. */
  async read(isNew: boolean): Promise<void> {
    await this.#loadPicture(this.work);
    for (let page = 1; page <= (this.pages ?? 0); page++) {
      await whileBusy(this.pages === 1 ? "Reading the page" : `Reading page ${page} of ${this.pages}`, () =>
        this.#readPage(page),
      );
      const isPageToShow = isNew ? this.pageResults.get(page)?.figures.length : page === this.work.page;
      if (this.view) {
        this.listener.onListChanged(this);
      } else if (isPageToShow) {
        await this.#applyAndShow({ ...this.work, page });
      }
    }
    if (!this.view) await whileBusy("Reading the picture", () => this.#applyAndShow(this.work));
    this.#recordCorrections();
    // Work from 0.2.0 needs no checking if it still gives the answer that it gave then.
    const matchesOldAnswer =
      this.listed().length === 1 &&
      this.#answerText().replace(" (unsure)", "") === this.work.earlier?.replace(" (unsure)", "");
    if (matchesOldAnswer) this.work = { ...this.work, earlier: undefined };
    this.listener.onListChanged(this);
    await this.#store();
  }

  /** Stops queued and running edits from taking effect. */
  close(): void {
    this.#isClosed = true;
  }

  /** The figures of all the pages that have been read, in order. */
  listed(): ListedFigure[] {
    const all = [...this.pageResults]
      .sort(([a], [b]) => a - b)
      .flatMap(([page, { figures }]) => figures.map((info) => ({ page, info })));
    let keyNumber = 0;
    const label = ({ entry }: FigureInfo): string => {
      if (entry.isSkipped) return "–";
      keyNumber += 1;
      return entry.number ?? String(keyNumber);
    };
    return all.map((figure, index) => ({ ...figure, number: index + 1, label: label(figure.info) }));
  }

  /** Queues an edit. When its turn comes, `edit` returns the new work, or undefined to change nothing. */
  update(edit: (work: Work) => Work | undefined, status = "Counting"): Promise<unknown> {
    const step = async (): Promise<void> => {
      const work = this.#isClosed ? undefined : edit(this.work);
      if (!work) return;
      showError("");
      showNotice("");
      await this.#applyAndShow(work);
      void this.#store();
    };
    const last = this.#queue;
    return (this.#queue = runWithStatus(status, () => last.then(step)));
  }

  /** The home of the selected figure. */
  get home(): Box | null {
    return this.view?.selected?.home ?? null;
  }

  /** Queues one change that can be undone. */
  change(change: Change): Promise<unknown> {
    return this.update((work) => withChange(work, change));
  }

  /** Counts the selected figure's kind in every figure, and offers to undo that. */
  async useKindForAllFigures(): Promise<void> {
    const { kinds, kind } = this.work;
    await this.#updateAllPages((work) => ({ ...work, kinds: {}, kind: this.view?.selected?.kind }));
    showNotice("Every figure now has the same question.", {
      label: "Undo",
      act: () => this.#updateAllPages((work) => ({ ...work, kinds, kind })),
    });
  }

  /** Loads a corrections file, which replaces the user's changes to the pages that it covers. Undo restores them. */
  async load(corrections: string): Promise<void> {
    const contents = await runWithStatus("Reading the corrections", () => runJob("contents", corrections));
    if (!contents) return;
    const pages = [...new Set(contents.pages)];
    const validPages = pages.filter((page) => page >= 1 && page <= (this.pages ?? 1));
    const onOtherPages = <T>(byFigure: Record<string, T>): Record<string, T> =>
      Object.fromEntries(Object.entries(byFigure).filter(([id]) => !validPages.includes(parseInt(id))));
    if (contents.title) this.saveTyped({ title: contents.title });
    await this.#updateAllPages((work) => {
      const cleared = { ...work, kinds: onOtherPages(work.kinds), entries: onOtherPages(work.entries) };
      return validPages.reduce<Work>(
        (work, page) => withChange(work, { do: "restore", corrections, figure: null }, page),
        cleared,
      );
    });
    if (validPages.length < pages.length) {
      showError("Some of those corrections are for pages that this file does not have.");
    } else {
      showNotice(`The corrections to ${pluralise(contents.pages.length, "figure")} were loaded.`);
    }
  }

  /** Like `update`, for an edit that also affects other pages than the current one. */
  async #updateAllPages(edit: (work: Work) => Work): Promise<void> {
    await this.update(edit);
    await runWithStatus("Counting", async () => {
      for (const page of this.pageResults.keys()) {
        if (!this.failures.has(page)) {
          this.pageResults.set(page, await this.#unlessClosed(runJob("pageResult", this.work, page)));
        }
        this.listener.onListChanged(this);
      }
      this.#recordCorrections();
      await this.#store();
    });
  }

  /** Copies each page's corrected figures into `work.saved`. */
  #recordCorrections(): void {
    const saved = [...this.pageResults]
      .filter(([page]) => !this.failures.has(page))
      .map(([page, { saved }]) => [page, saved || undefined] as const);
    this.work = { ...this.work, saved: { ...this.work.saved, ...Object.fromEntries(saved) } };
  }

  /** Stores text that the user typed, which changes no answer. */
  saveTyped(typed: Partial<Pick<Work, "squares" | "title" | "earlier">>): void {
    this.work = { ...this.work, ...typed };
    void this.#store();
  }

  /** Computes the view of `work` and makes it the current work, unless its newest change fails. */
  async #applyAndShow(work: Work): Promise<void> {
    await this.#loadPicture(work);
    const failure = this.failures.get(work.page);
    const view = failure ? { pageResult: EMPTY_PAGE, selected: null } : await this.#unlessClosed(runJob("view", work));
    const changeError = view.pageResult.changeErrors[historyOf(work).done - 1];
    const isNewChange = !this.work.journals[work.page]?.changes.some((change) => change === lastChange(work));
    if (changeError && isNewChange) return showError(`${capitalise(changeError)}.`);
    // Keep whatever the user typed while the worker was busy.
    this.work = {
      ...work,
      squares: this.work.squares,
      title: this.work.title,
      earlier: this.work.earlier,
      figure: view.selected?.home ?? null,
    };
    const isLost = (old: FigureInfo): boolean =>
      old.hasUserEdits && !view.pageResult.figures.some(({ id, hasUserEdits }) => id === old.id && hasUserEdits);
    const isReread = isNewChange && lastChange(work)?.do === "read";
    const lostCount = isReread ? (this.pageResults.get(work.page)?.figures.filter(isLost).length ?? 0) : 0;
    if (lostCount) {
      showNotice(
        `Your changes to ${lostCount === 1 ? "that figure" : pluralise(lostCount, "figure")} no longer apply.`,
        { label: "Undo", act: () => this.update((work) => stepHistory(work, -1)) },
      );
    }
    this.pageResults.set(work.page, view.pageResult);
    this.#recordCorrections();
    this.view = view;
    this.listener.onViewChanged(this, view);
  }

  /** Gives the listener the picture of the work's page, unless it has that already. */
  async #loadPicture(work: Work): Promise<void> {
    if (work.page === this.#picturePage) return;
    const picture = await this.#unlessClosed(runJob("picture", work)).catch((error: Error) =>
      this.#recordFailure(work.page, error),
    );
    this.#picturePage = work.page;
    this.listener.onPageChanged(this, picture);
  }

  async #readPage(page: number): Promise<void> {
    const pageResult = await this.#unlessClosed(runJob("pageResult", this.work, page)).catch((error: Error) =>
      this.#recordFailure(page, error),
    );
    if (!this.pageResults.has(page)) this.pageResults.set(page, pageResult ?? EMPTY_PAGE);
  }

  /** Records that a page cannot be read, so that the rest of a document still opens. Rethrows other errors. */
  #recordFailure(page: number, error: Error): null {
    if (error instanceof CancelledError || this.pages === null) throw error;
    this.failures.set(page, error.message);
    return null;
  }

  /** Waits for a job, and throws `CancelledError` if the puzzle was closed meanwhile. */
  async #unlessClosed<T>(job: Promise<T>): Promise<T> {
    const result = await job;
    if (this.#isClosed) throw new CancelledError();
    return result;
  }

  /** The answer in words, such as "40 squares" or "3 figures", for the list of recent files. */
  #answerText(): string {
    const figures = this.listed().length;
    const selected = this.view?.selected;
    return selected && figures === 1 ? formatCountWithStatus(selected) : pluralise(figures, "figure");
  }

  #store(): Promise<void> {
    return whileBusy("", () => storeWork(this.work, this.#answerText()));
  }
}
