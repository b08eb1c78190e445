// Sends jobs to the web worker that runs the counting library, and turns its replies into promises. The worker is
// restarted after a crash or a cancellation.

import type { JobReply, JobRequest, Jobs } from "../protocol.js";
import { showProgress, whileBusy } from "./busy.js";
import { capitalise } from "./format.js";
import { showError } from "./notice.js";

/** The error of a job that is no longer wanted. It is not shown to the user. */
export class CancelledError extends Error {}

interface PendingJob extends JobRequest {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

let worker: Worker | undefined;

/** The jobs that await a reply, oldest first. The worker answers in the same order. */
const pendingJobs: PendingJob[] = [];

/** Sends a job to the worker, which is started if need be. */
export function runJob<J extends keyof Jobs>(job: J, ...inputs: Parameters<Jobs[J]>): ReturnType<Jobs[J]> {
  (worker ??= startWorker()).postMessage({ job, inputs } satisfies JobRequest);
  return new Promise((resolve, reject) => pendingJobs.push({ job, inputs, resolve, reject })) as ReturnType<Jobs[J]>;
}

/** Cancels every pending job. A busy worker cannot receive messages, so it is terminated. */
export function cancelAllJobs(): void {
  if (pendingJobs.some(({ job }) => job !== "ready")) {
    stopWorker().forEach((job) => job.reject(new CancelledError()));
  }
}

/** Runs `task` while showing `status`. If it fails, shows the error and returns undefined. */
export async function runWithStatus<T>(status: string, task: () => Promise<T>): Promise<T | undefined> {
  try {
    return await whileBusy(status, task);
  } catch (error) {
    if (!(error instanceof CancelledError)) showError(capitalise((error as Error).message));
    return undefined;
  }
}

/** Terminates the worker, and returns the jobs that it had not finished. */
function stopWorker(): PendingJob[] {
  worker?.terminate();
  worker = undefined;
  showProgress("");
  return pendingJobs.splice(0);
}

function startWorker(): Worker {
  const newWorker = new Worker(new URL("../worker/main.js", import.meta.url), { type: "module" });
  const handleReply = (reply: JobReply): void => {
    if (newWorker !== worker) return;
    showProgress("progress" in reply ? reply.progress : "");
    if ("progress" in reply) return;
    const job = pendingJobs.shift();
    if ("result" in reply) return job?.resolve(reply.result);
    job?.reject(new Error(reply.error));
    for (const next of reply.fatal ? stopWorker() : []) {
      (worker ??= startWorker()).postMessage({ job: next.job, inputs: next.inputs } satisfies JobRequest);
      pendingJobs.push(next);
    }
  };
  newWorker.onmessage = ({ data }: MessageEvent<JobReply>) => handleReply(data);
  newWorker.onerror = () =>
    handleReply({ error: "gridcount could not start: reload the page, or try a newer browser", fatal: true });
  return newWorker;
}
