// Runs the library, off the page's thread. Each call gets one reply.

import start, { Workspace } from "../../generated/gridkeep_wasm.js";
import type { Call, Message } from "./protocol.ts";

let workspace: Workspace;

function tell(message: Message): void {
  postMessage(message);
}

async function reply(call: Call): Promise<unknown> {
  switch (call.name) {
    case "start":
      await start({ module_or_path: call.module });
      workspace = new Workspace();
      return null;
    case "add":
      if (call.isAll) {
        workspace.free();
        workspace = new Workspace();
      }
      for (const [path, bytes] of call.files) workspace.add(path, bytes);
      return null;
    default:
      return JSON.parse(workspace[call.name](JSON.stringify(call.request)));
  }
}

Object.assign(globalThis, {
  tellProgress: (tried: number) => tell({ tried }),
  tellStanding: (json: string) => tell({ standing: JSON.parse(json) }),
});
addEventListener("message", (event: MessageEvent<Call>) => {
  reply(event.data).then(
    (it) => tell({ reply: it }),
    (error: unknown) => tell({ crash: String(error) }),
  );
});
