// The files that can be saved of a work, with all its corrections.

import type { Form, Work } from "../protocol.js";
import { Session } from "./session.js";
import { type Counted, fullModule, report, using } from "./library.js";

export const blobOf = (bytes: Uint8Array, type: string): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>], { type });

export async function proof(work: Work, form: Form, failures: Map<number, string>): Promise<Blob> {
  if (form !== "key" && form !== "page") {
    const { counted, kind, twin } = (await Session.of(work)).answer();
    return blobOf(counted.proof(twin ? undefined : kind, form), form === "animation" ? "image/gif" : "image/png");
  }
  const { Key, PageKey } = await fullModule();
  const session = await Session.of(work);
  /** Numbers the figures of the first pages as the command does, and has each lead with the kind that is shown. */
  const walk = (pages: number, visit: (page: number, number: number, counted: Counted) => void, fail?: (page: number, cause: string) => void): void => {
    for (let page = 1, number = 0; page <= pages; page++) {
      if (pages > 1) report(`Drawing the answers: page ${page} of ${pages}`);
      const answers = failures.get(page) ?? answersOn(session, page);
      if (typeof answers === "string") fail?.(page, answers);
      else {
        for (const { counted, kind, twin } of answers) {
          if (twin) visit(page, ++number, counted);
          else using(counted.asked(kind), (leading) => visit(page, ++number, leading));
        }
      }
    }
  };

  if (form === "key") {
    const key = new Key(work.title.trim() || "Answer key");
    walk(
      session.pages ?? 1,
      (page, number, counted) => key.add(`${work.name}, page ${page}, figure ${number}`, counted),
      (page, cause) => key.addFailure(`${work.name}, page ${page}`, cause),
    );
    return blobOf(key.intoHtml(), "text/html");
  }
  const key = new PageKey();
  walk(work.page, (page, number, counted) => page === work.page && key.add(number, counted));
  const { page } = session.replay(work.page);
  if (!page) throw new Error("a drawing has no page");
  return blobOf(key.intoPng(page), "image/png");
}

/** Or what is wrong with the page. */
function answersOn(session: Session, page: number): ReturnType<Session["answers"]> | string {
  try {
    const [answers, { flaw }] = [session.answers(page), session.sheet(page)];
    return flaw && !answers.length ? `a figure may be missing: ${flaw}` : answers;
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return (error as Error).message;
  }
}
