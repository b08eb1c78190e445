// The puzzle in hand, from its file to its answer, and which part of the page is showing.

import type { Box, Form, Snapshot } from "../protocol.js";
import { Cropping } from "./cropping.js";
import { announce, complain, enable, part } from "./dom.js";
import { doubtsOf, placeOf, showDoubts } from "./doubts.js";
import { Engine, Superseded } from "./engine.js";
import { around, cornersOf, grown } from "./geometry.js";
import type { Tool } from "./gestures.js";
import { type Lattice, lattice } from "./lattice.js";
import { Mending } from "./mending.js";
import type { Proof } from "./saving.js";
import type { Stage } from "./stage.js";
import { Stepper } from "./stepper.js";
import { showSummary } from "./summary.js";
import { capital, total } from "./wording.js";

/** The room around a figure on the stage, as a share of its size. Less puts its rim under the screen's edge. */
const MARGIN = 0.08;
/** The same for one figure of a page. Less cuts off its question. */
const AMONG_OTHERS = 0.35;

/** style.css shows the parts that belong to each. */
type Phase = "start" | "reading" | "answer" | "none" | "cropping";

export class Puzzle {
  readonly engine = new Engine(() => this.#enter("start"));
  #file: File | undefined;
  #page = 1;
  #pages = 1;
  #pending = 0;
  #crop: Box | null = null;
  #lattice: Lattice | null = null;
  #snapshot: Snapshot | undefined;
  #cropping: Cropping | undefined;
  #mending: Mending;
  #stepper: Stepper;

  constructor(private readonly stage: Stage) {
    this.#mending = new Mending(stage, {
      add: (side) => this.change(this.engine.do("add", side)),
      drop: (place) => this.change(this.engine.do("drop", place)),
      choose: (figure) => this.change(this.engine.do("choose", figure)),
    });
    this.#stepper = new Stepper(stage, async () => (await this.#tried(() => this.engine.do("steps"))) ?? []);
  }

  get snapshot(): Snapshot | undefined {
    return this.#snapshot;
  }

  get tool(): Tool | undefined {
    return this.#cropping ?? (this.#snapshot && this.#mending);
  }

  /** A file that cannot be opened leaves the last puzzle as it was. */
  async open(file: File, page = 1): Promise<void> {
    this.engine.interrupt();
    await this.#tried(async () => {
      const opened = await this.engine.do("open", file, page);
      [this.#file, this.#page, this.#lattice] = [file, page, null];
      part("name").textContent = file.name;
      this.#count("page", page - 1, (this.#pages = "pages" in opened ? opened.pages : 1));
      this.stage.picture?.close();
      if ("picture" in opened) {
        this.stage.picture = opened.picture;
        return this.#read(null);
      }
      this.stage.reset(null, grown(opened.figure.figures[0] ?? this.#whole(), 2 * MARGIN));
      this.#begin(opened.figure);
    }, `${file.name}${page > 1 ? `, page ${page}` : ""}: `);
  }

  turn(by: number): void {
    // Even if that page is damaged, the next turn goes on from it.
    this.#count("page", (this.#page += by) - 1, this.#pages);
    if (this.#file) void this.open(this.#file, this.#page);
  }

  /** Starts a figure on a grid. A picture in which none was found stays in sight, to copy from. */
  async draw(isTriangular: boolean): Promise<void> {
    const [model, { picture }] = [part<HTMLCanvasElement>("model"), this.stage];
    if (!this.#lattice) {
      model.hidden = !picture || document.body.dataset.phase !== "none";
      model.height = picture ? (model.width * picture.height) / picture.width : 1;
      if (picture) model.getContext("2d")?.drawImage(picture, 0, 0, model.width, model.height);
    }
    this.engine.interrupt();
    await this.#tried(async () => {
      await this.engine.do("blank");
      const blank = await this.engine.do("ask", isTriangular ? "triangles" : "squares");
      [this.#file, this.#lattice] = [undefined, lattice(isTriangular)];
      part("name").textContent = "";
      part("triangular").ariaPressed = String(isTriangular);
      this.#count("page", 0, 1);
      this.stage.reset(null, grown(this.#lattice.box, MARGIN));
      this.stage.draw("lattice", this.#lattice.points.map((point) => [point]));
      this.#begin(blank);
    });
  }

  crop(): void {
    const [phase, whole] = [document.body.dataset.phase as Phase, this.#whole()];
    this.#stepper.reset(this.#snapshot);
    this.#enter("cropping");
    this.#cropping = new Cropping(this.stage, whole, this.#crop ?? whole, (box) => {
      if (box && this.#snapshot?.undoable && !confirm("Reading the picture again clears your changes. Go on?")) return;
      if (box) return void this.#tried(() => this.#read(box));
      this.#enter(phase);
      this.fit();
      part("count").focus();
    });
    this.stage.fit(grown(whole, MARGIN));
    this.stage.element.focus();
  }

  /** Brings the whole figure into view, or all the figures of a page. */
  fit(): void {
    const corners = this.#lattice?.box ?? this.#snapshot?.figures.flat();
    this.stage.fit(corners ? grown(around(corners), MARGIN) : this.#whole());
  }

  change(job: Promise<Snapshot>): void {
    void this.#tried(async () => {
      const [snapshot, last] = [await job, this.#snapshot];
      this.#show(snapshot);
      const figure = snapshot.figures[snapshot.chosen];
      if (figure && snapshot.chosen !== last?.chosen) this.stage.fit(grown(figure, AMONG_OTHERS));
    });
  }

  async prove(form: Form): Promise<Proof | undefined> {
    const [snapshot, source] = [this.#snapshot, this.#file?.name ?? "drawing"];
    const blob = await this.#tried(() => this.engine.do("proof", form));
    return blob && snapshot && { blob, source, words: total(snapshot) };
  }

  leave(): void {
    this.engine.interrupt();
    complain("");
    this.#lattice = null;
    this.#enter("start");
    part("choose").focus();
  }

  async #read(crop: Box | null): Promise<void> {
    this.#crop = crop;
    this.stage.reset(this.stage.picture, this.#whole());
    this.#enter("reading");
    announce("Reading the picture.");
    const snapshot = await this.engine.do("read", crop);
    if (snapshot) return this.#begin(snapshot);
    this.#enter("none");
    part("nothing").focus();
  }

  #begin(snapshot: Snapshot): void {
    this.#mending.escape();
    this.#enter("answer");
    this.#show(snapshot);
    this.fit();
    part("count").focus();
  }

  #show(snapshot: Snapshot): void {
    const { sides, circles, dots, figures, chosen, undoable, redoable } = (this.#snapshot = snapshot);
    const doubts = doubtsOf(snapshot);
    this.stage.draw("halo", [...sides, ...circles]);
    this.stage.draw("figure", [...sides, ...circles]);
    this.stage.draw("dots", dots.map((dot) => [dot]));
    this.stage.draw("doubted", doubts.filter(({ local }) => local).map(placeOf));
    const others = figures.filter((_, index) => index !== chosen).map((box) => cornersOf(grown(box, MARGIN / 2)));
    this.stage.draw("others", others.map((corners) => [...corners, corners[0]]));
    this.#mending.show(snapshot, this.#lattice);
    this.#stepper.reset(snapshot);
    showDoubts(snapshot, this.stage.picture, (doubt, isFlipped) => this.change(this.engine.do("settle", doubt, isFlipped)));
    this.#count("figure", chosen, figures.length);
    enable("undo", undoable > 0);
    enable("redo", redoable > 0);
    part("saving").hidden = sides.length + circles.length + dots.length === 0;
    announce(`${total(snapshot)}. ${showSummary(snapshot, doubts.length)}.`);
  }

  #count(thing: "page" | "figure", index: number, count: number): void {
    part(`${thing}s`).hidden = count < 2;
    part(`${thing}-number`).textContent = `${capital(thing)} ${index + 1} of ${count}`;
    enable(`${thing}-back`, index > 0);
    enable(`${thing}-next`, index + 1 < count);
  }

  #enter(phase: Phase): void {
    if (phase !== "answer" && phase !== "cropping") this.#stepper.reset((this.#snapshot = undefined));
    this.#cropping = undefined;
    this.stage.draw("shade", []);
    this.stage.draw("handles", []);
    const source = this.#lattice ? "grid" : this.stage.picture ? "picture" : "file";
    Object.assign(document.body.dataset, { phase, source });
  }

  #whole(): Box {
    return [[0, 0], [this.stage.picture?.width ?? 1, this.stage.picture?.height ?? 1]];
  }

  /** Runs `work` with the page marked as busy, and shows its error after `about`. */
  async #tried<T>(work: () => Promise<T>, about = ""): Promise<T | undefined> {
    complain("");
    const mark = (by: number): void => void (part("main").ariaBusy = String((this.#pending += by) > 0));
    mark(1);
    try {
      return await work();
    } catch (error) {
      if (error instanceof Superseded) return undefined;
      if (document.body.dataset.phase === "reading") this.#enter("none");
      const { message } = error as Error;
      complain(about ? about + message : capital(message));
      return undefined;
    } finally {
      mark(-1);
    }
  }
}
