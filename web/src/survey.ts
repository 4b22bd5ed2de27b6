// The verdict of every level, worked out beside the page's own answer.

import { Engine, Stopped } from "./engine/engine.ts";
import type { Files, Request, Standing } from "./engine/protocol.ts";
import { folderOf } from "./project/paths.ts";
import { allFiles, type Project, requestOf } from "./project/project.ts";

export interface Entry extends Standing {
  path: string;
  isWaiting: boolean;
}

/** Every level gets the first before any gets the second. */
const SECONDS = { quick: 0.1, full: 60 };
/** Changes often come in a row, and the level that is open goes first. */
const PAUSE = 150;
const WORST_FIRST = ["unwinnable", "softlock", "not read", "undecided", "waiting", "safe"];

export function wordFor({ isWaiting, verdict }: Entry): string {
  return isWaiting ? "waiting" : (verdict ?? "not read");
}

export class Survey {
  onChange: () => void = () => {};
  /** Called once every level has had a quick look. */
  onFirstPass: () => void = () => {};
  isRunning = false;

  readonly #engine = new Engine();
  #byPath = new Map<string, Entry[]>();
  #subject: unknown[] = [];
  #isAsking = false;
  #timer = 0;

  /** Worst first. */
  get entries(): Entry[] {
    const rank = (entry: Entry) => WORST_FIRST.indexOf(wordFor(entry));
    return [...this.#byPath.values()].flat().sort((a, b) => rank(a) - rank(b));
  }

  /** Starts afresh if a verdict may have changed. */
  follow(project: Project, levels: string[]): void {
    const [files, subject] = [allFiles(project), [allFiles(project), project.isWorld, levels]];
    if (subject.every((it, index) => it === this.#subject[index])) return;
    this.#subject = subject;
    clearTimeout(this.#timer);
    if (this.#isAsking) this.#engine.stop();
    const paths = project.isWorld ? levels.filter((it, index) => levels.findIndex((other) => folderOf(other) === folderOf(it)) === index) : levels;
    const blank = (path: string): Entry => ({ path, index: 0, name: null, verdict: null, likely: null, open: 0, isWaiting: true });
    this.#byPath = new Map(paths.map((path) => [path, (this.#byPath.get(path) ?? [blank(path)]).map((it) => ({ ...it, isWaiting: true }))]));
    this.isRunning = paths.length > 0;
    if (this.isRunning) this.#timer = setTimeout(() => void this.#run(files, paths.map((it) => requestOf(project, it))), PAUSE);
  }

  async #run(files: Files, requests: Request[]): Promise<void> {
    for (const request of requests) {
      if (!(await this.#ask(files, { ...request, index: 0, seconds: SECONDS.quick }))) return;
    }
    this.onFirstPass();
    // One level is the page's own answer, and is not searched twice.
    for (const { path, index } of this.entries.length > 1 ? this.entries.filter((it) => it.isWaiting) : []) {
      const request = { ...requests.find((it) => it.path === path), index, is_alone: true, seconds: SECONDS.full };
      if (!(await this.#ask(files, request))) return;
    }
    this.isRunning = false;
    this.onChange();
  }

  /** Says whether the survey is still wanted. */
  async #ask(files: Files, request: Request): Promise<boolean> {
    const [path, subject] = [request.path ?? "", this.#subject];
    const [entries, told] = [this.#byPath.get(path) ?? [], new Set<number>()];
    this.#engine.onStanding = (standing) => {
      const isCutShort = !request.is_alone && standing.verdict === "undecided" && standing.open === 0;
      entries[standing.index] = { ...standing, path, isWaiting: isCutShort };
      told.add(standing.index);
      this.onChange();
    };
    let isWhole = false;
    this.#isAsking = true;
    try {
      isWhole = (await this.#engine.ask("survey", files, request)) === true;
    } catch (error) {
      if (error instanceof Stopped) return false;
    } finally {
      this.#isAsking = false;
    }
    if (!request.is_alone) entries.length = told.size;
    // The file may have too many maps, or the worker too little memory.
    if (!isWhole || entries.length === 0) {
      const index = request.is_alone ? (request.index ?? 0) : told.size;
      entries[index] = { path, index, name: request.is_alone ? entries[index].name : "The rest", verdict: "undecided", likely: null, open: 0, isWaiting: false };
    }
    return subject === this.#subject;
  }
}
