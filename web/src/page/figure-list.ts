// Navigation between the figures of a worksheet: a tag on each figure in the picture, a list of the figures of all
// pages, and the Previous and Next buttons.

import { midpoint, size } from "../geometry.js";
import type { Box, FigureInfo } from "../protocol.js";
import { byId, createButton, createElement, onClick, setEnabled } from "./dom.js";
import { capitalise, formatCount, formatCountWithStatus, pluralise, shapeNoun } from "./format.js";
import { isUnsureInKey, type ListedFigure, type Puzzle } from "./puzzle.js";
import type { Stage } from "./stage.js";

/**
 * The median figure width, in screen pixels, from which tags show the count. A lower value makes tags overlap; a higher
 * one hides counts that would fit.
 */
const MIN_WIDTH_FOR_COUNT_PX = 30;

/** The median figure width, in screen pixels, from which tags also name the shape. The same trade-off applies. */
const MIN_WIDTH_FOR_NOUN_PX = 60;

export class FigureList {
  /** The boxes of the figures that have a tag. */
  #taggedBoxes: Box[] = [];

  /** The figures before and after the selected one. */
  #neighbours: (ListedFigure | undefined)[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly choose: (page: number, figure: Box | null) => void,
  ) {
    stage.element.addEventListener("painted", () => {
      const widths = this.#taggedBoxes.map((box) => size(box)[0] * stage.scale).sort((a, b) => a - b);
      const medianWidth = widths[widths.length >> 1] ?? Infinity;
      byId("tags").className =
        medianWidth < MIN_WIDTH_FOR_COUNT_PX ? "tight" : medianWidth < MIN_WIDTH_FOR_NOUN_PX ? "narrow" : "";
    });
    ["figure-back", "figure-next"].forEach((id, index) => {
      onClick(id, () => {
        const neighbour = this.#neighbours[index];
        if (neighbour) choose(neighbour.page, neighbour.info.home);
      });
    });
  }

  /** Updates the tags, the list and the buttons. */
  show(puzzle: Puzzle): void {
    const { pages, pageResults, work, view } = puzzle;
    const all = puzzle.listed();
    const isEach = view?.pageResult.isEach ?? false;
    const isCurrent = ({ info }: ListedFigure): boolean => info.id === view?.selected?.id;
    const current = all.find(isCurrent);
    const isBefore = ({ page, number }: ListedFigure): boolean =>
      current ? number < current.number : page < work.page;
    this.#neighbours = [all.findLast(isBefore), all.find((figure) => figure !== current && !isBefore(figure))];
    setEnabled("figure-back", this.#neighbours[0] !== undefined);
    setEnabled("figure-next", this.#neighbours[1] !== undefined);

    const isWorksheet = isEach && (all.length > 1 || (pages ?? 1) > 1);
    document.body.classList.toggle("sheet", isWorksheet);
    const printedNumber = current?.info.entry.number;
    const ordinal = `${current?.number} of ${all.length}${pageResults.size < (pages ?? 1) ? "+" : ""}`;
    const positionParts = [
      current && (printedNumber ? `question ${printedNumber} (${ordinal})` : `figure ${ordinal}`),
      (pages ?? 1) > 1 && `page ${work.page}`,
    ];
    byId("figure-number").textContent = capitalise(positionParts.filter(Boolean).join(", "));
    const kind = view?.selected?.kind;
    const sameKindLabel =
      kind === view?.selected?.headline?.kind ? "Ask this of all of them" : `Count ${kind} in all of them`;
    Object.assign(byId("same-kind"), {
      textContent: sameKindLabel,
      hidden: !kind || all.every(({ info }) => info.kind === kind),
    });
    const unsureCount = all.filter(({ info }) => isUnsureInKey(info)).length;
    byId("tally").textContent = pluralise(all.length, "figure") + (unsureCount ? `, ${unsureCount} unsure` : "");

    this.#showTags(
      all.filter(({ page }) => isWorksheet && page === work.page),
      isCurrent,
    );
    this.#showList(puzzle, isWorksheet ? all : [], current);
  }

  /** Pins a tag with the number and the count below each of the `tagged` figures. */
  #showTags(tagged: ListedFigure[], isCurrent: (figure: ListedFigure) => boolean): void {
    const tag = (figure: ListedFigure): HTMLElement => {
      const { counts, kind, entry } = figure.info;
      const status = statusClass(figure.info);
      const countContent = [
        counts[kind]?.toLocaleString("en") ?? "",
        createElement("i", "", ` ${shapeNoun(figure.info, kind, counts[kind])}`),
        status === "unsure" ? "?" : "",
      ];
      const content = entry.isSkipped || entry.answer ? [answerKeyText(figure.info)] : countContent;
      return createElement(
        "span",
        `${status} ${isCurrent(figure) ? "chosen" : ""}`,
        createElement("b", "", figure.label),
        " ",
        createElement("small", "", ...content),
      );
    };
    this.#taggedBoxes = tagged.map(({ info }) => info.box);
    this.stage.label(
      "tags",
      tagged.map((figure) => ({ at: [midpoint(figure.info.box)[0], figure.info.box[1][1]], element: tag(figure) })),
    );
  }

  /** Lists the figures page by page, and keeps the keyboard focus on the same entry. */
  #showList({ pages, pageResults, failures }: Puzzle, all: ListedFigure[], current: ListedFigure | undefined): void {
    const entry = (figure: ListedFigure): HTMLElement => {
      const { page, number, info } = figure;
      const listButton = createButton(
        statusClass(info),
        () => this.choose(page, info.home),
        createElement("b", "", figure.label),
        " ",
        answerKeyText(info),
      );
      return Object.assign(listButton, {
        id: `figure-${number}`,
        ariaLabel: `Figure ${figure.label}: ${isUnsureInKey(info) ? formatCountWithStatus(info) : answerKeyText(info)}`,
        ariaCurrent: String(figure === current),
      });
    };
    const row = (page: number): HTMLElement => {
      const entries = all.filter((figure) => figure.page === page).map(entry);
      let emptyReason = "No figure";
      if (failures.has(page)) emptyReason = "Cannot be read";
      else if (pageResults.get(page)?.flaw) emptyReason = "A figure may be missing";
      const emptyButton = createButton("", () => this.choose(page, null), emptyReason);
      return createElement(
        "li",
        "",
        ...((pages ?? 1) > 1 ? [createElement("h3", "", `Page ${page}`)] : []),
        ...(entries.length ? entries : [emptyButton]),
      );
    };
    const focused = byId("list").contains(document.activeElement) && document.activeElement?.id;
    byId("list").replaceChildren(...[...pageResults.keys()].sort((a, b) => a - b).map(row));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

/** The CSS class for a figure's tag and list entry. */
function statusClass(info: FigureInfo): string {
  if (info.entry.isSkipped) return "skipped";
  return isUnsureInKey(info) ? "unsure" : "sure";
}

/** What the answer key will say for a figure. */
function answerKeyText(info: FigureInfo): string {
  const { isSkipped, answer } = info.entry;
  if (isSkipped) return "left out";
  if (answer) return `${answer} (yours)`;
  return formatCount(info) + (isUnsureInKey(info) ? "?" : "");
}
