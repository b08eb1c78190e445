// Makes the files that the user can save or share: answer pictures, animations, answer keys and corrections files. All
// include the user's corrections.

import type { ExportFormat, Work } from "../protocol.js";
import { type Counted, fullModule, reportProgress, using } from "./library.js";
import { type FigureAnswer, Session } from "./session.js";

export const blobOf = (bytes: Uint8Array, type: string): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>], { type });

/** A figure with the user's settings applied. */
interface KeyFigure extends FigureAnswer {
  page: number;

  /** Its number among the figures that are in the answer key. */
  place: number;
}

/** Makes the file for one format. `failures` has the error of each page that is known to be unreadable. */
export async function exportFile(work: Work, format: ExportFormat, failures: Map<number, string>): Promise<Blob> {
  if (format === "key") return answerKeyHtml(work, failures);
  if (format === "page") return pageWithAnswers(work, failures);
  if (format === "corrections") return correctionsFile(work, failures);
  const library = format === "picture" ? undefined : await fullModule();
  const { counted, info } = (await Session.of(work)).answer();
  const kind = info.secondKind ? undefined : info.kind;
  if (!library) return blobOf(counted.picture(kind), "image/png");
  return format === "sheet"
    ? blobOf(library.sheet(counted, kind), "image/png")
    : blobOf(library.animation(counted, kind), "image/gif");
}

/** The answer key of the whole file, as an HTML page. */
async function answerKeyHtml(work: Work, failures: Map<number, string>): Promise<Blob> {
  const key = new (await fullModule()).Key(work.title.trim() || "Answer key");
  const session = await Session.of(work);
  const add = ({ page, place, counted, info: { entry } }: KeyFigure): void => {
    if (!entry.isSkipped) {
      key.add(`${work.name}, page ${page}, ${entry.number ? `question ${entry.number}` : `figure ${place}`}`, counted);
    }
  };
  forEachFigure(session, session.pages ?? 1, failures, add, (page, cause) =>
    key.addFailure(`${work.name}, page ${page}`, cause),
  );
  return blobOf(key.intoHtml(), "text/html");
}

/** The current page with its answers drawn on it, as a PNG. */
async function pageWithAnswers(work: Work, failures: Map<number, string>): Promise<Blob> {
  const key = new (await fullModule()).PageKey();
  const session = await Session.of(work);
  forEachFigure(
    session,
    work.page,
    failures,
    ({ page, place, counted }) => page === work.page && key.add(place, counted),
  );
  const { page } = session.replay(work.page);
  if (!page) throw new Error("a drawing has no page");
  return blobOf(key.intoPng(page), "image/png");
}

/** The corrections to the whole file, as JSON. */
async function correctionsFile(work: Work, failures: Map<number, string>): Promise<Blob> {
  const session = await Session.of(work);
  return using(new session.library.Saved(session.checksum, work.title.trim() || undefined), (saved) => {
    forEachFigure(session, session.pages ?? 1, failures, ({ page, counted }) =>
      saved.add(page, session.isEach(page), counted),
    );
    return new Blob([saved.text()], { type: "application/json" });
  });
}

/** Visits every figure on pages 1 to `pages`, numbered as the command numbers them. Calls `fail` for a bad page. */
function forEachFigure(
  session: Session,
  pages: number,
  failures: Map<number, string>,
  visit: (figure: KeyFigure) => void,
  fail?: (page: number, cause: string) => void,
): void {
  for (let page = 1, place = 0; page <= pages; page++) {
    if (pages > 1) reportProgress(`Drawing the answers: page ${page} of ${pages}`);
    const answers = failures.get(page) ?? answersOrError(session, page);
    if (typeof answers === "string") fail?.(page, answers);
    for (const { counted, info } of typeof answers === "string" ? [] : answers) {
      const { number, answer, isSkipped } = info.entry;
      if (!isSkipped) place++;
      using(counted.entered(number, info.isKindChosen ? info.kind : undefined, answer, isSkipped), (counted: Counted) =>
        visit({ page, place, counted, info }),
      );
    }
  }
}

/** The answers on a page, or a message that says what is wrong with it. */
function answersOrError(session: Session, page: number): FigureAnswer[] | string {
  try {
    const answers = session.answers(page);
    const { flaw } = session.pageResult(page);
    return flaw && !answers.length ? `a figure may be missing: ${flaw}` : answers;
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return (error as Error).message;
  }
}
