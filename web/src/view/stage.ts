// The picture: the viewer, the level's art below it, the things that are lit, and a stroke of paint.

import { Viewer } from "../../../src/draw/page/viewer.js";
import type { Picture } from "../answers.ts";
import type { App } from "../app.ts";
import type { Kind, Point, Run } from "../engine/protocol.ts";
import { folderOf, stem } from "../project/paths.ts";
import { paintArt } from "./art.ts";

function drawn<Tag extends "image" | "path">(tag: Tag, id: string): SVGElementTagNameMap[Tag] {
  return Object.assign(document.createElementNS("http://www.w3.org/2000/svg", tag), { id });
}

function outline(runs: Run[]): string {
  return runs.map(([x, y, length]) => `M${x} ${y}h${length}v1h${-length}z`).join("");
}

export function covers({ runs }: Kind, [x, y]: Point): boolean {
  return runs.some(([left, row, length]) => row === y && left <= x && x < left + length);
}

export class Stage {
  readonly root = Object.assign(document.createElement("div"), { id: "stage" });
  hasArt = false;
  /** The names of the images that the art needs, and that were not given. */
  missingArt: string[] = [];

  readonly #app: App;
  readonly #art = drawn("image", "art");
  readonly #marks = drawn("path", "marks");
  readonly #paint = drawn("path", "stroke");
  #viewer: Viewer | undefined;
  #picture: Picture | undefined;
  #stroke = new Map<string, Point>();
  #litOf: unknown;
  #artOf: unknown[] = [];

  constructor(app: App) {
    this.#app = app;
    this.#art.setAttribute("preserveAspectRatio", "none");
  }

  /** Where the map that is open has its first cell. In a world it may not be known. */
  get corner(): Point | undefined {
    const [chart, { inventory, maps }, { path, index }] = [this.#viewer?.chart, this.#app.answers, this.#app.project.place];
    if (!chart || !inventory) return undefined;
    if (chart.maps.length === 0) return chart.width === inventory.width && chart.height === inventory.height ? [0, 0] : undefined;
    const own = chart.maps.find(([name]) => name === maps[index]) ?? chart.maps.find(([name]) => name === stem(path));
    return own && [own[1], own[2]];
  }

  /** That which the answer goes by, which the level's file may have given. */
  get playerSize(): Point | undefined {
    return this.#viewer?.chart.player;
  }

  /** The cells of a kind in the picture. */
  runsOf(kind: Kind): Run[] {
    const { corner } = this;
    return corner ? kind.runs.map(([x, y, length]) => [corner[0] + x, corner[1] + y, length]) : [];
  }

  reveal(cell: Point): void {
    this.#viewer?.goTo(cell);
    this.root.scrollIntoView({ block: "nearest" });
  }

  show(): void {
    const { answers, play, lit, mode } = this.#app;
    if (answers.picture !== this.#picture) this.#replace(answers.picture);
    this.root.classList.toggle("stale", answers.isPictureStale);
    const viewer = this.#viewer;
    if (!viewer) return;
    viewer.onDrag = mode === "paint" ? (cell) => this.#extendStroke(cell) : undefined;
    // The first open question is lit until another thing is pointed at.
    const first = mode === "look" ? answers.cards.find((it) => !it.asks_for_jump) : undefined;
    if ((lit ?? first) !== this.#litOf) this.#marks.setAttribute("d", outline(lit ?? first?.cells.map(([x, y]) => [x, y, 1]) ?? []));
    this.#litOf = lit ?? first;
    const report = play && answers.outcome.kind === "shown" ? answers.outcome.shown.report : undefined;
    if (report?.feet && viewer.chart.replay) {
      play?.run(viewer.chart.replay.rate);
      viewer.putPlayer(report.feet, true);
    } else if (report?.at) viewer.goTo([report.at.x, report.at.y]);
    void this.#showArt();
  }

  #replace(picture: Picture | undefined): void {
    const isSameLevel = picture?.subject === this.#picture?.subject;
    const hadFocus = this.root.contains(document.activeElement);
    if (!isSameLevel) {
      this.#viewer?.close();
      [this.#viewer, this.#artOf] = [undefined, []];
      this.#setArt(undefined);
    }
    this.#picture = picture;
    this.root.innerHTML = picture?.markup ?? "";
    if (!picture) return;
    const viewer = (this.#viewer = new Viewer(this.root, this.#viewer));
    viewer.onPick = (cell) => this.#pick(cell);
    viewer.onDragEnd = (isKept) => this.#endStroke(isKept);
    viewer.namesAt = (cell) => this.#namesAt(cell);
    const { origin, cell, width, height } = viewer.chart;
    for (const it of [this.#art, this.#marks, this.#paint]) it.setAttribute("transform", `translate(${origin.join(" ")}) scale(${cell})`);
    this.#art.setAttribute("width", String(width));
    this.#art.setAttribute("height", String(height));
    viewer.map.querySelector(".ground")?.before(this.#art);
    viewer.map.querySelector(".rulers")?.after(this.#marks, this.#paint);
    if (this.#stroke.size === 0) this.#paint.removeAttribute("d");
    if (this.#app.play && viewer.chart.replay) viewer.showStep(0);
    if (hadFocus) this.root.querySelector<HTMLElement>("#view")?.focus({ preventScroll: true });
  }

  #namesAt([x, y]: Point): string[] {
    const [{ corner }, { inventory }] = [this, this.#app.answers];
    if (!corner || !inventory || inventory.format === "text") return [];
    return inventory.kinds.filter((it) => covers(it, [x - corner[0], y - corner[1]])).map((it) => it.label);
  }

  /** In a world, a click on another map opens that map's file. */
  #pick(cell: Point): void {
    const app = this.#app;
    if (app.mode === "paint") return app.paint([cell]);
    if (app.mode !== "look") return;
    const map = this.#viewer?.mapAt(cell);
    if (!map) return app.set({ picked: this.corner && !this.#viewer?.chart.maps.length ? cell : undefined });
    const { path, index } = app.project.place;
    const inFile = app.answers.maps.indexOf(map.name);
    const file = app.answers.levels?.find((it) => stem(it) === map.name && it.startsWith(folderOf(path)));
    const place = inFile >= 0 ? { path, index: inFile } : file && { path: file, index: 0 };
    if (!place) return app.set({ notice: { words: `Choose the file of ${map.name} above the picture, to say what is in it.` } });
    if (place.path !== path || place.index !== index) app.goTo(place);
    app.set({ picked: map.within });
  }

  #extendStroke([x, y]: Point): void {
    if (this.#stroke.has(`${x},${y}`)) return;
    this.#stroke.set(`${x},${y}`, [x, y]);
    this.#paint.setAttribute("d", (this.#paint.getAttribute("d") ?? "") + outline([[x, y, 1]]));
  }

  /** A stroke that is kept stays in sight until the new picture comes. */
  #endStroke(isKept: boolean): void {
    const cells = [...this.#stroke.values()];
    this.#stroke = new Map();
    if (isKept) this.#app.paint(cells);
    else this.#paint.removeAttribute("d");
  }

  async #showArt(): Promise<void> {
    const [{ files }, { inventory }] = [this.#app.project, this.#app.answers];
    const isAligned = this.corner !== undefined && this.#viewer?.chart.maps.length === 0;
    const of = [files, this.#picture?.subject, inventory?.art.length];
    if (!inventory || !isAligned || of.every((it, index) => it === this.#artOf[index])) return;
    this.#artOf = of;
    const { image, missing } = await paintArt(files, inventory);
    if (of !== this.#artOf) return;
    this.#setArt(image);
    this.missingArt = missing;
    this.#app.show();
  }

  #setArt(image: Blob | undefined): void {
    URL.revokeObjectURL(this.#art.href.baseVal);
    if (image) this.#art.setAttribute("href", URL.createObjectURL(image));
    else this.#art.removeAttribute("href");
    [this.hasArt, this.missingArt] = [image !== undefined, []];
    this.root.classList.toggle("with-art", this.hasArt);
  }
}
