// What the tests of both pages share. They need `cargo build`, and Chromium on the PATH or in CHROMIUM.
// `BROWSER=firefox` takes Firefox from the PATH instead. Playwright 1.66 cannot drive Debian's, so an older one is used.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, before } from "node:test";

import { chromium, firefox } from "playwright-core";

export const gridkeep = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug", "gridkeep");
export const folder = mkdtempSync(join(tmpdir(), "gridkeep-"));
let browser;

before(async () => {
  const onPath = (name) => process.env.PATH.split(delimiter).map((place) => join(place, name)).find(existsSync);
  if (process.env.BROWSER === "firefox") browser = await firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox") });
  else browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Runs `check` on the page, and then expects no error and no request to anywhere else. */
export async function visit(url, check, options = {}) {
  const context = await browser.newContext(options);
  const [page, trouble] = [await context.newPage(), []];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("dialog", (dialog) => dialog.accept());
  page.on("pageerror", (error) => trouble.push(error.message));
  context.on("request", (request) => request.url().replace("blob:", "").startsWith(url) || trouble.push(request.url()));
  try {
    await page.goto(url);
    await check(page);
  } finally {
    await context.close();
  }
  assert.deepEqual(trouble, []);
}

/** Where the middle of a cell is on the screen. */
export function placeOf(page, x, y) {
  return page.locator("body").evaluate((body, [x, y]) => {
    const { origin, cell } = JSON.parse(body.querySelector("#data").text);
    const { a, d, e, f } = body.querySelector("#map").getScreenCTM();
    return [e + a * (origin[0] + (x + 0.5) * cell), f + d * (origin[1] + (y + 0.5) * cell)];
  }, [x, y]);
}

/** Points at a cell, and returns what the page calls it. */
export async function hover(page, x, y) {
  await page.mouse.move(...(await placeOf(page, x, y)));
  return page.textContent("#pointed");
}
