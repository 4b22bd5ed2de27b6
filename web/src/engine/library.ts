// The library's module. Searches run in workers, but a legend is edited on the page's own thread, at once.

import start, { readSettings } from "../../generated/gridkeep_wasm.js";
import type { Settings } from "./protocol.ts";

export { withEntry, withSetting } from "../../generated/gridkeep_wasm.js";

export const MODULE: Promise<WebAssembly.Module> = load();
let hasArrived = false;

async function load(): Promise<WebAssembly.Module> {
  const response = await fetch("gridkeep.wasm").catch(() => undefined);
  if (!response?.ok) throw new Error("gridkeep could not be loaded. Check the connection, and reload the page.");
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await start({ module_or_path: module });
  hasArrived = true;
  return module;
}

/** `undefined` until the module has arrived, and while the text is no TOML. */
export function settingsOf(legend: string): Settings | undefined {
  try {
    return hasArrived ? JSON.parse(readSettings(legend)) : undefined;
  } catch {
    return undefined;
  }
}
