// The "Make a puzzle" screen. It generates a puzzle or a worksheet, and hides the answer until the user asks for it.

import type { PuzzleRequest } from "../protocol.js";
import { byId, ignoringDoubleTap, onClick, onSubmit, valueOf } from "./dom.js";
import { download } from "./export.js";
import { pluralise } from "./format.js";
import { showError } from "./notice.js";
import { runJob, runWithStatus } from "./worker-client.js";

/** The number of puzzles that fill one printed page. */
const PUZZLES_PER_WORKSHEET = 6;

export class PuzzleMaker {
  /** The puzzle that is showing. */
  #current: { order: PuzzleRequest; file: File; kind: string } | undefined;

  /** `onMade` is called for each puzzle that is generated, and `showAnswer` when the user asks for its answer. */
  constructor(
    private readonly onMade: (order: PuzzleRequest) => void,
    showAnswer: (file: File, kind: string) => void,
  ) {
    const requestFromForm = (): PuzzleRequest => {
      const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
      return {
        family: valueOf("family"),
        kind: valueOf("wanted-kind"),
        answer: Number(valueOf("wanted-answer")) || null,
        seed,
      };
    };
    onSubmit("order", () => ignoringDoubleTap(byId("order"), () => this.make(requestFromForm())));
    onClick("reveal", () => this.#current && showAnswer(this.#current.file, this.#current.kind));
    onClick("made-save", () => ignoringDoubleTap(byId("made"), () => this.#current && download(this.#current.file)));
    onClick("worksheet", () =>
      ignoringDoubleTap(byId("made"), () => runWithStatus("Making a worksheet", () => this.#saveWorksheet())),
    );
  }

  /** Generates and shows a puzzle. The same request always gives the same puzzle. */
  async make(order: PuzzleRequest): Promise<void> {
    if (JSON.stringify(order) === JSON.stringify(this.#current?.order)) return;
    showError("");
    await runWithStatus("Making a puzzle", async () => {
      const { png, kind } = await runJob("make", order);
      const picture = await createImageBitmap(png);
      const canvas = byId<HTMLCanvasElement>("made-picture");
      Object.assign(canvas, { width: picture.width, height: picture.height })
        .getContext("2d")
        ?.drawImage(picture, 0, 0);
      picture.close();
      this.#current = { order, kind, file: new File([png], `puzzle-${order.seed}.png`, { type: png.type }) };
      byId("made-question").textContent = `How many ${kind}?`;
      byId("made-note").textContent = "";
      byId("made").hidden = false;
      byId("made").scrollIntoView({ block: "nearest" });
      this.onMade(order);
    });
  }

  async #saveWorksheet(): Promise<void> {
    if (!this.#current) return;
    const { html, puzzles } = await runJob("worksheet", this.#current.order, PUZZLES_PER_WORKSHEET);
    download(new File([html], "worksheet.html", { type: html.type }));
    byId("made-note").textContent =
      puzzles < PUZZLES_PER_WORKSHEET
        ? `The worksheet has only ${pluralise(puzzles, "puzzle")}: no more were found with different answers. Try a larger answer.`
        : "";
  }
}
