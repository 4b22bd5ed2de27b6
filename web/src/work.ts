// All that the user has given and chosen. It is never changed in place, so an earlier one can come back.

import { type Choices, compose, isEmpty, withoutSetting } from "./legend.ts";
import type { Bytes, Question, Request } from "./protocol.ts";

export const LEGEND = "gridkeep.toml";
export const PASTED = "map.txt";
export const NO_CHOICES: Choices = { rules: [] };

export interface Work {
  /** The same for all that came of one drop, paste or example. */
  origin: number;
  /** Whether it is an example that nothing was changed in. */
  isExample?: boolean;
  files: ReadonlyMap<string, Bytes>;
  /** The files that hold levels, once they have been looked for. */
  levels?: string[];
  path: string;
  index: number;
  question: Question;
  isWorld: boolean;
  choices: Choices;
}

export function fresh(files: Iterable<[string, Bytes]>, more: Partial<Work> = {}): Work {
  return { origin: Math.random(), files: new Map(files), path: "", index: 0, question: "check", isWorld: false, choices: NO_CHOICES, ...more };
}

export function encode(text: string): Bytes {
  return new TextEncoder().encode(text);
}

export function textOf(work: Work, path = work.path): string {
  return new TextDecoder().decode(work.files.get(path));
}

export function withText(work: Work, text: string): Work {
  return { ...work, files: new Map(work.files).set(work.path, encode(text)) };
}

/** A contest's input is told by its first two lines. */
export function questionFor(text: string): Question {
  const [first = "", second = ""] = text.trim().split(/\s*[\r\n]\s*/, 2);
  const [above, below] = [first, second].map((line) => (/^\d+(\s+\d+)*$/.test(line) ? line.split(/\s+/).length : 0));
  if (above === 1 && below === 2) return "keys";
  if (above === 3 && below > 0) return "defend";
  if (above === 2 && below > 0 && !/^[01]{3,}$/.test(second)) return "rooms";
  return "check";
}

export function ofText(text: string, legend = ""): Work {
  const files: [string, Bytes][] = [[PASTED, encode(text)]];
  if (legend) files.push([LEGEND, encode(legend)]);
  return fresh(files, { levels: [PASTED], path: PASTED, question: questionFor(text) });
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Without `.` and `..`, as the library names a file among those given. */
export function plainPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The nearest beside or above the level. */
export function legendPath(work: Work): string | undefined {
  const folders = work.path.split("/").map((_, depth, parts) => parts.slice(0, depth));
  return folders.map((it) => [...it, LEGEND].join("/")).findLast((it) => work.files.has(it));
}

/** That one, with the choices in it. */
export function legendOf(work: Work): string {
  const path = legendPath(work);
  return compose(path ? textOf(work, path) : "", work.choices);
}

/** A legend that is typed has the choices in it already. */
export function withLegend(work: Work, text: string): Work {
  return { ...work, files: new Map(work.files).set(legendPath(work) ?? LEGEND, encode(text)), choices: NO_CHOICES };
}

/** With no value, the legend among the files loses the setting too, or it would apply in its place. */
export function withWord(work: Work, name: "view" | "goal", value: string): Work {
  const path = value ? undefined : legendPath(work);
  const files = path ? new Map(work.files).set(path, encode(withoutSetting(textOf(work, path), name))) : work.files;
  return { ...work, files, choices: { ...work.choices, [name]: value || undefined } };
}

export function requestOf(work: Work): Request {
  const { question, path, index, isWorld, choices } = work;
  const world = isWorld ? path.slice(0, Math.max(0, path.lastIndexOf("/"))) : null;
  return { question, path, index, world, legend: isEmpty(choices) ? "" : legendOf(work), seconds: 0, presses: "" };
}
