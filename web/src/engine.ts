// The page's side of the worker. A search is stopped by replacing the worker.

import type { Bytes, Call, Message, Refusal, Request, Shown, Things } from "./protocol.ts";

export class Stopped extends Error {}

type Files = ReadonlyMap<string, Bytes>;

/** It takes one call at a time. */
export class Engine {
  onProgress: (tried: number) => void = () => {};

  readonly #script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  readonly #module = fetch("gridkeep.wasm").then(async (it) => WebAssembly.compile(await it.arrayBuffer()));
  #worker: Worker | undefined;
  #given: Files = new Map();
  #fail: (error: Error) => void = () => {};

  levels(files: Files): Promise<string[]> {
    return this.#ask(files, { name: "levels" });
  }

  answer(files: Files, request: Request): Promise<Shown | Refusal> {
    return this.#ask(files, { name: "answer", request });
  }

  things(files: Files, request: Request): Promise<Things | Refusal> {
    return this.#ask(files, { name: "things", request });
  }

  /** The legend with every guess written down. */
  settle(files: Files, request: Request): Promise<{ legend: string } | Refusal> {
    return this.#ask(files, { name: "settle", request });
  }

  stop(error: Error = new Stopped()): void {
    this.#worker?.terminate();
    [this.#worker, this.#given] = [undefined, new Map()];
    this.#fail(error);
  }

  async #ask<T>(files: Files, call: Call): Promise<T> {
    const module = await this.#module;
    if (!this.#worker) {
      this.#worker = new Worker(this.#script);
      await this.#call({ name: "start", module });
    }
    if (files !== this.#given) {
      const isAll = [...this.#given.keys()].some((path) => !files.has(path));
      const changed = [...files].filter(([path, bytes]) => isAll || this.#given.get(path) !== bytes);
      await this.#call({ name: "add", files: changed, isAll });
      this.#given = files;
    }
    return this.#call(call);
  }

  #call<T>(call: Call): Promise<T> {
    return new Promise((resolve, reject) => {
      const worker = this.#worker;
      if (!worker) return reject(new Stopped());
      this.#fail = reject;
      worker.onerror = (event) => this.stop(new Error(event.message));
      worker.onmessage = ({ data }: MessageEvent<Message>) => {
        if ("tried" in data) this.onProgress(data.tried);
        else if ("reply" in data) resolve(data.reply as T);
        else this.stop(new Error(`the work ended early, most likely for lack of memory (${data.crash})`));
      };
      worker.postMessage(call);
    });
  }
}
