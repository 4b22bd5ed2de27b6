// The answer in words.

import type { ComponentChildren, JSX } from "preact";

import type { App } from "../app.ts";
import { needsJump, type Refusal, type Report, type Shown } from "../engine/protocol.ts";
import { baseName, shortNames } from "../project/paths.ts";
import { wordFor } from "../survey.ts";
import { capitalised, count, forThePage, pick, type Props } from "./parts.tsx";

const TONES: Partial<Record<string, string>> = { safe: "safe", won: "safe", softlock: "softlock", unwinnable: "unwinnable", lost: "unwinnable" };

type Told = [word: string, tone: string, details: ComponentChildren];

function headline({ assumes, verdict, status, steps, cost, optimal, lower_bound: least, treasure, rooms, kills }: Report): [word: string, tone: string] {
  const word = assumes?.length ? "undecided" : (verdict ?? status);
  if (word) return [word, TONES[word] ?? ""];
  if (treasure) return [`${treasure.collected} of ${treasure.total}`, ""];
  if (rooms !== undefined) return [count(rooms, "room"), ""];
  if (steps === undefined) return [count(kills ?? 0, "kill"), ""];
  if (steps === null) return least === null ? ["no route", "unwinnable"] : ["undecided", ""];
  const length = cost === steps ? count(steps, "step") : `cost ${Number(cost?.toFixed(3))}`;
  return [`${optimal ? "" : "at most "}${length}`, optimal ? "safe" : ""];
}

function ofAnswer({ play }: App, { report, summary, notes }: Shown): Told {
  const [word, tone] = headline(report);
  // A level's first sentence says what was read.
  const sentences = summary.slice(report.format ? 1 : 0).map((it) => forThePage(it.startsWith(`${word}: `) ? it.slice(word.length + 2) : it.replace(/^undecided, since /i, "")));
  if (play?.lostBy && report.status === "lost") sentences.push(`Move ${play.lostBy} lost it.`);
  if (play?.hasDied) sentences.push("The player died, and starts again.");
  return [word, tone, <p>{[...sentences, ...(play ? notes : [])].map(capitalised).join(" ")}</p>];
}

function ofRefusal(refusal: Refusal, path: string): Told {
  const { error, explained, missing } = refusal;
  if (error.includes("project.godot")) {
    const words = "A Godot scene uses other files of its project. Add the folder that holds project.godot.";
    return ["needs its folder", "", <><p>{words}</p><button class="main" onClick={() => pick("folder")}>Add the folder</button></>];
  } else if (needsJump(refusal)) {
    return ["needs a jump", "", <p>Set how high and how far the player jumps, with the two sliders.</p>];
  } else if (missing) {
    const words = `It uses ${baseName(missing)}. Add the game’s whole folder, or that file and any others like it.`;
    const buttons = <div class="row"><button class="main" onClick={() => pick("folder")}>Add the folder</button><button onClick={() => pick("files")}>Add {baseName(missing)}</button></div>;
    return ["needs a file", "", <><p>{words}</p>{buttons}</>];
  }
  const message = forThePage(explained.trim());
  const advice = /gridkeep legend|--start/.test(explained) && <p><b>Click a cell of the map, and say what is on it or start there.</b></p>;
  return ["no answer", "unwinnable", <>{message.includes(" |") ? <pre>{message}</pre> : <p class="message">{capitalised(message.replace(/^error: /, "").replace(`${path}: `, ""))}</p>}{advice}</>];
}

function told(app: App): Told {
  const { outcome } = app.answers;
  switch (outcome.kind) {
    case "shown":
      return ofAnswer(app, outcome.shown);
    case "refused":
      return ofRefusal(outcome.refusal, app.project.place.path);
    case "waiting":
      return ["reading", "", null];
    case "empty":
      return ["no level yet", "", <p>None of these files is a level. They are kept, so add one that uses them. To learn why a file is not read, add it by itself.</p>];
    case "searching":
      return ["searching", "", <p>This one takes longer. The picture is of what is known so far.</p>];
    case "stopped":
      return ["stopped", "", <><p>The search was stopped, so nothing is proven.</p><button onClick={() => app.setMode(app.mode)}>Search again</button></>];
  }
}

export function Verdict({ app }: Props): JSX.Element {
  const [[word, tone, details], { progress, maps }, { place, isWorld }] = [told(app), app.answers, app.project];
  const map = maps.length > 1 ? `${maps[place.index] ?? `Map ${place.index + 1}`}, in ` : "";
  return (
    <section id="answer" class={`${tone} ${app.answers.outcome.kind}`} aria-label="The answer">
      <div role="status">
        <p id="subject" class="hint">{app.history.isExample && "An example: "}{isWorld ? "All maps, as one game" : map + shortNames(app.answers.levels ?? [])(place.path)}</p>
        <h2 id="verdict">{word}</h2>
        <div id="summary">{details}</div>
        {tone === "safe" && !app.play && <Worst app={app} />}
      </div>
      {progress && (
        <div id="progress" class="row">
          <progress aria-labelledby="progress-words" />
          <button id="stop" onClick={() => app.answers.stop()}>Stop</button>
          <span id="progress-words" class="hint">{progress}</span>
        </div>
      )}
    </section>
  );
}

/** A good verdict must not be taken for that of the whole project. */
function Worst({ app }: { app: App }): JSX.Element | null {
  const { entries } = app.survey;
  const word = entries.length > 1 ? wordFor(entries[0]) : "safe";
  if (word === "safe" || word === "waiting") return null;
  const [{ path, index }, number] = [entries[0], entries.filter((it) => wordFor(it) === word).length];
  return <button id="worst" class="plain warning" onClick={() => app.goTo({ path, index })}>In the project: {count(number, "level")} {word}.</button>;
}

/** The findings, the warnings, and what was read. */
export function Notes({ app, stage }: Props): JSX.Element | null {
  const { outcome } = app.answers;
  if (outcome.kind !== "shown" || app.play) return null;
  const { report, summary, notes, warnings } = outcome.shown;
  const note = (text: string, index: number) => {
    const finding = report.findings?.[index];
    const at = finding && text.includes(`[${finding.code}]`) ? finding.at : null;
    const words = capitalised(forThePage(text.replace(/^(\d+\. )?\w+\[[\w-]+\]: /, "$1")));
    const content = at ? <button class="plain" title="Show on the map" onClick={() => stage.reveal([at.x, at.y])}>{words}</button> : words;
    return words && <li class={/^(?:\d+\. )?(error|warning)\[/.exec(text)?.[1]}>{content}</li>;
  };
  return (
    <ul id="notes">
      {notes.filter((it) => !it.startsWith("open: ")).map(note)}
      {warnings.map((it) => <li class="warning">{capitalised(forThePage(it))}</li>)}
      {report.format && <li>{summary[0]}</li>}
      {stage.missingArt.length > 0 && <li id="no-art">Add {stage.missingArt.slice(0, 3).join(", ")} to see the level’s own art.</li>}
    </ul>
  );
}
