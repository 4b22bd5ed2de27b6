// The projects in the browser's storage, which all tabs share.

import { del, get, getMany, set, setMany, update } from "idb-keyval";

import { migrated, type Work } from "./first-form.ts";
import { begun, type History } from "./history.ts";
import { baseName } from "./paths.ts";

export type Listed = Pick<History, "id" | "name">;

const LIST = "projects, version 2";
const IS_MIGRATED = "version 1 is migrated";
const FIRST_FORM = ["work, version 1", "earlier work, version 1"];

function keyOf(id: string): string {
  return `project ${id}, version 2`;
}

export class Storage {
  /** The one that was used last comes first. */
  list: Listed[] = [];
  /** As in a private window, or on a full disk. */
  hasFailed = false;
  /** Told when the list changes, and with its id when another tab has changed a project. */
  onChange: (id?: string) => void = () => {};

  readonly #tabs = new BroadcastChannel("gridkeep");
  /** `undefined` removes a project. */
  readonly #waiting = new Map<string, History | undefined>();
  /** What could not be stored lasts as long as the tab. */
  readonly #unstored = new Map<string, History>();
  #isWriting = false;

  async start(): Promise<void> {
    this.#tabs.onmessage = async ({ data: id }: MessageEvent<string>) => {
      this.list = (await get<Listed[]>(LIST)) ?? [];
      this.onChange(id);
    };
    addEventListener("beforeunload", (event) => {
      if (this.#unstored.size > 0) event.preventDefault();
    });
    try {
      this.list = (await get<Listed[]>(LIST)) ?? [];
      if (!(await get<boolean>(IS_MIGRATED))) await this.#migrate();
    } catch {
      this.hasFailed = true;
    }
  }

  async load(id: string): Promise<History | undefined> {
    return this.#unstored.get(id) ?? (await get<History>(keyOf(id)).catch(() => undefined));
  }

  save(history: History): void {
    this.#unstored.set(history.id, history);
    this.#queue(history.id, history);
  }

  remove(id: string): void {
    this.#unstored.delete(id);
    this.#queue(id, undefined);
  }

  async #migrate(): Promise<void> {
    const [current = [], earlier = []] = await getMany<Work[] | undefined>(FIRST_FORM);
    const works = [...earlier, ...current].filter((it) => !it.isExample).reverse();
    const histories = works.map((it) => begun(baseName(it.path) || "Earlier work", migrated(it)));
    if (histories.length === 0) return;
    const list = [...this.list, ...histories.map(({ id, name }) => ({ id, name }))];
    await setMany([[IS_MIGRATED, true], [LIST, list], ...histories.map((it): [string, History] => [keyOf(it.id), it])]);
    this.list = list;
  }

  #queue(id: string, history: History | undefined): void {
    this.list = listed(this.list, id, history);
    this.#waiting.set(id, history);
    if (!this.#isWriting) void this.#write();
  }

  /** Of the changes that come while one is written, only the last is. */
  async #write(): Promise<void> {
    this.#isWriting = true;
    for (const [id, history] of this.#waiting) {
      this.#waiting.delete(id);
      try {
        await Promise.all([history ? set(keyOf(id), history) : del(keyOf(id)), update<Listed[]>(LIST, (list = []) => listed(list, id, history))]);
        if (this.#unstored.get(id) === history) this.#unstored.delete(id);
        this.hasFailed &&= this.#unstored.size > 0;
        this.#tabs.postMessage(id);
      } catch {
        this.hasFailed = true;
      }
    }
    this.#isWriting = false;
    this.onChange();
  }
}

function listed(list: Listed[], id: string, history: History | undefined): Listed[] {
  return [...(history ? [{ id, name: history.name }] : []), ...list.filter((it) => it.id !== id)];
}
