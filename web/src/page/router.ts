// Navigation between the start screen, an open puzzle and the puzzle maker. Each is an entry in the browser's history,
// so Back and reload work.

import type { PuzzleRequest, Work } from "../protocol.js";
import { whileBusy } from "./busy.js";
import { byId } from "./dom.js";
import { showError, showNotice } from "./notice.js";
import { type Phase, setPhase } from "./phase.js";
import { PuzzleMaker } from "./puzzle-maker.js";
import { PuzzleScreen } from "./puzzle-screen.js";
import { Puzzle } from "./puzzle.js";
import { openSection, submitQuestion } from "./question.js";
import { showRecent } from "./recent.js";
import { digestOf, findEarlierWork, loadWork } from "./store.js";
import { createWork } from "./work.js";
import { cancelAllJobs, CancelledError } from "./worker-client.js";

/**
 * The largest file that is opened, in bytes. A larger one could exhaust a phone's memory before its size in pixels is
 * checked.
 */
const MAX_FILE_BYTES = 200_000_000;

/** The state of a history entry: the id of an open work, the puzzle maker, or null for the start screen. */
type Route = { work: string } | { order: PuzzleRequest | null } | null;

const currentRoute = (): Route => history.state as Route;

export class Router {
  #screen = new PuzzleScreen();
  #maker = new PuzzleMaker(
    (order) => document.body.dataset.phase === "making" && history.replaceState({ order }, ""),
    (file, kind) => void this.open(file.name, file, { kind }),
  );
  #puzzle: Puzzle | undefined;

  /** Counts navigations, so that a slow one can tell that a later one has replaced it. */
  #navigationCount = 0;

  constructor() {
    addEventListener("popstate", () => this.#showCurrentRoute());
    this.#showCurrentRoute();
  }

  /** Adds a history entry and shows it. */
  go(route: Route): void {
    history.pushState(route, "");
    this.#showCurrentRoute();
  }

  /**
   * Opens a file, or the blank grid if `file` is null. A corrections file is applied to the open puzzle instead. `task`
   * is the id of a panel to expand.
   */
  async open(
    name: string,
    file: Blob | Promise<Blob> | null,
    { kind, task }: { kind?: string; task?: string } = {},
  ): Promise<void> {
    if (/\.json$/i.test(name) && file instanceof Blob) {
      const text = await whileBusy("", () => file.slice(0, MAX_FILE_BYTES).text());
      if (text.includes('"corrections_version"')) return this.#loadCorrections(text);
    }
    let work = createWork(name, null, kind);
    // From one puzzle to the next, Back still leads to the start screen.
    history[this.#isInPuzzle() ? "replaceState" : "pushState"]({ work: work.id }, "");
    await whileBusy("", async () => {
      const isShown = await this.#openWork(
        name,
        true,
        async () => (work = file ? { ...work, ...(await copyIntoMemory(await file)) } : work),
      );
      if (isShown && task) openSection(task);
      const earlierId = isShown && (await findEarlierWork(work));
      if (!earlierId || this.#puzzle?.work.id !== work.id) return;
      showNotice("You have worked on this file before.", {
        label: "Use my changes",
        act: () => (history.replaceState({ work: earlierId }, ""), this.#showCurrentRoute()),
      });
    });
  }

  /** Treats pasted text as a question about the open puzzle, unless it looks like a typed figure. */
  paste(text: string): void {
    const hasFigureSyntax = /[{|+─│#]|^\s*[A-Z]\w? +-?\d[\d.]* +-?\d|^[^\p{L}]*$/u.test(text);
    const isMultiline = text.trim().includes("\n");
    const isJson = text.trim().startsWith("{");
    const isFigure = (hasFigureSyntax && isMultiline) || isJson;
    if (this.#isInPuzzle() && !isFigure) {
      submitQuestion(text.trim().replace(/\s+/g, " "));
    } else {
      void this.open("pasted.txt", new Blob([text]));
    }
  }

  async #loadCorrections(corrections: string): Promise<void> {
    if (this.#isInPuzzle()) {
      await this.#puzzle?.load(corrections);
    } else {
      showError("That file holds saved corrections. Open their picture or PDF first, then load it again.");
    }
  }

  #isInPuzzle(): boolean {
    return !["start", "making"].includes(document.body.dataset.phase ?? "");
  }

  #showCurrentRoute(): void {
    const route = currentRoute();
    if (route && "work" in route) return void this.#openWork("", false, () => loadWork(route.work));
    const hasNavigated = this.#navigationCount > 0;
    const isMaking = route !== null;
    this.#resetTo(isMaking ? "making" : "start");
    if (hasNavigated) byId(isMaking ? "family" : "choose").focus();
    if (route?.order) void this.#maker.make(route.order);
    if (!route) void showRecent((work) => this.go({ work }));
  }

  /** Closes whatever is open and switches to `phase`. Returns the number of this navigation. */
  #resetTo(phase: Phase): number {
    this.#puzzle?.close();
    cancelAllJobs();
    this.#screen.clear();
    showError("");
    showNotice("");
    setPhase(phase);
    scrollTo(0, 0);
    return ++this.#navigationCount;
  }

  /** Opens and reads a work. Returns whether it is showing. On failure it goes to the start screen, which says why. */
  async #openWork(name: string, isNew: boolean, fetchWork: () => Promise<Work | undefined>): Promise<boolean> {
    const navigation = this.#resetTo("reading");
    byId("name").textContent = name;
    await whileBusy("Opening the file", async () => {
      try {
        const work = await fetchWork();
        if (navigation !== this.#navigationCount) return;
        if (!work) return this.#returnToStart("");
        byId("name").textContent = name = work.name;
        this.#puzzle = new Puzzle(work, this.#screen);
        await this.#puzzle.open();
        await this.#puzzle.read(isNew);
      } catch (error) {
        if (navigation === this.#navigationCount && !(error instanceof CancelledError)) {
          this.#returnToStart(`${name}: ${(error as Error).message}`);
        }
      }
    });
    return navigation === this.#navigationCount;
  }

  #returnToStart(errorMessage: string): void {
    history.replaceState(null, "");
    this.#showCurrentRoute();
    showError(errorMessage);
  }
}

/** Copies a file and hashes it. The browser cannot read a chosen file again once it has changed on disk. */
async function copyIntoMemory(file: Blob): Promise<Pick<Work, "file" | "digest">> {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error(`the file is too large: the limit is ${MAX_FILE_BYTES / 1e6} MB`);
  }
  const bytes = await file.arrayBuffer();
  return { file: new Blob([bytes]), digest: digestOf(bytes) };
}
