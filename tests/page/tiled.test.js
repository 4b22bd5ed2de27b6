// Runs the extension in Tiled itself, with no window. It needs `tiled` on the PATH, and `cargo build`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

/** It stands before the extension, notes what goes to the Issues view, and clicks the last entry. */
const DRIVER = `
var editor = tiled, issues = [];
function note(kind) { return (text, activated) => issues.push({ kind, text, activated }); }
var spy = Object.create(null);
for (const name of ["registerAction", "extendMenu", "open", "log"]) spy[name] = (...all) => editor[name](...all);
for (const name of ["assetSaved", "mapEditor", "activeAsset"]) {
  Object.defineProperty(spy, name, { get: () => editor[name], set: (it) => (editor[name] = it) });
}
Object.assign(spy, { error: note("error"), warn: note("warning"), alert: note("alert") });
(function (tiled) { EXTENSION })(spy);
editor.activeAssetChanged.connect((map) => {
  if (!map || issues.length > 0) return;
  editor.trigger("GridkeepCheck");
  issues[issues.length - 1].activated();
  const { x, y } = map.selectedArea.get().boundingRect;
  console.error("ISSUES " + JSON.stringify({ issues, selected: [x, y] }));
});
`;

const COMMAND = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug", "gridkeep");
const [KEEP, LEGEND] = ["keep.tmx", "gridkeep.toml"].map((it) => readFileSync(`web/examples/${it}`, "utf8"));

async function inTiled(map, legend, command = COMMAND) {
  const home = mkdtempSync(join(tmpdir(), "gridkeep-"));
  mkdirSync(join(home, "tiled/extensions"), { recursive: true });
  writeFileSync(join(home, "tiled/extensions/test.js"), DRIVER.replace("EXTENSION", () => readFileSync("editors/tiled/gridkeep.js", "utf8")));
  writeFileSync(join(home, "level.tmx"), map);
  writeFileSync(join(home, "gridkeep.toml"), legend);
  const env = { PATH: "/usr/bin:/bin", HOME: home, XDG_CONFIG_HOME: home, XDG_RUNTIME_DIR: home, QT_QPA_PLATFORM: "offscreen", GRIDKEEP: command };
  const tiled = spawn("tiled", ["--new-instance", join(home, "level.tmx")], { env, timeout: 60_000 });
  const closed = once(tiled, "close");
  let said = "";
  for await (const chunk of tiled.stderr) if (/ISSUES .*\n/.test((said += chunk))) break;
  tiled.kill("SIGKILL");
  await closed;
  rmSync(home, { recursive: true });
  return JSON.parse(/ISSUES (.*)/.exec(said)?.[1] ?? assert.fail(said));
}

test("a finding is an issue, and a click on it selects its cell", async () => {
  const { issues, selected } = await inTiled(KEEP, LEGEND);
  assert.match(issues[0].text, /^level.tmx: softlock: a key can be wasted.*To lose: open at 6,6; open at 8,4$/);
  assert.deepEqual([issues.map((it) => it.kind), selected], [["error"], [8, 4]]);
});

test("each open question is an issue, and the verdict is only likely", async () => {
  const { issues } = await inTiled(KEEP, "spend-keys = true");
  const open = issues.filter((it) => it.text.startsWith("level.tmx: open: "));
  assert.match(issues[0].text, new RegExp(`^level.tmx: probably softlock, but ${open.length} things are open. .*gridkeep init`));
  assert.match(issues[1].text, /^level.tmx: probably softlock: a key can be wasted/);
  assert.ok(open.some((it) => it.text.includes("from above or from the side")));
  assert.ok(open.every((it) => it.kind === "warning"));
});

test("a thing that the legend lacks is told once, and a click selects it", async () => {
  const { issues, selected } = await inTiled(KEEP.replace('"Coin"', '"Gargoyle"'), LEGEND.replace("spend-keys = true", "spend-keys = false"));
  assert.equal(issues.filter((it) => it.text.includes("Gargoyle")).length, 1);
  assert.match(issues[0].text, /probably safe, but 1 thing is open/);
  assert.match(issues.at(-1).text, /open: what is the Gargoyle object at 8,2/);
  assert.deepEqual(selected, [8, 2]);
});

test("where the command is missing, the issue says how to install it", async () => {
  assert.match((await inTiled(KEEP, LEGEND, "")).issues[0].text, /cargo install/);
});
