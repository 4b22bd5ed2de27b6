// The legend as a list: each class or layer, with a choice of what it is.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Kind, Point } from "../engine/protocol.ts";
import { baseName } from "../project/paths.ts";
import { type Option, type Props, Select } from "./parts.tsx";
import { covers } from "./stage.ts";

const ROLES = ["wall", "floor", "hazard", "start", "exit", "treasure", "key", "door", "switch", "one-way", "portal", "crate", "plate", "pit", "ice", "belt", "platform", "ladder", "spring", "checkpoint", "lift", "ignore"];
const SPARE_NAMES = ["red", "green", "blue", "yellow"];
const SELDOM_SET_UP = ["exit", "treasure", "platform"];
const SAME_NAME = "Another map has the same name, and would get this start too. Give this one a name of its own, or mark the start in it.";
const MOST_PAIRED = 6;
const MOST_LISTED = 300;

/** The ways to set up a role, as lines of a rule and in words. The first is what a new rule gets. */
function formsOf(role: string, kind: Kind, all: Kind[]): Option[] {
  const known = [...new Set([...kind.names, ...all.flatMap((it) => it.names), ...SPARE_NAMES])].filter(Boolean);
  const named = (setting: string) => known.map((it): Option => [`${setting} = ${JSON.stringify(it)}`, `${setting} ${it}`]);
  const byProperty = (setting: string) => kind.properties.map((it): Option => [`${setting} = ${JSON.stringify(`{${it}}`)}`, `${setting} its ${it}`]);
  const own: Option = ["", "as its properties say"];
  // A kind that has several names keeps them.
  const withNames = (setting: string) => (kind.names.length > 1 ? [own, ...named(setting), ...byProperty(setting)] : [...named(setting), own, ...byProperty(setting)]);
  switch (role) {
    case "key":
    case "plate":
      return withNames("gives");
    case "switch":
      return [...withNames("gives"), ...named("gives").map(([lines, words]): Option => [`${lines}\ntoggle = true`, `toggle that ${words}`])];
    case "door":
      return [...withNames("needs"), ['needs = ""', "needs no key"]];
    case "exit":
      return [["", "always open"], ...named("needs")];
    case "treasure":
      return [["", "only collected"], ...named("gives")];
    case "portal":
      return [own, ["one-way = true", "the same, one way"], ["forced = true", "the same, taken by touch"], ...byDestination(kind.properties), ...named("pair"), ...byProperty("pair")];
    case "one-way":
    case "belt":
      return ["north", "east", "south", "west"].map((it) => [`direction = "${it}"`, it]);
    case "platform":
      return [["", "holds from above"], ["drop = true", "can be dropped through"]];
    case "spring":
      return [6, 3, 4, 5, 8, 10, 12].map((it) => [`height = ${it}`, `${it} cells high`]);
    case "lift":
      return [["4, 0", "east"], ["-4, 0", "west"], ["0, -4", "up"], ["0, 4", "down"]].map(([to, way]) => [`path = [[${to}]]`, `4 cells ${way}`]);
    default:
      return [];
  }
}

/** A portal that leads to the one whose property is the value of another property of its own. */
function byDestination(properties: string[]): Option[] {
  const [some, value] = [properties.slice(0, MOST_PAIRED), (name: string) => JSON.stringify(`{${name}}`)];
  const form = (to: string, name: string): Option => [`pair = ${value(name)}\nto = ${value(to)}\none-way = true`, `to the one whose ${name} is its ${to}`];
  return some.flatMap((to) => some.filter((name) => name !== to).map((name) => form(to, name)));
}

function Row({ app, stage, kind, isPicked, isPart }: Props & { kind: Kind; isPicked?: boolean; isPart?: boolean }): JSX.Element {
  const formsFor = (role: string) => formsOf(role, kind, app.answers.inventory?.kinds ?? []);
  const role = kind.roles.length === 1 ? kind.roles[0] : "";
  const choose = (role: string, lines = formsFor(role)[0]?.[0] ?? "") => app.stateEntry("rule", `${kind.rule}\nrole = "${role}"\n${lines}`);
  const roles = ROLES.map((it): Option => [it, it]);
  if (!ROLES.includes(role)) roles.unshift([role, kind.roles.length > 1 ? "mixed" : role || "not known"]);
  const forms = isPicked || !SELDOM_SET_UP.includes(role) ? formsFor(role) : [];
  const light = () => app.set({ lit: stage.runsOf(kind) });
  const reveal = () => stage.runsOf(kind).slice(0, 1).forEach(([x, y]) => stage.reveal([x, y]));
  return (
    <li class={`${isPart ? "part" : ""} ${kind.roles.length === 0 ? "unknown" : ""}`} onPointerEnter={light} onFocusIn={light} onPointerLeave={() => app.set({ lit: undefined })}>
      <button class="plain" title={kind.label} onClick={reveal}>
        <span>{isPart && "only "}{kind.label}</span> <small>×{kind.count}{kind.layer !== null && !isPart && ` on ${kind.layer}`}</small>
      </button>
      <Select label={`What ${kind.label} is`} value={role} options={roles} onChoose={(it) => choose(it)} />
      {forms.length > 0 && <Select label={`How ${kind.label} works`} value="now" options={[["now", kind.names.slice(0, 3).join(", ") || "how…"], ...forms]} onChoose={(lines) => choose(role, lines)} />}
    </li>
  );
}

export function Kinds(props: Props): JSX.Element | null {
  const kinds = props.app.answers.inventory?.kinds;
  if (!kinds || props.app.play) return null;
  return (
    <section aria-labelledby="kinds-title">
      <h2 id="kinds-title">What is what</h2>
      <p class="hint">A choice here is for a whole class or layer. Click a thing on the map to choose for its like alone.</p>
      <ul id="kinds" class="kinds">
        {kinds.slice(0, MOST_LISTED).map((kind) => <Row key={kind.rule} {...props} kind={kind} />)}
        {kinds.length > MOST_LISTED && <li>{kinds.length - MOST_LISTED} more can be clicked on the map.</li>}
      </ul>
    </section>
  );
}

/** The kinds on a cell, each followed by its ever smaller parts there. */
function onCell(kinds: Kind[], cell: Point, isPart = false): [Kind, isPart: boolean][] {
  return kinds.filter((it) => covers(it, cell)).flatMap((it) => [[it, isPart], ...onCell(it.variants, cell, true)]);
}

export function Picked(props: Props): JSX.Element | null {
  const { app } = props;
  const [{ picked }, { inventory, maps, levels = [] }, { path, index }] = [app, app.answers, app.project.place];
  const box = useRef<HTMLElement>(null);
  useEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [picked, inventory === undefined]);
  if (!picked || !inventory) return null;
  const level = maps.length > 1 && maps[index] !== null ? `level = ${JSON.stringify(maps[index])}\n` : "";
  const start = `file = ${JSON.stringify(baseName(path))}\n${level}at = [${picked.join(", ")}]`;
  // A legend can name a map only by its file's name and its title.
  const isUnique = levels.filter((it) => baseName(it) === baseName(path)).length === 1 && (maps.length < 2 || (level !== "" && maps.filter((it) => it === maps[index]).length === 1));
  const setStart = () => (isUnique ? app.stateEntry("start", start) : app.set({ notice: { words: SAME_NAME, isError: true } }));
  const rows = onCell(inventory.kinds, picked);
  return (
    <section id="picked" class="card" aria-labelledby="picked-title" ref={box}>
      <div class="row">
        <h2 id="picked-title">At {picked.join(",")}</h2>
        <button id="start-here" onClick={setStart}>Start here</button>
        <button class="quiet end" aria-label="Close" onClick={() => app.set({ picked: undefined })}>×</button>
      </div>
      <ul class="kinds">{rows.length > 0 ? rows.map(([kind, isPart]) => <Row key={kind.rule} {...props} kind={kind} isPicked isPart={isPart} />) : <li>Nothing is here.</li>}</ul>
    </section>
  );
}
