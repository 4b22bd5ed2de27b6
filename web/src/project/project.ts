// All that the user has given and chosen. It is never changed in place, so an earlier one can come back.

import type { Bytes, Files, Question, Request } from "../engine/protocol.ts";
import { baseName, folderOf, foldersAbove, LEGEND } from "./paths.ts";

export const QUESTIONS: [Question, words: string][] = [
  ["check", "Can it be won, or lost?"],
  ["route", "In how few steps?"],
  ["keys", "What can be collected?"],
  ["rooms", "What are its rooms?"],
  ["defend", "Where should archers stand?"],
];

/** What is looked at. */
export interface Place {
  path: string;
  index: number;
  question: Question;
}

export interface Project {
  /** All but the legends. */
  files: Files;
  /** By path. Every click that states a rule or a setting changes this text. */
  legends: ReadonlyMap<string, string>;
  /** Each legend as it last came among the files, so that the same file once more changes nothing. */
  droppedLegends: ReadonlyMap<string, string>;
  /** The same for each map that has been painted or typed in. */
  droppedMaps: Files;
  /** The files that were given by themselves, and are tried as levels whatever they are called. */
  named: readonly string[];
  isWorld: boolean;
  place: Place;
}

export const EMPTY: Project = ofFiles([], { path: "", index: 0, question: "check" });

export function encode(text: string): Bytes {
  return new TextEncoder().encode(text);
}

export function decode(bytes: Bytes | undefined): string {
  return new TextDecoder().decode(bytes);
}

/** `undefined` unless it is UTF-8, since an edit would garble any other. */
export function editableText(bytes: Bytes | undefined): string | undefined {
  const text = decode(bytes);
  return bytes && !text.includes("\ufffd") && !text.includes("\0") ? text : undefined;
}

export function ofFiles(given: Iterable<[string, Bytes]>, place: Place): Project {
  const [files, legends] = [new Map<string, Bytes>(), new Map<string, string>()];
  for (const [path, bytes] of given) {
    if (baseName(path) === LEGEND) legends.set(path, decode(bytes));
    else files.set(path, bytes);
  }
  return { files, legends, droppedLegends: legends, droppedMaps: new Map(), named: [...files.keys()].filter((it) => !it.includes("/")), isWorld: false, place };
}

export function ofText(text: string, legend = ""): Project {
  const project = ofFiles([["map.txt", encode(text)]], { path: "map.txt", index: 0, question: questionFor(text) });
  return legend ? withLegend(project, legend) : project;
}

/** A contest's input is told by its first two lines. */
export function questionFor(text: string): Question {
  const [first = "", second = ""] = text.trim().split(/\s*[\r\n]\s*/, 2);
  const [above, below] = [first, second].map((line) => (/^\d+(\s+\d+)*$/.test(line) ? line.split(/\s+/).length : 0));
  if (above === 1 && below === 2) return "keys";
  if (above === 3 && below > 0) return "defend";
  // A castle's corner has two walls, which 0 or 1 cannot say.
  if (above === 2 && below > 0 && /[2-9]|\b1[01]\b/.test(second)) return "rooms";
  return "check";
}

/** The nearest beside or above the level. A new one goes into the folder that was dropped. */
export function legendPath({ legends, place }: Project, level = place.path): string {
  const paths = foldersAbove(level).map((it) => it + LEGEND);
  return paths.findLast((it) => legends.has(it)) ?? paths[1] ?? LEGEND;
}

export function legendOf(project: Project): string {
  return project.legends.get(legendPath(project)) ?? "";
}

export function withLegend(project: Project, text: string, path = legendPath(project)): Project {
  return { ...project, legends: new Map(project.legends).set(path, text) };
}

export function withText(project: Project, text: string): Project {
  const { path } = project.place;
  const droppedMaps = new Map([[path, project.files.get(path) ?? encode("")], ...project.droppedMaps]);
  return { ...project, files: new Map(project.files).set(path, encode(text)), droppedMaps };
}

export function withoutFile(project: Project, path: string): Project {
  const files = new Map(project.files);
  files.delete(path);
  return { ...project, files, named: project.named.filter((it) => it !== path) };
}

const joined = new WeakMap<Project["legends"], { of: Files; all: Files }>();

/** As the library is given them. It is the same map for as long as no file changes. */
export function allFiles({ files, legends }: Project): Files {
  let known = joined.get(legends);
  if (known?.of !== files) {
    known = { of: files, all: new Map([...files, ...[...legends].map(([path, text]) => [path, encode(text)] as const)]) };
    joined.set(legends, known);
  }
  return known.all;
}

export function requestOf({ isWorld, place }: Project, path = place.path): Request {
  return { ...place, path, world: isWorld ? folderOf(path) : null };
}
