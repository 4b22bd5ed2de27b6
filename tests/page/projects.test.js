// The site's model of a project: drops, undo, storage and links. `BROWSER=firefox` runs it in Firefox.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";

import { folder } from "./browser.js";
import { choose, click, example, give, giveAfresh, inProjects, KEEP, levels, onSite, paste, type, url, verdict, written } from "./site.js";

const [TILESET] = /<tileset.*<\/tileset>/s.exec(KEEP);
const LONE = KEEP.replace(TILESET, '<tileset firstgid="1" source="../sets/stone.tsx"/>');
const IMAGE = resolve("web/examples/tiles.png");

async function reload(page) {
  // The page objects to being left while it has something to store.
  await page.waitForFunction(() => globalThis.dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.reload();
  return verdict(page);
}

const kept = (page) => page.locator("#kept button").allTextContents();

test("a map and what it needs can be given in any order", () =>
  onSite(async (page) => {
    const [map, set] = [written("order/maps/lone.tmx", LONE), written("order/sets/stone.tsx", TILESET)];
    assert.equal(await give(page, "#files", map), "needs a file");
    assert.match(await page.textContent("#summary"), /Add stone.tsx/);
    for (const order of [[[map], [set, IMAGE]], [[IMAGE], [set], [map]], [[set], [map, IMAGE, written("other.png", readFileSync(IMAGE))]]]) {
      await inProjects(page, "#new-project");
      for (const files of order) await give(page, "#files", files);
      assert.deepEqual([await verdict(page), await page.textContent("#subject"), await page.isVisible("#levels")], ["undecided", "lone.tmx", false]);
      await page.waitForSelector("#art[href]");
    }
  }));

test("roles hold for a new level, and outlast the same files and their own download", () =>
  onSite(async (page) => {
    const files = [written("roles/a.txt", "#@~>#"), written("roles/gridkeep.toml", "# mine\n")];
    await give(page, "#files", files);
    assert.equal(await choose(page, '"~"', "wall"), "unwinnable");
    const legend = await page.inputValue("#legend-text");
    assert.match(legend, /# mine/);
    assert.equal(await give(page, "#files", files), "unwinnable");
    assert.equal(await give(page, "#files", written("back/gridkeep.toml", legend)), "unwinnable");
    assert.equal(await page.inputValue("#legend-text"), legend);
    assert.equal(await give(page, "#files", written("roles/b.txt", "#~@>#")), "safe");
    assert.deepEqual(await levels(page), ["a.txt unwinnable", "b.txt safe"]);
    await choose(page, '"~"', "floor");
    assert.equal((await page.inputValue("#legend-text")).match(/role/g).length, 1);
    assert.deepEqual(await levels(page), ["a.txt safe", "b.txt safe"]);
  }));

test("a map that was typed in outlasts the same file, and not a changed one", () =>
  onSite(async (page) => {
    const file = written("typed.txt", "#@.>#");
    await give(page, "#files", file);
    await type(page, "#text", "#@#>#");
    assert.equal(await give(page, "#files", file), "unwinnable");
    assert.equal(await give(page, "#files", written("typed.txt", "#@..>#")), "safe");
  }));

test("undo and redo outlast a reload", () =>
  onSite(async (page) => {
    await give(page, "#files", written("undo.txt", "#@.$>#"));
    await choose(page, '"$"', "wall");
    await give(page, "#files", written("undo.txt", "#$@>#"));
    assert.equal(await reload(page), "safe");
    assert.equal(await click(page, "#undo"), "unwinnable");
    assert.equal(await reload(page), "unwinnable");
    assert.equal(await click(page, "#undo"), "safe");
    assert.equal(await click(page, "#redo"), "unwinnable");
    assert.equal(await click(page, "#redo"), "safe");
    assert.ok(await page.isDisabled("#redo"));
  }));

test("another game's file of the same name can have a project of its own, and each is kept", () =>
  onSite(async (page) => {
    await give(page, "#files", written("one/level.txt", "#@.$>#"));
    await choose(page, '"$"', "wall");
    await give(page, "#files", written("two/level.txt", "#@$>#"));
    assert.equal(await click(page, "text=Open as a new project instead"), "safe");
    await example(page, "Vault");
    assert.equal(await reload(page), "safe");
    assert.deepEqual(await kept(page), ["level 2", "level"]);
    await inProjects(page, "#remove-project");
    assert.equal(await click(page, "text=Bring it back"), "safe");
    await inProjects(page, "#kept li:last-child button");
    await page.waitForSelector("#verdict:has-text('unwinnable')");
    assert.equal(await page.inputValue("#text"), "#@.$>#");
  }));

test("two tabs see each other's changes", () =>
  onSite(async (page) => {
    await paste(page, "#@.$>#");
    await reload(page);
    const other = await page.context().newPage();
    await other.goto(url);
    await verdict(other);
    await choose(other, '"$"', "wall");
    await page.bringToFront();
    await page.waitForSelector("#verdict:has-text('unwinnable')");
  }));

test("a link opens with the same verdict, or is not made", () =>
  onSite(async (page) => {
    const follow = async () => {
      const told = [await verdict(page), await page.textContent("#summary")];
      await page.click("#share");
      const link = await page.inputValue("#link");
      await page.goto(`${url}blank`);
      await page.goto(link);
      assert.deepEqual([await verdict(page), await page.textContent("#summary")], told);
      assert.match(await page.textContent("#open-projects"), /from a link/);
    };
    for (const name of ["Keep", "Two maps", "Crates", "Cellar", "Cliffs"]) {
      await example(page, name);
      await follow();
    }
    await giveAfresh(page, "#files", written("set.xsb", "; one\n#####\n#@$.#\n#####\n\n; two\n######\n#$@ .#\n######\n"));
    assert.deepEqual(await levels(page), ["two, in set.xsb unwinnable", "one, in set.xsb safe"]);
    await follow();
    assert.equal(await page.inputValue("#text"), "######\n#$@ .#\n######\n");
    const noise = Array.from({ length: 40_000 }, (_, index) => (Math.sin(index) * 1e9).toString(36).slice(-3)).join("");
    await giveAfresh(page, "#files", [written("noisy/a.txt", "#@.>#"), written("noisy/gridkeep.toml", `# ${noise}`)]);
    await page.click("#share");
    assert.match(await page.textContent("#no-link"), /cannot carry/);
    await page.goto(`${url}blank`);
    await page.goto(`${url}#path=a.txt&files=UEsDB`);
    await page.waitForSelector("#notice:has-text('damaged')");
  }));

test("the work and the links of the first form still open", () =>
  onSite(async (page) => {
    const rules = [{ rule: 'match = { class = "Coin" }', role: "key", name: "brass", isNarrow: false }];
    const stored = { origin: 0.5, levels: ["old.tmx"], path: "old.tmx", index: 0, question: "check", isWorld: false, choices: { rules, spendsKeys: true, goal: "exit" } };
    await page.goto(`${url}blank`);
    await page.evaluate(async ([stored, text]) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const store = (await done(globalThis.indexedDB.open("keyval-store"))).transaction("keyval", "readwrite");
      const work = (path, text, more) => [{ ...stored, path, files: new Map([[path, new TextEncoder().encode(text)]]), ...more }];
      store.objectStore("keyval").put(work("old.tmx", text), "work, version 1");
      store.objectStore("keyval").put(work("map.txt", "#@#>#", { choices: { rules: [] } }), "earlier work, version 1");
      await new Promise((resolve) => (store.oncomplete = resolve));
    }, [stored, KEEP]);
    await page.goto(url);
    assert.deepEqual([await verdict(page), await kept(page), await page.isChecked("#spend")], ["undecided", ["old.tmx", "map.txt"], true]);
    assert.equal(await page.getByLabel("What Coin is").inputValue(), "key");
    assert.equal(await click(page, "#accept"), "safe");
    await page.goto(`${url}blank`);
    await page.goto(`${url}#${new URLSearchParams({ map: "#@.~>#", legend: 'rule = [{ match = { character = "~" }, role = "floor" }]', ask: "route" })}`);
    assert.equal(await verdict(page), "3 steps");
  }));

// Firefox's driver cannot give a folder.
test("a folder opens at its worst level, and takes in the files that came before it", { skip: process.env.BROWSER === "firefox" }, () =>
  onSite(async (page) => {
    const first = written("game/maps/a.txt", "#@~.>#");
    for (const [name, text] of [["maps/b10.txt", "#@#>#"], ["more/b2.txt", "#~@>#"]]) written(`game/${name}`, text);
    await give(page, "#files", first);
    await type(page, "#legend-text", 'rule = [{ match = { character = "~" }, role = "floor" }]');
    for (let times = 0; times < 2; times++) {
      await give(page, "#folder", join(folder, "game"));
      assert.deepEqual(await levels(page), ["b10.txt unwinnable", "a.txt safe", "b2.txt safe"]);
      assert.deepEqual([await verdict(page), await page.textContent("#tally")], ["unwinnable", "3 levels: 1 unwinnable, 2 safe"]);
    }
    assert.equal(await give(page, "#files", written("b2.txt", "#@#.>#")), "unwinnable");
    assert.deepEqual(await levels(page), ["b10.txt unwinnable", "b2.txt unwinnable", "a.txt safe"]);
    await click(page, "#remove-file");
    assert.equal((await levels(page)).length, 2);

    for (const [name, text] of [["gridkeep.toml", "# mine"], ["a.txt", "#@$>#"]]) written(`parent/levels/${name}`, text);
    await giveAfresh(page, "#folder", join(folder, "parent/levels"));
    await choose(page, '"$"', "wall");
    assert.equal(await give(page, "#folder", join(folder, "parent")), "unwinnable");
  }));
