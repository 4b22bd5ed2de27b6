// The controls around the picture: what is asked of which map, the brushes, and the buttons of a play.

import type { JSX } from "preact";

import type { Mode } from "../app.ts";
import type { Question } from "../engine/protocol.ts";
import type { Play } from "../play.ts";
import { brushesFor } from "../project/paint.ts";
import { baseName } from "../project/paths.ts";
import { QUESTIONS } from "../project/project.ts";
import { capitalised, type Option, type Props, Select } from "./parts.tsx";

export function Toolbar({ app, stage }: Props): JSX.Element {
  const [{ mode, brush }, { levels = [], maps, inventory }, { place, isWorld }] = [app, app.answers, app.project];
  const modes: Mode[] = ["look"];
  if ((inventory && app.answers.outcome.kind !== "refused") || mode === "play") modes.push("play");
  if (mode === "paint" || (mode === "play" ? inventory?.format === "text" : app.canvas)) modes.push("paint");
  // The list of levels has a world as one, and not every map of a long collection.
  const [isFileChosen, isMapChosen] = [isWorld && levels.length > 1, maps.length > 1 && (isWorld || maps.length > 20)];
  return (
    <>
      <div id="toolbar" class="row">
        {mode === "look" && <Select id="question" label="Question" value={place.question} options={QUESTIONS} onChoose={(it) => app.goTo({ question: it as Question })} />}
        {isFileChosen && <Select id="level" label="File" value={place.path} options={levels.map((it) => [it, baseName(it)])} onChoose={(path) => app.goTo({ path, index: 0 })} />}
        {isMapChosen && <Select id="map-in-file" label="Map" value={String(place.index)} options={maps.map((name, index): Option => [String(index), name ?? `Map ${index + 1}`])} onChoose={(it) => app.goTo({ index: Number(it) })} />}
        {stage.hasArt && <label><input type="checkbox" checked={!stage.root.classList.contains("art-hidden")} onChange={() => stage.root.classList.toggle("art-hidden")} /> Art</label>}
        {modes.length > 1 && (
          <span id="modes" class="end" role="group" aria-label="Mode">
            {modes.map((it) => <button key={it} id={it} aria-pressed={it === mode} onClick={() => app.setMode(it)}>{capitalised(it)}</button>)}
          </span>
        )}
      </div>
      {mode === "paint" && inventory && (
        <div id="brushes" class="row" role="group" aria-label="Brush">
          {brushesFor(inventory, app.settings).map((it) => (
            <button key={it.character} aria-pressed={it.character === brush.character} onClick={() => app.set({ brush: it })}><code>{it.character}</code> {it.words}</button>
          ))}
        </div>
      )}
    </>
  );
}

export function Pad({ play }: { play: Play }): JSX.Element {
  const key = (letter: string, label: string, face = label) => {
    const release = () => play.release(letter);
    // A click that no pointer made comes from the keyboard.
    const tap = ({ detail }: MouseEvent) => {
      if (detail === 0) play.press(letter);
      release();
    };
    return <button data-press={letter} aria-label={label} onPointerDown={() => play.press(letter)} onPointerUp={release} onPointerLeave={release} onPointerCancel={release} onClick={tap} onContextMenu={(it) => it.preventDefault()}>{face}</button>;
  };
  return (
    <div id="pad" class="row">
      {key("l", "Left", "←")}{key("u", "Up", "↑")}{key("d", "Down", "↓")}{key("r", "Right", "→")}
      {key("e", "Use")}
      {play.rate && key("j", "Jump")}
      <span class="hint">{play.rate ? "Arrows run and climb, Space jumps, E uses." : "Arrows move, Space flips a toggle or takes a portal."}</span>
      <span class="row end">
        <button id="take-back" title="Backspace" onClick={() => play.takeBack()}>Take back</button>
        <button id="restart" onClick={() => play.restart()}>Restart</button>
      </span>
    </div>
  );
}
