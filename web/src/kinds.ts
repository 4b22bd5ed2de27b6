// The legend as a list: each kind of thing, with a choice of what it is.

import { fill, keepingFocus, make, type Option, part } from "./dom.ts";
import { type Choice, SETTINGS } from "./legend.ts";
import type { Kind, Point } from "./protocol.ts";

const ROLES = ["wall", "floor", "hazard", "start", "exit", "treasure", "key", "door", "switch", "one-way", "portal", "crate", "plate", "pit", "ice", "belt", "platform", "ladder", "spring", "checkpoint", "lift", "ignore"];
/** The settings that a rule cannot do without, and the values that are offered. */
const VALUES: Partial<Record<string, string[]>> = {
  direction: ["north", "east", "south", "west"],
  height: ["6", "4", "5", "8", "10", "12"],
  path: ["[[4, 0]]", "[[-4, 0]]", "[[0, -4]]", "[[0, 4]]"],
};
const SPARE_NAMES = ["red", "green", "blue", "yellow"];
/** Stands for leaving the setting out. */
const OWN_NAME = "(its own)";
const MOST_LISTED = 300;

function valuesOf(role: string): string[] | undefined {
  return VALUES[SETTINGS[role] ?? ""];
}

function covers({ runs }: Kind, [x, y]: Point): boolean {
  return runs.some(([left, row, length]) => row === y && left <= x && x < left + length);
}

export class KindList {
  onChoose: (rules: Choice[]) => void = () => {};
  onMark: (kind: Kind | undefined, isWanted: boolean) => void = () => {};

  picked: Point | undefined;

  #kinds: Kind[] = [];
  #rules: Choice[] = [];

  at(cell: Point): Kind[] {
    return this.#kinds.filter((it) => covers(it, cell));
  }

  show(kinds: Kind[], rules: Choice[]): void {
    [this.#kinds, this.#rules] = [kinds, rules];
    const rows = kinds.slice(0, MOST_LISTED).map((kind, index) => this.#row(kind, `kind-${index}`, false));
    if (kinds.length > MOST_LISTED) rows.push(make("li", {}, `${kinds.length - MOST_LISTED} more can be clicked on the map.`));
    keepingFocus(() => part("kinds").replaceChildren(...rows));
    this.pick(this.picked);
  }

  /** Lists by themselves the kinds that lie on the cell. */
  pick(cell: Point | undefined): void {
    this.picked = cell;
    const rows = (cell ? this.at(cell) : []).flatMap((kind, index) => {
      const variant = kind.variants.find((it) => cell && covers(it, cell));
      return [this.#row(kind, `here-${index}`, false), ...(variant ? [this.#row(variant, `part-${index}`, true)] : [])];
    });
    part("picked").hidden = !cell;
    part("picked-title").textContent = cell ? `At ${cell.join(",")}` : "";
    keepingFocus(() => part("picked-kinds").replaceChildren(...(rows.length > 0 ? rows : [make("li", {}, "Nothing is here.")])));
  }

  #names(role: string): string[] {
    const values = valuesOf(role);
    if (values) return values;
    const chosen = this.#rules.filter((it) => !valuesOf(it.role)).map((it) => it.name ?? "");
    return [...new Set([...this.#kinds.flatMap((it) => it.names), ...chosen, ...SPARE_NAMES])].filter(Boolean);
  }

  #row(kind: Kind, id: string, isNarrow: boolean): HTMLElement {
    const choice = this.#rules.find((it) => it.rule === kind.rule);
    const choose = (role: string, name: string | undefined) => {
      const others = this.#rules.filter((it) => it !== choice);
      this.onChoose(role ? [{ rule: kind.rule, role, name: SETTINGS[role] && name, isNarrow }, ...others] : others);
    };
    const found = [kind.roles.join(" or "), ...kind.names.slice(0, 2)].join(" ").trim() || "not understood";
    const options: Option[] = [["", choice ? "as it was" : found], ...ROLES.map((it): Option => [it, it])];
    const role = fill(make("select", { id, ariaLabel: `What ${kind.label} is` }), options, choice?.role ?? "");
    // A kind that has several names keeps them.
    role.onchange = () => choose(role.value, valuesOf(role.value)?.[0] ?? (kind.names.length > 1 ? undefined : (kind.names[0] ?? this.#names(role.value)[0])));
    const where = kind.layer === null ? "" : ` on ${kind.layer}`;
    const label = make("button", { id: `${id}-label`, type: "button", title: "Show on the map" }, `${isNarrow ? "only " : ""}${kind.label} `, make("small", {}, `×${kind.count}${where}`));
    label.onclick = () => this.onMark(kind, true);
    const state = choice ? "chosen" : kind.roles.length === 0 ? "unknown" : "";
    const row = make("li", { className: state, onpointerenter: () => this.onMark(kind, false), onpointerleave: () => this.onMark(undefined, false) }, label, role);
    row.addEventListener("focusin", () => this.onMark(kind, false));
    if (choice && SETTINGS[choice.role]) {
      const names = this.#names(choice.role).map((it): Option => [it, `${SETTINGS[choice.role]} ${it}`]);
      if (choice.role === "door") names.push(["", "needs no key"]);
      if (!valuesOf(choice.role)) names.push([OWN_NAME, "as its properties say"]);
      const name = fill(make("select", { id: `${id}-name`, ariaLabel: `The name for ${kind.label}` }), names, choice.name ?? OWN_NAME);
      name.onchange = () => choose(choice.role, name.value === OWN_NAME ? undefined : name.value);
      row.append(name);
    }
    return row;
  }
}
