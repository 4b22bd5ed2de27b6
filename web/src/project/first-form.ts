// The first form of saved work: files, and apart from them the choices that clicks had made.

import type { Bytes, Question } from "../engine/protocol.ts";
import { legendPath, ofFiles, type Project } from "./project.ts";

export interface Work {
  isExample?: boolean;
  files: ReadonlyMap<string, Bytes>;
  path: string;
  index: number;
  question: Question;
  isWorld: boolean;
  choices: Choices;
}

interface Choice {
  /** The lines that say what it is for. */
  rule: string;
  role: string;
  /** The value of the role's setting. */
  name?: string;
  /** Whether it is for a part of a kind, and so comes first. */
  isNarrow: boolean;
}

interface Start {
  file: string;
  level: string | null;
  at: [number, number];
}

interface Choices {
  rules: Choice[];
  spendsKeys?: boolean;
  view?: string;
  goal?: string;
  /** Each for one map. */
  starts?: Start[];
}

/** The setting that a role's name goes into. */
const SETTINGS: Partial<Record<string, string>> = {
  key: "gives",
  switch: "gives",
  door: "needs",
  portal: "pair",
  "one-way": "direction",
  belt: "direction",
  spring: "height",
  lift: "path",
};

function lines({ rule, role, name }: Choice): string[] {
  const setting = name !== undefined && SETTINGS[role];
  const value = setting === "height" || setting === "path" ? name : JSON.stringify(name);
  return [...rule.split("\n"), `role = "${role}"`, ...(setting ? [`${setting} = ${value}`] : [])];
}

function withoutSetting(text: string, name: string): string {
  return text.replace(new RegExp(`^[ \\t]*${name}[ \\t]*=.*\\r?\\n?`, "m"), "");
}

function withSetting(text: string, name: string, value: string | boolean | undefined): string {
  return value === undefined ? text : `${name} = ${JSON.stringify(value)}\n${withoutSetting(text, name)}`;
}

/** Puts tables before those of that name, in whichever form they are written. */
function withTables(text: string, name: string, tables: string[][]): string {
  const list = new RegExp(`^[ \\t]*${name}[ \\t]*=[ \\t]*\\[`, "m").exec(text);
  const table = new RegExp(`^[ \\t]*\\[\\[\\s*${name}\\s*\\]\\]`, "m").exec(text);
  const at = list ? list.index + list[0].length : (table?.index ?? text.length);
  const added = tables.map((it) => (list ? `\n  { ${it.join(", ")} },` : `\n[[${name}]]\n${it.join("\n")}\n`));
  return text.slice(0, at) + added.join("") + (table && added.length > 0 ? "\n" : "") + text.slice(at);
}

/** The choices come before the entries of `own`, which is otherwise kept as it is written. */
function compose(own: string, { rules, spendsKeys, view, goal, starts = [] }: Choices): string {
  const settings = (it: Start) => Object.entries(it).flatMap(([name, value]) => (value === null ? [] : `${name} = ${JSON.stringify(value)}`));
  const ruled = withTables(own, "rule", rules.toSorted((a, b) => Number(b.isNarrow) - Number(a.isNarrow)).map(lines));
  const started = withTables(ruled, "start", starts.map(settings));
  return withSetting(withSetting(withSetting(started, "goal", goal), "spend-keys", spendsKeys), "view", view);
}

export function migrated({ files, path, index, question, isWorld, choices }: Work): Project {
  const project = { ...ofFiles(files, { path, index, question }), isWorld };
  if (compose("", choices) === "") return project;
  // The choices held for whichever level was open, under whichever legend.
  const paths = new Set([...project.legends.keys(), ...[...project.files.keys()].map((it) => legendPath(project, it))]);
  return { ...project, legends: new Map([...paths].map((it) => [it, compose(project.legends.get(it) ?? "", choices)])) };
}
