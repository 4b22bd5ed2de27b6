// Files from a drop or a picker. Their sizes are checked before any is read.

import type { Bytes } from "../engine/protocol.ts";
import { baseName, LEGEND } from "./paths.ts";
import { encode } from "./project.ts";

const MEGABYTE = 1 << 20;
const MOST_IN_A_FILE = 32 * MEGABYTE;
export const MOST_IN_ALL = 128 * MEGABYTE;
const MOST_ENTRIES = 20_000;
/** Of a folder, what may be a level or be needed by one. */
const NEEDED = /\.(tmx|tmj|tsx|tsj|tx|tj|tiled-project|world|ldtk|ldtkl|json|txt|maze|map|pgm|pbm|ppm|ya?ml|xsb|sok|tscn|tres|godot|p8|csv|toml)$|(^|\/)js\/plugins\.js$/i;
const ART = /\.(png|jpe?g|gif|webp|bmp)$/i;
const PASSED_OVER = /(^|\/)(\.|node_modules(\/|$))/;

export type Picked = [path: string, file: File];

export function ofPicker(files: FileList): Picked[] {
  return [...files].map((file) => [file.webkitRelativePath || file.name, file]);
}

/** It must be called while the drop is handled. */
export async function ofDrop(transfer: DataTransfer): Promise<Picked[]> {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((it) => it !== null);
  if (entries.length === 0) return ofPicker(transfer.files);
  const picked: Picked[] = [];
  // Folders add to the list while it is gone through.
  for (const entry of entries) {
    const path = entry.fullPath.slice(1);
    if (entries.length > MOST_ENTRIES) throw new Error(`this folder has more than ${MOST_ENTRIES} files; drop the one with the levels`);
    if (entry.isFile) {
      picked.push([path, await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]);
    } else if (!PASSED_OVER.test(entry.name)) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      for (let more = await next(); more.length > 0; more = await next()) entries.push(...more);
    }
  }
  return picked;
}

/** Art that does not fit in beside the rest is left out. */
export async function read(picked: Picked[]): Promise<[string, Bytes][]> {
  const isLoose = (path: string) => !path.includes("/");
  const shown = picked.filter(([path]) => isLoose(path) || !PASSED_OVER.test(path.slice(path.indexOf("/"))));
  const wanted = shown.filter(([path]) => isLoose(path) || NEEDED.test(path));
  for (const [path, { size }] of wanted) checkSize(path, size, MOST_IN_A_FILE);
  let room = MOST_IN_ALL - wanted.reduce((sum, [, file]) => sum + file.size, 0);
  checkSize("all these files together", MOST_IN_ALL - room, MOST_IN_ALL);
  const art = shown.filter(([path]) => !isLoose(path) && ART.test(path)).sort((a, b) => a[1].size - b[1].size);
  wanted.push(...art.filter(([, { size }]) => size <= MOST_IN_A_FILE && (room -= size) >= 0));
  if (wanted.length === 0) throw new Error("this folder has no level files or images");
  const files: [string, Bytes][] = [];
  for (const [path, file] of wanted) {
    files.push([path, baseName(path) === LEGEND ? encode(await textOf(file)) : new Uint8Array(await file.arrayBuffer())]);
  }
  return files;
}

/** Unlike `Blob.text`, this heeds a byte order mark. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

export function checkSize(what: string, size: number, most = MOST_IN_A_FILE): void {
  if (size > most) {
    throw new Error(`${what}: ${Math.ceil(size / MEGABYTE)} MB is past the page's limit of ${most / MEGABYTE} MB. The command has no such limit.`);
  }
}

export function isArt(path: string): boolean {
  return ART.test(path);
}

/** Such a file is never a level itself. */
export function isCompanion(path: string): boolean {
  return /\.(tsx|tsj|tx|tj|tiled-project|tres|godot|toml|ldtkl)$/i.test(path);
}
