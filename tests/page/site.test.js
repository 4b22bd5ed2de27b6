// Does on the site what users do.

import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";

import { folder, hover, placeOf, visit } from "./browser.js";
import { choose, click, command, example, give, giveAfresh, host, KEEP, levels, onSite, paste, type, url, verdict, written } from "./site.js";

const accept = (page) => click(page, "#accept");
const questions = (page) => page.locator("#questions li").allTextContents();

async function answer(page, question, words) {
  await page.locator("#cards .card", { hasText: question }).getByRole("button", { name: words, exact: true }).click();
  return verdict(page);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key.length === 1 ? `Arrow${{ l: "Left", r: "Right", u: "Up", d: "Down" }[key]}` : key);
  return verdict(page);
}

/** What the command says of a file, with the page's legend beside it. */
async function byDownloadedLegend(page, file, question = "check") {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  await download.saveAs(join(file, "..", download.suggestedFilename()));
  return command(question, file);
}

test("each file gets the command's verdict, findings and open questions", () =>
  onSite(async (page) => {
    // The copies have no legend beside them, as the page has none.
    const copies = ["cellar.ldtk", "cellar.tmx", "cellar.txt", "vault.txt"].map((it) => written(it, readFileSync(`examples/levels/${it}`)));
    const others = [written("a.xsb", "######\n#$@ .#\n######"), written("b.txt", Buffer.from("\ufeff#@.A.a>#", "utf16le"))];
    for (const file of [...copies, ...others]) {
      const expected = command("check", file);
      assert.equal(await giveAfresh(page, "#files", file), expected.verdict, file);
      for (const { message } of expected.findings) assert.ok((await page.textContent("#notes")).includes(message.slice(1)));
      assert.deepEqual((await questions(page)).map((it) => it.slice(1)), expected.assumes.map((it) => it.message.slice(1)));
    }
    assert.equal(await giveAfresh(page, "#folder", "examples/mechanics"), command("check", "examples/mechanics").verdict);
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
    await giveAfresh(page, "#files", [...loose, written("extra.tmx", KEEP.replace('"Player"', '"Zork"'))]);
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

test("a folder can be dropped", () =>
  onSite(async (page) => {
    const [browser, data] = [await page.context().newCDPSession(page), { items: [], files: [resolve("examples/world")], dragOperationsMask: 1 }];
    for (const type of ["dragEnter", "dragOver", "drop"]) await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 400, data });
    await page.check("#world");
    assert.equal(await verdict(page), command("check", "--world", "examples/world").verdict);
  }));

test("a contest's input is told by its shape, and can be stepped through", () =>
  onSite(async (page) => {
    for (const [problem, answer, step] of [["keys", "3 of 6", /^Round 0/], ["rooms", "7 rooms", /\w/], ["defend", "17 kills", /^Turn 0/]]) {
      assert.equal(await paste(page, readFileSync(`examples/${problem}.txt`, "utf8")), answer);
      await page.click("#next");
      assert.match(await page.textContent("#caption"), step);
    }
    await paste(page, "3 3\n1 1 0\n0 1 0\n0 1 1");
    assert.equal(await page.inputValue("#question"), "check");
  }));

test("a legend made by clicks gives the command the same verdict", () =>
  onSite(async (page) => {
    assert.equal(await verdict(page), "softlock");
    await page.waitForSelector("#art[href]");
    await page.mouse.click(...(await placeOf(page, 8, 2)));
    await page.locator("#picked").getByLabel("What Coin is").selectOption("key");
    assert.equal(await verdict(page), "safe");
    assert.equal(await choose(page, "Grass", "wall"), "unwinnable");
    assert.equal(await click(page, "#undo"), "safe");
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
      assert.equal(await giveAfresh(page, "#folder", join(folder, `own${index}`)), "unwinnable");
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
    assert.equal(await type(page, "#legend-text", (await page.inputValue("#legend-text")).replace("[20, 2]", "[12, 9]")), "safe");
  }));

test("bad input gets the command's message, and the last picture stays", () =>
  onSite(async (page) => {
    await paste(page, "#@.>#");
    assert.equal(await type(page, "#text", "#@\t>#"), "no answer");
    assert.match(await page.textContent("#summary"), /a tab has no meaning in this map/);
    assert.match(await hover(page, 3, 0), /exit/);
    truncateSync(written("huge.tmx", ""), 40 << 20);
    assert.doesNotMatch(await page.textContent("#summary"), /--\w/);
    await give(page, "#files", join(folder, "huge.tmx"));
    assert.match(await page.textContent("#notice"), /huge.tmx: 40 MB is past/);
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

test("a refusal leaves a file's name as it is", () =>
  onSite(async (page) => {
    assert.equal(await give(page, "#files", written("notes.md", "hello there")), "no answer");
    assert.deepEqual([await page.textContent("#subject"), await page.textContent("#summary")], ["notes.md", "There is no map in this input"]);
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

test("a card is lit on the map, and one click answers it for a class or a layer", () =>
  onSite(async (page) => {
    const beasts = '<objectgroup name="beasts"><object id="90" name="gog" x="16" y="16"/><object id="91" name="magog" x="16" y="32"/></objectgroup></map>';
    const file = written("cards/castle.tmx", KEEP.replace("</map>", beasts));
    await give(page, "#files", file);
    await answer(page, "from the side", "from above");
    const card = page.locator("#cards .card", { hasText: "the gog" });
    await card.hover();
    assert.match(await page.getAttribute("#marks", "d"), /^M1 1h1/);
    await card.getByLabel("Answer for all 2 on layer beasts").check();
    await answer(page, "the gog", "ignore it");
    assert.doesNotMatch(await page.textContent("#cards"), /gog/);
    assert.equal(await answer(page, "use their keys up", "yes"), "softlock");
    assert.equal((await byDownloadedLegend(page, file)).verdict, "softlock");
  }));

test("the guesses of all levels are accepted at once", () =>
  onSite(async (page) => {
    await give(page, "#files", [written("all/a.tmx", KEEP), written("all/b.tmx", KEEP.replace('"Coin"', '"Zork"'))]);
    await click(page, "#accept-all");
    assert.deepEqual(await levels(page), ["a.tmx safe", "b.tmx safe"]);
  }));

test("a click on a world names the cell within its map, and picks it", () =>
  onSite(async (page) => {
    await example(page, "Two maps");
    const [name, left, top] = JSON.parse(await page.textContent("#data")).maps.find(([name]) => name === "crypt");
    assert.match(await hover(page, left + 5, top + 1), new RegExp(`^5,1 in ${name}: `));
    await page.mouse.click(...(await placeOf(page, left + 5, top + 1)));
    await verdict(page);
    assert.deepEqual([await page.textContent("#picked-title"), await page.inputValue("#level")], ["At 5,1", "crypt.txt"]);
  }));

test("a move that loses is told at once, and can be taken back", () =>
  onSite(async (page) => {
    await example(page, "Vault");
    await click(page, "#play");
    assert.equal(await press(page, ..."urll"), "playing");
    assert.match(await page.textContent("#summary"), /Holding key a/);
    assert.match(await hover(page, 3, 1), /door A, shut/);
    assert.equal(await press(page, ..."lul"), "lost");
    assert.match(await page.textContent("#summary"), /Move 4 lost it/);
    assert.equal(await press(page, "Control+z"), "lost");
    assert.equal(await click(page, "#take-back"), "playing");
    assert.equal(await press(page, "Space", ..."rrrrrdddll"), "won");
  }));

test("the sliders set the jump, and the level is played from the side", () =>
  onSite(async (page) => {
    await paste(page, "..........\n..........\n..........\n@a.......>\n###....###");
    await page.selectOption("#seen-from", "side");
    assert.equal(await verdict(page), "needs a jump");
    assert.equal(await page.isVisible("#open"), false);
    await page.fill("#jump-distance", "2");
    await verdict(page);
    assert.equal(await answer(page, "size", "that size"), "unwinnable");
    await page.fill("#jump-distance", "8");
    assert.equal(await verdict(page), "safe");
    await page.click("#play");
    await page.waitForSelector('[data-press="j"]');
    await page.keyboard.down("ArrowRight");
    await page.waitForSelector("#summary:has-text('died')");
    await page.keyboard.up("ArrowRight");
    // In the same frame, however slow the machine is.
    await page.evaluate(() => [" ", "ArrowRight"].forEach((key) => globalThis.dispatchEvent(new globalThis.KeyboardEvent("keydown", { key }))));
    await page.waitForSelector("#verdict:has-text('won')");
  }));

test("a stroke of paint is one change, and a brush brings its rule", () =>
  onSite(async (page) => {
    const dab = async (brush, x, y) => {
      await page.locator("#brushes").getByRole("button", { name: brush }).first().click();
      await page.mouse.click(...(await placeOf(page, x, y)));
      return verdict(page);
    };
    assert.equal(await paste(page, "Hall\n#######\n#@...>#\n#######"), "safe");
    await click(page, "#paint");
    await page.mouse.move(...(await placeOf(page, 2, 1)));
    await page.mouse.down();
    await page.mouse.move(...(await placeOf(page, 3, 1)));
    await page.mouse.up();
    assert.equal(await verdict(page), "unwinnable");
    assert.equal(await page.inputValue("#text"), "Hall\n#######\n#@##.>#\n#######\n");
    assert.equal(await click(page, "#undo"), "safe");
    assert.equal(await dab("pit", 4, 1), "unwinnable");
    assert.equal(await dab("crate", 2, 1), "safe");
    await example(page, "Crates");
    await click(page, "#paint");
    assert.equal(await dab("wall", 5, 2), "unwinnable");
  }));

test("two fingers move the view, and paint nothing", () =>
  onSite(
    async (page) => {
      await paste(page, "#######\n#@...>#\n#######");
      await click(page, "#paint");
      const [browser, [x, y]] = [await page.context().newCDPSession(page), await placeOf(page, 3, 1)];
      const fingers = (apart) => [{ x, y, id: 0 }, { x: x + apart, y, id: 1 }];
      for (const [type, touchPoints] of [["touchStart", fingers(0).slice(0, 1)], ["touchStart", fingers(40)], ["touchMove", fingers(90)], ["touchEnd", []]]) {
        await browser.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      assert.deepEqual([await verdict(page), await page.isDisabled("#undo")], ["safe", true]);
    },
    { hasTouch: true },
  ));

test("in a play on a phone, the verdict, the map and the buttons are all on the screen", async () => {
  for (const viewport of [{ width: 375, height: 635 }, { width: 844, height: 390 }]) {
    const check = async (page) => {
      await click(page, "#play");
      for (const part of ["#verdict", "#view", "#pad"]) {
        const { y, height } = await page.locator(part).boundingBox();
        assert.ok(y >= 0 && y + height <= viewport.height, `${part} at ${viewport.width}`);
      }
      assert.ok((await page.locator('[data-press="l"]').boundingBox()).height >= 44);
    };
    await onSite(check, { viewport, hasTouch: true, isMobile: true });
  }
});

test("the page takes files before the module has arrived, and later needs no host", async () => {
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  host.delay = (name) => name === "gridkeep.wasm" && arrival;
  await visit(url, async (page) => {
    await page.setInputFiles("#files", written("early.txt", "#@#>#"));
    await page.waitForSelector("#open-projects:has-text('early')");
    arrive();
    assert.equal(await verdict(page), "unwinnable");
    await page.evaluate(() => navigator.serviceWorker.ready);
    host.delay = () => new Promise(() => {});
    await page.reload();
    assert.equal(await verdict(page), "unwinnable");
  });
  host.delay = () => undefined;
});
