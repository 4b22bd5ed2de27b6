// A project with its name, and the changes that can be undone and redone.

import type { Project } from "./project.ts";

const MOST_UNDONE = 100;

export interface History {
  id: string;
  name: string;
  /** An example is not kept until something is changed in it, and no drop adds to it. */
  isExample: boolean;
  /** New with each change, undo and redo, but not with a look elsewhere. */
  version: number;
  past: Project[];
  now: Project;
  future: Project[];
}

export function begun(name: string, now: Project, isExample = false): History {
  return { id: crypto.getRandomValues(new Uint32Array(3)).join("-"), name, isExample, version: 0, past: [], now, future: [] };
}

/** Unless it `isStep` of its own, it is undone together with the change before it. */
export function changed(history: History, now: Project, isStep: boolean): History {
  const past = isStep ? [...history.past, history.now].slice(-MOST_UNDONE) : history.past;
  return { ...history, version: Math.random(), past, now, future: [] };
}

export function undone(history: History): History {
  const now = history.past.at(-1);
  return now ? { ...history, version: Math.random(), past: history.past.slice(0, -1), now, future: [history.now, ...history.future] } : history;
}

export function redone(history: History): History {
  const [now, ...future] = history.future;
  return now ? { ...history, version: Math.random(), past: [...history.past, history.now], now, future } : history;
}
