// The answer in words.

import { make, part } from "./dom.ts";
import type { Place, Point, Report, Shown } from "./protocol.ts";

const TONES: Partial<Record<string, string>> = { safe: "good", won: "good", softlock: "mixed", unwinnable: "bad", lost: "bad" };

const MOST_OPEN = 100;

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

function headline({ verdict, status, steps, cost, optimal, lower_bound: least, treasure, rooms, kills }: Report): [words: string, tone: string] {
  const word = verdict ?? status;
  if (word) return [word, TONES[word] ?? "plain"];
  if (treasure) return [`${treasure.collected} of ${treasure.total}`, "plain"];
  if (rooms !== undefined) return [count(rooms, "room"), "plain"];
  if (steps === undefined) return [count(kills ?? 0, "kill"), "plain"];
  if (steps === null) return least === null ? ["no route", "bad"] : ["undecided", "plain"];
  const length = cost === steps ? count(steps, "step") : `cost ${Number(cost?.toFixed(3))}`;
  return [`${optimal ? "" : "at most "}${length}`, optimal ? "good" : "plain"];
}

function tell(word: string, tone: string, sentences: string[], details: HTMLElement[]): void {
  part("answer").className = tone;
  part("verdict").textContent = word;
  part("summary").replaceChildren(...sentences.map((it) => make("p", {}, it)));
  part("notes").replaceChildren(...details);
  part("open").hidden = true;
}

export function showAnswer({ report, summary, notes, warnings, guesses }: Shown, goTo: (cell: Point) => void): void {
  const open = report.assumes ?? [];
  const [word, tone] = open.length > 0 ? ["undecided", "plain"] : headline(report);
  // A level's first sentence says what was read.
  const [read, sentences] = report.format ? [summary.slice(0, 1), summary.slice(1)] : [[], summary];
  const item = (text: string, at: Place | null | undefined, className = "") =>
    make("li", { className }, at ? make("button", { type: "button", title: "Show on the map", onclick: () => goTo([at.x, at.y]) }, text) : text);
  const note = (text: string, index: number) => {
    const finding = report.findings?.[index];
    return item(text, finding && text.includes(`[${finding.code}]`) ? finding.at : null, /^(error|warning)\[/.exec(text)?.[1]);
  };
  const told = notes.filter((it) => !it.startsWith("open: "));
  const details = [...told.map(note), ...warnings.map((it) => item(it, null, "warning")), ...read.map((it) => item(it, null))];
  tell(word, tone, sentences.map((it) => capitalised(it.startsWith(`${word}: `) ? it.slice(word.length + 2) : it)), details);
  part("open").hidden = open.length === 0;
  part("questions").replaceChildren(...open.slice(0, MOST_OPEN).map((it) => item(capitalised(it.message), it.at)));
  if (open.length > MOST_OPEN) part("questions").append(item(`${open.length - MOST_OPEN} more are open.`, null));
  part("accept").hidden = guesses.length === 0;
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `explained` is the command's message, with the line that it is about. */
export function showError(word: string, explained: string, ...more: HTMLElement[]): void {
  tell(word, "bad", [], []);
  part("summary").append(make(explained.includes(" |") ? "pre" : "p", { className: "message" }, explained.trim()), ...more);
  // The message names the command's flags.
  if (/gridkeep legend|--start/.test(explained)) {
    part("summary").append(make("p", {}, make("b", {}, "Here: click a cell of the map, and say what is on it or start there.")));
  }
}

export function showStopped(again: () => void): void {
  tell("stopped", "plain", ["The search was stopped, so nothing is proven."], []);
  part("summary").append(make("button", { type: "button", onclick: again }, "Search again"));
}

export function showSearching(): void {
  tell("searching", "searching", ["This one takes longer. The picture is of what is known so far."], []);
}
