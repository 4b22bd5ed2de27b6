// A level as an address, with every file that its answer rests on. What follows the `#` never leaves the browser.

import { unzipSync, zipSync } from "fflate";

import type { Bytes } from "../engine/protocol.ts";
import { checkSize, MOST_IN_ALL } from "./intake.ts";
import { allFiles, encode, ofFiles, ofText, type Project, QUESTIONS } from "./project.ts";

/** Longer links are cut by many of the programs that carry them. */
const LONGEST_LINK = 32_000;

/** `undefined` if they do not fit. A `board` is all that is needed of its file. */
export function linkTo(project: Project, used: string[], board: string | undefined): string | undefined {
  const { path, index, question } = project.place;
  const files = new Map([...allFiles(project)].filter(([it]) => used.includes(it)));
  // A legend may pick its boards by their titles.
  const isCut = board !== undefined && files.size === 1;
  if (isCut) files.set(path, encode(board));
  if ([...files.values()].reduce((sum, it) => sum + it.length, 0) > 100 * LONGEST_LINK) return undefined;
  const zip = zipSync(Object.fromEntries(files), { level: 9, mtime: "2000-01-01" });
  const packed = btoa(Array.from(zip, (it) => String.fromCharCode(it)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fields = { path, index: isCut ? "" : String(index || ""), ask: question, world: project.isWorld ? "yes" : "", files: packed };
  const url = new URL(location.href);
  url.hash = new URLSearchParams(Object.entries(fields).filter(([, value]) => value)).toString();
  return url.href.length <= LONGEST_LINK ? url.href : undefined;
}

/** Takes the level out of the address, so that a reload does not open it once more. */
export function takeLinked(): Project | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [packed, text] = [fields.get("files"), fields.get("map")];
  if (packed === null && text === null) return undefined;
  history.replaceState(null, "", location.pathname + location.search);
  const path = fields.get("path") ?? "";
  // A link of the first form has a map's text, and its legend's.
  const project = text !== null ? ofText(text, fields.get("legend") ?? "") : { ...ofFiles(unpacked(packed ?? ""), { path, index: 0, question: "check" }), named: [path] };
  const index = Math.min(Math.max(0, Number.parseInt(fields.get("index") ?? "") || 0), 1 << 20);
  const question = QUESTIONS.find(([it]) => it === fields.get("ask"))?.[0] ?? project.place.question;
  return { ...project, isWorld: fields.has("world"), place: { ...project.place, index, question } };
}

function unpacked(packed: string): [string, Bytes][] {
  let size = 0;
  const filter = ({ originalSize }: { originalSize: number }) => {
    checkSize("this link", (size += originalSize), MOST_IN_ALL);
    return true;
  };
  try {
    const zip = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    return Object.entries(unzipSync(zip, { filter })).map(([path, bytes]) => [path, new Uint8Array(bytes)]);
  } catch (cause) {
    throw new Error("this link is damaged, or was cut short on its way", { cause });
  }
}
