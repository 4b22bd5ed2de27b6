// A service worker. It answers from the files of one build, so no host can keep the page waiting.
// A new build changes this script, which then fetches its files for the next visit.

interface WorkerEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

declare function skipWaiting(): Promise<void>;

const FILES = ["./", "main.js", "style.css", "gridkeep.wasm"];
const CACHE = `gridkeep ${BUILD}`;

async function install(): Promise<void> {
  await (await caches.open(CACHE)).addAll(FILES.map((it) => new Request(it, { cache: "no-cache" })));
  await skipWaiting();
}

async function dropOlder(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith("gridkeep") && name !== CACHE) await caches.delete(name);
}

async function respond(request: Request): Promise<Response> {
  return (await caches.match(request.url.replace(/index\.html(?=$|[?#])/, ""), { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

addEventListener("install", (event) => (event as WorkerEvent).waitUntil(install()));
addEventListener("activate", (event) => (event as WorkerEvent).waitUntil(dropOlder()));
addEventListener("fetch", (event) => (event as WorkerEvent).respondWith(respond((event as WorkerEvent).request)));
