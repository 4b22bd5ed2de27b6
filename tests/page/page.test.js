// Drives the pages that `--draw` writes. It needs `cargo build`, and Chromium on the PATH or in CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const gridkeep = join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "gridkeep");
const folder = mkdtempSync(join(tmpdir(), "gridkeep-"));
let browser;

before(async () => {
  const onPath = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Opens a command's page, runs `check` on it, and then expects no error and no request. */
async function withPage(commandLine, check) {
  const file = join(folder, "page.html");
  execFileSync(gridkeep, [...commandLine, "--draw", file]);
  const url = pathToFileURL(file).href;
  const page = await browser.newPage();
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.url() === url || trouble.push(request.url()));
  await page.goto(url);
  await check(page);
  await page.close();
  assert.deepEqual(trouble, []);
}

/** Points at a cell, found by the rulers, and returns what the page calls it. */
async function hover(page, x, y) {
  const ruler = (anchor, number) =>
    page.locator(`#map > text[font-size="11"][text-anchor="${anchor}"]`).nth(number).boundingBox();
  const [column, row] = [await ruler("middle", x), await ruler("end", y)];
  await page.mouse.move(column.x + column.width / 2, row.y + row.height / 2);
  return page.textContent("#pointed");
}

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
    const width = async () => (await page.locator("#map").boundingBox()).width;
    const fitted = await width();
    await page.click("#zoom-in");
    assert.ok((await width()) > fitted * 1.2);
    await page.keyboard.press("0");
    await page.click("#zoom-out");
    assert.ok((await width()) < fitted);
    assert.equal(await hover(page, 7, 4), "7,4: room 6, of 3 cells");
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
