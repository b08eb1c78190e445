// Shows the selected figure's answer: the count, the status, the question, the buttons for other kinds, the working and
// the notes.

import { BASIC_KINDS, type SelectedFigure } from "../protocol.js";
import { byId, createElement } from "./dom.js";
import { capitalise, formatAmount, shapeNoun, statusText } from "./format.js";

export function showSummary(selected: SelectedFigure): void {
  const { counts, kind, secondKind, singulars } = selected;
  const question = kind === selected.headline?.kind ? selected.headline.question : undefined;
  Object.assign(byId("question"), { textContent: question ? `“${question}”` : "", hidden: !question });
  byId("count").classList.toggle("wordy", shapeNoun(selected, kind, 2).includes(" "));
  byId("number").textContent = formatAmount(counts[kind]);
  const secondCount = secondKind
    ? [
        createElement("span", "number", formatAmount(counts[secondKind])),
        ` ${shapeNoun(selected, secondKind, counts[secondKind])}`,
      ]
    : [];
  byId("twin").replaceChildren(...(secondKind ? [" "] : []), ...secondCount);
  byId("count").style.setProperty(
    "--digits",
    String(byId("number").textContent.length + byId("twin").textContent.length),
  );
  byId("noun").textContent = shapeNoun(selected, kind, counts[kind]);
  Object.assign(byId("verdict"), { textContent: statusText(selected), className: selected.status });

  for (const basicKind of BASIC_KINDS) {
    byId(basicKind).replaceChildren(
      createElement("b", "", formatAmount(counts[basicKind])),
      ` ${shapeNoun(selected, basicKind, counts[basicKind])}`,
    );
    byId(basicKind).ariaPressed = String(basicKind === kind || basicKind === secondKind);
  }
  const otherKindsMenu = byId<HTMLSelectElement>("more");
  if (otherKindsMenu.length === 1) {
    otherKindsMenu.append(
      ...Object.keys(singulars)
        .filter((name) => !BASIC_KINDS.includes(name))
        .map((name) => new Option(name, name)),
    );
  }
  otherKindsMenu.value = BASIC_KINDS.includes(kind) || question ? "" : kind;

  const workingElements = (kind: string): HTMLElement[] => {
    const steps = (selected.working[kind]?.steps ?? []).map((step) => createElement("li", "", step));
    return steps.length
      ? [
          createElement(
            "details",
            "",
            createElement("summary", "", selected.working[kind]?.sum ?? "How it is worked out"),
            createElement("ol", "", ...steps),
          ),
        ]
      : [];
  };
  byId("working").replaceChildren(...(secondKind ? [kind, secondKind] : [kind]).flatMap(workingElements));
  byId("notes").replaceChildren(...selected.notes.map((note) => createElement("li", "", `${capitalise(note)}.`)));
}
