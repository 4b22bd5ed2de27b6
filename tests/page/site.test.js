// Does on the site what users do. It needs `web/build` too.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";

import { context } from "esbuild";

import { folder, gridkeep, hover, placeOf, visit } from "./browser.js";

let server, url;

before(async () => {
  server = await context({ logLevel: "silent" });
  url = `http://127.0.0.1:${(await server.serve({ servedir: "web/dist", host: "127.0.0.1", port: 0 })).port}/`;
});
after(() => server.dispose());

function onSite(check, options) {
  return visit(url, async (page) => (await verdict(page), check(page)), { viewport: { width: 1360, height: 900 }, ...options });
}

async function verdict(page) {
  await page.waitForSelector('body[aria-busy="false"]');
  return page.textContent("#verdict");
}

/** Reading files takes a moment, in which the page is not yet busy. */
async function give(page, picker, files) {
  const last = await page.locator("#summary > *").first().elementHandle();
  await page.setInputFiles(picker, files);
  await last.waitForElementState("hidden");
  return verdict(page);
}

async function paste(page, text) {
  await page.click("#open-paste");
  await page.fill("#pasted", text);
  await page.click("#take-pasted");
  return verdict(page);
}

async function choose(page, label, role) {
  await page.locator("#kinds").getByLabel(`What ${label} is`, { exact: true }).selectOption(role);
  return verdict(page);
}

function command(...words) {
  return spawnSync(gridkeep, words, { encoding: "utf8" }).stdout;
}

function written(name, text) {
  mkdirSync(join(folder, name, ".."), { recursive: true });
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function accept(page) {
  await page.click("#accept");
  return verdict(page);
}

async function questions(page) {
  return (await page.isVisible("#open")) ? page.locator("#questions li").allTextContents() : [];
}

/** What the command says of a file, with the page's legend beside it. */
async function byDownloadedLegend(page, file, question = "check") {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  await download.saveAs(join(file, "..", download.suggestedFilename()));
  return JSON.parse(command(question, "--json", file));
}

const KEEP = readFileSync("web/examples/keep.tmx", "utf8");

test("each file gets the command's verdict, findings and open questions", () =>
  onSite(async (page) => {
    // The copies have no legend beside them, as the page has none.
    const copies = ["cellar.ldtk", "cellar.tmx", "cellar.txt", "vault.txt"].map((it) => written(it, readFileSync(`examples/levels/${it}`)));
    const others = [written("a.xsb", "######\n#$@ .#\n######"), written("b.txt", Buffer.from("\ufeff#@.A.a>#", "utf16le"))];
    for (const file of [...copies, ...others]) {
      const expected = JSON.parse(command("check", "--json", file));
      assert.equal(await give(page, "#files", file), expected.verdict, file);
      for (const { message } of expected.findings) assert.ok((await page.textContent("#notes")).includes(message));
      assert.deepEqual((await questions(page)).map((it) => it.slice(1)), expected.assumes.map((it) => it.message.slice(1)));
    }
    assert.equal(await give(page, "#folder", "examples/mechanics"), JSON.parse(command("check", "--json", "examples/mechanics")).verdict);
  }));

test("a Tiled level is undecided until its guesses are accepted, and that can be undone", () =>
  onSite(async (page) => {
    const file = written("accepted/castle.tmx", KEEP);
    assert.equal(await give(page, "#files", file), "undecided");
    assert.match(await page.textContent("#summary"), /^Probably safe/);
    const open = await questions(page);
    assert.match(open[0], /use their keys up.*softlock/);
    assert.equal(await accept(page), "safe");
    assert.deepEqual([await questions(page), await page.inputValue("#seen-from")], [[], "top"]);
    const { verdict: expected, assumes } = await byDownloadedLegend(page, file);
    assert.deepEqual([expected, assumes], ["safe", []]);
    await page.click("#undo");
    assert.deepEqual([await verdict(page), await questions(page), await page.inputValue("#legend-text")], ["undecided", open, ""]);
    await page.check("#spend");
    await verdict(page);
    assert.equal(await accept(page), "softlock");
    assert.equal((await byDownloadedLegend(page, file)).verdict, "softlock");
  }));

test("the guesses of a route are accepted too, though they leave the verdict as it is", () =>
  onSite(async (page) => {
    // The second key is then a detour that only spent keys call for.
    const file = written("detour/castle.tmx", KEEP.replace(/<object id="[56]".*?<\/object>/gs, ""));
    await give(page, "#files", file);
    await page.selectOption("#question", "route");
    assert.equal(await verdict(page), "undecided");
    assert.match((await questions(page))[0], /use their keys up.*the route has/);
    const answer = await accept(page);
    const { steps, optimal } = await byDownloadedLegend(page, file, "route");
    assert.deepEqual([answer, optimal], [`${steps} steps`, true]);
  }));

test("the guesses of a pasted map, and of a world, are accepted", () =>
  onSite(async (page) => {
    assert.equal(await paste(page, "#.###\n#...#\n###.#"), "undecided");
    assert.equal(await accept(page), "safe");
    const loose = ["crypt.txt", "yard.txt", "gridkeep.toml"].map((it) => `examples/world/${it}`);
    await give(page, "#files", [...loose, written("extra.tmx", KEEP.replace('"Player"', '"Zork"'))]);
    await page.check("#world");
    assert.equal(await verdict(page), "undecided");
    await accept(page);
    assert.deepEqual(await questions(page), []);
  }));

test("the view can be chosen, and taken out of a legend that has it", () =>
  onSite(async (page) => {
    for (const [view, expected, open, canAccept] of [["", "undecided", /from above or from the side/, true], ["top", "softlock", /^$/, false]]) {
      await page.selectOption("#seen-from", view);
      assert.deepEqual([await verdict(page), await page.inputValue("#seen-from"), await page.isVisible("#accept")], [expected, view, canAccept]);
      assert.match((await questions(page)).join(), open);
    }
  }));

test("work that was stored by version 0.1 still opens", () =>
  onSite(async (page) => {
    const rules = [{ rule: 'match = { class = "Coin" }', role: "key", name: "brass", isNarrow: false }];
    const stored = { origin: 0.5, levels: ["old.tmx"], path: "old.tmx", index: 0, question: "check", isWorld: false, choices: { rules, spendsKeys: true, goal: "exit" } };
    // The page itself would store its own work as it is left.
    await page.goto(`${url}style.css`);
    await page.evaluate(async ([stored, text]) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const store = (await done(globalThis.indexedDB.open("keyval-store"))).transaction("keyval", "readwrite");
      store.objectStore("keyval").put([{ ...stored, files: new Map([["old.tmx", new TextEncoder().encode(text)]]) }], "work, version 1");
      await new Promise((resolve) => (store.oncomplete = resolve));
    }, [stored, KEEP]);
    await page.goto(url);
    assert.deepEqual([await verdict(page), await page.inputValue("#level"), await page.isChecked("#spend")], ["undecided", "old.tmx", true]);
    assert.equal(await page.getByLabel("What Coin is").inputValue(), "key");
    assert.equal(await accept(page), "safe");
  }));

test("a folder can be dropped", () =>
  onSite(async (page) => {
    const [browser, data] = [await page.context().newCDPSession(page), { items: [], files: [resolve("examples/world")], dragOperationsMask: 1 }];
    for (const type of ["dragEnter", "dragOver", "drop"]) await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 400, data });
    await page.check("#world");
    assert.equal(await verdict(page), JSON.parse(command("check", "--json", "--world", "examples/world")).verdict);
  }));

test("a contest's input is told by its shape, and can be stepped through", () =>
  onSite(async (page) => {
    for (const [problem, answer, step] of [["keys", "3 of 6", /^Round 0/], ["rooms", "7 rooms", /\w/], ["defend", "17 kills", /^Turn 0/]]) {
      assert.equal(await paste(page, readFileSync(`examples/${problem}.txt`, "utf8")), answer);
      await page.click("#next");
      assert.match(await page.textContent("#caption"), step);
    }
  }));

test("a legend made by clicks gives the command the same verdict", () =>
  onSite(async (page) => {
    assert.equal(await verdict(page), "softlock");
    await page.waitForSelector("#art[href]");
    await page.mouse.click(...(await placeOf(page, 8, 2)));
    await page.locator("#picked").getByLabel("What Coin is").selectOption("key");
    assert.equal(await verdict(page), "safe");
    assert.equal(await choose(page, "Grass", "wall"), "unwinnable");
    assert.equal(await choose(page, "Grass", ""), "safe");
    const { verdict: expected, assumes } = await byDownloadedLegend(page, written("clicked/keep.tmx", KEEP));
    assert.deepEqual([expected, assumes], ["safe", []]);
  }));

test("choices come before a legend of either form, and leave the rest of it", () =>
  onSite(async (page) => {
    const rule = (it) => `match = { character = "${it}" }`;
    const forms = [`rule = [{ ${rule("~")}, role = "wall" }, { ${rule("=")}, role = "floor" }] # mine`, `goal = "exit" # mine\r\n[[rule]]\r\n${rule("~")}\r\nrole = "wall"\r\n[[rule]]\r\n${rule("=")}\r\nrole = "floor"`];
    for (const [index, form] of forms.entries()) {
      written(`own${index}/gridkeep.toml`, form);
      written(`own${index}/deep/a.txt`, "#@=~>#");
      assert.equal(await give(page, "#folder", join(folder, `own${index}`)), "unwinnable");
      assert.equal(await choose(page, '"~"', "floor"), "safe");
      assert.match(await page.inputValue("#legend-text"), /# mine/);
    }
  }));

test("a map with no start is shown, so that one can be clicked", () =>
  onSite(async (page) => {
    const map = KEEP.replace('"Player"', '"Zork"');
    assert.equal(await give(page, "#files", written("zork.tmx", map)), "undecided");
    assert.match((await questions(page)).join(), /Where does the player start/);
    assert.match(await hover(page, 2, 6), /Zork/);
    await choose(page, "Zork", "start");
    assert.equal(await accept(page), "safe");
    await page.mouse.click(...(await placeOf(page, 20, 2)));
    await page.click("#start-here");
    assert.equal(await verdict(page), "unwinnable");
    await page.click("text=The legend as text");
    await page.fill("#legend-text", (await page.inputValue("#legend-text")).replace("[20,2]", "[12,9]"));
    assert.equal(await verdict(page), "safe");
  }));

test("a missing tileset is asked for by name", () =>
  onSite(async (page) => {
    const [set] = /<tileset.*<\/tileset>/s.exec(KEEP);
    const map = written("lone.tmx", KEEP.replace(set, '<tileset firstgid="1" source="../sets/stone.tsx"/>'));
    assert.equal(await give(page, "#files", map), "needs a file");
    assert.equal(await page.textContent("#summary button"), "Add stone.tsx");
    assert.equal(await give(page, "#files", written("stone.tsx", set)), "undecided");
    assert.equal(await accept(page), "safe");
    await page.waitForSelector("#no-art:has-text('tiles.png')");
    await give(page, "#files", "web/examples/tiles.png");
    await page.waitForSelector("#art[href]");
  }));

test("a move that loses is told at once, and can be taken back", () =>
  onSite(async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key.length === 1 ? `Arrow${{ l: "Left", r: "Right", u: "Up", d: "Down" }[key]}` : key);
      return verdict(page);
    };
    await page.click("#examples >> text=Vault");
    await verdict(page);
    await page.click("#play");
    assert.equal(await press(..."rll"), "playing");
    assert.match(await page.textContent("#notes"), /Holding key a/);
    assert.match(await hover(page, 3, 1), /door A, shut/);
    assert.equal(await press("l"), "lost");
    assert.equal(await press("u"), "lost");
    assert.equal(await press("Backspace"), "playing");
    assert.equal(await press(..."rrrrrdddll"), "won");
  }));

test("a painted map can be undone, outlasts a reload, and travels as a link", async () => {
  let link;
  await onSite(async (page) => {
    assert.equal(await paste(page, "Hall\n#######\n#@...>#\n#######"), "safe");
    await page.click("#paint");
    await verdict(page);
    await page.mouse.move(...(await placeOf(page, 2, 1)));
    await page.mouse.down();
    await page.mouse.move(...(await placeOf(page, 3, 1)));
    await page.mouse.up();
    assert.equal(await verdict(page), "unwinnable");
    assert.equal(await page.inputValue("#text"), "Hall\n#######\n#@##.>#\n#######\n");
    await page.click("#undo");
    assert.equal(await verdict(page), "safe");
    await page.check('#brushes [value="A"]');
    await page.mouse.click(...(await placeOf(page, 4, 1)));
    await verdict(page);
    await page.click("#share");
    link = await page.inputValue("#link");
    await page.reload();
    assert.equal(await verdict(page), "unwinnable");
  });
  await onSite(async (page) => {
    await page.goto("about:blank");
    await page.goto(link);
    assert.equal(await verdict(page), "unwinnable");
    assert.match(await hover(page, 4, 1), /door A/);
  });
});

test("work that examples have replaced comes back after a reload", () =>
  onSite(async (page) => {
    await paste(page, "#@.A>#");
    for (const example of ["Vault", "Rooms", "Crates"]) await page.click(`#examples >> text=${example}`);
    await verdict(page);
    await page.reload();
    assert.equal(await verdict(page), "safe");
    await page.click("#undo");
    assert.deepEqual([await verdict(page), await page.inputValue("#text")], ["unwinnable", "#@.A>#"]);
  }));

test("a level that is dropped again replaces its own file, and is the one answered", () =>
  onSite(async (page) => {
    for (const name of ["a/one.txt", "b/one.txt", "b/two.txt"]) written(`again/${name}`, "#@.>#");
    await give(page, "#folder", join(folder, "again"));
    await page.selectOption("#level", "again/b/two.txt");
    await verdict(page);
    assert.equal(await give(page, "#files", written("one.txt", "#@#>#")), "unwinnable");
    assert.equal(await page.inputValue("#level"), "again/b/one.txt");
  }));

test("bad input gets the command's message, and the last picture stays", () =>
  onSite(async (page) => {
    await paste(page, "#@.>#");
    await page.fill("#text", "#@\t>#");
    assert.equal(await verdict(page), "no answer");
    assert.match(await page.textContent("#summary"), /a tab has no meaning in this map/);
    assert.match(await hover(page, 3, 0), /exit/);
    truncateSync(written("huge.tmx", ""), 40 << 20);
    assert.equal(await give(page, "#files", join(folder, "huge.tmx")), "not read");
    assert.match(await page.textContent("#summary"), /huge.tmx: 40 MB is past/);
  }));

test("names stay text", () =>
  onSite(async (page) => {
    const name = "<img src=x onerror=console.log(1)>";
    const map = KEEP.replaceAll("brass", name.replace("<", "&lt;/script>&lt;"));
    await give(page, "#files", written(`${name}.tmx`, map));
    assert.match(await hover(page, 2, 4), /<img src=x/);
    await give(page, "#files", written("class.tmx", KEEP.replace("Coin", name.replace("<", "&lt;"))));
    assert.match((await questions(page)).join(), /<img src=x/);
    assert.equal(await page.locator("img").count(), 0);
  }));

test("a long search shows progress and can be stopped, offline too", () =>
  onSite(async (page) => {
    await page.context().setOffline(true);
    await paste(page, ["a#".repeat(40), "A#".repeat(40), `@${"a".repeat(20)}${".".repeat(59)}`, `A${"#".repeat(79)}`, `>${"#".repeat(79)}`].join("\n"));
    await page.check("#spend");
    await page.waitForSelector("#progress-words:has-text('tried')");
    await page.click("#stop");
    assert.equal(await verdict(page), "stopped");
    await page.click("#undo");
    assert.equal(await verdict(page), "safe");
  }));

test("on a phone all fits, and a tap picks a thing", () =>
  onSite(
    async (page) => {
      assert.equal(await page.locator("html").evaluate((it) => it.scrollWidth), 360);
      await page.locator("#view").scrollIntoViewIfNeeded();
      await page.touchscreen.tap(...(await placeOf(page, 12, 10)));
      assert.match(await page.textContent("#picked"), /At 12,10.*Exit/s);
    },
    { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
  ));
