// Shows the puzzle in hand, and turns what the user does to it into changes.

import { around, cornersOf, grown, holds, middle, overlap, rimOf } from "../geometry.js";
import type { Box, Picture, Snapshot, View, Work } from "../protocol.js";
import { followKinds } from "./asking.js";
import { Backdrop } from "./backdrop.js";
import { Cropping } from "./cropping.js";
import { announce, enable, once, onClick, part } from "./dom.js";
import { showDoubts } from "./doubts.js";
import { attempt, run } from "./engine.js";
import { KeyEntry } from "./entry.js";
import { Figures } from "./figures.js";
import { followGestures } from "./gestures.js";
import { showLapsed } from "./lapsed.js";
import { type Lattice, lattice } from "./lattice.js";
import { Magic } from "./magic.js";
import { Matches } from "./matches.js";
import { Mending } from "./mending.js";
import { remark } from "./notice.js";
import { enter } from "./phase.js";
import type { Puzzle, Watcher } from "./puzzle.js";
import { Saving } from "./saving.js";
import { Stage } from "./stage.js";
import { Stepper } from "./stepper.js";
import { showSummary } from "./summary.js";
import { capital, total, verdictOf } from "./wording.js";
import { changed, journalOf, lastChange, travelled } from "./work.js";

/** The room around a figure on the stage, as a share of its size. Less puts its rim under the screen's edge. */
const MARGIN = 0.08;
/** The same for one figure of a page. Less cuts off its question. */
const AMONG_OTHERS = 0.3;
/** The kinds of doubt that are mended with the pen. */
const TO_DRAW = ["line_left_out", "shape_left_out"];

export class Screen implements Watcher {
  #puzzle: Puzzle | undefined;
  /** The last that was shown of this page. */
  #view: View | undefined;
  #lattice: Lattice | null = null;
  #cropping: Cropping | undefined;
  /** Whether the next view is of a figure that the user chose. */
  #isChosen = false;
  #stage = new Stage();
  #figures = new Figures(this.#stage, (page, figure) => this.#choose(page, figure));
  #stepper = new Stepper(this.#stage, async () => (await attempt("Listing the shapes", async () => this.#puzzle && run("steps", this.#puzzle.work))) ?? []);
  #mending = new Mending(this.#stage, {
    alter: (plan) => void this.#puzzle?.alter(plan),
    choose: (figure) => (this.#view?.sheet.isEach ? this.#choose(this.#puzzle?.work.page ?? 1, figure) : this.#read(null, true, figure)),
  });
  #extras = [new Matches(this.#stage), new Magic(this.#stage), new Saving(), new KeyEntry()];

  constructor() {
    const alter = (plan: (work: Work) => Work | undefined): unknown => this.#puzzle?.alter(plan);
    const figure = (): Box | null => this.#puzzle?.home ?? null;
    followGestures(this.#stage, () => this.#cropping ?? (this.#view?.snapshot ? this.#mending : undefined));
    followKinds((kind) => this.#ask(kind));
    onClick("same-kind", () => this.#puzzle?.askAll());
    onClick("undo", () => alter((work) => travelled(work, -1)));
    onClick("redo", () => alter((work) => travelled(work, 1)));
    onClick("triangular", () => this.#switchGrid());
    onClick("again", () => this.#puzzle?.change(this.#lattice ? { do: "draw", sides: [], isTriangular: this.#lattice.isTriangular, figure: figure() } : { do: "clear", figure: figure() }));
    onClick("trace", () => alter((work) => (this.#view?.snapshot ? undefined : changed(work, { do: "trace", figure: null }))));
    onClick("each", () => once(part("rest"), () => this.#read(null, !this.#view?.sheet.isEach, null)));
    onClick("fit", () => (this.#cropping ? this.#stage.fit(grown(this.#whole(), MARGIN)) : this.#fit()));
    onClick("crop", () => this.#crop());
    onClick("crop-instead", () => this.#crop());
    const endings = { done: () => this.#cropping?.enter(), cancel: () => this.#cropping?.escape(), none: () => this.#cropped(null) };
    for (const [id, end] of Object.entries(endings)) onClick(`crop-${id}`, () => once(part("rest"), end));
  }

  /** Shows nothing of the last puzzle. */
  clear(): void {
    this.#stage.picture?.close();
    this.#stage.reset(null, [[0, 0], [1, 1]]);
    [this.#puzzle, this.#view, this.#lattice, this.#cropping] = [undefined, undefined, null, undefined];
    this.#mending.escape();
    this.#mending.isFixing = false;
    part<HTMLInputElement>("asked").value = "";
    showLapsed(undefined);
    this.#stepper.reset();
    this.#extras.forEach((extra) => extra.show(undefined));
    document.body.classList.remove("sheet");
  }

  turned(puzzle: Puzzle, picture: Picture | null): void {
    this.#stage.picture?.close();
    [this.#puzzle, this.#view, this.#cropping] = [puzzle, undefined, undefined];
    const backdrop = picture && new Backdrop(picture);
    this.#stage.reset(backdrop, [[0, 0], backdrop?.size ?? [1, 1]]);
    document.body.dataset.source = picture ? "picture" : puzzle.work.file ? "file" : "grid";
  }

  listed(puzzle: Puzzle): void {
    showLapsed(puzzle);
    this.#figures.show(puzzle);
  }

  viewed(puzzle: Puzzle, view: View): void {
    const [last, { snapshot, sheet }, { work }] = [this.#view, view, puzzle];
    const wasShown = ["answer", "none"].includes(document.body.dataset.phase ?? "");
    const isAnother = !last || last.snapshot?.id !== snapshot?.id;
    [this.#view, this.#cropping] = [view, undefined];
    enter(snapshot ? "answer" : "none");
    const drawing = lastChange(work);
    this.#lattice = work.file ? null : drawing?.do === "draw" ? lattice(drawing.isTriangular, drawing.sides) : lattice(false, []);
    if (isAnother && snapshot && !this.#stage.picture) this.#stage.reset(null, grown(this.#lattice?.box ?? snapshot.home, 2 * MARGIN));

    const { changes, done } = journalOf(work);
    enable("undo", done > 0);
    enable("redo", done < changes.length);
    if (isAnother && last?.snapshot) part<HTMLInputElement>("asked").value = "";
    part("triangular").ariaPressed = String(this.#lattice?.isTriangular);
    this.#showFigure(puzzle, view, isAnother);
    this.#showCrop();
    this.listed(puzzle);
    this.#extras.forEach((extra) => extra.show(puzzle));

    const figures = 1 + (snapshot?.others.length ?? 0);
    part("each").hidden = !this.#stage.picture || puzzle.pages !== null;
    part("each").dataset.each = String(sheet.isEach);
    part("each").textContent = sheet.isEach ? "Answer the main figure only" : figures > 1 ? "Answer every figure" : "Look for more figures";
    const failure = puzzle.failures.get(work.page);
    part("nothing").textContent = failure ? "This page cannot be read" : "No figure found";
    const advice = sheet.flaw ? `A figure may be missing: ${sheet.flaw}.` : "Crop the picture to the figure, trace its lines yourself, or ask a question about lines or segments.";
    part("why").textContent = failure ? `${capital(failure)}.` : advice;

    if (this.#isChosen && snapshot) this.#stage.fit(grown(snapshot.box, AMONG_OTHERS));
    else if (isAnother || !wasShown || String(last.sheet.crop) !== String(sheet.crop) || last.sheet.isEach !== sheet.isEach) this.#fit();
    this.#isChosen = false;
    if (!wasShown || !last?.snapshot !== !snapshot) part(snapshot ? "count" : "nothing").focus({ preventScroll: true });
  }

  #showFigure(puzzle: Puzzle, { snapshot, sheet }: View, isAnother: boolean): void {
    const { sides = [], circles = [], dots = [] } = snapshot ?? {};
    const others = sheet.isEach ? sheet.figures.filter(({ id }) => id !== snapshot?.id).map(({ box }) => box) : othersOf(snapshot);
    this.#stage.draw("lattice", this.#lattice?.points.map((point) => [point]) ?? []);
    this.#stage.draw("halo", [...sides, ...circles]);
    this.#stage.draw("figure", [...sides, ...circles]);
    this.#stage.draw("dots", dots.map((dot) => [dot]));
    this.#stage.draw("doubted", snapshot?.doubts.flatMap(({ outline }) => outline) ?? []);
    this.#stage.draw("others", others.map((box) => rimOf(grown(box, MARGIN / 2))));
    this.#stepper.reset(snapshot ?? undefined);
    const isEmpty = sides.length + circles.length + dots.length === 0;
    document.body.classList.toggle("empty", isEmpty);
    if (isAnother || isEmpty) this.#mending.hasPen = snapshot !== null && (isEmpty || this.#lattice !== null);
    if (!snapshot && journalOf(puzzle.work).done) this.#mending.isFixing = true;
    if (isAnother) this.#mending.escape();
    if (!snapshot) return (["wash", "dropped"] as const).forEach((layer) => this.#stage.draw(layer, []));

    this.#mending.show(snapshot, this.#lattice, others);
    showSummary(snapshot);
    showDoubts(snapshot, this.#stage.picture, {
      settle: ({ number, place }, isFlipped) => puzzle.change({ do: "settle", figure: snapshot.home, kind: snapshot.kind, doubt: number, place: [...place[0], ...place[1]], isFlipped }),
      mend: ({ kind }) => {
        this.#mending.isFixing = true;
        this.#mending.hasPen = TO_DRAW.includes(kind);
        this.#stage.fit(grown(snapshot.box, MARGIN));
      },
    });
    announce(`${total(snapshot)}. ${verdictOf(snapshot)}.`);
  }

  #showCrop(): void {
    const { crop, isEach } = this.#view?.sheet ?? {};
    this.#stage.draw("shade", crop && !isEach ? [cornersOf(this.#whole()), cornersOf(crop)] : []);
    this.#stage.draw("cropped", crop ? [rimOf(crop)] : []);
    this.#stage.draw("handles", []);
    part("crop").classList.toggle("on", Boolean(crop));
    part("crop-none").hidden = !crop;
  }

  /** Brings the whole figure into view, or all the figures of a page. */
  #fit(): void {
    const { snapshot, sheet } = this.#view ?? {};
    const boxes = sheet?.isEach ? sheet.figures.map(({ box }) => box) : snapshot ? [snapshot.box, ...othersOf(snapshot)] : [];
    const corners = this.#lattice?.box ?? (this.#stage.picture ? [...boxes.flat(), ...(sheet?.crop ?? [])] : [...boxes.flat(), ...(snapshot?.home ?? [])]);
    const margin = sheet?.isEach ? Math.max(MARGIN, AMONG_OTHERS / Math.sqrt(boxes.length)) : MARGIN;
    this.#stage.fit(corners.length ? grown(around(corners), margin) : this.#whole());
  }

  /** Where no figure was found, the question may need lines that close no shape. */
  #ask(kind: string): void {
    const { snapshot, sheet } = this.#view ?? {};
    void this.#puzzle?.alter((work) => {
      if (snapshot) return { ...work, kinds: { ...work.kinds, [snapshot.id]: kind } };
      return changed(work, { do: "read", crop: sheet?.crop ?? null, isEach: sheet?.isEach ?? false, kind, figure: null });
    });
  }

  /** Each grid keeps what was last drawn on it. */
  async #switchGrid(): Promise<void> {
    const [isTriangular, hasLines] = [!this.#lattice?.isTriangular, this.#lattice?.drawn.length];
    await this.#puzzle?.alter((work) => {
      const { changes, done } = journalOf(work);
      const last = changes.slice(0, done).findLast((change) => change.do === "draw" && change.isTriangular === isTriangular);
      return changed(work, { do: "draw", sides: last?.do === "draw" ? last.sides : [], isTriangular, figure: this.#puzzle?.home ?? null });
    });
    if (hasLines) remark("Your drawing stays on the other grid.");
  }

  #choose(page: number, figure: Box | null): void {
    void this.#puzzle?.alter((work) => ((this.#isChosen = true), { ...work, page, figure }), `Turning to page ${page}`);
  }

  /** Reads the page again, and takes the figure at `wanted` in hand. A crop keeps the kind that the user chose. */
  #read(crop: Box | null, isEach: boolean, wanted: Box | null): void {
    const plan = (work: Work): Work => {
      const { snapshot, sheet } = this.#view ?? {};
      const kind = snapshot?.isAsked && sheet?.isEach === isEach && (crop || !isEach) ? snapshot.kind : undefined;
      this.#isChosen = isEach && wanted !== null;
      return { ...changed(work, { do: "read", crop, isEach, kind, figure: snapshot?.home ?? null }), figure: wanted };
    };
    void this.#puzzle?.alter(plan, "Reading the picture");
  }

  #crop(): void {
    const [whole, { snapshot, sheet }] = [this.#whole(), this.#view ?? {}];
    const figure = sheet?.isEach ? snapshot?.box : undefined;
    const start = figure && !(sheet?.crop && holds(sheet.crop, middle(figure))) ? grown(figure, 2 * MARGIN) : (sheet?.crop ?? whole);
    this.#stepper.reset(snapshot ?? undefined);
    enter("cropping");
    this.#cropping = new Cropping(this.#stage, whole, start, (box) => this.#cropped(box && overlap(box, whole) >= 1 ? null : box));
    this.#stage.fit(figure ? grown(start, 1) : grown(whole, MARGIN));
    this.#stage.element.focus();
  }

  /** With null the crop is taken off, and with nothing it stays as it was. */
  #cropped(crop: Box | null | undefined): void {
    if (!this.#view) return;
    const { snapshot, sheet } = this.#view;
    this.#cropping = undefined;
    enter(snapshot ? "answer" : "none");
    this.#showCrop();
    this.#fit();
    part(snapshot ? "count" : "nothing").focus({ preventScroll: true });
    if (crop !== undefined && String(crop) !== String(sheet.crop)) this.#read(crop, sheet.isEach, crop ?? snapshot?.home ?? null);
  }

  #whole(): Box {
    return [[0, 0], this.#stage.picture?.size ?? [1, 1]];
  }
}

const othersOf = (snapshot: Snapshot | null): Box[] => snapshot?.others ?? [];
