// Saves or shares a proof, or the answer key.

import type { Form } from "../protocol.js";
import { make, once, onClick, part, valueOf } from "./dom.js";
import { attempt, run } from "./engine.js";
import type { Puzzle } from "./puzzle.js";
import { claim, some } from "./wording.js";

/** As the command names them. */
const ENDINGS: Record<Form, string> = { picture: "answer.png", sheet: "sheet.png", animation: "answer.gif", page: "key.png", key: "key.html" };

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
    if (puzzle !== this.#puzzle) part<HTMLInputElement>("title").value = puzzle?.work.title ?? "";
    if (isEach !== this.#isEach) part<HTMLSelectElement>("form").value = isEach ? "key" : "picture";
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
    const snapshot = puzzle?.view?.snapshot;
    if (!puzzle || !snapshot) return undefined;
    const { work, pages, failures } = puzzle;
    const blob = await attempt("Drawing the answer", () => run("proof", work, form, failures));
    if (!blob) return undefined;

    const listed = puzzle.listed().filter(({ page }) => form === "key" || page === work.page);
    const isWhole = form === "key" || form === "page";
    const number = this.#isEach && !isWhole && listed.find(({ brief }) => brief.id === snapshot.id)?.number;
    const name = [work.name.replace(/\.[^.]*$/, ""), form === "page" && (pages ?? 1) > 1 && `page-${work.page}`, number, ENDINGS[form]];
    const unsure = listed.filter(({ brief }) => brief.answer.status === "unsure").length;
    const text = isWhole ? `The answers to ${some(listed.length, "figure")}${unsure ? ` (${unsure} unsure)` : ""}` : claim(snapshot);
    return { file: new File([blob], name.filter(Boolean).join("."), { type: blob.type }), text };
  }
}

let address = "";

export function save(file: File): void {
  URL.revokeObjectURL(address);
  address = URL.createObjectURL(file);
  Object.assign(make("a", ""), { href: address, download: file.name }).click();
}
