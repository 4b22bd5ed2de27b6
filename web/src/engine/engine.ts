// The page's side of the worker. A search is stopped by replacing the worker.

import { MODULE } from "./library.ts";
import type { Call, Files, Message, Refusal, Replies, Request, Standing } from "./protocol.ts";

export class Stopped extends Error {}

const SCRIPT = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** It takes one call at a time. */
export class Engine {
  onProgress: (tried: number) => void = () => {};
  onStanding: (standing: Standing) => void = () => {};

  #worker: Worker | undefined;
  #given: Files = new Map();
  #fail: (error: Error) => void = () => {};

  stop(error: Error = new Stopped()): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    [this.#worker, this.#given] = [undefined, new Map()];
    this.#fail(error);
  }

  async ask<Name extends keyof Replies>(name: Name, files: Files, request: Request): Promise<Replies[Name] | Refusal> {
    const module = await MODULE;
    if (!this.#worker) {
      this.#worker = new Worker(SCRIPT);
      await this.#call({ name: "start", module });
    }
    if (files !== this.#given) {
      const isAll = [...this.#given.keys()].some((path) => !files.has(path));
      const changed = [...files].filter(([path, bytes]) => isAll || this.#given.get(path) !== bytes);
      await this.#call({ name: "add", files: changed, isAll });
      this.#given = files;
    }
    return this.#call({ name, request });
  }

  #call<T>(call: Call): Promise<T> {
    return new Promise((resolve, reject) => {
      const worker = this.#worker;
      if (!worker) return reject(new Stopped());
      this.#fail = reject;
      worker.onerror = (event) => this.stop(new Error(event.message));
      worker.onmessage = ({ data }: MessageEvent<Message>) => {
        if ("tried" in data) this.onProgress(data.tried);
        else if ("standing" in data) this.onStanding(data.standing);
        else if ("reply" in data) resolve(data.reply as T);
        else this.stop(new Error(`the work ended early, most likely for lack of memory (${data.crash})`));
      };
      worker.postMessage(call);
    });
  }
}
