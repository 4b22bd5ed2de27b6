// The legend's settings: how the game is seen and won, and the jump.

import type { JSX } from "preact";

import { type Option, type Props, Select } from "./parts.tsx";

const VIEWS: Option[] = [["", "not stated"], ["top", "from above"], ["side", "from the side"]];
const GOALS: Option[] = [
  ["", "the level’s own"],
  ["exit", "an exit"],
  ["treasure", "all treasure"],
  ["items", "all treasure and keys"],
  ["plates", "a crate on every plate"],
  ["floor", "all floor"],
  ["maps", "every map"],
];
/** Where the sliders stand before there is a jump. */
const FIRST_JUMP = { height: 3, distance: 5 };

export function GameSettings({ app }: Props): JSX.Element | null {
  const { settings, project, answers } = app;
  if (!settings || !answers.inventory) return null;
  const word = (name: string) => (value: string) => app.state({ [name]: value ? JSON.stringify(value) : undefined });
  const hasMaps = answers.maps.length > 1 || (answers.levels?.length ?? 0) > 1 || project.isWorld;
  return (
    <section id="game" aria-labelledby="game-title">
      <h2 id="game-title">The game</h2>
      <div class="fields">
        <label for="seen-from">Seen</label>
        <Select id="seen-from" label="View" value={settings.view ?? ""} options={VIEWS} onChoose={word("view")} />
        <label for="goal">Won by</label>
        <Select id="goal" label="Goal" value={settings.goal ?? ""} options={GOALS} onChoose={word("goal")} />
      </div>
      <label><input id="spend" type="checkbox" checked={settings.spends_keys === true} onChange={() => app.state({ "spend-keys": String(!settings.spends_keys) })} /> Doors use keys up</label>
      <label><input id="restarts" type="checkbox" checked={settings.can_restart} onChange={() => app.state({ restart: settings.can_restart ? undefined : "true" })} /> A player who is stuck can restart</label>
      {hasMaps && <label><input id="world" type="checkbox" checked={project.isWorld} onChange={() => app.change({ ...project, isWorld: !project.isWorld })} /> One game of linked maps</label>}
      {project.isWorld && answers.inventory.format === "tiled" && <p class="hint">No click can say where a door to another map leads. That takes a rule with <code>map</code> under The legend as text.</p>}
    </section>
  );
}

export function Jump({ app, stage }: Props): JSX.Element | null {
  const { settings } = app;
  if (settings?.view !== "side") return null;
  const hint = settings.height === null ? "Set how high and how far the player jumps." : "The green lines are where the player can get to.";
  if (settings.is_in_pixels) return <p class="hint">The legend gives the jump in pixels. Change it under The legend as text.</p>;
  const jump = { height: settings.height ?? FIRST_JUMP.height, distance: settings.distance ?? FIRST_JUMP.distance };
  const setJump = (more: Partial<typeof jump>) => {
    const { height, distance } = { ...jump, ...more };
    if (settings.height === null) app.state({ "player.jump": `{ height = ${height}, distance = ${distance} }` }, "jump");
    else app.state({ "player.jump.height": String(height), "player.jump.distance": String(distance) }, "jump");
  };
  const slider = (name: "height" | "distance", words: string, most: number) => (
    <>
      <label for={`jump-${name}`}>{words}</label>
      <input id={`jump-${name}`} type="range" min={0.5} max={Math.max(most, jump[name])} step={0.1} value={jump[name]}
        onInput={(event) => setJump({ [name]: event.currentTarget.valueAsNumber })} onChange={() => app.endGesture()} />
      <output>{settings[name] ?? "?"}</output>
    </>
  );
  const size = settings.size ?? stage.playerSize?.map((it) => Number(it.toFixed(2)));
  const side = (axis: number, words: string) => {
    const set = (value: number) => value > 0 && app.state({ "player.size": `[${(size ?? [1, 1]).with(axis, value).join(", ")}]` });
    return <input type="number" aria-label={words} min={0.1} step="any" placeholder="?" value={size?.[axis] ?? ""} onChange={(event) => set(event.currentTarget.valueAsNumber)} />;
  };
  return (
    <section id="jump" aria-labelledby="jump-title">
      <h2 id="jump-title">The player’s jump, in cells</h2>
      {!app.play && <p class="hint">{hint}</p>}
      <div class="fields sliders">{slider("height", "High", 12)}{slider("distance", "Far", 16)}</div>
      <div class="row">
        <span>Size {side(0, "The player’s width")} by {side(1, "The player’s height")}</span>
        <label><input id="air-jump" type="checkbox" checked={Boolean(settings.air_jumps)} onChange={() => app.state({ "player.air-jumps": settings.air_jumps ? undefined : "1" })} /> Double jump</label>
      </div>
    </section>
  );
}
