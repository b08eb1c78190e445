// The page's end of the worker.

import type { Jobs, Reply, Request } from "../protocol.js";

/** The error of a job whose worker was stopped, which needs no report. */
export class Superseded extends Error {}

export class Engine {
  #worker: Worker | undefined;
  #waiting: { job: keyof Jobs; resolve(result: unknown): void; reject(error: Error): void }[] = [];

  /** `onLost` is called when a failure has cost the worker all that it held. */
  constructor(private readonly onLost: () => void) {}

  do<J extends keyof Jobs>(job: J, ...inputs: Parameters<Jobs[J]>): Promise<Awaited<ReturnType<Jobs[J]>>> {
    this.#started().postMessage({ job, inputs } satisfies Request);
    return new Promise((resolve, reject) => this.#waiting.push({ job, resolve, reject }));
  }

  /** Abandons a file that is being read. A worker cannot hear a request while it works, so it is replaced. */
  interrupt(): void {
    if (this.#waiting.some(({ job }) => job === "read" || job === "open")) this.#stop();
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const job of this.#waiting.splice(0)) job.reject(new Superseded());
    this.onLost();
  }

  #started(): Worker {
    if (this.#worker) return this.#worker;
    const worker = new Worker(new URL("../worker/main.js", import.meta.url), { type: "module" });
    const hear = (reply: Reply): void => {
      if (worker !== this.#worker) return;
      const job = this.#waiting.shift();
      if ("result" in reply) return job?.resolve(reply.result);
      job?.reject(new Error(reply.error));
      if (reply.fatal) this.#stop();
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => hear(data);
    worker.onerror = () => hear({ error: "the counter could not be started: reload the page", fatal: true });
    return (this.#worker = worker);
  }
}
