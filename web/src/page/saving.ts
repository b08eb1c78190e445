// Saves or shares a proof, or the answer key.

import type { Form } from "../protocol.js";
import { make, once, onClick, part, valueOf } from "./dom.js";
import { attempt, run } from "./engine.js";
import { isInDoubt, type Puzzle } from "./puzzle.js";
import { solutionShown } from "./solution.js";
import { claim, some, stemOf } from "./wording.js";

/** As the command names them. */
const ENDINGS: Record<Form, string> = { picture: "answer.png", sheet: "sheet.png", animation: "answer.gif", page: "key.png", key: "key.html", corrections: "corrections.json" };

export class Saving {
  #puzzle: Puzzle | undefined;
  #isEach = false;

  constructor() {
    part("form").addEventListener("change", () => this.#showTitle());
    part("title").addEventListener("input", () => this.#puzzle?.note({ title: valueOf("title") }));
    part("share").hidden = !navigator.canShare?.({ files: [new File([], "a.png", { type: "image/png" })] });
    onClick("save", () => once(part("saving"), () => this.#made().then((made) => made && save(made.file))));
    onClick("share", () => once(part("saving"), () => this.#share()));
  }

  show(puzzle: Puzzle | undefined): void {
    const isEach = puzzle?.view?.sheet.isEach ?? false;
    if (puzzle !== this.#puzzle || document.activeElement !== part("title")) part<HTMLInputElement>("title").value = puzzle?.work.title ?? "";
    if (isEach !== this.#isEach || puzzle !== this.#puzzle) part<HTMLSelectElement>("form").value = isEach ? "key" : "picture";
    // Safari shows a hidden option, but does not let a disabled one be chosen.
    for (const option of part("form").querySelectorAll<HTMLOptionElement>(".for-each")) option.hidden = option.disabled = !isEach;
    [this.#puzzle, this.#isEach] = [puzzle, isEach];
    this.#showTitle();
  }

  #showTitle(): void {
    part("titling").hidden = valueOf("form") !== "key";
  }

  async #share(): Promise<void> {
    const made = await this.#made();
    // A browser refuses some types of file, and any if the drawing took too long after the tap.
    await (made && navigator.share({ files: [made.file], text: made.text }).catch((error: Error) => error.name === "AbortError" || save(made.file)));
  }

  async #made(): Promise<{ file: File; text: string } | undefined> {
    const [puzzle, form] = [this.#puzzle, valueOf("form") as Form];
    // A tap may still be on its way.
    await puzzle?.alter(() => undefined);
    const [snapshot, solution] = [puzzle?.view?.snapshot, solutionShown()];
    if (solution) return attempt("Drawing the answer", async () => ({ file: await solution.file(), text: `${solution.headline}. ${solution.detail}` }));
    if (!puzzle || !snapshot) return undefined;
    const { work, pages, failures } = puzzle;
    const blob = await attempt("Drawing the answer", () => run("proof", work, form, failures));
    if (!blob) return undefined;
    if (form === "corrections") return { file: new File([blob], `${work.name}.${ENDINGS[form]}`, { type: blob.type }), text: `The corrections to ${work.name}` };

    const listed = puzzle.listed().filter(({ page }) => form === "key" || page === work.page);
    const isWhole = form === "key" || form === "page";
    const number = this.#isEach && !isWhole && listed.find(({ brief }) => brief.id === snapshot.id)?.number;
    const name = [stemOf(work.name), form === "page" && (pages ?? 1) > 1 && `page-${work.page}`, number, ENDINGS[form]];
    const unsure = listed.filter(({ brief }) => isInDoubt(brief)).length;
    const text = isWhole ? `The answers to ${some(listed.filter(({ brief }) => !brief.entry.isSkipped).length, "figure")}${unsure ? ` (${unsure} unsure)` : ""}` : claim(snapshot);
    return { file: new File([blob], name.filter(Boolean).join("."), { type: blob.type }), text };
  }
}

let address = "";

export function save(file: File): void {
  URL.revokeObjectURL(address);
  address = URL.createObjectURL(file);
  Object.assign(make("a", ""), { href: address, download: file.name }).click();
}
