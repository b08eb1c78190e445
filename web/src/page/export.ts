// The Save and Share buttons, which export an answer picture, an animation, the answer key or the user's corrections.

import type { ExportFormat } from "../protocol.js";
import { byId, createElement, ignoringDoubleTap, onClick, valueOf } from "./dom.js";
import { fileStem, formatCountWithStatus, pluralise } from "./format.js";
import { isUnsureInKey, type Puzzle } from "./puzzle.js";
import { currentSolution } from "./solution.js";
import { runJob, runWithStatus } from "./worker-client.js";

/** The end of the file name for each format, as the command names its files. */
const FILE_SUFFIXES: Record<ExportFormat, string> = {
  picture: "answer.png",
  sheet: "sheet.png",
  animation: "answer.gif",
  page: "key.png",
  key: "key.html",
  corrections: "corrections.json",
};

export class ExportPanel {
  #puzzle: Puzzle | undefined;
  #isEach = false;

  constructor() {
    byId("form").addEventListener("change", () => this.#toggleTitleField());
    byId("title").addEventListener("input", () => this.#puzzle?.saveTyped({ title: valueOf("title") }));
    byId("share").hidden = !navigator.canShare?.({ files: [new File([], "a.png", { type: "image/png" })] });
    onClick("save", () =>
      ignoringDoubleTap(byId("saving"), () =>
        this.#createFile().then((exported) => exported && download(exported.file)),
      ),
    );
    onClick("share", () => ignoringDoubleTap(byId("saving"), () => this.#share()));
  }

  /** Offers the formats that suit the puzzle: those for a whole worksheet only if every figure was read. */
  show(puzzle: Puzzle | undefined): void {
    const isEach = puzzle?.view?.pageResult.isEach ?? false;
    if (puzzle !== this.#puzzle || document.activeElement !== byId("title")) {
      byId<HTMLInputElement>("title").value = puzzle?.work.title ?? "";
    }
    if (isEach !== this.#isEach || puzzle !== this.#puzzle) {
      byId<HTMLSelectElement>("form").value = isEach ? "key" : "picture";
    }
    // Safari shows a hidden option, but does not let a disabled one be chosen.
    for (const option of byId("form").querySelectorAll<HTMLOptionElement>(".for-each")) {
      option.hidden = option.disabled = !isEach;
    }
    this.#puzzle = puzzle;
    this.#isEach = isEach;
    this.#toggleTitleField();
  }

  #toggleTitleField(): void {
    byId("titling").hidden = valueOf("form") !== "key";
  }

  /** Opens the system's share dialog, and saves the file instead if the browser refuses. */
  async #share(): Promise<void> {
    const exported = await this.#createFile();
    if (!exported) return;
    // A browser refuses some types of file, and any file if drawing it took too long after the tap.
    await navigator.share({ files: [exported.file], text: exported.text }).catch((error: Error) => {
      if (error.name !== "AbortError") download(exported.file);
    });
  }

  /** Makes the file in the chosen format, and the text to share with it. Returns undefined if that fails. */
  async #createFile(): Promise<{ file: File; text: string } | undefined> {
    const puzzle = this.#puzzle;
    const format = valueOf("form") as ExportFormat;
    // Wait for any edit that is still in the queue.
    await puzzle?.update(() => undefined);
    const selected = puzzle?.view?.selected;
    const solution = currentSolution();
    if (solution) {
      return runWithStatus("Drawing the answer", async () => ({
        file: await solution.file(),
        text: `${solution.headline}. ${solution.detail}`,
      }));
    }
    if (!puzzle || !selected) return undefined;
    const { work, pages, failures } = puzzle;
    const blob = await runWithStatus("Drawing the answer", () => runJob("exportFile", work, format, failures));
    if (!blob) return undefined;
    if (format === "corrections") {
      return {
        file: new File([blob], `${work.name}.${FILE_SUFFIXES[format]}`, { type: blob.type }),
        text: `The corrections to ${work.name}`,
      };
    }

    const listed = puzzle.listed().filter(({ page }) => format === "key" || page === work.page);
    const coversAllFigures = format === "key" || format === "page";
    const number = this.#isEach && !coversAllFigures && listed.find(({ info }) => info.id === selected.id)?.number;
    const nameParts = [
      fileStem(work.name),
      format === "page" && (pages ?? 1) > 1 && `page-${work.page}`,
      number,
      FILE_SUFFIXES[format],
    ];
    const unsureCount = listed.filter(({ info }) => isUnsureInKey(info)).length;
    const answeredCount = listed.filter(({ info }) => !info.entry.isSkipped).length;
    const text = coversAllFigures
      ? `The answers to ${pluralise(answeredCount, "figure")}${unsureCount ? ` (${unsureCount} unsure)` : ""}`
      : formatCountWithStatus(selected);
    return { file: new File([blob], nameParts.filter(Boolean).join("."), { type: blob.type }), text };
  }
}

/** The object URL of the last download. It is revoked when the next one starts. */
let downloadUrl = "";

/** Has the browser download a file. */
export function download(file: File): void {
  URL.revokeObjectURL(downloadUrl);
  downloadUrl = URL.createObjectURL(file);
  Object.assign(createElement("a", ""), { href: downloadUrl, download: file.name }).click();
}
