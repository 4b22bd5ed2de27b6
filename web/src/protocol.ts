// What passes between the page and its worker. The JSON is that of `crates/wasm`.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Point = [x: number, y: number];
export type Question = "check" | "route" | "keys" | "rooms" | "defend";

export interface Request {
  question: Question | "play" | "things";
  path: string;
  index: number;
  world: string | null;
  legend: string;
  seconds: number;
  presses: string;
}

export interface Place {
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
  findings?: { code: string; at: Place | null }[];
  assumes?: { message: string; at: Place | null }[];
  at?: Place;
  has_moved?: boolean;
  can_use?: boolean;
}

export interface Shown {
  report: Report;
  summary: string[];
  /** The first are the findings, in their order. */
  notes: string[];
  warnings: string[];
  /** The TOML of each guess that can be accepted. */
  guesses: string[];
  view: string | null;
}

export interface Kind {
  label: string;
  layer: string | null;
  rule: string;
  count: number;
  roles: string[];
  names: string[];
  runs: [x: number, y: number, length: number][];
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

export type Call =
  | { name: "start"; module: WebAssembly.Module }
  | { name: "add"; files: [string, Bytes][]; isAll: boolean }
  | { name: "levels" }
  | { name: "answer" | "things" | "settle"; request: Request };

export type Message = { reply: unknown } | { tried: number } | { crash: string };
