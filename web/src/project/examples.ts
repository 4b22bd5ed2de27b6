// The levels that are one click away.

import defend from "../../../examples/defend.txt";
import keys from "../../../examples/keys.txt";
import cellar from "../../../examples/levels/cellar.txt";
import vault from "../../../examples/levels/vault.txt";
import cliffs from "../../../examples/platformer/broken.txt";
import cliffsLegend from "../../../examples/platformer/gridkeep.toml";
import rooms from "../../../examples/rooms.txt";
import crypt from "../../../examples/world/crypt.txt";
import worldLegend from "../../../examples/world/gridkeep.toml";
import yard from "../../../examples/world/yard.txt";
import keepLegend from "../../examples/gridkeep.toml";
import keep from "../../examples/keep.tmx";
import tiles from "../../examples/tiles.png";
import type { Bytes } from "../engine/protocol.ts";
import { LEGEND } from "./paths.ts";
import { encode, ofFiles, type Place, type Project } from "./project.ts";

const CRATES = encode("########\n#   #  #\n# $  $ #\n#@ ## .#\n#   . ##\n#######\n");

/** The first file is the one that is shown. */
function example(files: Record<string, Bytes>, question: Place["question"] = "check"): Project {
  return ofFiles(Object.entries(files), { path: Object.keys(files)[0], index: 0, question });
}

export const EXAMPLES: [name: string, project: Project][] = [
  ["Keep", example({ "keep.tmx": keep, "tiles.png": tiles, [LEGEND]: keepLegend })],
  ["Cliffs", example({ "cliffs.txt": cliffs, [LEGEND]: cliffsLegend })],
  ["Vault", example({ "vault.txt": vault, [LEGEND]: encode("spend-keys = true\n") })],
  ["Cellar", example({ "cellar.txt": cellar }, "route")],
  ["Crates", example({ "crates.xsb": CRATES })],
  ["Two maps", { ...example({ "yard.txt": yard, "crypt.txt": crypt, [LEGEND]: worldLegend }), isWorld: true }],
  ["Keys", example({ "keys.txt": keys }, "keys")],
  ["Rooms", example({ "rooms.txt": rooms }, "rooms")],
  ["Defend", example({ "defend.txt": defend }, "defend")],
];
