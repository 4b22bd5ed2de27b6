// What the site is for, the list of projects, pasting and help.

import type { JSX, TargetedEvent } from "preact";

import type { App } from "../app.ts";
import { EXAMPLES } from "../project/examples.ts";
import { openDialog, pick, type Props } from "./parts.tsx";

const FORMATS = "Tiled, LDtk, Godot, RPG Maker, PICO-8, Sokoban and plain text";

/** It stands above an example, and by itself in a project with no files. */
export function Welcome({ app, isWhole }: { app: App; isWhole: boolean }): JSX.Element {
  return (
    <section id="welcome" class={isWhole ? "whole" : ""}>
      <div>
        <h2>Can your level be won? Can a player get stuck?</h2>
        <p>gridkeep tries every play, and shows you the one that goes wrong. It reads {FORMATS}. Drop your game’s folder here. No file leaves your browser.</p>
      </div>
      <div class="row">
        <button class="main" onClick={() => pick("folder")}>Open your game’s folder</button>
        {isWhole && <button onClick={() => pick("files")}>Open files</button>}
        <button onClick={() => openDialog("paste")}>Paste a map</button>
      </div>
      <Examples app={app} />
    </section>
  );
}

function Examples({ app }: { app: App }): JSX.Element {
  const { name: open, isExample } = app.history;
  return (
    <nav class="row examples" aria-label="Examples">
      <span class="hint">Examples</span>
      {EXAMPLES.map(([name, project]) => (
        <button key={name} aria-pressed={isExample && name === open} onClick={() => app.begin(name, project, true)}>{name}</button>
      ))}
    </nav>
  );
}

export function Dialogs({ app }: Props): JSX.Element {
  const { id, name } = app.history;
  const isKept = app.storage.list.some((it) => it.id === id);
  const paste = ({ currentTarget: form }: TargetedEvent<HTMLFormElement>) => {
    app.paste(String(new FormData(form).get("text")));
    form.reset();
  };
  const close = ({ currentTarget }: TargetedEvent<HTMLElement>) => currentTarget.closest("dialog")?.close();
  return (
    <>
      <dialog id="projects" aria-labelledby="projects-title">
        <form method="dialog">
          <div class="row"><h2 id="projects-title">Projects</h2><button class="quiet end" aria-label="Close">×</button></div>
          <p class="hint">Your projects are kept in this browser.</p>
          <ul id="kept">
            {app.storage.list.map((it) => (
              <li key={it.id}><button aria-current={it.id === id} onClick={() => it.id === id || app.openKept(it.id)}>{it.name}</button></li>
            ))}
          </ul>
          <div class="row">
            <button id="new-project" class="main" onClick={() => app.begin()}>New project</button>
            <button id="open-paste" onClick={() => openDialog("paste")}>Paste a map</button>
          </div>
          {isKept && (
            <div class="row">
              <label>Name <input id="name" type="text" key={id + name} defaultValue={name} onChange={(event) => app.rename(event.currentTarget.value)} /></label>
              <button id="remove-project" type="button" onClick={(event) => (close(event), app.removeProject())}>Remove this project</button>
            </div>
          )}
          <Examples app={app} />
        </form>
      </dialog>
      <dialog id="paste" aria-labelledby="paste-title">
        <form method="dialog" onSubmit={paste}>
          <h2 id="paste-title"><label for="pasted">Paste a map, or a contest’s input</label></h2>
          <textarea id="pasted" name="text" rows={12} wrap="off" spellcheck={false} autocapitalize="off" placeholder={"#######\n#@.a.A>\n#######"} />
          <div class="row">
            <button id="take-pasted" class="main">Open as a new project</button>
            <button type="button" onClick={close}>Cancel</button>
          </div>
        </form>
      </dialog>
      <dialog id="help" aria-labelledby="help-title">
        <form method="dialog">
          <div class="row"><h2 id="help-title">From a folder to a verdict</h2><button class="quiet end" aria-label="Close">×</button></div>
          <ol>
            <li><b>Drop your game’s folder.</b> It reads {FORMATS}. Drop it again after each change: what you have said about the game stays.</li>
            <li><b>Answer what is open.</b> A level’s file does not hold its game’s rules, so gridkeep asks, and proves nothing until you have answered. Click a thing on the map to say otherwise.</li>
            <li><b>Look at the worst level.</b> Step through the play that loses, or press <b>Play</b> and try it yourself.</li>
            <li><b>Download the legend.</b> That file holds your answers, and gives the gridkeep command the same verdicts.</li>
          </ol>
          <dl>
            <dt class="safe">Safe</dt><dd>It can be won, whatever the player has done.</dd>
            <dt class="softlock">Softlock</dt><dd>It can be won, but a player can get stuck.</dd>
            <dt class="unwinnable">Unwinnable</dt><dd>No play wins.</dd>
            <dt>Undecided</dt><dd>A question is open, or the search was too long.</dd>
          </dl>
          <p class="hint">A verdict is about walls, keys, doors, crates and jumps. It leaves out enemies, inertia and timing.</p>
        </form>
      </dialog>
    </>
  );
}
