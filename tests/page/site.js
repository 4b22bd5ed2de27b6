// What the tests of the site share. They need `web/build` too.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";

import { folder, gridkeep, visit } from "./browser.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** A test may set `delay` to keep the requests for a file waiting on a promise. */
export const host = { delay: () => undefined };
const server = createServer(async ({ url }, response) => {
  const name = url === "/" ? "index.html" : url.slice(1);
  await host.delay(name);
  if (name === "blank") response.writeHead(200, { "content-type": "text/html" }).end('<!doctype html><link rel="icon" href="data:,">');
  else if (extname(name) in TYPES) response.writeHead(200, { "content-type": TYPES[extname(name)] }).end(readFileSync(join("web/dist", name)));
  else response.writeHead(404).end();
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
after(() => server.close().closeAllConnections());

export const url = `http://127.0.0.1:${server.address().port}/`;
export const KEEP = readFileSync("web/examples/keep.tmx", "utf8");

export function onSite(check, options) {
  return visit(url, async (page) => (await verdict(page), check(page)), { viewport: { width: 1360, height: 900 }, ...options });
}

export async function verdict(page) {
  await page.waitForSelector('body[aria-busy="false"]');
  return (await page.locator("#verdict").allTextContents())[0];
}

/** Each level's name and verdict, once all are known. */
export async function levels(page) {
  await verdict(page);
  await page.waitForSelector('#levels[aria-busy="false"]');
  await verdict(page);
  return page.locator("#levels button").evaluateAll((all) => all.map((it) => [...it.children].map((part) => part.textContent).join(" ")));
}

export async function click(page, target) {
  await page.click(target);
  return verdict(page);
}

export async function give(page, picker, files) {
  await page.setInputFiles(picker, files);
  return verdict(page);
}

export async function inProjects(page, target) {
  await page.click("#open-projects");
  await page.locator("#projects").locator(target).click();
}

export async function giveAfresh(page, picker, files) {
  await inProjects(page, "#new-project");
  return give(page, picker, files);
}

export async function example(page, name) {
  await inProjects(page, `.examples >> text=${name}`);
  return verdict(page);
}

export async function paste(page, text) {
  await inProjects(page, "#open-paste");
  await page.fill("#pasted", text);
  return click(page, "#take-pasted");
}

export async function choose(page, label, role) {
  await page.locator("#kinds").getByLabel(`What ${label} is`, { exact: true }).selectOption(role);
  return verdict(page);
}

export async function type(page, id, text) {
  await page.locator(id).evaluate((it) => (it.parentElement.open = true));
  await page.fill(id, text);
  return verdict(page);
}

export function command(...words) {
  return JSON.parse(spawnSync(gridkeep, [...words, "--json"], { encoding: "utf8" }).stdout.split("\n")[0]);
}

export function written(name, text) {
  mkdirSync(join(folder, name, ".."), { recursive: true });
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
