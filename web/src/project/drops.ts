// Where dropped files go in a project. No drop takes anything out of it.

import type { Bytes } from "../engine/protocol.ts";
import { isArt, isCompanion } from "./intake.ts";
import { baseName, folderOf, foldersAbove, LEGEND } from "./paths.ts";
import { decode, legendPath, type Project, questionFor } from "./project.ts";

export type Dropped = [path: string, bytes: Bytes][];

export function withDrop(before: Project, dropped: Dropped): Project {
  const project = intoFolders(before, dropped.map(([path]) => path));
  const [files, legends, droppedLegends] = [new Map(project.files), new Map(project.legends), new Map(project.droppedLegends)];
  const [homeOf, named] = [homes(project), new Set(project.named)];
  const droppedMaps = new Map(project.droppedMaps);
  let { place, isWorld } = project;
  for (const [path, bytes] of dropped) {
    const home = homeOf(path);
    if (baseName(path) === LEGEND) {
      const text = decode(bytes);
      if (text !== droppedLegends.get(home)) legends.set(home, text);
      droppedLegends.set(home, text);
      continue;
    }
    isWorld ||= baseName(path) === "System.json" && !files.has(home);
    // The history then holds one copy, and a map that was painted here stays so.
    if (!files.has(home) || !isSame(bytes, droppedMaps.get(home) ?? files.get(home))) {
      files.set(home, bytes);
      droppedMaps.delete(home);
    }
    if (!path.includes("/")) named.add(home);
  }
  const levels = dropped.filter(([path]) => !path.includes("/") && !isCompanion(path) && !isArt(path));
  if (levels.length > 0 && !levels.some(([path]) => homeOf(path) === place.path)) {
    const [path, bytes] = levels[0];
    place = { path: homeOf(path), index: 0, question: questionFor(decode(bytes.subarray(0, 1 << 16))) };
  }
  return { files, legends, droppedLegends, droppedMaps, named: [...named], isWorld, place };
}

function isSame(a: Bytes, b: Bytes | undefined): boolean {
  return a.length === b?.length && a.every((byte, index) => byte === b[index]);
}

/** A file or a folder renews the one of its name. A new file goes beside the level that is open. */
function homes(project: Project): (path: string) => string {
  const here = folderOf(project.place.path);
  const byName = new Map<string, Set<string>>();
  for (const path of project.files.keys()) {
    for (const it of [...foldersAbove(path), path]) {
      const name = /[^/]*\/?$/.exec(it)?.[0] ?? "";
      byName.set(name, (byName.get(name) ?? new Set<string>()).add(it));
    }
  }
  return (path) => {
    if (path === LEGEND) return legendPath(project);
    const top = foldersAbove(path)[1] ?? path;
    const alike = [...(byName.get(top) ?? [])];
    const usual = top === path ? here + top : top;
    const nearest = alike.find((it) => it === usual || here.startsWith(it));
    const home = alike.length === 1 ? alike[0] : (nearest ?? usual);
    return home + path.slice(top.length);
  };
}

/** What was given without its folder moves into that folder, once it is dropped too. */
function intoFolders(project: Project, dropped: string[]): Project {
  const { path } = project.place;
  const larger = path ? dropped.filter((it) => it.endsWith(`/${path}`)) : [];
  if (larger.length !== 1) return project;
  const prefix = larger[0].slice(0, -path.length);
  const [paths, names] = [new Set(dropped), new Set(dropped.map(baseName))];
  // A tileset that stood beside its map has a place of its own in the folder.
  const hasOtherPlace = (it: string) => !it.includes("/") && names.has(it) && !paths.has(prefix + it);
  const files = [...project.files].filter(([it]) => !hasOtherPlace(it));
  // The legend is for the whole game, unless the folder has it beside the level.
  const own = legendPath(project);
  const legendHome = (it: string) => (it === own && !paths.has(prefix + own) ? foldersAbove(prefix)[1] + LEGEND : prefix + it);
  const moved = <T>(entries: Iterable<[string, T]>, home = (it: string) => prefix + it) => new Map([...entries].map(([it, value]) => [home(it), value]));
  return {
    ...project,
    files: moved(files),
    droppedMaps: moved(project.droppedMaps),
    legends: moved(project.legends, legendHome),
    droppedLegends: moved(project.droppedLegends, legendHome),
    named: project.named.filter((it) => !hasOtherPlace(it)).map((it) => prefix + it),
    place: { ...project.place, path: larger[0] },
  };
}

/** The levels of a project, given those that the library `found`. */
export function levelsOf({ files, named }: Project, found: string[]): string[] {
  const tried = named.filter((it) => files.has(it) && !isCompanion(it));
  // An image is a map, and JSON that was not found is a faulty level, only if nothing else is one.
  const sure = [...new Set([...found, ...tried.filter((it) => !isArt(it) && !/\.json$/i.test(it))])];
  return (sure.length > 0 ? sure : tried).sort(new Intl.Collator("en", { numeric: true }).compare);
}
