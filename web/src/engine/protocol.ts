// What passes between the page and its worker. The JSON is that of `crates/wasm`.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Point = [x: number, y: number];
export type Run = [x: number, y: number, length: number];
export type Question = "check" | "route" | "keys" | "rooms" | "defend";
export type Files = ReadonlyMap<string, Bytes>;

export interface Request {
  question?: Question | "play";
  path?: string;
  index?: number;
  world?: string | null;
  seconds?: number;
  presses?: string[];
  wants_picture?: boolean;
  answer?: [question: string, answer: string];
  paths?: string[];
  is_alone?: boolean;
}

export interface At {
  x: number;
  y: number;
}

/** The command's JSON, as far as the page reads it. */
export interface Report {
  width: number;
  height: number;
  format?: string;
  verdict?: string;
  likely?: string | null;
  status?: string;
  steps?: number | null;
  cost?: number | null;
  optimal?: boolean;
  lower_bound?: number | null;
  treasure?: { collected: number; total: number };
  rooms?: number;
  kills?: number;
  findings?: { code: string; at: At | null }[];
  assumes?: { message: string; at: At | null }[];
  at?: At;
  has_moved?: boolean;
  can_use?: boolean;
  feet?: Point;
  is_at_rest?: boolean;
  events?: number;
}

export interface Shown {
  report: Report;
  summary: string[];
  /** The first are the findings, in their order. */
  notes: string[];
  warnings: string[];
  view: string | null;
  /** Those that the answer rests on. */
  files: string[];
}

export interface Kind {
  label: string;
  layer: string | null;
  rule: string;
  count: number;
  roles: string[];
  names: string[];
  properties: string[];
  runs: Run[];
  variants: Kind[];
}

export interface Stamp {
  image: string;
  part: [left: number, top: number, width: number, height: number];
  size: Point;
  flips: [swapsAxes: boolean, mirrorsX: boolean, mirrorsY: boolean];
  corners: Point[];
}

export interface Inventory {
  width: number;
  height: number;
  format: string;
  kinds: Kind[];
  art: Stamp[];
}

export interface Things {
  maps: (string | null)[];
  inventory: Inventory | null;
  view: string | null;
}

export interface Refusal {
  error: string;
  explained: string;
  missing: string | null;
}

/** An open question. */
export interface Card {
  message: string;
  answers: string[];
  has_guess: boolean;
  asks_for_jump: boolean;
  cells: Point[];
}

export interface Standing {
  index: number;
  name: string | null;
  /** `null` if the map cannot be read. */
  verdict: string | null;
  likely: string | null;
  open: number;
}

export interface Settings {
  view: string | null;
  goal: string | null;
  spends_keys: boolean | null;
  can_restart: boolean;
  is_in_pixels: boolean;
  height: number | null;
  distance: number | null;
  size: number[] | null;
  air_jumps: number | null;
  characters: [characters: string, role: string][];
}

/** By the name of the call. */
export interface Replies {
  levels: string[];
  answer: Shown;
  things: Things;
  cards: Card[];
  settle: [path: string, legend: string][];
  /** Whether every map was told of. */
  survey: boolean;
}

export type Call =
  | { name: "start"; module: WebAssembly.Module }
  | { name: "add"; files: [string, Bytes][]; isAll: boolean }
  | { name: keyof Replies; request: Request };

export type Message = { reply: unknown } | { tried: number } | { standing: Standing } | { crash: string };

export function isRefusal(reply: unknown): reply is Refusal {
  return reply instanceof Object && "error" in reply;
}

export function needsJump({ error }: Refusal): boolean {
  return error.includes("has no jump");
}
