// Drives the pages that `--draw` writes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { folder, gridkeep, hover, placeOf, visit } from "./browser.js";

function withPage(commandLine, check, { statuses = [0, 1], ...options } = {}) {
  const file = join(folder, "page.html");
  assert.ok(statuses.includes(spawnSync(gridkeep, [...commandLine, "--draw", file]).status));
  return visit(pathToFileURL(file).href, check, options);
}

const VAULT = ["check", "examples/levels/vault.txt", "--spend-keys"];

test("keys steps through its rounds by buttons and arrow keys", () =>
  withPage(["keys", "examples/keys.txt"], async (page) => {
    assert.ok(await page.isDisabled("#previous"));
    await page.click("#next");
    assert.match(await page.textContent("#caption"), /^Round 0:/);
    assert.equal(await hover(page, 6, 3), "6,3: door A, shut; reached in round 1");
    const shownAtFirst = await page.locator('#map g[display="inline"]').count();
    await page.keyboard.press("ArrowRight");
    assert.match(await page.textContent("#caption"), /^Round 1: opens door A/);
    assert.equal(await hover(page, 6, 3), "6,3: door A, open; reached in round 1");
    await page.keyboard.press("End");
    assert.ok(await page.isDisabled("#next"));
    assert.ok((await page.locator('#map g[display="inline"]').count()) > shownAtFirst);
    await page.keyboard.press("ArrowLeft");
    await page.click("#previous");
    assert.match(await page.textContent("#caption"), /^Round 0:/);
  }));

test("rooms zooms, and still names the cell under the pointer", () =>
  withPage(["rooms", "examples/rooms.txt"], async (page) => {
    const width = async () => (await page.locator("#map .ground").boundingBox()).width;
    const fitted = await width();
    await page.click("#zoom-in");
    assert.ok((await width()) > fitted * 1.2);
    await page.keyboard.press("0");
    await page.click("#zoom-out");
    assert.ok((await width()) < fitted);
    assert.equal(await hover(page, 7, 4), "7,4: room G, of 3 cells");
  }));

test("defend moves its enemies down turn by turn", () =>
  withPage(["defend", "examples/defend.txt", "--at", "2,3,4"], async (page) => {
    assert.match(await hover(page, 4, 4), /^4,4: enemy, shot by .* and .* in turn 1/);
    await page.click("#next");
    await page.click("#next");
    assert.match(await page.textContent("#caption"), /^Turn 1:.*wasted/);
    assert.match(await hover(page, 4, 5), /^4,5: enemy, shot by .* and .* in turn 1/);
  }));

test("a file's name is shown and not run", () => {
  const name = join(folder, "<img src=x onerror=console.log(1)>.txt");
  copyFileSync("examples/rooms.txt", name);
  return withPage(["rooms", name], async (page) => assert.equal(await page.textContent("h1"), name));
});

test("both plays show the doors and keys as they then are", () =>
  withPage(VAULT, async (page) => {
    const cells = async () => [await hover(page, 3, 1), await hover(page, 6, 1), await hover(page, 8, 1)].map((it) => /: ([^;]*)/.exec(it)[1]);
    const floor = "floor that can be reached if keys last";
    for (const [play, after] of [["Losing", ["door A, open", floor, "door A, shut"]], ["Winning", ["door A, shut", floor, "door A, open"]]]) {
      await page.click(`text=${play} play`);
      assert.deepEqual(await cells(), ["door A, shut", "key a", "door A, shut"]);
      await page.keyboard.press(".");
      assert.match(await page.textContent("#pointed"), new RegExp(`^8,1: ${after[2]}`));
      assert.deepEqual(await cells(), after);
    }
  }));

test("a gate is open just while its plate is down, and a crate moves with its push", () =>
  withPage(["check", "examples/mechanics/mill.txt"], async (page) => {
    await page.click("text=Winning play");
    await page.keyboard.press(".");
    assert.deepEqual([await hover(page, 2, 2), await hover(page, 3, 2)].map((it) => /: (\w+)/.exec(it)[1]), ["player", "crate"]);
    assert.match(await hover(page, 6, 2), /shut/);
    await page.keyboard.press(".");
    assert.match(await hover(page, 6, 2), /open/);
    await page.keyboard.press("End");
    assert.match(await page.textContent("#caption"), /Holding key a/);
  }));

test("the keyboard moves over cells and pans, and a step comes into view", () =>
  withPage(VAULT, async (page) => {
    await page.focus("#view");
    for (const key of ["ArrowUp", "ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
    assert.match(await page.textContent("#pointed"), /^6,[01]: /);
    const [before] = await placeOf(page, 0, 0);
    for (let times = 0; times < 30; times++) await page.keyboard.press("Shift+ArrowRight");
    assert.ok((await placeOf(page, 0, 0))[0] < before - 300);
    await page.keyboard.press(".");
    await page.keyboard.press(".");
    assert.ok((await placeOf(page, 3, 1))[0] > (await page.locator("#view").boundingBox()).x);
  }));

test("the wheel keeps the cell under the pointer, and a resize the zoom", () =>
  withPage(["keys", "examples/keys.txt"], async (page) => {
    const side = async () => Math.round((await placeOf(page, 2, 1))[0] - (await placeOf(page, 1, 1))[0]);
    const [name, fitted] = [await hover(page, 1, 1), await side()];
    await page.mouse.wheel(0, -200);
    await page.waitForTimeout(100);
    const zoomed = await side();
    assert.ok(zoomed > fitted);
    assert.equal(await page.textContent("#pointed"), name);
    await page.setViewportSize({ width: 1000, height: 600 });
    await page.waitForTimeout(100);
    assert.equal(await side(), zoomed);
  }));

test("on a phone nothing is clipped", () =>
  withPage(
    ["keys", "examples/keys.txt"],
    async (page) => {
      await page.click("#next");
      await hover(page, 16, 1);
      const isClipped = (all) => all.some((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1);
      assert.equal(await page.locator("#pointed, #caption, body").evaluateAll(isClipped), false);
    },
    { viewport: { width: 340, height: 700 } },
  ));

test("what is open is shown", () => {
  const level = join(folder, "open.txt");
  writeFileSync(level, "#@.@>#");
  const check = async (page) => assert.match(await page.textContent("body"), /probably safe.*open: .*There are several starts/is);
  return withPage(["check", level], check, { statuses: [3] });
});

test("warnings are shown, and things are named as in the text", () => {
  const [level, legend] = [join(folder, "two.txt"), join(folder, "legend.toml")];
  writeFileSync(level, "#@k@>#");
  writeFileSync(legend, 'accept = ["reading"]\nrule = [{ match = { character = "k" }, role = "key", gives = "key_a" }]');
  return withPage(["check", level, "--legend", legend], async (page) => {
    assert.match(await page.textContent("aside"), /warning: there are several starts/);
    assert.match(await hover(page, 2, 0), /^2,0: key_a;/);
  });
});

test("a play from the side is replayed frame by frame", () =>
  withPage(["check", "examples/platformer/cliffs.txt"], async (page) => {
    const x = async () => Number(await page.getAttribute("#player", "x"));
    assert.ok(await page.isHidden("#player"));
    await page.click("#next");
    assert.match(await page.textContent("#caption"), /^Winning play. Frame 0: start/);
    assert.match(await hover(page, 39, 3), /^39,3: key a/);
    assert.match(await hover(page, 43, 8), /^43,8: door A, shut/);
    const first = await x();
    await page.keyboard.press(".");
    assert.match(await page.textContent("#caption"), /Frame 1: [a-z]/);
    await page.click("#run");
    await page.locator("#caption", { hasText: /Frame \d\d/ }).waitFor();
    await page.click("text=Pause");
    assert.ok((await x()) > first);
    const paused = await page.textContent("#caption");
    await page.waitForTimeout(100);
    assert.equal(await page.textContent("#caption"), paused);
    await page.fill("#slider", await page.getAttribute("#slider", "max"));
    assert.doesNotMatch(await hover(page, 39, 3), /key a/);
    assert.match(await hover(page, 43, 8), /^43,8: door A, open/);
  }));

test("the view follows the player through a long level", () => {
  const level = join(folder, "long.txt");
  writeFileSync(level, `@${".".repeat(298)}>\n${"#".repeat(300)}`);
  return withPage(["route", level, "--legend", "examples/platformer/gridkeep.toml"], async (page) => {
    for (const key of [".", "End"]) {
      await page.keyboard.press(key);
      const [view, player] = [await page.locator("#view").boundingBox(), await page.locator("#player").boundingBox()];
      assert.ok(player.width > 12 && player.x > view.x && player.x < view.x + view.width);
    }
  });
});
