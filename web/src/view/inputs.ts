// What is heard anywhere on the page: a drop, a paste, a link and the keys.

import type { App } from "../app.ts";
import { ofDrop } from "../project/intake.ts";

const PRESSES: Partial<Record<string, string>> = { ArrowUp: "u", ArrowLeft: "l", ArrowRight: "r", ArrowDown: "d", " ": "j", e: "e" };

function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.closest("input[type=text], input[type=number], textarea, dialog") !== null;
}

export function listen(app: App): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", (event) => document.body.classList.toggle("dragging", event.relatedTarget !== null && hasFiles(event) === true));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    void app.drop(ofDrop(event.dataTransfer));
  });
  addEventListener("paste", (event) => {
    if (!isTyping(event)) app.paste(event.clipboardData?.getData("text") ?? "");
  });
  addEventListener("hashchange", () => app.openLink());
  addEventListener("blur", () => app.play?.release());
  // Before the viewer, which has its own use for the arrows, and before a button, which Space would click.
  addEventListener("keydown", (event) => void (!isTyping(event) && press(app, event) && event.preventDefault()), { capture: true });
  addEventListener("keyup", (event) => {
    const letter = PRESSES[event.key];
    if (!letter || !app.play || isTyping(event)) return;
    app.play.release(letter);
    event.preventDefault();
  });
}

/** Says whether the key was used. */
function press(app: App, { key, ctrlKey, metaKey, altKey, shiftKey, repeat }: KeyboardEvent): boolean {
  const [letter, command] = [PRESSES[key], ctrlKey || metaKey ? key.toLowerCase() : ""];
  if (command === "z" && !shiftKey) app.undo();
  else if (command === "z" || command === "y") app.redo();
  else if (command || altKey || shiftKey) return false;
  else if (key === "Escape" && app.picked) app.set({ picked: undefined });
  else if (key === "Backspace" && app.play) app.play.takeBack();
  else if (!letter || !app.play) return false;
  else if (!repeat || !app.play.rate) app.play.press(letter);
  return true;
}
