// The files that can be saved of a work, with all its corrections.

import type { Form, Work } from "../protocol.js";
import { type Counted, fullModule, report, using } from "./library.js";
import { Session, type Shown } from "./session.js";

export const blobOf = (bytes: Uint8Array, type: string): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>], { type });

/** A figure with all that the user has set for it. Its `place` is among those that are in the key. */
interface Entered extends Shown {
  page: number;
  place: number;
}

export async function proof(work: Work, form: Form, failures: Map<number, string>): Promise<Blob> {
  if (form === "key") return key(work, failures);
  if (form === "page") return pageKey(work, failures);
  if (form === "corrections") return corrections(work, failures);
  const library = form === "picture" ? undefined : await fullModule();
  const { counted, brief } = (await Session.of(work)).answer();
  const kind = brief.twin ? undefined : brief.kind;
  if (!library) return blobOf(counted.picture(kind), "image/png");
  return form === "sheet" ? blobOf(library.sheet(counted, kind), "image/png") : blobOf(library.animation(counted, kind), "image/gif");
}

async function key(work: Work, failures: Map<number, string>): Promise<Blob> {
  const key = new (await fullModule()).Key(work.title.trim() || "Answer key");
  const session = await Session.of(work);
  const add = ({ page, place, counted, brief: { entry } }: Entered): void => {
    if (!entry.isSkipped) key.add(`${work.name}, page ${page}, ${entry.number ? `question ${entry.number}` : `figure ${place}`}`, counted);
  };
  walk(session, session.pages ?? 1, failures, add, (page, cause) => key.addFailure(`${work.name}, page ${page}`, cause));
  return blobOf(key.intoHtml(), "text/html");
}

async function pageKey(work: Work, failures: Map<number, string>): Promise<Blob> {
  const key = new (await fullModule()).PageKey();
  const session = await Session.of(work);
  walk(session, work.page, failures, ({ page, place, counted }) => page === work.page && key.add(place, counted));
  const { page } = session.replay(work.page);
  if (!page) throw new Error("a drawing has no page");
  return blobOf(key.intoPng(page), "image/png");
}

async function corrections(work: Work, failures: Map<number, string>): Promise<Blob> {
  const session = await Session.of(work);
  return using(new session.library.Saved(session.checksum, work.title.trim() || undefined), (saved) => {
    walk(session, session.pages ?? 1, failures, ({ page, counted }) => saved.add(page, session.isEach(page), counted));
    return new Blob([saved.text()], { type: "application/json" });
  });
}

/** Goes through the figures of the first `pages`, and numbers them as the command does. */
function walk(session: Session, pages: number, failures: Map<number, string>, visit: (figure: Entered) => void, fail?: (page: number, cause: string) => void): void {
  for (let page = 1, place = 0; page <= pages; page++) {
    if (pages > 1) report(`Drawing the answers: page ${page} of ${pages}`);
    const answers = failures.get(page) ?? answersOn(session, page);
    if (typeof answers === "string") fail?.(page, answers);
    for (const { counted, brief } of typeof answers === "string" ? [] : answers) {
      const { number, answer, isSkipped } = brief.entry;
      if (!isSkipped) place++;
      using(counted.entered(number, brief.isAsked ? brief.kind : undefined, answer, isSkipped), (counted: Counted) => visit({ page, place, counted, brief }));
    }
  }
}

/** Or what is wrong with the page. */
function answersOn(session: Session, page: number): Shown[] | string {
  try {
    const [answers, { flaw }] = [session.answers(page), session.sheet(page)];
    return flaw && !answers.length ? `a figure may be missing: ${flaw}` : answers;
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return (error as Error).message;
  }
}
