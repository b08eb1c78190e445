// The page's end of the worker.

import type { Jobs, Reply, Request } from "../protocol.js";
import { complain } from "./notice.js";
import { showProgress, waiting } from "./waiting.js";
import { capital } from "./wording.js";

/** The error of a job that is no longer wanted, which needs no report. */
export class Superseded extends Error {}

interface Pending extends Request {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

let worker: Worker | undefined;
const pending: Pending[] = [];

export function run<J extends keyof Jobs>(job: J, ...inputs: Parameters<Jobs[J]>): ReturnType<Jobs[J]> {
  (worker ??= started()).postMessage({ job, inputs } satisfies Request);
  return new Promise((resolve, reject) => pending.push({ job, inputs, resolve, reject })) as ReturnType<Jobs[J]>;
}

/** Abandons every job. A worker cannot hear a request while it works, so it is replaced. */
export function interrupt(): void {
  if (pending.some(({ job }) => job !== "ready")) stop().forEach((job) => job.reject(new Superseded()));
}

/** Runs `work` while saying `words`. If it fails, says why and gives nothing. */
export async function attempt<T>(words: string, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await waiting(words, work);
  } catch (error) {
    if (!(error instanceof Superseded)) complain(capital((error as Error).message));
    return undefined;
  }
}

/** Gives the jobs that were not done. */
function stop(): Pending[] {
  worker?.terminate();
  worker = undefined;
  showProgress("");
  return pending.splice(0);
}

function started(): Worker {
  const fresh = new Worker(new URL("../worker/main.js", import.meta.url), { type: "module" });
  const hear = (reply: Reply): void => {
    if (fresh !== worker) return;
    showProgress("progress" in reply ? reply.progress : "");
    if ("progress" in reply) return;
    const job = pending.shift();
    if ("result" in reply) return job?.resolve(reply.result);
    job?.reject(new Error(reply.error));
    for (const next of reply.fatal ? stop() : []) {
      (worker ??= started()).postMessage({ job: next.job, inputs: next.inputs } satisfies Request);
      pending.push(next);
    }
  };
  fresh.onmessage = ({ data }: MessageEvent<Reply>) => hear(data);
  fresh.onerror = () => hear({ error: "the counter could not be started: reload the page, or try a newer browser", fatal: true });
  return fresh;
}
