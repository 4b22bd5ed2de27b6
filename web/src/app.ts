// Keeps the page's answer in step with the work. The newest work wins: an older search is given up.

import { paint } from "./art.ts";
import { byId, make, part } from "./dom.ts";
import { Engine, Stopped } from "./engine.ts";
import { isArt, isCompanion } from "./intake.ts";
import { save } from "./keeping.ts";
import { KindList } from "./kinds.ts";
import { Canvas } from "./paint.ts";
import type { Inventory, Refusal, Request, Shown } from "./protocol.ts";
import { Stage } from "./stage.ts";
import { showAnswer, showError, showSearching, showStopped } from "./verdict.ts";
import { baseName, plainPath, requestOf, textOf, withLegend, type Work } from "./work.ts";

export type Mode = "look" | "play" | "paint";

/** What takes longer than the first is asked again with the command's own limit, after the picture is up. */
const SECONDS = { quick: 0.25, full: 60 };
const MOST_UNDONE = 100;
const MOST_SHELVED = 8;
const LONGEST_EDITED = 1 << 20;

export class App {
  readonly stage = new Stage();
  readonly kinds = new KindList();
  work: Work;
  mode: Mode = "look";
  presses = "";
  /** The names of the maps in the file. */
  maps: (string | null)[] = [];
  inventory: Inventory | undefined;
  /** If the map can be painted. */
  canvas: Canvas | undefined;
  /** The path of a file that the level needs, and the names of those that its art does. */
  missing: string | undefined;
  missingArt: string[] = [];
  /** Called whenever any of those has changed. */
  onChange: () => void = () => {};

  readonly #engine = new Engine();
  #earlier: Work[];
  #isDirty = false;
  #isRunning = false;
  #isSearching = false;
  #hasAnswer = false;
  /** The work whose guesses the user has accepted. */
  #accepted: Work | undefined;
  #pictured: Work | undefined;
  #artOf: unknown[] = [];

  /** The last is the current one. */
  constructor(works: Work[]) {
    [this.#earlier, this.work] = [works.slice(0, -1), works[works.length - 1]];
    this.#engine.onProgress = (tried) => (part("progress-words").textContent = `Searching: ${tried.toLocaleString("en")} tried`);
    // Another tab may have put its own work there since.
    for (const type of ["focus", "pagehide"]) addEventListener(type, () => this.#save("current", [this.work]));
    part("stop").onclick = () => this.#engine.stop();
    part("accept").onclick = () => {
      this.#accepted = this.work;
      this.refresh();
    };
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  /** Unless it `isStep` of its own, it is undone together with the change before it. */
  change(work: Work, isStep = true): void {
    const before = this.work;
    if (isStep) this.#earlier.push(before);
    // What other files have replaced outlasts the small steps, so that an example or a link costs nobody their work.
    const shelved = [...new Map(this.#earlier.map((it) => [it.origin, it])).values()].filter((it) => it.origin !== work.origin && !it.isExample);
    const kept = shelved.slice(-MOST_SHELVED);
    this.#earlier = this.#earlier.filter((it, index, all) => index >= all.length - MOST_UNDONE || kept.includes(it));
    if (work.origin !== before.origin) this.#save("shelved", kept);
    const isEdited = work.origin === before.origin && (work.files !== before.files || work.choices !== before.choices);
    this.#take(isEdited ? { ...work, isExample: false } : work);
  }

  undo(): void {
    this.#take(this.#earlier.pop() ?? this.work);
  }

  refresh(): void {
    this.#isDirty = true;
    this.onChange();
    if (this.#isSearching) this.#engine.stop();
    if (!this.#isRunning) void this.#run();
  }

  /** For what is wrong before the library sees it. */
  refuse(error: unknown): void {
    // An answer that is on its way would be taken for that of the refused input.
    if (this.#isRunning) this.#engine.stop(new Error(error instanceof Error ? error.message : String(error)));
    this.#showFault(error);
  }

  #showFault(error: unknown): void {
    showError("not read", `error: ${error instanceof Error ? error.message : String(error)}`);
    this.stage.setStale(true);
  }

  #take(work: Work): void {
    if (work.path !== this.work.path || work.index !== this.work.index) {
      [this.mode, this.inventory, this.canvas] = ["look", undefined, undefined];
      this.kinds.pick(undefined);
    }
    [this.work, this.presses] = [work, ""];
    this.#save("current", [work]);
    this.refresh();
  }

  #save(...what: Parameters<typeof save>): void {
    save(...what).then(
      () => (part("unsaved").hidden = true),
      () => (part("unsaved").hidden = false),
    );
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    document.body.ariaBusy = "true";
    while (this.#isDirty) {
      this.#isDirty = false;
      part("progress-words").textContent = "Working";
      const timer = setTimeout(() => ([part("progress").hidden, this.#isSearching] = [false, true]), 400);
      try {
        if (this.#accepted === this.work) await this.#settle(this.work);
        else await (this.work.levels ? this.#answer(this.work) : this.#findLevels(this.work));
      } catch (error) {
        if (!(error instanceof Stopped)) this.#showFault(error);
        else if (!this.#isDirty) {
          showStopped(() => this.refresh());
          this.stage.setStale(this.#pictured !== this.work);
        }
      }
      clearTimeout(timer);
      [part("progress").hidden, this.#isSearching] = [true, false];
      this.onChange();
    }
    this.#isRunning = false;
    document.body.ariaBusy = "false";
  }

  async #findLevels(work: Work): Promise<void> {
    const found = await this.#engine.levels(work.files);
    // A file that was given by itself is tried whatever it is called, and then says what is wrong with it.
    const loose = [...work.files.keys()].filter((it) => !it.includes("/"));
    const named = loose.filter((it) => !isCompanion(it) && !isArt(it));
    const levels = [[...new Set([...found, ...named])], loose].find((it) => it.length > 0);
    if (this.#isDirty) return;
    if (!levels) throw new Error("this folder has no level files");
    const isRpgMaker = [...work.files.keys()].some((it) => baseName(it) === "System.json");
    this.change({ ...work, levels, path: levels.includes(work.path) ? work.path : levels[0], isWorld: work.isWorld || isRpgMaker }, false);
  }

  async #settle(work: Work): Promise<void> {
    this.#accepted = undefined;
    const reply = await this.#engine.settle(work.files, { ...requestOf(work), seconds: SECONDS.full });
    if ("error" in reply) throw new Error(reply.error);
    if (work === this.work) this.change(withLegend(work, reply.legend));
  }

  async #answer(work: Work): Promise<void> {
    const isPlay = this.mode === "play";
    const request: Request = { ...requestOf(work), ...(isPlay ? { question: "play", presses: this.presses } : {}) };
    const [subject, started] = [JSON.stringify([request.path, request.index, request.world]), performance.now()];
    const reply = await this.#engine.answer(work.files, { ...request, seconds: SECONDS.quick });
    const isFinal = "error" in reply || performance.now() - started < 1000 * SECONDS.quick;
    if (this.#isDirty && this.mode === "look") return;
    const needsPicture = "error" in reply && (this.stage.subject !== subject || !this.#hasAnswer);
    this.#show(reply, request, subject);
    this.#pictured = work;
    if (!isFinal) showSearching();
    if (!isPlay) await this.#listThings(work, { ...request, question: needsPicture ? "things" : request.question }, subject);
    if (isFinal || this.#isDirty) return;
    this.#isSearching = true;
    this.#show(await this.#engine.answer(work.files, { ...request, seconds: SECONDS.full }), request, subject);
  }

  #show(reply: Shown | Refusal, request: Request, subject: string): void {
    this.missing = "error" in reply && reply.missing ? plainPath(reply.missing) : undefined;
    if ("error" in reply) {
      const add = make("button", { type: "button", className: "main", onclick: () => byId("files", HTMLInputElement).click() }, `Add ${baseName(reply.missing ?? "")}`);
      showError(reply.missing ? "needs a file" : "no answer", reply.explained, ...(reply.missing ? [add] : []));
      this.stage.setStale(true);
      return;
    }
    showAnswer(reply, (cell) => {
      this.stage.viewer?.goTo(cell);
      part("stage").scrollIntoView({ block: "nearest" });
    });
    if (reply.view === null) this.stage.setStale(true);
    else this.stage.show(reply.view, subject);
    this.#hasAnswer = true;
    const { at, has_moved: hasMoved, can_use: canUse } = reply.report;
    if (at) this.stage.viewer?.goTo([at.x, at.y]);
    byId("use", HTMLButtonElement).disabled = !canUse;
    // A press that did nothing is not one to take back.
    if (hasMoved === false && this.presses === request.presses) this.presses = this.presses.slice(0, -1);
  }

  async #listThings(work: Work, request: Request, subject: string): Promise<void> {
    const reply = await this.#engine.things(work.files, request);
    if ("error" in reply || work.path !== this.work.path) return;
    if (work === this.work && work.index > 0 && work.index >= reply.maps.length) {
      return this.change({ ...work, index: Math.max(0, reply.maps.length - 1) }, false);
    }
    if (reply.view !== null) {
      this.stage.show(reply.view, subject);
      this.#hasAnswer = false;
    }
    [this.maps, this.inventory] = [reply.maps, reply.inventory ?? undefined];
    this.kinds.show(this.inventory?.kinds ?? [], work.choices.rules);
    // The canvas of a stroke that is under way is already ahead of this reply.
    if (work === this.work) {
      const isEditable = reply.maps.length === 1 && (work.files.get(work.path)?.length ?? 0) <= LONGEST_EDITED && !work.isWorld;
      this.canvas = this.inventory && isEditable ? Canvas.of(textOf(work), this.inventory) : undefined;
    }
    this.onChange();
    await this.#showArt(work, subject);
  }

  /** Whether the cells of the picture are those of the inventory, as they are not in a world. */
  get isAligned(): boolean {
    const chart = this.stage.viewer?.chart;
    return !this.work.isWorld && chart?.width === this.inventory?.width && chart?.height === this.inventory?.height;
  }

  async #showArt(work: Work, subject: string): Promise<void> {
    const of = [work.files, subject, this.stage.subject];
    if (of.every((it, index) => it === this.#artOf[index])) return;
    this.#artOf = of;
    const art = this.inventory && this.isAligned && subject === this.stage.subject ? await paint(work.files, this.inventory) : undefined;
    if (subject === this.stage.subject) this.stage.setArt(art?.image);
    part("art-option").hidden = !art?.image;
    part("no-art").textContent = art?.missing.length ? `Add ${art.missing.slice(0, 3).join(", ")} to see the level's own art.` : "";
    this.missingArt = art?.missing ?? [];
  }
}
