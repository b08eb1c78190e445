// The way between the start screen, a puzzle and the maker. Each is an entry of the browser's history.

import type { Order, Work } from "../protocol.js";
import { askInWords, unfold } from "./asking.js";
import { part } from "./dom.js";
import { complain, remark } from "./notice.js";
import { interrupt, Superseded } from "./engine.js";
import { Making } from "./making.js";
import { enter, type Phase } from "./phase.js";
import { Puzzle } from "./puzzle.js";
import { showRecent } from "./recent.js";
import { Screen } from "./screen.js";
import { digestOf, earlierWork, recall } from "./store.js";
import { waiting } from "./waiting.js";
import { freshWork } from "./work.js";

/** The largest file. Larger ones exhaust a phone before they can be refused for their pixels. */
const MOST_BYTES = 200_000_000;

/** An entry's state. Null is the start screen. */
type Place = { work: string } | { order: Order | null } | null;

const here = (): Place => history.state as Place;

export class Visit {
  #screen = new Screen();
  #making = new Making(
    (order) => document.body.dataset.phase === "making" && history.replaceState({ order }, ""),
    (file, kind) => void this.open(file.name, file, { kind }),
  );
  #puzzle: Puzzle | undefined;
  /** Counts the moves, so that a slow one can tell that it was overtaken. */
  #moves = 0;

  constructor() {
    addEventListener("popstate", () => this.#arrive());
    this.#arrive();
  }

  go(place: Place): void {
    history.pushState(place, "");
    this.#arrive();
  }

  /** Without a file, it is a drawing. `task` is the id of a section to unfold. */
  async open(name: string, file: Blob | Promise<Blob> | null, { kind, task }: { kind?: string; task?: string } = {}): Promise<void> {
    if (/\.json$/i.test(name) && file instanceof Blob) {
      const text = await waiting("", () => file.slice(0, MOST_BYTES).text());
      if (text.includes('"corrections_version"')) return this.#load(text);
    }
    let work = freshWork(name, null, kind);
    // From one puzzle to the next, Back still leads to the start screen.
    history[this.#isInPuzzle() ? "replaceState" : "pushState"]({ work: work.id }, "");
    await waiting("", async () => {
      const isShown = await this.#begin(name, true, async () => (work = file ? { ...work, ...(await copyOf(await file)) } : work));
      if (isShown && task) unfold(task);
      const earlier = isShown && (await earlierWork(work));
      if (!earlier || this.#puzzle?.work.id !== work.id) return;
      remark("You have worked on this file before.", { words: "Use my changes", act: () => (history.replaceState({ work: earlier }, ""), this.#arrive()) });
    });
  }

  /** Text is a question about the puzzle in hand, unless it is drawn like a figure. */
  paste(text: string): void {
    const isFigure = /[{|+─│#]|^\s*[A-Z]\w? +-?\d[\d.]* +-?\d|^[^\p{L}]*$/u.test(text) && text.trim().includes("\n") || text.trim().startsWith("{");
    if (this.#isInPuzzle() && !isFigure) askInWords(text.trim().replace(/\s+/g, " "));
    else void this.open("pasted.txt", new Blob([text]));
  }

  async #load(corrections: string): Promise<void> {
    if (this.#isInPuzzle()) await this.#puzzle?.load(corrections);
    else complain("Those are corrections. Open their picture or PDF first, and then load them.");
  }

  #isInPuzzle(): boolean {
    return !["start", "making"].includes(document.body.dataset.phase ?? "");
  }

  #arrive(): void {
    const place = here();
    if (place && "work" in place) return void this.#begin("", false, () => recall(place.work));
    const [wasElsewhere, isMaking] = [this.#moves > 0, place !== null];
    this.#leave(isMaking ? "making" : "start");
    if (wasElsewhere) part(isMaking ? "family" : "choose").focus();
    if (place?.order) void this.#making.make(place.order);
    if (!place) void showRecent((work) => this.go({ work }));
  }

  #leave(phase: Phase): number {
    this.#puzzle?.close();
    interrupt();
    this.#screen.clear();
    complain("");
    remark("");
    enter(phase);
    scrollTo(0, 0);
    return ++this.#moves;
  }

  /** Gives whether the work is on show. One that cannot be opened leads to the start screen, which says why. */
  async #begin(name: string, isNew: boolean, fetchWork: () => Promise<Work | undefined>): Promise<boolean> {
    const move = this.#leave("reading");
    part("name").textContent = name;
    await waiting("Opening the file", async () => {
      try {
        const work = await fetchWork();
        if (move !== this.#moves) return;
        if (!work) return this.#giveUp("");
        part("name").textContent = name = work.name;
        this.#puzzle = new Puzzle(work, this.#screen);
        await this.#puzzle.open();
        await this.#puzzle.read(isNew);
      } catch (error) {
        if (move === this.#moves && !(error instanceof Superseded)) this.#giveUp(`${name}: ${(error as Error).message}`);
      }
    });
    return move === this.#moves;
  }

  #giveUp(words: string): void {
    history.replaceState(null, "");
    this.#arrive();
    complain(words);
  }
}

/** A chosen file cannot be read again once it has changed on the disk. */
async function copyOf(file: Blob): Promise<Pick<Work, "file" | "digest">> {
  if (file.size > MOST_BYTES) throw new Error(`the file is too large: the limit is ${MOST_BYTES / 1e6} MB`);
  const bytes = await file.arrayBuffer();
  return { file: new Blob([bytes]), digest: digestOf(bytes) };
}
