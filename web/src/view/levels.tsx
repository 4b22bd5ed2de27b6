// The project at a glance: every level with its verdict, worst first.

import type { JSX } from "preact";

import { baseName, folderOf, shortNames } from "../project/paths.ts";
import { type Entry, wordFor } from "../survey.ts";
import { count, type Props } from "./parts.tsx";

const MOST_LISTED = 500;

export function Levels({ app }: Props): JSX.Element | null {
  const [{ entries, isRunning }, { place, isWorld }] = [app.survey, app.project];
  if (entries.length < 2) return null;
  const tally = new Map<string, number>();
  for (const entry of entries) tally.set(wordFor(entry), (tally.get(wordFor(entry)) ?? 0) + 1);
  const withSeveral = new Set(entries.filter((it) => it.index > 0).map((it) => it.path));
  const nameOf = shortNames(app.answers.levels ?? []);
  const title = ({ path, index, name }: Entry) => {
    if (isWorld) return baseName(folderOf(path).slice(0, -1)) || "World";
    return withSeveral.has(path) ? `${name ?? `Map ${index + 1}`}, in ${nameOf(path)}` : nameOf(path);
  };
  const isOpen = (it: Entry) => (isWorld ? folderOf(it.path) === folderOf(place.path) : it.path === place.path && it.index === place.index);
  return (
    <nav id="levels" aria-labelledby="tally" aria-busy={isRunning}>
      <h2 id="tally">
        {count(entries.length, isWorld ? "world" : "level")}:{" "}
        {[...tally].map(([word, number], index) => [index > 0 && ", ", <span class={word}>{number} {word}</span>])}
      </h2>
      <ul>
        {entries.slice(0, MOST_LISTED).map((it) => (
          <li key={`${it.index} ${it.path}`}>
            <button title={it.path} aria-current={isOpen(it)} onClick={() => app.goTo({ path: it.path, index: it.index })}>
              <span>{title(it)}</span>
              <small class={wordFor(it)}>{it.open > 0 && !it.isWaiting ? `${it.open} open` : wordFor(it)}</small>
            </button>
          </li>
        ))}
        {entries.length > MOST_LISTED && <li class="hint">{entries.length - MOST_LISTED} more, none of them worse</li>}
      </ul>
    </nav>
  );
}
