// Keeps the answer in step with the project. The newest change wins: an older search is given up.

import { Engine, Stopped } from "./engine/engine.ts";
import { type Card, type Inventory, isRefusal, needsJump, type Refusal, type Replies, type Request, type Shown } from "./engine/protocol.ts";
import type { Play } from "./play.ts";
import { levelsOf } from "./project/drops.ts";
import { allFiles, type Project, requestOf } from "./project/project.ts";

/** What takes longer than the first is asked again with the command's own limit, after the picture is up. */
const SECONDS = { quick: 0.25, guesses: 2, full: 60 };
/** A worker that is silent for this many milliseconds is replaced, rather than waited for. */
const PATIENCE = 400;

export type Outcome = { kind: "waiting" | "searching" | "stopped" | "empty" } | { kind: "shown"; shown: Shown } | { kind: "refused"; refusal: Refusal };

export interface Picture {
  /** The library's, which has escaped all that came from a file. */
  markup: string;
  /** The same for all pictures of one level. */
  subject: string;
  isOfAnswer: boolean;
}

/** What the answers are for. */
export interface Asker {
  readonly project: Project;
  readonly play: Play | undefined;
  /** Opens another map, where the one that was open is gone. */
  fallBack(path: string, index: number): void;
  /** Something new is known. */
  show(): void;
}

export class Answers {
  /** `undefined` until they have been looked for. */
  levels: string[] | undefined;
  outcome: Outcome = { kind: "waiting" };
  picture: Picture | undefined;
  /** Whether the picture is the last good one, and not of what is there now. */
  isPictureStale = false;
  /** The names of the maps in the file. */
  maps: (string | null)[] = [];
  inventory: Inventory | undefined;
  cards: Card[] = [];
  isBusy = false;
  /** Words on how far it has come, while it takes long. */
  progress: string | undefined;

  readonly #engine = new Engine();
  readonly #asker: Asker;
  #errands: (() => Promise<void>)[] = [];
  #isDirty = false;
  /** Whether the work in hand is given up for a newer change. A play is always waited for. */
  #isSlow = false;
  /** The list of named files is new with each drop, so it stands for the set of files. */
  #levelsOf: unknown;
  #legendsOfLevels: unknown;
  #isPlaying = false;
  /** Those of the play from the side that is pictured. */
  #pictured: { play: Play; events: number | undefined } | undefined;

  constructor(asker: Asker) {
    this.#asker = asker;
    this.#engine.onProgress = (tried) => {
      this.progress &&= `Searching: ${tried.toLocaleString("en")} tried`;
      asker.show();
    };
  }

  /** For another level, or with `isProjectNew` another project. */
  forget(isProjectNew: boolean): void {
    this.outcome = { kind: "waiting" };
    this.inventory = undefined;
    this.cards = [];
    this.isPictureStale = true;
    if (!isProjectNew) return;
    this.levels = this.#levelsOf = this.picture = undefined;
    this.maps = [];
    this.#errands = [];
  }

  refresh(): void {
    this.#isDirty = true;
    if (this.#isSlow) this.stop();
    if (!this.isBusy) void this.#run();
  }

  stop(): void {
    this.#engine.stop();
  }

  /** Asks `init` for new legends. Clicks that come meanwhile wait their turn, so each builds on the last. */
  settle(prepare: () => [Project, Request], take: (legends: Replies["settle"]) => void): void {
    this.#errands.push(async () => {
      const [project, request] = prepare();
      const reply = await this.#ask("settle", project, { ...request, seconds: request.answer ? SECONDS.guesses : SECONDS.full });
      if (isRefusal(reply)) throw new Error(reply.error);
      take(reply);
    });
    this.refresh();
  }

  async #run(): Promise<void> {
    this.isBusy = true;
    this.#asker.show();
    while (this.#isDirty) {
      this.#isDirty = false;
      this.#isPlaying = this.#asker.play !== undefined;
      const timer = setTimeout(() => this.#tellPatience(), PATIENCE);
      try {
        // One that is stopped for a newer change stays first, and is run again.
        for (const errands = this.#errands; errands === this.#errands && errands.length > 0; errands.shift()) await errands[0]();
        this.#isDirty = this.#errands.length > 0;
        await this.#answer(this.#asker.project);
      } catch (error) {
        const isReplaced = error instanceof Stopped && this.#isDirty;
        if (!isReplaced) this.#fail(error);
      }
      clearTimeout(timer);
      this.progress = undefined;
      this.#isSlow = false;
    }
    this.isBusy = false;
    this.#asker.show();
  }

  #tellPatience(): void {
    this.progress = "Working";
    this.#isSlow = !this.#isPlaying;
    if (this.#isDirty && this.#isSlow) this.stop();
    this.#asker.show();
  }

  #fail(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    this.#errands = [];
    this.isPictureStale ||= this.outcome.kind !== "searching";
    this.outcome = error instanceof Stopped ? { kind: "stopped" } : { kind: "refused", refusal: { error: message, explained: message, missing: null } };
  }

  #ask<Name extends keyof Replies>(name: Name, project: Project, request: Request): Promise<Replies[Name] | Refusal> {
    return this.#engine.ask(name, allFiles(project), request);
  }

  /** Whether an answer about this project would be of no use. One about an older legend is, while a slider moves. */
  #isGone({ named, place }: Project): boolean {
    return named !== this.#asker.project.named || place !== this.#asker.project.place;
  }

  async #answer(project: Project): Promise<void> {
    // While a legend has a fault, every file seems to be a level.
    const mayDiffer = this.outcome.kind === "refused" && project.legends !== this.#legendsOfLevels;
    if (project.named !== this.#levelsOf || mayDiffer) {
      const found = project.files.size > 0 ? await this.#ask("levels", project, {}) : [];
      if (project.named !== this.#asker.project.named) return;
      [this.levels, this.#levelsOf] = [levelsOf(project, isRefusal(found) ? [] : found), project.named];
      this.#legendsOfLevels = project.legends;
    }
    if (this.#isGone(project)) return;
    if (!this.levels?.length) {
      [this.outcome, this.picture, this.inventory, this.cards] = [{ kind: "empty" }, undefined, undefined, []];
    } else if (!this.levels.includes(project.place.path)) {
      this.#asker.fallBack(this.levels[0], 0);
    } else if (this.#asker.play) {
      await this.#answerPlay(project, this.#asker.play);
    } else {
      await this.#answerQuestion(project);
    }
  }

  async #answerQuestion(project: Project): Promise<void> {
    const [request, started] = [{ ...requestOf(project), wants_picture: true }, performance.now()];
    const reply = await this.#ask("answer", project, { ...request, seconds: SECONDS.quick });
    const isFinal = isRefusal(reply) || performance.now() - started < 1000 * SECONDS.quick;
    if (this.#isGone(project)) return;
    this.#take(project, reply);
    if (!isFinal) this.outcome = { kind: "searching" };
    const isOpen = isRefusal(reply) ? !reply.missing : Boolean(reply.report.assumes?.length);
    if (!isOpen) this.cards = [];
    this.#asker.show();
    if (this.#isDirty) return;
    const hasLastPicture = this.picture?.isOfAnswer && this.picture.subject === subjectOf(project);
    await this.#listThings(project, isRefusal(reply) && (needsJump(reply) || !hasLastPicture));
    if (isOpen && !this.#isDirty) await this.#listCards(project);
    if (isFinal || this.#isDirty) return;
    this.progress = "Searching";
    this.#isSlow = true;
    this.#asker.show();
    const full = await this.#ask("answer", project, { ...request, seconds: SECONDS.full });
    if (!this.#isGone(project)) this.#take(project, full);
  }

  async #answerPlay(project: Project, play: Play): Promise<void> {
    const { presses, hear } = play.next();
    const request: Request = { ...requestOf(project), question: "play", presses, seconds: SECONDS.quick };
    // From the side only the player moves, in most frames.
    let reply = await this.#ask("answer", project, { ...request, wants_picture: !play.rate });
    if (!isRefusal(reply) && play.rate && (this.#pictured?.play !== play || this.#pictured.events !== reply.report.events)) {
      reply = await this.#ask("answer", project, { ...request, wants_picture: true });
    }
    if (play !== this.#asker.play) return;
    this.#take(project, reply);
    if (!isRefusal(reply)) {
      [this.#pictured, this.isPictureStale] = [{ play, events: reply.report.events }, false];
      hear(reply.report);
    }
    this.#asker.show();
  }

  #take(project: Project, reply: Shown | Refusal): void {
    const markup = isRefusal(reply) ? null : reply.view;
    this.outcome = isRefusal(reply) ? { kind: "refused", refusal: reply } : { kind: "shown", shown: reply };
    this.isPictureStale = markup === null;
    if (markup !== null) this.picture = { markup, subject: subjectOf(project), isOfAnswer: true };
    else if (this.picture?.subject !== subjectOf(project)) this.picture = undefined;
  }

  async #listThings(project: Project, wantsPicture: boolean): Promise<void> {
    const reply = await this.#ask("things", project, { ...requestOf(project), wants_picture: wantsPicture });
    if (isRefusal(reply) || this.#isGone(project)) return;
    const { path, index } = project.place;
    if (index > 0 && index >= reply.maps.length) return this.#asker.fallBack(path, Math.max(0, reply.maps.length - 1));
    if (reply.view !== null) [this.picture, this.isPictureStale] = [{ markup: reply.view, subject: subjectOf(project), isOfAnswer: false }, false];
    [this.maps, this.inventory] = [reply.maps, reply.inventory ?? undefined];
    this.#asker.show();
  }

  async #listCards(project: Project): Promise<void> {
    const reply = await this.#ask("cards", project, { ...requestOf(project), seconds: SECONDS.guesses });
    if (!this.#isGone(project)) this.cards = isRefusal(reply) ? [] : reply;
  }
}

function subjectOf(project: Project): string {
  const { path, index, world } = requestOf(project);
  return JSON.stringify(world ?? [path, index]);
}
