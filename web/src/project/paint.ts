// Painting a text map or a Sokoban board: from a cell of the picture to a character of the text.

import type { Inventory, Kind, Point, Settings } from "../engine/protocol.ts";

export interface Brush {
  character: string;
  words: string;
  /** The lines of a rule that the legend needs for it, and lacks. */
  rule?: string;
}

type Row = [character: string, words: string, role?: string, more?: string];

const SOKOBAN: Row[] = [["#", "wall"], [" ", "floor"], ["@", "start"], ["$", "crate"], [".", "plate"], ["*", "crate on a plate"], ["+", "start on a plate"]];
const ANY_VIEW: Row[] = [
  ["#", "wall"],
  [".", "floor"],
  ["@", "start"],
  [">", "exit"],
  ["$", "treasure"],
  ...[..."abc"].flatMap((it): Row[] => [[it, "key"], [it.toUpperCase(), "door"]]),
  ["^", "hazard", "hazard"],
  ["%", "portal", "portal"],
  ["!", "toggle", "switch", 'toggle = true\ngives = "power"'],
  ["?", "toggle's gate", "door", 'needs = "power"'],
  ["/", "switch", "switch", 'gives = "lever"'],
  [":", "switch's gate", "door", 'needs = "lever"'],
];
const FROM_ABOVE: Row[] = [
  ["}", "one way east"],
  ["{", "one way west"],
  ["&", "crate", "crate"],
  ["_", "plate", "plate", 'gives = "weight"'],
  ["=", "plate's gate", "door", 'needs = "weight"'],
  ["0", "pit", "pit"],
  ["~", "ice", "ice"],
  [")", "belt east", "belt", 'direction = "east"'],
  ["(", "belt west", "belt", 'direction = "west"'],
];
const FROM_THE_SIDE: Row[] = [
  ["=", "platform", "platform"],
  ["|", "ladder", "ladder"],
  ["+", "spring", "spring", "height = 6"],
  ["&", "checkpoint", "checkpoint"],
  ["~", "lift", "lift", "path = [[4, 0]]"],
];
const SPARE = [..."23456789[]<-,"];

function characterOf({ label }: Kind): string {
  return label.startsWith('"') ? JSON.parse(label) : "";
}

/** One for each role, and one for each character that the legend or the map has besides. */
export function brushesFor({ format, kinds }: Inventory, settings: Settings | undefined): Brush[] {
  if (format === "sokoban") return SOKOBAN.map(([character, words]) => ({ character, words }));
  const roles = new Map(kinds.map((it) => [characterOf(it), it.roles[0] ?? "not known"]));
  for (const [characters, role] of settings?.characters.toReversed() ?? []) for (const it of characters) roles.set(it, role);
  const [brushes, spare] = [new Map<string, Brush>(), SPARE.filter((it) => !roles.has(it))];
  for (const [usual, words, role, more = ""] of [...ANY_VIEW, ...(settings?.view === "side" ? FROM_THE_SIDE : FROM_ABOVE)]) {
    if (!role) {
      brushes.set(usual, { character: usual, words: settings?.characters.find(([it]) => it.includes(usual))?.[1] ?? words });
    } else if (roles.get(usual) === role) {
      brushes.set(usual, { character: usual, words });
    } else if (more || ![...roles.values()].includes(role)) {
      const character = roles.has(usual) ? spare.shift() : usual;
      if (character) brushes.set(character, { character, words, rule: `match = { character = "${character}" }\nrole = "${role}"\n${more}` });
    }
  }
  for (const [character, words] of roles) if (character.trim() && !brushes.has(character)) brushes.set(character, { character, words });
  return [...brushes.values()];
}

/** Where a map's cells stand in its text. */
export interface Canvas {
  top: number;
  left: number;
  height: number;
  isSokoban: boolean;
}

/** `undefined` unless each cell that the library read is found in just one place. */
export function canvasOf(text: string, { format, height, kinds }: Inventory, settings: Settings | undefined): Canvas | undefined {
  const isStated = (kind: Kind) => settings?.characters.some(([it]) => it.includes(characterOf(kind)));
  // `S` and `E`, or 0 and 1, have their meanings only while the map has none of the usual characters.
  const isByCustom = kinds.some((it) => /^"\w"$/.test(it.label) && !isStated(it) && ["start", "exit", "wall", "floor"].includes(it.roles[0]));
  if (format !== "sokoban" && (format !== "text" || isByCustom)) return undefined;
  const lines = linesOf(text);
  const inked = kinds.filter((it) => characterOf(it) !== " ").map((it) => [characterOf(it), it.runs] as const);
  const found: Canvas[] = [];
  for (let top = 0; top + height <= lines.length; top++) {
    const rows = lines.slice(top, top + height);
    const indent = rows.reduce((least, row) => Math.min(least, row.findIndex((it) => it.trim()) >>> 0), Infinity);
    const fits = (left: number) =>
      inked.every(([character, runs]) => runs.every(([x, y, length]) => rows[y]?.slice(left + x, left + x + length).join("") === character.repeat(length)));
    const left = [indent, 0].find(fits);
    if (left !== undefined) found.push({ top, left, height, isSokoban: format === "sokoban" });
  }
  return found.length === 1 ? found[0] : undefined;
}

function linesOf(text: string): string[][] {
  return text.replace(/[\r\n]+$/, "").split(/\r\n?|\n/).map((line) => [...line]);
}

function joined(lines: string[][]): string {
  return lines.map((it) => `${it.join("")}\n`).join("");
}

/** The map's own rows. */
export function boardOf(text: string, { top, height }: Canvas): string {
  return joined(linesOf(text).slice(top, top + height));
}

/** The whole text after a stroke. A level has one start, so painting it moves it. */
export function painted(text: string, { top, left, height, isSokoban }: Canvas, cells: Point[], character: string): string {
  const lines = linesOf(text);
  const rows = lines.slice(top, top + height);
  const has = (it: string) => rows.some((row) => row.includes(it, left));
  // Spaces are floor in a text map with no dot, and walls in one that has any.
  const hasDots = !isSokoban && has(".");
  const floor = isSokoban || (!hasDots && has(" ")) ? " " : ".";
  const starts = new Map(isSokoban ? [["@", " "], ["+", "."]] : [["@", floor]]);
  if (starts.has(character)) for (const row of rows) row.forEach((it, at) => (row[at] = starts.get(it) ?? it));
  for (const [x, y] of starts.has(character) ? cells.slice(-1) : cells) {
    if (!rows[y]) continue;
    while (rows[y].length < left + x) rows[y].push(" ");
    rows[y][left + x] = character === "." && !isSokoban ? floor : character;
  }
  if (hasDots && !has(".")) for (const row of rows) row.forEach((it, at) => (row[at] = it === " " && at >= left ? "#" : it));
  return joined(lines);
}
