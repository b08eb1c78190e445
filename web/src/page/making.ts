// Sets a new puzzle, whose answer stays hidden until it is asked for.

import type { Order } from "../protocol.js";
import { once, onClick, onSubmit, part, valueOf } from "./dom.js";
import { complain } from "./notice.js";
import { attempt, run } from "./engine.js";
import { save } from "./saving.js";
import { some } from "./wording.js";

/** One printed page. */
const ON_A_WORKSHEET = 6;

export class Making {
  #made: { order: Order; file: File; kind: string } | undefined;

  /** `ordered` hears of each order that was met, and `answer` opens a puzzle. */
  constructor(private readonly ordered: (order: Order) => void, answer: (file: File, kind: string) => void) {
    const order = (): Order => {
      const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
      return { family: valueOf("family"), kind: valueOf("wanted-kind"), answer: Number(valueOf("wanted-answer")) || null, seed };
    };
    onSubmit("order", () => once(part("order"), () => this.make(order())));
    onClick("reveal", () => this.#made && answer(this.#made.file, this.#made.kind));
    onClick("made-save", () => once(part("made"), () => this.#made && save(this.#made.file)));
    onClick("worksheet", () => once(part("made"), () => attempt("Making a worksheet", () => this.#saveWorksheet())));
  }

  /** The same order gives the same puzzle. */
  async make(order: Order): Promise<void> {
    if (JSON.stringify(order) === JSON.stringify(this.#made?.order)) return;
    complain("");
    await attempt("Making a puzzle", async () => {
      const { png, kind } = await run("make", order);
      const [picture, canvas] = [await createImageBitmap(png), part<HTMLCanvasElement>("made-picture")];
      Object.assign(canvas, { width: picture.width, height: picture.height }).getContext("2d")?.drawImage(picture, 0, 0);
      picture.close();
      this.#made = { order, kind, file: new File([png], `puzzle-${order.seed}.png`, { type: png.type }) };
      part("made-question").textContent = `How many ${kind}?`;
      part("made-note").textContent = "";
      part("made").hidden = false;
      part("made").scrollIntoView({ block: "nearest" });
      this.ordered(order);
    });
  }

  async #saveWorksheet(): Promise<void> {
    if (!this.#made) return;
    const { html, puzzles } = await run("worksheet", this.#made.order, ON_A_WORKSHEET);
    save(new File([html], "worksheet.html", { type: html.type }));
    part("made-note").textContent = puzzles < ON_A_WORKSHEET ? `The worksheet has only ${some(puzzles, "puzzle")}: no more were found with different answers. Try a larger answer.` : "";
  }
}
