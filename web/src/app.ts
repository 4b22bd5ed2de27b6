// The state of the page, and all that the user can do to it. `view` shows it.

import { Answers } from "./answers.ts";
import { settingsOf, withEntry, withSetting } from "./engine/library.ts";
import type { Card, Inventory, Point, Request, Run, Settings } from "./engine/protocol.ts";
import { Play } from "./play.ts";
import { type Dropped, withDrop } from "./project/drops.ts";
import { EXAMPLES } from "./project/examples.ts";
import { begun, changed, type History, redone, undone } from "./project/history.ts";
import { checkSize, MOST_IN_ALL, type Picked, read } from "./project/intake.ts";
import { takeLinked } from "./project/links.ts";
import { type Brush, type Canvas, canvasOf, painted } from "./project/paint.ts";
import { baseName, stem } from "./project/paths.ts";
import { decode, editableText, EMPTY, legendOf, legendPath, ofText, type Place, type Project, requestOf, withLegend, withText } from "./project/project.ts";
import { Storage } from "./project/storage.ts";
import { Survey } from "./survey.ts";

export type Mode = "look" | "play" | "paint";

/** A line about the last action, with a way to take another course. */
export interface Notice {
  words: string;
  isError?: boolean;
  offer?: [words: string, action: () => void];
}

const UNNAMED = "New project";
const LONGEST_PAINTED = 1 << 20;

export class App {
  onChange: () => void = () => {};

  readonly storage = new Storage();
  readonly survey = new Survey();
  readonly answers = new Answers(this);
  history: History = begun(UNNAMED, EMPTY);
  mode: Mode = "look";
  play: Play | undefined;
  brush: Brush = { character: "#", words: "wall" };
  /** The cell that was clicked, in its own map. */
  picked: Point | undefined;
  /** The cells of the card or the kind that is pointed at, in the picture. */
  lit: Run[] | undefined;
  notice: Notice | undefined;
  isReading = false;

  /** Changes of one name that follow each other, as in typing, are undone together. */
  #lastGesture: string | undefined;
  /** After a drop, until the user goes somewhere. */
  #opensWorst = false;
  #canvas: { inventory: Inventory; found: Canvas | undefined } | undefined;

  async start(): Promise<void> {
    this.survey.onChange = () => this.onChange();
    this.survey.onFirstPass = () => this.#openWorst();
    this.storage.onChange = (id) => void (id === this.history.id ? this.#reload() : this.onChange());
    await this.storage.start();
    const last = this.storage.list[0] && (await this.storage.load(this.storage.list[0].id));
    this.#open(last ?? begun(...EXAMPLES[0], true));
    this.openLink();
  }

  get project(): Project {
    return this.history.now;
  }

  get settings(): Settings | undefined {
    return settingsOf(legendOf(this.project));
  }

  /** If the map can be painted. */
  get canvas(): Canvas | undefined {
    const [{ files, place, isWorld }, { inventory }] = [this.project, this.answers];
    const bytes = files.get(place.path);
    if (!inventory || isWorld || !bytes || bytes.length > LONGEST_PAINTED) return undefined;
    // A stroke may come before the library has read the last one, and the map stands where it stood.
    if (this.#canvas?.inventory !== inventory) {
      const text = editableText(bytes);
      this.#canvas = { inventory, found: text === undefined ? undefined : canvasOf(text, inventory, this.settings) };
    }
    return this.#canvas.found;
  }

  /** For a change that needs no new answer. */
  set(fields: Partial<Pick<App, "brush" | "picked" | "lit" | "notice">>): void {
    Object.assign(this, fields);
    this.#opensWorst &&= !fields.picked;
    this.onChange();
  }

  show(): void {
    this.survey.follow(this.project, this.answers.levels ?? NO_LEVELS);
    this.onChange();
  }

  // Projects.

  begin(name = UNNAMED, project = EMPTY, isExample = false): void {
    const edited = isExample ? this.storage.list.find((it) => it.name === name) : undefined;
    this.#open(begun(isExample || name === UNNAMED ? name : this.#freeName(name), project, isExample));
    this.#save();
    if (edited) this.set({ notice: { words: `Your changes to ${name} are kept as a project.`, offer: ["Open it", () => void this.openKept(edited.id)] } });
  }

  #freeName(name: string): string {
    let free = name;
    for (let number = 2; this.storage.list.some((it) => it.name === free); number++) free = `${name} ${number}`;
    return free;
  }

  async openKept(id: string): Promise<void> {
    const history = await this.storage.load(id);
    if (!history) return this.set({ notice: { words: "This browser no longer has that project.", isError: true } });
    this.#open(history);
    this.#save();
  }

  rename(name: string): void {
    this.history = { ...this.history, name: name.trim() || this.history.name };
    this.#save();
    this.onChange();
  }

  removeProject(): void {
    const { history } = this;
    const bringBack = () => {
      this.#open(history);
      this.#save();
    };
    this.storage.remove(history.id);
    this.begin();
    this.set({ notice: { words: `Removed ${history.name}.`, offer: ["Bring it back", bringBack] } });
  }

  openLink(): void {
    this.#attempt(() => {
      const project = takeLinked();
      if (project) this.begin(`${stem(project.place.path)}, from a link`, project);
    });
  }

  paste(text: string): void {
    this.#attempt(() => {
      checkSize("the pasted text", text.length);
      if (text.trim()) this.begin("Pasted map", ofText(text));
    });
  }

  async drop(picked: Promise<Picked[]> | Picked[]): Promise<void> {
    const { id } = this.history;
    this.isReading = true;
    this.onChange();
    try {
      const dropped = await read(await picked);
      // They were not meant for a project that has been opened since.
      if (this.history.id !== id) this.begin();
      this.#add(dropped);
    } catch (error) {
      this.#tell(error);
    }
    this.isReading = false;
    this.onChange();
  }

  #add(dropped: Dropped): void {
    const name = dropped[0][0].includes("/") ? dropped[0][0].split("/")[0] : stem(dropped[0][0]);
    if (this.history.isExample) this.begin();
    if (this.history.name === UNNAMED) this.history = { ...this.history, name: this.#freeName(name) };
    const [before, project] = [this.project, withDrop(this.project, dropped)];
    checkSize("the project's files together", [...project.files.values()].reduce((sum, it) => sum + it.length, 0), MOST_IN_ALL);
    this.change(project);
    this.#opensWorst = before.files.size === 0 || dropped.some(([path]) => path.includes("/") && !before.files.has(path));
    const moveOut = () => {
      this.#take({ ...undone(this.history), future: [] });
      this.begin();
      this.#add(dropped);
    };
    const what = dropped.length === 1 ? baseName(dropped[0][0]) : `${dropped.length} files`;
    if (before.files.size > 0) this.notice = { words: `Put ${what} into ${this.history.name}.`, offer: ["Open as a new project instead", moveOut] };
  }

  // Changes, which can be undone.

  change(project: Project, gesture?: string): void {
    const isStep = gesture === undefined || gesture !== this.#lastGesture;
    this.#take(changed(this.history, project, isStep));
    this.#lastGesture = gesture;
  }

  endGesture(): void {
    this.#lastGesture = undefined;
  }

  undo(): void {
    if (this.play) this.play.takeBack();
    else this.#take(undone(this.history));
  }

  redo(): void {
    if (!this.play) this.#take(redone(this.history));
  }

  /** Gives each setting its TOML value, or takes it out. */
  state(settings: Record<string, string | undefined>, gesture?: string): void {
    this.#edit((legend) => Object.entries(settings).reduce((text, [name, value]) => withSetting(text, name, value), legend), gesture);
  }

  /** Adds a table that comes before all others of its list. */
  stateEntry(list: "rule" | "start", lines: string): void {
    this.#edit((legend) => withEntry(legend, list, lines));
  }

  paint(cells: Point[]): void {
    const [{ canvas, project }, { character, rule }] = [this, this.brush];
    if (!canvas || cells.length === 0) return;
    this.#attempt(() => {
      const next = withText(project, painted(decode(project.files.get(project.place.path)), canvas, cells, character));
      const lacksRule = rule && !this.settings?.characters.some(([it]) => it.includes(character));
      this.change(lacksRule ? withLegend(next, withEntry(legendOf(project) || "version = 1\n", "rule", rule)) : next);
    });
  }

  answerCard(card: Card, answer: string): void {
    this.answers.cards = this.answers.cards.filter((it) => it !== card);
    this.#settle({ ...requestOf(this.project), answer: [card.message, answer] }, [this.project.place.path]);
  }

  /** For the level or the world that is open, or for all levels. */
  acceptGuesses(isForAll: boolean): void {
    const { path = "", world } = requestOf(this.project);
    const levels = isForAll ? (this.answers.levels ?? []) : [path];
    this.#settle({ paths: isForAll ? levels : [world ?? path] }, levels);
  }

  #settle(request: Request, levels: string[]): void {
    const { id } = this.history;
    let asked = this.project;
    // `init` would put a new legend beside the level, where it would not be for the whole game.
    const prepare = (): [Project, Request] => {
      const lacking = new Set(levels.map((it) => legendPath(this.project, it)).filter((it) => !this.project.legends.has(it)));
      asked = this.project;
      return [[...lacking].reduce((project, path) => withLegend(project, "", path), asked), request];
    };
    this.answers.settle(prepare, (legends) => {
      if (this.history.id !== id) return;
      // A legend that has been changed meanwhile must not be overwritten.
      if (this.project.legends !== asked.legends) return this.#settle(request, levels);
      this.change(legends.reduce((project, [path, text]) => withLegend(project, text, path), this.project));
      this.#opensWorst = levels.length > 1;
    });
    this.set({ lit: undefined });
  }

  #edit(edit: (legend: string) => string, gesture?: string): void {
    this.#attempt(() => this.change(withLegend(this.project, edit(legendOf(this.project) || "version = 1\n")), gesture));
  }

  // Looking around.

  goTo(place: Partial<Place>): void {
    this.mode = "look";
    this.#take({ ...this.history, now: { ...this.project, place: { ...this.project.place, ...place } } });
  }

  fallBack(path: string, index: number): void {
    const [{ notice }, opensWorst] = [this, this.#opensWorst];
    this.goTo({ path, index });
    [this.notice, this.#opensWorst] = [notice, opensWorst];
  }

  setMode(mode: Mode): void {
    [this.mode, this.picked, this.#opensWorst] = [mode, undefined, false];
    this.#refresh();
  }

  #openWorst(): void {
    const [known, { path, index }] = [this.survey.entries.filter((it) => !it.isWaiting), this.project.place];
    const [worst, open] = [known.at(0), known.find((it) => it.path === path && it.index === index)];
    const isWorse = worst && worst.verdict !== "safe" && worst.verdict !== open?.verdict;
    if (this.#opensWorst && isWorse && !this.project.isWorld) this.fallBack(worst.path, worst.index);
    this.#opensWorst = false;
  }

  #open(history: History): void {
    this.history = history;
    this.#leaveLevel();
    this.#endAction();
    this.answers.forget(true);
    this.#refresh();
  }

  /** Takes over what another tab has done, but for where it looks. */
  async #reload(): Promise<void> {
    const before = this.history;
    const history = await this.storage.load(before.id);
    if (!history || this.history !== before || history.version === before.version) return;
    this.history = { ...history, now: { ...history.now, place: this.project.place } };
    this.#refresh();
  }

  #take(history: History): void {
    const [before, after] = [this.project.place, history.now.place];
    if (before.path !== after.path || before.index !== after.index) {
      this.#leaveLevel();
      this.answers.forget(false);
    }
    this.history = history;
    this.#endAction();
    this.#refresh();
    this.#save();
  }

  #leaveLevel(): void {
    this.mode = "look";
    this.picked = this.lit = undefined;
  }

  #endAction(): void {
    this.notice = this.#lastGesture = undefined;
    this.#opensWorst = false;
  }

  #refresh(): void {
    this.play?.end();
    this.play = this.mode === "play" ? new Play() : undefined;
    if (this.play) this.play.onPress = () => this.answers.refresh();
    this.answers.refresh();
    this.show();
  }

  #save(): void {
    const { isExample, past, future } = this.history;
    const isUntouched = (isExample || this.project === EMPTY) && past.length + future.length === 0;
    if (!isUntouched) this.storage.save(this.history);
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#tell(error);
    }
  }

  #tell(error: unknown): void {
    this.set({ notice: { words: `Nothing was changed: ${error instanceof Error ? error.message : String(error)}`, isError: true } });
  }
}

const NO_LEVELS: string[] = [];
