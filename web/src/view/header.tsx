// The project's name, the ways to add to it, and undo.

import type { JSX, TargetedEvent } from "preact";

import { ofPicker } from "../project/intake.ts";
import { openDialog, pick, type Props } from "./parts.tsx";

export function Header({ app }: Props): JSX.Element {
  const { name, isExample, past, future } = app.history;
  const verb = isExample || app.project.files.size === 0 ? "Open" : "Add";
  const take = ({ currentTarget: picker }: TargetedEvent<HTMLInputElement>) => {
    if (picker.files?.length) void app.drop(ofPicker(picker.files));
    picker.value = "";
  };
  return (
    <header>
      <h1><svg viewBox="0 0 5 5" aria-hidden="true"><path d="M0 0h1v1h1V0h1v1h1V0h1v5H3V3H2v2H0z" /></svg><span>gridkeep</span></h1>
      <button id="open-projects" title="Projects and examples" aria-haspopup="dialog" onClick={() => openDialog("projects")}>
        <span>{isExample ? `Example: ${name}` : name}</span>
      </button>
      <div id="adding" class="row">
        <button id="open-folder" onClick={() => pick("folder")}>{verb} folder</button>
        <button id="open-files" onClick={() => pick("files")}>{verb} files</button>
      </div>
      <div class="row">
        <button id="undo" class="quiet" title="Ctrl+Z" disabled={!(app.play ? app.play.canTakeBack : past.length > 0)} onClick={() => app.undo()}>Undo</button>
        <button id="redo" class="quiet" title="Ctrl+Shift+Z" disabled={app.play !== undefined || future.length === 0} onClick={() => app.redo()}>Redo</button>
        <button id="open-help" class="quiet" onClick={() => openDialog("help")}>Help</button>
      </div>
      <input id="files" type="file" multiple hidden onChange={take} />
      <input id="folder" type="file" hidden onChange={take} ref={(it) => void (it && (it.webkitdirectory = true))} />
    </header>
  );
}
