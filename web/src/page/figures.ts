// The figures of a worksheet: a tag on each, a list of those of all pages, and the way from one to the next.

import { middle, size } from "../geometry.js";
import type { Box, Brief } from "../protocol.js";
import { button, enable, make, onClick, part } from "./dom.js";
import { isInDoubt, type Listed, type Puzzle } from "./puzzle.js";
import type { Stage } from "./stage.js";
import { capital, claim, noun, some, total } from "./wording.js";

/** The widths of a figure, in pixels, from which its tag has room for the count, and for the noun too. */
const ROOM = { count: 30, noun: 60 };

export class Figures {
  #tagged: Box[] = [];
  #neighbours: (Listed | undefined)[] = [];

  constructor(private readonly stage: Stage, private readonly choose: (page: number, figure: Box | null) => void) {
    stage.element.addEventListener("painted", () => {
      const widths = this.#tagged.map((box) => size(box)[0] * stage.scale).sort((a, b) => a - b);
      const usual = widths[widths.length >> 1] ?? Infinity;
      part("tags").className = usual < ROOM.count ? "tight" : usual < ROOM.noun ? "narrow" : "";
    });
    ["figure-back", "figure-next"].forEach((id, index) => {
      onClick(id, () => {
        const neighbour = this.#neighbours[index];
        if (neighbour) choose(neighbour.page, neighbour.brief.home);
      });
    });
  }

  show(puzzle: Puzzle): void {
    const { pages, sheets, work, view } = puzzle;
    const [all, isEach] = [puzzle.listed(), view?.sheet.isEach ?? false];
    const isInHand = ({ brief }: Listed): boolean => brief.id === view?.snapshot?.id;
    const inHand = all.find(isInHand);
    const isBefore = ({ page, number }: Listed): boolean => (inHand ? number < inHand.number : page < work.page);
    this.#neighbours = [all.findLast(isBefore), all.find((figure) => figure !== inHand && !isBefore(figure))];
    enable("figure-back", this.#neighbours[0] !== undefined);
    enable("figure-next", this.#neighbours[1] !== undefined);

    const isSheet = isEach && (all.length > 1 || (pages ?? 1) > 1);
    document.body.classList.toggle("sheet", isSheet);
    const [printed, among] = [inHand?.brief.entry.number, `${inHand?.number} of ${all.length}${sheets.size < (pages ?? 1) ? "+" : ""}`];
    const place = [inHand && (printed ? `question ${printed} (${among})` : `figure ${among}`), (pages ?? 1) > 1 && `page ${work.page}`];
    part("figure-number").textContent = capital(place.filter(Boolean).join(", "));
    const kind = view?.snapshot?.kind;
    const wanted = kind === view?.snapshot?.headline?.kind ? "Ask this of all of them" : `Count ${kind} in all of them`;
    Object.assign(part("same-kind"), { textContent: wanted, hidden: !kind || all.every(({ brief }) => brief.kind === kind) });
    const unsure = all.filter(({ brief }) => isInDoubt(brief)).length;
    part("tally").textContent = some(all.length, "figure") + (unsure ? `, ${unsure} unsure` : "");

    const tag = (figure: Listed): HTMLElement => {
      const { counts, kind, entry } = figure.brief;
      const status = statusOf(figure.brief);
      const words = entry.isSkipped || entry.answer ? [inKey(figure.brief)] : [counts[kind]?.toLocaleString("en") ?? "", make("i", "", ` ${noun(figure.brief, kind, counts[kind])}`), status === "unsure" ? "?" : ""];
      return make("span", `${status} ${isInHand(figure) ? "chosen" : ""}`, make("b", "", figure.label), " ", make("small", "", ...words));
    };
    const tagged = all.filter(({ page }) => isSheet && page === work.page);
    this.#tagged = tagged.map(({ brief }) => brief.box);
    this.stage.label("tags", tagged.map((figure) => ({ at: [middle(figure.brief.box)[0], figure.brief.box[1][1]], element: tag(figure) })));
    this.#list(puzzle, isSheet ? all : [], inHand);
  }

  #list({ pages, sheets, failures }: Puzzle, all: Listed[], inHand: Listed | undefined): void {
    const entry = (figure: Listed): HTMLElement => {
      const { page, number, brief } = figure;
      const made = button(statusOf(brief), () => this.choose(page, brief.home), make("b", "", figure.label), " ", inKey(brief));
      return Object.assign(made, { id: `figure-${number}`, ariaLabel: `Figure ${figure.label}: ${isInDoubt(brief) ? claim(brief) : inKey(brief)}`, ariaCurrent: String(figure === inHand) });
    };
    const row = (page: number): HTMLElement => {
      const entries = all.filter((figure) => figure.page === page).map(entry);
      const why = failures.has(page) ? "Cannot be read" : sheets.get(page)?.flaw ? "A figure may be missing" : "No figure";
      const nothing = button("", () => this.choose(page, null), why);
      return make("li", "", ...((pages ?? 1) > 1 ? [make("h3", "", `Page ${page}`)] : []), ...(entries.length ? entries : [nothing]));
    };
    const focused = part("list").contains(document.activeElement) && document.activeElement?.id;
    part("list").replaceChildren(...[...sheets.keys()].sort((a, b) => a - b).map(row));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

const statusOf = (brief: Brief): string => (brief.entry.isSkipped ? "skipped" : isInDoubt(brief) ? "unsure" : "sure");

/** What the key will say of a figure. */
function inKey(brief: Brief): string {
  const { isSkipped, answer } = brief.entry;
  return isSkipped ? "left out" : answer ? `${answer} (yours)` : total(brief) + (isInDoubt(brief) ? "?" : "");
}
