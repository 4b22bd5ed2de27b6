// A project's paths have `/` between their parts, and start at its top.

export const LEGEND = "gridkeep.toml";

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its `/`, or empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function stem(path: string): string {
  return baseName(path).replace(/(.)\.[^.]*$/, "$1");
}

/** The top, and then each folder on the way to the path. */
export function foldersAbove(path: string): string[] {
  return ["", ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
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

/** Names a path by its last part, unless another has that too. */
export function shortNames(paths: string[]): (path: string) => string {
  const counts = new Map<string, number>();
  for (const name of paths.map(baseName)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return (path) => ((counts.get(baseName(path)) ?? 0) > 1 ? path.split("/").slice(-2).join("/") : baseName(path));
}
