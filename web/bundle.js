// The part of `web/build` that turns the TypeScript, the styles and the examples into web/dist.

import { createHash } from "node:crypto";
import { copyFileSync, readFileSync } from "node:fs";

import { buildSync } from "esbuild";

const shared = { bundle: true, minify: true, target: "es2022", logLevel: "warning" };
// The worker is kept as text, so that a stopped one can be replaced with no network.
const [worker] = buildSync({ ...shared, entryPoints: ["web/src/engine/worker.ts"], write: false }).outputFiles;

buildSync({
  ...shared,
  entryPoints: { main: "web/src/main.tsx", style: "web/style.css" },
  outdir: "web/dist",
  define: { WORKER_SOURCE: JSON.stringify(worker.text) },
  loader: Object.fromEntries([".txt", ".toml", ".tmx", ".png", ".xsb"].map((it) => [it, "binary"])),
});
copyFileSync("web/index.html", "web/dist/index.html");

const digest = createHash("sha256");
for (const name of ["index.html", "main.js", "style.css", "gridkeep.wasm"]) digest.update(readFileSync(`web/dist/${name}`));
buildSync({ ...shared, entryPoints: ["web/src/offline.ts"], outdir: "web/dist", define: { BUILD: JSON.stringify(digest.digest("hex")) } });
