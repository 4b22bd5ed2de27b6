// The map and the legend as text, and the ways to take them along.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { linkTo } from "../project/links.ts";
import { boardOf } from "../project/paint.ts";
import { baseName, folderOf, LEGEND } from "../project/paths.ts";
import { decode, editableText, legendOf, legendPath, type Project, withLegend, withoutFile, withText } from "../project/project.ts";
import { download, type Props } from "./parts.tsx";

const TEXTS = /\.(txt|xsb|sok|maze|in)$|^[^.]*$/i;
const LONGEST_TEXT = 1 << 18;
const TOO_LONG = "A link cannot carry all the files that this answer rests on. Send the game’s folder instead, with the legend in it.";

export function Texts({ app }: Props): JSX.Element | null {
  const [{ project }, { outcome, isBusy, maps, levels }] = [app, app.answers];
  const [shared, setShared] = useState<{ of: Project; link: string | undefined }>();
  if (app.play) return null;
  const { path } = project.place;
  const bytes = project.files.get(path);
  const text = bytes && TEXTS.test(baseName(path)) && bytes.length <= LONGEST_TEXT ? editableText(bytes) : undefined;
  const area = (id: string, label: string, value: string, edited: (project: Project, text: string) => Project) => (
    <textarea id={id} aria-label={label} rows={10} wrap="off" spellcheck={false} autocapitalize="off" value={value}
      onInput={(event) => app.change(edited(app.project, event.currentTarget.value), id)} onBlur={() => app.endGesture()} />
  );
  const share = () => {
    const { canvas } = app;
    const board = canvas?.isSokoban && maps.length > 1 ? boardOf(decode(bytes), canvas) : undefined;
    const link = outcome.kind === "shown" ? linkTo(project, outcome.shown.files, board) : undefined;
    setShared({ of: project, link });
    if (link) navigator.clipboard?.writeText(link).then(() => app.set({ notice: { words: "The link is copied." } }), () => {});
  };
  const folder = folderOf(legendPath(project));
  return (
    <section aria-labelledby="texts-title">
      <h2 id="texts-title">Take it along</h2>
      <div class="row">
        <button id="download" onClick={() => download(LEGEND, legendOf(project))}>Download the legend</button>
        <button id="share" disabled={outcome.kind !== "shown" || isBusy} onClick={share}>Share as a link</button>
      </div>
      {shared?.of === project && (shared.link ? <input id="link" type="text" aria-label="Link" readOnly value={shared.link} onFocus={(it) => it.currentTarget.select()} /> : <p id="no-link" class="warning">{TOO_LONG}</p>)}
      <p class="hint">The legend holds all that you have said. Put it {folder ? `into ${folder}` : "beside your levels"} as {LEGEND}, and the command gives the same verdicts.</p>
      <details><summary>The legend as text</summary>{area("legend-text", "The legend", legendOf(project), withLegend)}</details>
      {text !== undefined && (
        <details id="as-text">
          <summary>The map as text</summary>
          {area("text", "The map", text, withText)}
          <button id="download-text" onClick={() => download(baseName(path), text)}>Download {baseName(path)}</button>
        </details>
      )}
      {bytes && levels?.includes(path) && <button id="remove-file" class="plain hint" onClick={() => app.change(withoutFile(project, path))}>Take {baseName(path)} out of this project</button>}
    </section>
  );
}
