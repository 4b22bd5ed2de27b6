// The levels that are one click away.

import defend from "../../examples/defend.txt";
import keys from "../../examples/keys.txt";
import cellar from "../../examples/levels/cellar.txt";
import vault from "../../examples/levels/vault.txt";
import rooms from "../../examples/rooms.txt";
import crypt from "../../examples/world/crypt.txt";
import worldLegend from "../../examples/world/gridkeep.toml";
import yard from "../../examples/world/yard.txt";
import keepLegend from "../examples/gridkeep.toml";
import keep from "../examples/keep.tmx";
import tiles from "../examples/tiles.png";
import { encode, fresh, LEGEND, type Work } from "./work.ts";

const CRATES = encode("########\n#   #  #\n# $  $ #\n#@ ## .#\n#   . ##\n#######\n");
const spending = { choices: { rules: [], spendsKeys: true } };

export const EXAMPLES: [name: string, work: Work][] = [
  ["Keep", fresh([["keep.tmx", keep], ["tiles.png", tiles], [LEGEND, keepLegend]])],
  ["Vault", fresh([["vault.txt", vault]], spending)],
  ["Cellar", fresh([["cellar.txt", cellar]], { question: "route" })],
  ["Crates", fresh([["crates.xsb", CRATES]])],
  ["Two maps", fresh([["yard.txt", yard], ["crypt.txt", crypt], [LEGEND, worldLegend]], { path: "yard.txt", isWorld: true })],
  ["Keys", fresh([["keys.txt", keys]], { question: "keys" })],
  ["Rooms", fresh([["rooms.txt", rooms]], { question: "rooms" })],
  ["Defend", fresh([["defend.txt", defend]], { question: "defend" })],
];
