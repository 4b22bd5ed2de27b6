/**
 * A piece: column, row, place in `symbols`, and when it is shown (in the overview, from and until
 * which step, and whether it moves).
 * @typedef {[number, number, number, boolean, number, number, boolean]} Piece
 *
 * @typedef {object} Chart
 * @property {number} width
 * @property {number} height
 * @property {number} cell The side of a cell, in the map's units.
 * @property {[number, number]} origin Where the first cell starts.
 * @property {number[]} ground Runs of cells in reading order: a place in `zones`, then a length.
 * @property {string[]} zones
 * @property {string[]} symbols
 * @property {Piece[]} pieces
 * @property {[string, number][]} steps Each step's caption, and the rows by which pieces have moved.
 */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

const OVERVIEW = -1;
const LARGEST_CELL = 96;

/** @type {Chart} */
const chart = JSON.parse(element("data", HTMLScriptElement).text);
const map = element("map", SVGSVGElement);
const view = element("view", HTMLElement);
const slider = element("slider", HTMLInputElement);
const previous = element("previous", HTMLButtonElement);
const next = element("next", HTMLButtonElement);
const groups = map.querySelectorAll("g");
const natural = map.viewBox.baseVal;

const ground = new Uint32Array(chart.width * chart.height);
for (let run = 0, cell = 0; run < chart.ground.length; run += 2) {
  ground.fill(chart.ground[run], cell, (cell += chart.ground[run + 1]));
}

let step = OVERVIEW;
let scale = 1;
/** @type {{clientX: number, clientY: number} | undefined} */
let pointer;

/**
 * @param {boolean} inOverview
 * @param {number} from
 * @param {number} until
 * @returns {boolean}
 */
function isShown(inOverview, from, until) {
  return step === OVERVIEW ? inOverview : from <= step && step < until;
}

/** @returns {number} */
function shift() {
  return step === OVERVIEW ? 0 : chart.steps[step][1];
}

/** @param {number} wanted */
function showStep(wanted) {
  step = Math.max(OVERVIEW, Math.min(chart.steps.length - 1, wanted));
  for (const group of groups) {
    const { overview, from, until, moves } = group.dataset;
    const shown = isShown(overview !== undefined, Number(from), Number(until));
    group.setAttribute("display", shown ? "inline" : "none");
    if (shown && moves !== undefined) {
      group.setAttribute("transform", `translate(0 ${shift() * chart.cell})`);
    }
  }
  const hint = chart.steps.length > 0 ? " The buttons or arrow keys go through it step by step." : "";
  element("caption", HTMLElement).textContent =
    step === OVERVIEW ? `Overview.${hint}` : chart.steps[step][0];
  slider.valueAsNumber = step + 1;
  previous.disabled = step === OVERVIEW;
  next.disabled = step === chart.steps.length - 1;
  namePointedCell();
}

function namePointedCell() {
  let text = "Point at a cell to see what it is.";
  if (pointer) {
    const box = map.getBoundingClientRect();
    const x = Math.floor(((pointer.clientX - box.left) / scale - chart.origin[0]) / chart.cell);
    const y = Math.floor(((pointer.clientY - box.top) / scale - chart.origin[1]) / chart.cell);
    if (x >= 0 && x < chart.width && y >= 0 && y < chart.height) {
      const pieces = chart.pieces.filter(
        ([column, row, , inOverview, from, until, moves]) =>
          column === x && row + (moves ? shift() : 0) === y && isShown(inOverview, from, until),
      );
      const names = pieces.map((piece) => chart.symbols[piece[2]]);
      names.push(chart.zones[ground[y * chart.width + x]]);
      text = `${x},${y}: ${names.filter(Boolean).join("; ")}`.replace(/: $/, "");
    }
  }
  element("pointed", HTMLElement).textContent = text;
}

/** @returns {number} The scale at which the whole map is in view. */
function fittingScale() {
  const { width, height } = view.getBoundingClientRect();
  return Math.min((width - 4) / natural.width, (height - 4) / natural.height, 64 / chart.cell);
}

/**
 * Scales the map, keeping still the point under `fixed`, or else the middle of the view.
 * @param {number} wanted
 * @param {{clientX: number, clientY: number}} [fixed]
 */
function zoom(wanted, fixed) {
  const frame = view.getBoundingClientRect();
  const x = fixed?.clientX ?? frame.left + frame.width / 2;
  const y = fixed?.clientY ?? frame.top + frame.height / 2;
  const before = map.getBoundingClientRect();
  const oldScale = scale;
  scale = Math.max(fittingScale() / 2, Math.min(LARGEST_CELL / chart.cell, wanted));
  map.setAttribute("width", String(natural.width * scale));
  map.setAttribute("height", String(natural.height * scale));
  const after = map.getBoundingClientRect();
  view.scrollBy(
    after.left + ((x - before.left) * scale) / oldScale - x,
    after.top + ((y - before.top) * scale) / oldScale - y,
  );
  namePointedCell();
}

/** @type {Record<string, () => void>} */
const byButton = {
  previous: () => showStep(step - 1),
  next: () => showStep(step + 1),
  "zoom-in": () => zoom(scale * 1.5),
  "zoom-out": () => zoom(scale / 1.5),
  "zoom-fit": () => zoom(fittingScale()),
};
/** @type {Record<string, (() => void) | undefined>} */
const byKey = {
  ArrowLeft: byButton.previous,
  ArrowRight: byButton.next,
  Home: () => showStep(OVERVIEW),
  End: () => showStep(Infinity),
  "+": byButton["zoom-in"],
  "=": byButton["zoom-in"],
  "-": byButton["zoom-out"],
  0: byButton["zoom-fit"],
};

for (const [id, action] of Object.entries(byButton)) {
  element(id, HTMLButtonElement).addEventListener("click", action);
}
addEventListener("keydown", (event) => {
  const action = byKey[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
addEventListener("resize", byButton["zoom-fit"]);
slider.addEventListener("input", () => showStep(slider.valueAsNumber - 1));
map.addEventListener("pointermove", (event) => {
  if (pointer && event.buttons === 1 && event.pointerType === "mouse") {
    view.scrollBy(pointer.clientX - event.clientX, pointer.clientY - event.clientY);
  }
  pointer = event;
  namePointedCell();
});
map.addEventListener("pointerdown", (event) => {
  pointer = event;
  namePointedCell();
});
view.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(scale * Math.exp(-event.deltaY / 300), event);
  },
  { passive: false },
);

slider.max = String(chart.steps.length);
showStep(OVERVIEW);
zoom(fittingScale());
