// Small things that several parts of the page use.

import type { JSX } from "preact";

import type { App } from "../app.ts";
import type { Stage } from "./stage.ts";

export interface Props {
  app: App;
  stage: Stage;
}

export type Option = [value: string, words: string];

interface SelectProps {
  id?: string;
  label: string;
  value: string;
  options: Option[];
  onChoose: (value: string) => void;
}

export function Select({ id, label, value, options, onChoose }: SelectProps): JSX.Element {
  return (
    <select id={id} aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
      {options.map(([value, words]) => (
        <option key={value} value={value}>{words}</option>
      ))}
    </select>
  );
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The library's words without its advice about the command, whose flags the page does not have. */
export function forThePage(text: string): string {
  const isForCommand = (part: string) => /(^|[\s(])--[a-z]{2}|`gridkeep [a-z]|a rule settles/.test(part);
  const plain = (sentence: string) => {
    const kept = sentence.replace(/ \(--[^)]*\)/g, "").split(/(?=; |, or )/).filter((part) => !isForCommand(part));
    const rest = kept.join("").replace(/^(; |, or )/, "");
    return rest && sentence.endsWith(".") && !rest.endsWith(".") ? `${rest}.` : rest;
  };
  const lines = text.split("\n").map((line) => (isForCommand(line) ? line.split(/(?<=[.?]) /).map(plain).join(" ").trim() : line));
  return lines.filter(Boolean).join("\n");
}

export function openDialog(id: string): void {
  document.querySelector<HTMLDialogElement>(`dialog#${id}`)?.showModal();
}

export function pick(id: "files" | "folder"): void {
  document.getElementById(id)?.click();
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
