// The controls around the picture: what they do, and what they show of the work.

import type { App, Mode } from "./app.ts";
import { byId, fill, make, type Option, part } from "./dom.ts";
import { linkTo } from "./keeping.ts";
import type { Choices } from "./legend.ts";
import { BRUSHES } from "./paint.ts";
import type { Point, Question } from "./protocol.ts";
import { baseName, LEGEND, legendOf, legendPath, textOf, withLegend, withText, withWord } from "./work.ts";

const PRESSES: Partial<Record<string, string>> = { ArrowUp: "u", ArrowLeft: "l", ArrowRight: "r", ArrowDown: "d", " ": "e" };
const TEXTS = /\.(txt|xsb|sok|maze|in)$|^[^.]*$/i;
/** Links much longer than this are cut by the programs that carry them. */
const LONGEST_TEXT = 1 << 16;

export function listenToControls(app: App): void {
  listenToChoices(app);
  listenToPlay(app);
  listenToText(app);
  const ask = byId("question", HTMLSelectElement);
  const [level, map] = [byId("level", HTMLSelectElement), byId("map-in-file", HTMLSelectElement)];
  ask.onchange = () => {
    app.mode = "look";
    app.change({ ...app.work, question: ask.value as Question }, false);
  };
  level.onchange = () => app.change({ ...app.work, path: level.value, index: 0 }, false);
  map.onchange = () => app.change({ ...app.work, index: Number(map.value) }, false);
  part("world").onchange = () => app.change({ ...app.work, isWorld: !app.work.isWorld }, false);
  part("show-art").onchange = () => part("stage").classList.toggle("art-hidden");
  part("undo").onclick = () => app.undo();
  for (const mode of ["look", "play", "paint"] satisfies Mode[]) {
    part(mode).onclick = () => {
      [app.mode, app.presses] = [mode, ""];
      app.refresh();
      if (mode === "play") part("stage").querySelector<HTMLElement>("#view")?.focus();
    };
  }
}

function listenToChoices(app: App): void {
  const { stage, kinds } = app;
  const choose = (more: Partial<Choices>) => app.change({ ...app.work, choices: { ...app.work.choices, ...more } });
  kinds.onChoose = (rules) => choose({ rules });
  kinds.onMark = (kind, isWanted) => {
    stage.mark(app.isAligned ? kind : undefined);
    if (!isWanted || !app.isAligned || !kind?.runs.length) return;
    stage.viewer?.goTo([kind.runs[0][0], kind.runs[0][1]]);
    part("stage").scrollIntoView({ block: "nearest" });
  };
  stage.namesAt = (cell) => (app.isAligned && app.inventory?.format !== "text" ? kinds.at(cell).map((it) => it.label) : []);
  const unpick = () => {
    kinds.pick(undefined);
    part("stage").querySelector<HTMLElement>("#view")?.focus({ preventScroll: true });
  };
  part("unpick").onclick = unpick;
  part("start-here").onclick = () => {
    const [file, level] = [baseName(app.work.path), app.maps.length > 1 ? app.maps[app.work.index] : null];
    const others = app.work.choices.starts?.filter((it) => it.file !== file || it.level !== level) ?? [];
    if (kinds.picked) choose({ starts: [{ file, level, at: kinds.picked }, ...others] });
  };
  addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
    if (key === "Escape" && kinds.picked) unpick();
    if (key === "z" && (ctrlKey || metaKey) && !shiftKey && !(target instanceof HTMLTextAreaElement)) app.undo();
  });
  const [spend, goal, view] = [byId("spend", HTMLInputElement), byId("goal", HTMLSelectElement), byId("seen-from", HTMLSelectElement)];
  spend.onchange = () => choose({ spendsKeys: spend.checked });
  goal.onchange = () => app.change(withWord(app.work, "goal", goal.value));
  view.onchange = () => app.change(withWord(app.work, "view", view.value));
  part("download").onclick = () => download(LEGEND, legendOf(app.work));
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function listenToPlay(app: App): void {
  const play = (presses: string) => {
    app.presses = presses;
    app.refresh();
  };
  for (const button of part("pad").querySelectorAll("button")) {
    const { press } = button.dataset;
    if (press) button.onclick = () => play(app.presses + press);
  }
  part("take-back").onclick = () => play(app.presses.slice(0, -1));
  part("restart").onclick = () => play("");
  const press = (event: KeyboardEvent) => {
    const [letter, target] = [PRESSES[event.key], event.target as HTMLElement];
    const isTaken = target.matches("input, select, textarea") || (event.key === " " && target.matches("button, summary"));
    if (app.mode !== "play" || isTaken || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    if (letter) play(app.presses + letter);
    else if (event.key === "Backspace") play(app.presses.slice(0, -1));
    else return;
    event.preventDefault();
  };
  // Before the viewer, which has its own use for the arrows.
  addEventListener("keydown", press, { capture: true });
}

/** Painting, typing and sharing. */
function listenToText(app: App): void {
  let isNewStroke = true;
  const paint = (cell: Point) => {
    const text = app.canvas?.paint(cell, part("brushes").querySelector<HTMLInputElement>(":checked")?.value ?? "#");
    if (text === undefined) return;
    app.change(withText(app.work, text), isNewStroke);
    isNewStroke = false;
  };
  for (const type of ["pointerdown", "keydown"]) part("stage").addEventListener(type, () => (isNewStroke = true), { capture: true });
  const brush = ([value, words]: [string, string], index: number) =>
    make("label", {}, make("input", { type: "radio", name: "brush", value, checked: index === 0 }), make("code", {}, value), words);
  part("brushes").append(...BRUSHES.map(brush));
  app.stage.onPick = (cell) => {
    if (app.mode === "paint") return paint(cell);
    if (app.mode !== "look" || !app.isAligned) return;
    app.kinds.pick(cell);
    part("picked").scrollIntoView({ block: "nearest" });
    part("picked").querySelector<HTMLElement>("select, button")?.focus({ preventScroll: true });
  };
  for (const [id, edited] of [["text", withText], ["legend-text", withLegend]] as const) {
    const text = byId(id, HTMLTextAreaElement);
    text.onfocus = () => (isNewStroke = true);
    text.oninput = () => {
      app.change(edited(app.work, text.value), isNewStroke);
      isNewStroke = false;
    };
  }
  part("download-text").onclick = () => download(baseName(app.work.path), textOf(app.work));
  part("share").onclick = () => {
    const link = byId("link", HTMLInputElement);
    [link.value, link.hidden] = [linkTo(app.work), false];
    link.select();
    // It stays selected, for where the clipboard is not allowed.
    navigator.clipboard?.writeText(link.value).then(() => (part("share").textContent = "Link copied"), () => {});
  };
  app.onChange = () => {
    app.stage.setBrush(app.mode === "paint" ? paint : undefined);
    showControls(app);
  };
}

function showList(id: string, options: Option[], chosen: string): void {
  const select = byId(id, HTMLSelectElement);
  const isSame = select.length === options.length && options.every(([value, words], index) => select.options[index].value === value && select.options[index].textContent === words);
  // Filling it again would close it under the user's hand.
  if (isSame) select.value = chosen;
  else fill(select, options, chosen);
}

function showControls(app: App): void {
  const { work, mode } = app;
  const [levels, legend] = [work.levels ?? [], legendOf(work)];
  showList("level", levels.map((it) => [it, it.replace(/(.*)\/(.*)/s, "$2, in $1")]), work.path);
  showList("map-in-file", app.maps.map((name, index) => [String(index), name ?? `Map ${index + 1}`]), String(work.index));
  part("map-in-file").hidden = app.maps.length < 2 || work.isWorld;
  part("world-option").hidden = levels.length < 2 && app.maps.length < 2;
  byId("world", HTMLInputElement).checked = work.isWorld;
  byId("question", HTMLSelectElement).value = work.question;
  byId("undo", HTMLButtonElement).disabled = !app.canUndo;
  for (const it of ["look", "play", "paint"]) part(it).ariaPressed = String(it === mode);
  part("play").hidden = !app.inventory && mode !== "play";
  part("paint").hidden = !app.canvas && mode !== "paint";
  part("modes").hidden = part("play").hidden && part("paint").hidden;
  [part("pad").hidden, part("brushes").hidden] = [mode !== "play", mode !== "paint"];
  part("legend").hidden = !app.inventory;
  byId("spend", HTMLInputElement).checked = /^\s*spend-keys\s*=\s*true/m.test(legend);
  byId("goal", HTMLSelectElement).value = /^\s*goal\s*=\s*["'](\w+)/m.exec(legend)?.[1] ?? "";
  byId("seen-from", HTMLSelectElement).value = /^\s*view\s*=\s*["'](\w+)/m.exec(legend)?.[1] ?? "";
  const legendText = byId("legend-text", HTMLTextAreaElement);
  if (legendText.value !== legend) legendText.value = legend;
  part("own-legend").textContent = legendPath(work) ? `Read by the legend ${legendPath(work)}.` : "";
  const text = byId("text", HTMLTextAreaElement);
  part("as-text").hidden = !TEXTS.test(work.path) || (work.files.get(work.path)?.length ?? Infinity) > LONGEST_TEXT;
  if (!part("as-text").hidden && text.value !== textOf(work)) text.value = textOf(work);
  const link = byId("link", HTMLInputElement);
  if (!link.hidden && link.value !== linkTo(work)) [link.hidden, part("share").textContent] = [true, "Share as a link"];
}
