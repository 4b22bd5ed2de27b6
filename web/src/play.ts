// A play by hand: what has been pressed, and what is held. The library plays it from the start each time.

import type { Report } from "./engine/protocol.ts";

/** After a longer gap, as in a hidden tab, the game has paused. */
const LONGEST_GAP = 100;

export class Play {
  /** Called when there is more to ask. */
  onPress: () => void = () => {};
  /** The move that lost the level, counted from 1, if a win was proven to be left before it. */
  lostBy: number | undefined;
  hasDied = false;
  /** Frames a second, once the level is known to be seen from the side. */
  rate: number | undefined;

  #presses: string[] = [];
  #waiting: string[] = [];
  readonly #held = new Set<string>();
  /** A tap may be over before the next frame. */
  readonly #tapped = new Set<string>();
  #isAtRest = false;
  #isWon = false;
  #lastWinnable = NaN;
  #animation = 0;
  /** Counts the restarts and the moves taken back, after which an answer on its way is out of date. */
  #round = 0;

  get canTakeBack(): boolean {
    return this.#presses.length > 0;
  }

  /** A letter of `ulrd`, `e` to use something, or `j` to jump. */
  press(letter: string): void {
    if (this.rate) {
      for (const it of [this.#held, this.#tapped]) it.add(letter);
      this.hasDied = false;
    } else {
      this.#waiting.push(letter === "j" ? "e" : letter);
      this.onPress();
    }
  }

  /** With no letter, all keys. */
  release(letter?: string): void {
    if (letter) this.#held.delete(letter);
    else this.#held.clear();
  }

  /** A move, or from the side a second. */
  takeBack(): void {
    if (this.#waiting.length > 0 && !this.rate) this.#waiting.pop();
    else this.restart(this.#presses.slice(0, -Math.round(this.rate ?? 1)));
  }

  restart(presses: string[] = []): void {
    [this.#presses, this.#waiting, this.#isAtRest, this.#isWon] = [presses, [], false, false];
    if (presses.length < (this.lostBy ?? 0)) this.lostBy = undefined;
    this.#round++;
    this.onPress();
  }

  end(): void {
    cancelAnimationFrame(this.#animation);
  }

  /** From above it adds one move at a time, so that each is judged. The report is to be given to `hear`. */
  next(): { presses: string[]; hear: (report: Report) => void } {
    const [added, round] = [this.#waiting.splice(0, this.rate ? Infinity : 1), this.#round];
    const presses = (this.#presses = [...this.#presses, ...added]);
    const hear = (report: Report) => {
      if (round !== this.#round) return;
      [this.#isAtRest, this.#isWon] = [report.is_at_rest === true, report.status === "won"];
      if (added.length > 0 && !report.has_moved && !this.rate) this.#presses = presses.slice(0, -1);
      else if (added.length > 0 && !report.has_moved && !this.#isWon) this.#die();
      if (report.status === "playing") this.#lastWinnable = this.#presses.length;
      if (report.status === "lost" && this.#presses.length === this.#lastWinnable + 1) this.lostBy = this.#presses.length;
      if (this.#waiting.length > 0) this.onPress();
    };
    return { presses, hear };
  }

  /** Starts the clock of a level that is seen from the side. */
  run(rate: number): void {
    if (this.rate) return;
    [this.rate, this.#waiting] = [rate, []];
    let [last, owed] = [performance.now(), 0];
    const tick = (now: number) => {
      this.#animation = requestAnimationFrame(tick);
      owed += (Math.min(LONGEST_GAP, Math.max(0, now - last)) * rate) / 1000;
      last = now;
      const [frames, keys] = [Math.floor(owed), [...this.#held, ...this.#tapped].join("")];
      owed -= frames;
      if (frames === 0 || this.#isWon || (this.#isAtRest && keys === "" && this.#lastFrame() === "+")) return;
      this.#waiting.push(...Array<string>(frames).fill(`+${keys}`));
      this.#tapped.clear();
      this.onPress();
    };
    this.#animation = requestAnimationFrame(tick);
  }

  #lastFrame(): string | undefined {
    return this.#waiting.at(-1) ?? this.#presses.at(-1);
  }

  #die(): void {
    this.hasDied = true;
    this.release();
    this.restart();
  }
}
