// What is open about the game: a card for each question that `init` asks.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import type { Card, Kind } from "../engine/protocol.ts";
import { capitalised, forThePage, type Option, type Props, Select } from "./parts.tsx";
import { covers } from "./stage.ts";

const BUTTONS = 3;
const MOST_GUESSES = 200;
const WORDS: Partial<Record<string, string>> = { top: "from above", side: "from the side", that: "that size", ignore: "ignore it" };

export function Cards(props: Props): JSX.Element | null {
  const { app } = props;
  const { outcome, cards, levels = [] } = app.answers;
  const open = outcome.kind === "shown" ? (outcome.shown.report.assumes ?? []) : [];
  // The sliders ask for the jump.
  const asked = cards.filter((it) => !it.asks_for_jump);
  if (app.play || open.length + asked.length === 0) return null;
  const hasGuess = open.length > cards.length || cards.some((it) => it.has_guess);
  const hasOthers = levels.length > 1 && !app.project.isWorld;
  return (
    <section id="open" aria-labelledby="open-title">
      <h2 id="open-title">{cards.length > 0 ? "Questions about your game" : "Are these guesses right?"}</h2>
      <p class="hint">A level’s file does not hold its game’s rules. Your answers hold for all levels, and the first also accepts the guesses that are firm.</p>
      {hasGuess && (
        <div class="row">
          <button id="accept" class="main" onClick={() => app.acceptGuesses(false)}>Accept these guesses</button>
          {hasOthers && <button id="accept-all" onClick={() => app.acceptGuesses(true)}>Accept for all levels</button>}
        </div>
      )}
      {open.length > 0 && (
        <details open={cards.length === 0}>
          <summary>All that is guessed here</summary>
          <ul id="questions">{open.slice(0, MOST_GUESSES).map((it) => <li>{capitalised(forThePage(it.message))}</li>)}</ul>
        </details>
      )}
      <ul id="cards">{asked.map((card) => <Question key={card.message} {...props} card={card} />)}</ul>
    </section>
  );
}

/** The layer of which the card's things are one of several sorts. */
function layerOf({ cells }: Card, kinds: Kind[]): Kind | undefined {
  const size = new Set(cells.map(String)).size;
  const isSame = (part: Kind) => part.runs.reduce((sum, run) => sum + run[2], 0) === size && cells.every((cell) => covers(part, cell));
  const layers = kinds.filter((it) => it.label.startsWith("layer ") && it.variants.some(isSame));
  return layers.length === 1 ? layers[0] : undefined;
}

function Question({ app, stage, card }: Props & { card: Card }): JSX.Element {
  const [question, ...rest] = capitalised(forThePage(card.message)).replace(/`(\w+)`/g, "$1").split(/(?<=\?) /);
  const { inventory } = app.answers;
  const layer = useMemo(() => (inventory && !app.project.isWorld ? layerOf(card, inventory.kinds) : undefined), [card, inventory]);
  const [isForLayer, setForLayer] = useState(false);
  const light = () => app.set({ lit: layer && isForLayer ? layer.runs : card.cells.map(([x, y]) => [x, y, 1]) });
  const options = card.answers.map((it): Option => [it, WORDS[it] ?? it]);
  const answer = (it: string) => (layer && isForLayer ? app.stateEntry("rule", `${layer.rule}\nrole = "${it}"`) : app.answerCard(card, it));
  return (
    <li class="card" onPointerEnter={light} onFocusIn={light} onPointerLeave={() => app.set({ lit: undefined })}>
      <h3>{card.cells.length > 0 ? <button class="plain" title="Show on the map" onClick={() => stage.reveal(card.cells[0])}>{question}</button> : question}</h3>
      <p class="hint">
        {rest.join(" ")}
        {card.message.includes("player start") && " Click a cell of the map, and then Start here."}
        {card.message.includes("--world") && " To follow it, tick One game of linked maps."}
      </p>
      <div class="row">
        {options.slice(0, BUTTONS).map(([it, words], index) => (
          <button key={it} class={index === 0 && card.has_guess ? "likely" : ""} onClick={() => answer(it)}>{words}</button>
        ))}
        {options.length > BUTTONS && <Select label={`Another answer to: ${question}`} value="" options={[["", "other…"], ...options.slice(BUTTONS)]} onChoose={answer} />}
      </div>
      {layer && <label class="hint"><input type="checkbox" checked={isForLayer} onChange={() => setForLayer(!isForLayer)} /> Answer for all {layer.count} on {layer.label}</label>}
    </li>
  );
}
