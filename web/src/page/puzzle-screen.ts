// The screen for an open puzzle. It owns the stage, the tools and the panels, redraws them when the `Puzzle` changes,
// and turns button presses into edits.

import { boundingBox, contains, cornersOf, midpoint, outlineOf, overlapRatio, padded } from "../geometry.js";
import type { Box, Picture, SelectedFigure, View, Work } from "../protocol.js";
import { Backdrop } from "./backdrop.js";
import { CropTool } from "./crop-tool.js";
import { announce, byId, ignoringDoubleTap, onClick, setEnabled } from "./dom.js";
import { showDoubts } from "./doubts.js";
import { EditTool } from "./edit-tool.js";
import { ExportPanel } from "./export.js";
import { FigureList } from "./figure-list.js";
import { capitalise, formatCount, statusText } from "./format.js";
import { setUpGestures } from "./gestures.js";
import { KeyEntryForm } from "./key-entry.js";
import { createLattice, type Lattice } from "./lattice.js";
import { MagicSquarePanel } from "./magic-square.js";
import { MatchstickPanel } from "./matchsticks.js";
import { showNotice } from "./notice.js";
import { setPhase } from "./phase.js";
import type { Puzzle, PuzzleListener } from "./puzzle.js";
import { setUpQuestionControls } from "./question.js";
import { Stage } from "./stage.js";
import { showStaleChanges } from "./stale-changes.js";
import { Stepper } from "./stepper.js";
import { showSummary } from "./summary.js";
import { historyOf, lastChange, stepHistory, withChange } from "./work.js";
import { runJob, runWithStatus } from "./worker-client.js";

/**
 * The margin around a figure on the stage, as a fraction of its size. A lower value puts its outline under the screen's
 * edge; a higher one shows it needlessly small.
 */
const MARGIN = 0.08;

/**
 * The margin around one figure of a worksheet, as a fraction of its size. A lower value cuts off its printed question;
 * a higher one shows it needlessly small.
 */
const WORKSHEET_MARGIN = 0.3;

/** The kinds of doubt for which "fix it" turns on Draw mode. */
const DOUBTS_FIXED_BY_DRAWING = ["line_left_out", "shape_left_out"];

export class PuzzleScreen implements PuzzleListener {
  #puzzle: Puzzle | undefined;

  /** The view that was last shown of the current page. */
  #view: View | undefined;
  #lattice: Lattice | null = null;

  /** The crop tool, while the user is cropping. */
  #cropTool: CropTool | undefined;

  /** Whether the user has just selected a figure, so that the next view should zoom to it. */
  #shouldZoomToSelection = false;
  #stage = new Stage();
  #figureList = new FigureList(this.#stage, (page, figure) => this.#selectFigure(page, figure));
  #stepper = new Stepper(
    this.#stage,
    async () =>
      (await runWithStatus("Listing the shapes", async () => this.#puzzle && runJob("steps", this.#puzzle.work))) ?? [],
  );
  #editTool = new EditTool(this.#stage, {
    update: (edit) => void this.#puzzle?.update(edit),
    choose: (figure) =>
      this.#view?.pageResult.isEach
        ? this.#selectFigure(this.#puzzle?.work.page ?? 1, figure)
        : this.#readAgain(null, true, figure),
  });
  #panels = [
    new MatchstickPanel(this.#stage),
    new MagicSquarePanel(this.#stage),
    new ExportPanel(),
    new KeyEntryForm(),
  ];

  constructor() {
    const update = (edit: (work: Work) => Work | undefined): unknown => this.#puzzle?.update(edit);
    const figure = (): Box | null => this.#puzzle?.home ?? null;
    setUpGestures(this.#stage, () => this.#cropTool ?? (this.#view?.selected ? this.#editTool : undefined));
    setUpQuestionControls((kind) => this.#chooseKind(kind));
    onClick("same-kind", () => this.#puzzle?.useKindForAllFigures());
    onClick("undo", () => update((work) => stepHistory(work, -1)));
    onClick("redo", () => update((work) => stepHistory(work, 1)));
    onClick("triangular", () => this.#switchGrid());
    onClick("again", () =>
      this.#puzzle?.change(
        this.#lattice
          ? { do: "draw", sides: [], isTriangular: this.#lattice.isTriangular, figure: figure() }
          : { do: "clear", figure: figure() },
      ),
    );
    onClick("trace", () =>
      update((work) => (this.#view?.selected ? undefined : withChange(work, { do: "trace", figure: null }))),
    );
    onClick("each", () =>
      ignoringDoubleTap(byId("rest"), () => this.#readAgain(null, !this.#view?.pageResult.isEach, null)),
    );
    onClick("fit", () => (this.#cropTool ? this.#stage.fit(padded(this.#pictureBox(), MARGIN)) : this.#zoomToFit()));
    onClick("crop", () => this.#startCropping());
    onClick("crop-instead", () => this.#startCropping());
    const cropActions = {
      done: () => this.#cropTool?.enter(),
      cancel: () => this.#cropTool?.cancel(),
      none: () => this.#finishCropping(null),
    };
    for (const [id, end] of Object.entries(cropActions)) {
      onClick(`crop-${id}`, () => ignoringDoubleTap(byId("rest"), end));
    }
  }

  /** Removes every trace of the last puzzle from the screen. */
  clear(): void {
    this.#stage.picture?.close();
    this.#stage.reset(null, [
      [0, 0],
      [1, 1],
    ]);
    this.#puzzle = undefined;
    this.#view = undefined;
    this.#lattice = null;
    this.#cropTool = undefined;
    this.#editTool.cancel();
    this.#editTool.isEditing = false;
    byId<HTMLInputElement>("asked").value = "";
    showStaleChanges(undefined);
    this.#stepper.reset();
    this.#panels.forEach((panel) => panel.show(undefined));
    document.body.classList.remove("sheet");
  }

  onPageChanged(puzzle: Puzzle, picture: Picture | null): void {
    this.#stage.picture?.close();
    this.#puzzle = puzzle;
    this.#view = undefined;
    this.#cropTool = undefined;
    const backdrop = picture && new Backdrop(picture);
    this.#stage.reset(backdrop, [[0, 0], backdrop?.size ?? [1, 1]]);
    document.body.dataset.source = picture ? "picture" : puzzle.work.file ? "file" : "grid";
  }

  onListChanged(puzzle: Puzzle): void {
    showStaleChanges(puzzle);
    this.#figureList.show(puzzle);
  }

  onViewChanged(puzzle: Puzzle, view: View): void {
    const previous = this.#view;
    const { selected, pageResult } = view;
    const { work } = puzzle;
    const wasShown = ["answer", "none"].includes(document.body.dataset.phase ?? "");
    const isNewFigure = !previous || previous.selected?.id !== selected?.id;
    this.#view = view;
    this.#cropTool = undefined;
    setPhase(selected ? "answer" : "none");
    const drawing = lastChange(work);
    if (work.file) {
      this.#lattice = null;
    } else if (drawing?.do === "draw") {
      this.#lattice = createLattice(drawing.isTriangular, drawing.sides);
    } else {
      this.#lattice = createLattice(false, []);
    }
    if (isNewFigure && selected && !this.#stage.picture) {
      this.#stage.reset(null, padded(this.#lattice?.box ?? selected.home, 2 * MARGIN));
    }

    const { changes, done } = historyOf(work);
    setEnabled("undo", done > 0);
    setEnabled("redo", done < changes.length);
    if (isNewFigure && previous?.selected) byId<HTMLInputElement>("asked").value = "";
    byId("triangular").ariaPressed = String(this.#lattice?.isTriangular);
    this.#showFigure(puzzle, view, isNewFigure);
    this.#showCrop();
    this.onListChanged(puzzle);
    this.#panels.forEach((panel) => panel.show(puzzle));

    this.#showModeButton(puzzle, view);
    this.#showNoFigureAdvice(puzzle, view);

    const needsRefit =
      isNewFigure ||
      !wasShown ||
      String(previous.pageResult.crop) !== String(pageResult.crop) ||
      previous.pageResult.isEach !== pageResult.isEach;
    if (this.#shouldZoomToSelection && selected) {
      this.#stage.fit(padded(selected.box, WORKSHEET_MARGIN));
    } else if (needsRefit) {
      this.#zoomToFit();
    }
    this.#shouldZoomToSelection = false;
    const hasHeadingChanged = !wasShown || Boolean(previous?.selected) !== Boolean(selected);
    if (hasHeadingChanged) byId(selected ? "count" : "nothing").focus({ preventScroll: true });
  }

  /** Labels the button that switches between answering the main figure and every figure. */
  #showModeButton(puzzle: Puzzle, { selected, pageResult }: View): void {
    const button = byId("each");
    button.hidden = !this.#stage.picture || puzzle.pages !== null;
    button.dataset.each = String(pageResult.isEach);
    if (pageResult.isEach) button.textContent = "Answer the main figure only";
    else if (selected?.others.length) button.textContent = "Answer every figure";
    else button.textContent = "Look for more figures";
  }

  /** Sets the heading and advice that are visible when the page has no figure. */
  #showNoFigureAdvice(puzzle: Puzzle, { pageResult }: View): void {
    const failure = puzzle.failures.get(puzzle.work.page);
    byId("nothing").textContent = failure ? "This page cannot be read" : "No figure found";
    const advice = pageResult.flaw
      ? `A figure may be missing: ${pageResult.flaw}.`
      : "Crop the picture to the figure, trace its lines yourself, or ask a question about lines or segments.";
    byId("why").textContent = failure ? `${capitalise(failure)}.` : advice;
  }

  /** Draws the selected figure on the stage, and shows its count and its doubts. */
  #showFigure(puzzle: Puzzle, { selected, pageResult }: View, isNewFigure: boolean): void {
    const { sides = [], circles = [], dots = [] } = selected ?? {};
    const others = pageResult.isEach
      ? pageResult.figures.filter(({ id }) => id !== selected?.id).map(({ box }) => box)
      : otherFigureBoxes(selected);
    this.#stage.draw("lattice", this.#lattice?.points.map((point) => [point]) ?? []);
    this.#stage.draw("halo", [...sides, ...circles]);
    this.#stage.draw("figure", [...sides, ...circles]);
    this.#stage.draw(
      "dots",
      dots.map((dot) => [dot]),
    );
    this.#stage.draw("doubted", selected?.doubts.flatMap(({ outline }) => outline) ?? []);
    this.#stage.draw(
      "others",
      others.map((box) => outlineOf(padded(box, MARGIN / 2))),
    );
    this.#stepper.reset(selected ?? undefined);
    const isEmpty = sides.length + circles.length + dots.length === 0;
    document.body.classList.toggle("empty", isEmpty);
    if (isNewFigure || isEmpty) {
      this.#editTool.isDrawing = selected !== null && (isEmpty || this.#lattice !== null);
    }
    if (!selected && historyOf(puzzle.work).done) this.#editTool.isEditing = true;
    if (isNewFigure) this.#editTool.cancel();
    if (!selected) return (["wash", "dropped"] as const).forEach((layer) => this.#stage.draw(layer, []));

    this.#editTool.show(selected, this.#lattice, others);
    showSummary(selected);
    showDoubts(selected, this.#stage.picture, {
      settle: ({ number, place }, isFlipped) =>
        puzzle.change({
          do: "settle",
          figure: selected.home,
          kind: selected.kind,
          doubt: number,
          place: [...place[0], ...place[1]],
          isFlipped,
        }),
      startEditing: ({ kind }) => {
        this.#editTool.isEditing = true;
        this.#editTool.isDrawing = DOUBTS_FIXED_BY_DRAWING.includes(kind);
        this.#stage.fit(padded(selected.box, MARGIN));
      },
    });
    announce(`${formatCount(selected)}. ${statusText(selected)}.`);
  }

  /** Draws the crop that is in effect, if any. */
  #showCrop(): void {
    const { crop, isEach } = this.#view?.pageResult ?? {};
    this.#stage.draw("shade", crop && !isEach ? [cornersOf(this.#pictureBox()), cornersOf(crop)] : []);
    this.#stage.draw("cropped", crop ? [outlineOf(crop)] : []);
    this.#stage.draw("handles", []);
    byId("crop").classList.toggle("on", Boolean(crop));
    byId("crop-none").hidden = !crop;
  }

  /** Brings the whole figure into view or, on a worksheet, all the page's figures. */
  #zoomToFit(): void {
    const { selected, pageResult } = this.#view ?? {};
    const boxes = pageResult?.isEach
      ? pageResult.figures.map(({ box }) => box)
      : selected
        ? [selected.box, ...otherFigureBoxes(selected)]
        : [];
    const alsoInView = this.#stage.picture ? pageResult?.crop : selected?.home;
    const corners = this.#lattice?.box ?? [...boxes.flat(), ...(alsoInView ?? [])];
    const margin = pageResult?.isEach ? Math.max(MARGIN, WORKSHEET_MARGIN / Math.sqrt(boxes.length)) : MARGIN;
    this.#stage.fit(corners.length ? padded(boundingBox(corners), margin) : this.#pictureBox());
  }

  /**
   * Counts another kind. If no figure was found it reads the page again, since that kind may need lines that enclose
   * nothing.
   */
  #chooseKind(kind: string): void {
    const { selected, pageResult } = this.#view ?? {};
    void this.#puzzle?.update((work) => {
      if (selected) return { ...work, kinds: { ...work.kinds, [selected.id]: kind } };
      return withChange(work, {
        do: "read",
        crop: pageResult?.crop ?? null,
        isEach: pageResult?.isEach ?? false,
        kind,
        figure: null,
      });
    });
  }

  /** Switches the blank grid between squares and triangles. Each keeps what was last drawn on it. */
  async #switchGrid(): Promise<void> {
    const isTriangular = !this.#lattice?.isTriangular;
    const hasLines = this.#lattice?.drawn.length;
    await this.#puzzle?.update((work) => {
      const { changes, done } = historyOf(work);
      const previous = changes
        .slice(0, done)
        .findLast((change) => change.do === "draw" && change.isTriangular === isTriangular);
      return withChange(work, {
        do: "draw",
        sides: previous?.do === "draw" ? previous.sides : [],
        isTriangular,
        figure: this.#puzzle?.home ?? null,
      });
    });
    if (hasLines) showNotice("Your drawing is kept. Switch back to see it.");
  }

  #selectFigure(page: number, figure: Box | null): void {
    const select = (work: Work): Work => {
      this.#shouldZoomToSelection = true;
      return { ...work, page, figure };
    };
    void this.#puzzle?.update(select, `Turning to page ${page}`);
  }

  /** Reads the page again, and selects the figure at `wanted`. A crop keeps the kind that the user chose. */
  #readAgain(crop: Box | null, isEach: boolean, wanted: Box | null): void {
    const edit = (work: Work): Work => {
      const { selected, pageResult } = this.#view ?? {};
      const keepsKind = selected?.isKindChosen && pageResult?.isEach === isEach && (crop || !isEach);
      const kind = keepsKind ? selected.kind : undefined;
      this.#shouldZoomToSelection = isEach && wanted !== null;
      return {
        ...withChange(work, { do: "read", crop, isEach, kind, figure: selected?.home ?? null }),
        figure: wanted,
      };
    };
    void this.#puzzle?.update(edit, "Reading the picture");
  }

  #startCropping(): void {
    const whole = this.#pictureBox();
    const { selected, pageResult } = this.#view ?? {};
    const figure = pageResult?.isEach ? selected?.box : undefined;
    const isInsideCrop = figure && pageResult?.crop && contains(pageResult.crop, midpoint(figure));
    const start = figure && !isInsideCrop ? padded(figure, 2 * MARGIN) : (pageResult?.crop ?? whole);
    this.#stepper.reset(selected ?? undefined);
    setPhase("cropping");
    this.#cropTool = new CropTool(this.#stage, whole, start, (box) =>
      this.#finishCropping(box && overlapRatio(box, whole) >= 1 ? null : box),
    );
    this.#stage.fit(figure ? padded(start, 1) : padded(whole, MARGIN));
    this.#stage.element.focus();
  }

  /** Leaves the crop tool. A box sets the crop, null removes it, and undefined leaves it as it was. */
  #finishCropping(crop: Box | null | undefined): void {
    if (!this.#view) return;
    const { selected, pageResult } = this.#view;
    this.#cropTool = undefined;
    setPhase(selected ? "answer" : "none");
    this.#showCrop();
    this.#zoomToFit();
    byId(selected ? "count" : "nothing").focus({ preventScroll: true });
    if (crop !== undefined && String(crop) !== String(pageResult.crop)) {
      this.#readAgain(crop, pageResult.isEach, crop ?? selected?.home ?? null);
    }
  }

  #pictureBox(): Box {
    return [[0, 0], this.#stage.picture?.size ?? [1, 1]];
  }
}

const otherFigureBoxes = (selected: SelectedFigure | null): Box[] => selected?.others ?? [];
