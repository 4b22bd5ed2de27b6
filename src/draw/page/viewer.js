/**
 * A piece: column, row, place in `symbols`, and when it is shown (in the overview, from and until
 * which step, and whether it moves).
 * @typedef {[number, number, number, boolean, number, number, boolean]} Piece
 * @typedef {[number, number]} Point
 *
 * @typedef {object} Chart
 * @property {number} width
 * @property {number} height
 * @property {number} cell The side of a cell, in the map's units.
 * @property {Point} origin Where the first cell starts.
 * @property {number[]} ground Runs of cells in reading order: a place in `zones`, then a length.
 * @property {string[]} zones
 * @property {string[]} symbols
 * @property {Piece[]} pieces
 * @property {[string, number, Point | null][]} steps Each step's caption, the rows by which pieces
 *   have moved, and the cell that it is about.
 * @property {[string, number, number, number, number][]} maps Those of a world: a name, a corner and a size.
 * @property {Point} [opening] Where to look first, if the whole map would be too small to read.
 * @property {Point} [player] Their size in cells, if they are seen from the side.
 * @property {Replay} [replay] If it is there, the controls go through its frames, and not the steps.
 *
 * @typedef {object} Replay
 * @property {number} rate Frames a second.
 * @property {[Point, number, number, string][]} frames Each has the middle of the player's feet, the step
 *   that is shown, its number in its play, and the press.
 *
 * @typedef {object} Camera
 * @property {Point} centre In the map's units.
 * @property {number} scale Pixels to a unit.
 */

const OVERVIEW = -1;
/** These three are in pixels. */
const LARGEST_CELL = 96;
const READABLE_CELL = 22;
const LONGEST_CLICK = 6;
/** More cannot be restyled smoothly. */
const MOST_ENLARGED = 2000;
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @template {Element} T
 * @param {Element} root
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(root, id, kind) {
  const found = root.querySelector(`#${id}`);
  if (!(found instanceof kind)) throw new Error(`the viewer has no ${id}`);
  return found;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** Brings the markup of `viewer.html` to life. */
export class Viewer {
  /** Told of a click on a cell, and of Enter. @type {(cell: Point) => void} */
  onPick = () => {};
  /** While it is set, a drag is told to it and does not pan. @type {((cell: Point) => void) | undefined} */
  onDrag;
  /** Told when such a drag ends, and whether it was one, and no pinch. @type {(isKept: boolean) => void} */
  onDragEnd = () => {};
  /** What else there is to say of a cell. @type {(cell: Point) => string[]} */
  namesAt = () => [];
  /** `undefined` while the whole map is fitted in. @type {Camera | undefined} */
  camera;
  /** @type {Point | undefined} */
  cursor;

  #step = OVERVIEW;
  /** The slider's place: a step, or a frame of the replay. */
  #place = OVERVIEW;
  /** The animation's request, while the replay runs. */
  #running = 0;
  #player = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  #runButton = document.createElement("button");
  #listening = new AbortController();
  #resizes = new ResizeObserver(() => this.#look());
  /** Where each pointer that is down was last. @type {Map<number, Point>} */
  #pointers = new Map();
  #travel = 0;
  #enlargement = 1;
  /** Where the mouse is, while the cursor follows it. @type {Point | undefined} */
  #mouse;
  #root;
  #view;
  #ground;
  /** @type {Point} */
  #size;
  #frame = document.createElementNS("http://www.w3.org/2000/svg", "rect");

  /**
   * @param {HTMLElement} root
   * @param {Viewer} [before] The one that it replaces, whose zoom it keeps on a map of the same size.
   */
  constructor(root, before) {
    this.#root = root;
    /** @type {Chart} */
    this.chart = JSON.parse(element(root, "data", HTMLScriptElement).text);
    this.map = element(root, "map", SVGSVGElement);
    this.#view = element(root, "view", HTMLElement);
    this.#size = [this.map.viewBox.baseVal.width, this.map.viewBox.baseVal.height];
    const { width, height, ground, steps } = this.chart;
    this.#ground = new Uint32Array(width * height);
    for (let run = 0, cell = 0; run < ground.length; run += 2) {
      this.#ground.fill(ground[run], cell, (cell += ground[run + 1]));
    }
    const isResumed = before?.chart.width === width && before.chart.height === height;
    if (isResumed) {
      [this.camera, this.cursor] = [before.camera, before.cursor];
      [this.#pointers, this.#travel, this.#mouse] = [before.#pointers, before.#travel, before.#mouse];
    }
    before?.close();
    for (const [, x, y, across, down] of this.chart.maps) {
      const outline = document.createElementNS("http://www.w3.org/2000/svg", "rect");
      outline.classList.add("outline");
      this.#outline(outline, [x, y], [across, down]);
      this.map.querySelector(".rulers")?.after(outline);
    }
    this.#frame.id = "cursor";
    this.map.append(this.#frame);
    if (this.chart.replay) {
      this.#player.id = "player";
      this.#frame.before(this.#player);
      Object.assign(this.#runButton, { id: "run", type: "button", title: "P", textContent: "Replay" });
      element(root, "previous", HTMLButtonElement).before(this.#runButton);
    }
    element(root, "slider", HTMLInputElement).max = String(this.#last() + 1);
    element(root, "stepping", HTMLElement).hidden = steps.length === 0;
    element(root, "caption", HTMLElement).hidden = steps.length === 0;
    this.#listenToControls();
    this.#listenToPointers();
    this.#resizes.observe(this.#view);
    this.#showGroups();
    this.showStep(OVERVIEW);
    if (this.chart.opening && !isResumed) this.#follow(this.chart.opening, true);
    this.#look();
  }

  close() {
    this.#pause();
    this.#listening.abort();
    this.#resizes.disconnect();
  }

  /** @param {number} wanted A step, or a frame of the replay. */
  showStep(wanted) {
    this.#pause();
    this.#show(wanted);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { steps, replay } = this.chart;
    const [wasOverview, place] = [this.#place === OVERVIEW, clamp(wanted, OVERVIEW, this.#last())];
    const frame = replay?.frames[place];
    const step = frame?.[1] ?? place;
    this.#place = place;
    if (step !== this.#step) {
      this.#step = step;
      this.#showGroups();
    }
    const caption = step === OVERVIEW ? "Overview. The arrows step through it." : steps[step][0];
    element(this.#root, "caption", HTMLElement).textContent = frame ? `${caption} Frame ${frame[2]}: ${frame[3]}.` : caption;
    element(this.#root, "slider", HTMLInputElement).valueAsNumber = place + 1;
    // A button that is disabled would lose the keyboard's focus.
    element(this.#root, "previous", HTMLButtonElement).ariaDisabled = String(place === OVERVIEW);
    element(this.#root, "next", HTMLButtonElement).ariaDisabled = String(place === this.#last());
    this.#player.setAttribute("display", "none");
    const focus = steps[step]?.[2];
    if (frame) this.putPlayer(frame[0], wasOverview);
    else if (focus) this.#follow([focus[0] + 0.5, focus[1] + 0.5], wasOverview);
    if (place !== OVERVIEW && !this.#running) this.#view.scrollIntoView({ block: "nearest" });
    this.#nameCell();
  }

  /**
   * @param {Point} feet Their middle, in cells.
   * @param {boolean} mayZoom
   */
  putPlayer([x, y], mayZoom) {
    const [width, height] = this.chart.player ?? [1, 1];
    this.#player.setAttribute("display", "inline");
    this.#outline(this.#player, [x - width / 2, y - height], [width, height]);
    this.#follow([x, y], mayZoom);
  }

  /** @returns {number} The slider's last place. */
  #last() {
    return (this.chart.replay?.frames ?? this.chart.steps).length - 1;
  }

  #showGroups() {
    for (const group of this.map.querySelectorAll("g")) {
      const { overview, from, until, moves } = group.dataset;
      if (from === undefined) continue;
      const shown = this.#isShown(overview !== undefined, Number(from), Number(until));
      group.setAttribute("display", shown ? "inline" : "none");
      if (shown && moves !== undefined) group.setAttribute("transform", `translate(0 ${this.#shift() * this.chart.cell})`);
    }
  }

  /**
   * @param {SVGRectElement} rect
   * @param {Point} corner In cells, as is the size.
   * @param {Point} size
   */
  #outline(rect, [x, y], [width, height]) {
    const { origin, cell } = this.chart;
    const box = { x: origin[0] + x * cell, y: origin[1] + y * cell, width: width * cell, height: height * cell };
    for (const [name, value] of Object.entries(box)) rect.setAttribute(name, String(value));
  }

  /**
   * Keeps a point in the middle part of the view, as a game's camera does.
   * @param {Point} point In cells.
   * @param {boolean} mayZoom
   */
  #follow(point, mayZoom) {
    const { origin, cell } = this.chart;
    const [x, y] = point.map((it, axis) => origin[axis] + it * cell);
    if (mayZoom && this.#aimed().scale * cell < READABLE_CELL / 2) this.#aim([x, y], READABLE_CELL / cell);
    if (!this.camera) return;
    const { centre, scale } = this.camera;
    const [left, top] = [x, y].map((at, axis) => {
      const [half, whole] = [this.#extent()[axis] / 2 / scale, this.#size[axis]];
      return 2 * half > whole ? whole / 2 : clamp(clamp(centre[axis], at - half / 3, at + half / 3), half, whole - half);
    });
    this.#aim([left, top], scale);
  }

  /** Runs to the end of a play. From there, it goes on with the next. */
  #run() {
    if (!this.chart.replay) return;
    const { frames, rate } = this.chart.replay;
    let [first, started] = [Math.max(0, this.#place), 0];
    if (!frames[first + 1]?.[2]) first = (first + 1) % frames.length;
    let last = first;
    while (frames[last + 1]?.[2]) last++;
    /** @param {number} now */
    const advance = (now) => {
      started ||= now;
      this.#show(Math.min(last, first + Math.floor(((now - started) * rate) / 1000)));
      if (this.#place === last) this.#pause();
      else this.#running = requestAnimationFrame(advance);
    };
    this.#running = requestAnimationFrame(advance);
    this.#runButton.textContent = "Pause";
    element(this.#root, "caption", HTMLElement).ariaLive = "off";
  }

  #pause() {
    if (!this.#running) return;
    cancelAnimationFrame(this.#running);
    [this.#running, this.#runButton.textContent] = [0, "Replay"];
    this.#root.querySelector("#caption")?.setAttribute("aria-live", "polite");
  }

  /**
   * Pans as little as it takes to have the cell in view.
   * @param {Point} cell
   */
  reveal(cell) {
    if (!this.camera) return;
    const { centre, scale } = this.camera;
    const half = this.#extent().map((pixels) => Math.max(0, pixels / 2 / scale - 1.5 * this.chart.cell));
    const [x, y] = cell.map((it, axis) => this.chart.origin[axis] + (it + 0.5) * this.chart.cell);
    this.#aim([clamp(centre[0], x - half[0], x + half[0]), clamp(centre[1], y - half[1], y + half[1])], scale);
  }

  /**
   * Puts the cursor on the cell, at a zoom at which it can be read.
   * @param {Point} cell
   */
  goTo(cell) {
    const { origin, cell: side } = this.chart;
    [this.cursor, this.#mouse] = [cell, undefined];
    if (this.#aimed().scale * side < READABLE_CELL / 2) {
      this.#aim([origin[0] + (cell[0] + 0.5) * side, origin[1] + (cell[1] + 0.5) * side], READABLE_CELL / side);
    }
    this.reveal(cell);
    this.#nameCell();
  }

  /**
   * @param {boolean} inOverview
   * @param {number} from
   * @param {number} until
   * @returns {boolean}
   */
  #isShown(inOverview, from, until) {
    return this.#step === OVERVIEW ? inOverview : from <= this.#step && this.#step < until;
  }

  /** @returns {number} */
  #shift() {
    return this.chart.steps[this.#step]?.[1] ?? 0;
  }

  /** @returns {Point} The view's width and height in pixels. */
  #extent() {
    return [this.#view.clientWidth || 1, this.#view.clientHeight || 1];
  }

  /** @returns {Camera} */
  #fitted() {
    const [[width, height], [across, down]] = [this.#extent(), this.#size];
    return { centre: [across / 2, down / 2], scale: Math.min(width / across, height / down, 72 / this.chart.cell) };
  }

  /** @returns {Camera} */
  #aimed() {
    return this.camera ?? this.#fitted();
  }

  /**
   * @param {Point} centre
   * @param {number} scale
   */
  #aim([x, y], scale) {
    // Some of the map always stays in view.
    const [reachX, reachY] = this.#extent().map((pixels) => (0.45 * pixels) / scale);
    this.camera = { centre: [clamp(x, -reachX, this.#size[0] + reachX), clamp(y, -reachY, this.#size[1] + reachY)], scale };
    this.#look();
  }

  #look() {
    const { centre, scale } = this.#aimed();
    const [width, height] = this.#extent().map((pixels) => pixels / scale);
    this.map.setAttribute("viewBox", `${centre[0] - width / 2} ${centre[1] - height / 2} ${width} ${height}`);
    const { cell, pieces } = this.chart;
    // Symbols grow past their cells, but not so far that they would cover the map.
    const room = Math.sqrt((this.chart.width * this.chart.height) / pieces.length) / 2;
    const enlargement = pieces.length > MOST_ENLARGED ? 1 : Math.min(READABLE_CELL / (cell * scale), room);
    this.#enlargement = enlargement;
    this.map.classList.toggle("enlarged", enlargement > 1);
    if (enlargement > 1) this.map.style.setProperty("--enlargement", enlargement.toFixed(1));
    this.#nameCell();
  }

  /**
   * @param {Point} client
   * @returns {Point} How far that is from the middle of the view, in pixels.
   */
  #offset([x, y]) {
    const box = this.map.getBoundingClientRect();
    return [x - box.left - box.width / 2, y - box.top - box.height / 2];
  }

  /**
   * @param {Point} client
   * @returns {Point | undefined}
   */
  #cellAt(client) {
    const [{ centre, scale }, { origin, cell, width, height }] = [this.#aimed(), this.chart];
    const [x, y] = this.#offset(client).map((it, axis) => Math.floor((centre[axis] + it / scale - origin[axis]) / cell));
    return x >= 0 && x < width && y >= 0 && y < height ? [x, y] : undefined;
  }

  /**
   * The same, but an enlarged symbol counts as far as it reaches.
   * @param {Point} client
   * @returns {Point | undefined}
   */
  #thingAt(client) {
    let found = this.#cellAt(client);
    if (!found || this.onDrag || this.#enlargement <= 1) return found;
    let [[x, y], nearest] = [found, this.#enlargement / 2];
    for (const piece of this.chart.pieces) {
      const at = this.#placeOf(piece);
      if (at && Math.hypot(at[0] - x, at[1] - y) < nearest) [found, nearest] = [at, Math.hypot(at[0] - x, at[1] - y)];
    }
    return found;
  }

  /**
   * @param {Piece} piece
   * @returns {Point | undefined} Where it is now, if it is shown.
   */
  #placeOf([column, row, , inOverview, from, until, moves]) {
    return this.#isShown(inOverview, from, until) ? [column, row + (moves ? this.#shift() : 0)] : undefined;
  }

  /**
   * @param {Point} cell
   * @returns {{name: string, within: Point} | undefined} The map of a world that has it.
   */
  mapAt([x, y]) {
    const map = this.chart.maps.find(([, left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height);
    return map && { name: map[0], within: [x - map[1], y - map[2]] };
  }

  /**
   * Keeps still the point under `fixed`, or else the middle of the view.
   * @param {number} factor
   * @param {Point} [fixed]
   */
  #zoom(factor, fixed) {
    const [{ centre, scale }, [dx, dy]] = [this.#aimed(), fixed ? this.#offset(fixed) : [0, 0]];
    const wanted = clamp(scale * factor, this.#fitted().scale / 2, LARGEST_CELL / this.chart.cell);
    const slip = 1 / scale - 1 / wanted;
    this.#aim([centre[0] + dx * slip, centre[1] + dy * slip], wanted);
  }

  /**
   * @param {number} dx In pixels.
   * @param {number} dy
   */
  #pan(dx, dy) {
    const { centre, scale } = this.#aimed();
    this.#aim([centre[0] + dx / scale, centre[1] + dy / scale], scale);
  }

  #nameCell() {
    const { width, pieces, symbols, zones } = this.chart;
    if (this.#mouse) this.cursor = this.#thingAt(this.#mouse);
    let text = "Point at a cell to see what it is.";
    this.#frame.setAttribute("display", this.cursor ? "inline" : "none");
    if (this.cursor) {
      const [x, y] = this.cursor;
      this.#outline(this.#frame, this.cursor, [1, 1]);
      const here = pieces.filter((it) => it[0] === x && this.#placeOf(it)?.[1] === y);
      const map = this.mapAt(this.cursor);
      const names = [...here.map((it) => symbols[it[2]]), zones[this.#ground[y * width + x]], ...this.namesAt([x, y])];
      text = `${map ? `${map.within} in ${map.name}` : this.cursor}: ${[...new Set(names)].filter(Boolean).join("; ")}`.replace(/: $/, "");
    }
    element(this.#root, "pointed", HTMLElement).textContent = text;
  }

  /**
   * A quick hand skips cells between two events.
   * @param {Point} from
   * @param {Point} to
   */
  #drag([x, y], [endX, endY]) {
    const stops = Math.ceil((2 * Math.hypot(endX - x, endY - y)) / (this.#aimed().scale * this.chart.cell)) || 1;
    for (let stop = 1; this.onDrag && stop <= stops; stop++) {
      const cell = this.#cellAt([x + ((endX - x) * stop) / stops, y + ((endY - y) * stop) / stops]);
      if (cell) this.onDrag(cell);
    }
  }

  /** @param {Point} by */
  #moveCursor([dx, dy]) {
    const { width, height } = this.chart;
    const box = this.map.getBoundingClientRect();
    const [x, y] = this.cursor ?? this.#cellAt([box.left + box.width / 2, box.top + box.height / 2]) ?? [0, 0];
    this.goTo([clamp(x + dx, 0, width - 1), clamp(y + dy, 0, height - 1)]);
  }

  #listenToControls() {
    const { signal } = this.#listening;
    const fit = () => {
      this.camera = undefined;
      this.#look();
    };
    /** @param {number} factor */
    const zoom = (factor) => {
      this.#mouse = undefined;
      this.#zoom(factor);
      if (this.cursor) this.reveal(this.cursor);
    };
    /** @type {[string, string[], () => void][]} */
    const controls = [
      ["previous", [",", "ArrowLeft"], () => this.showStep(this.#place - 1)],
      ["next", [".", "ArrowRight"], () => this.showStep(this.#place + 1)],
      ["zoom-in", ["+", "="], () => zoom(1.5)],
      ["zoom-out", ["-"], () => zoom(1 / 1.5)],
      ["zoom-fit", ["0"], fit],
      [this.#runButton.id, ["p"], () => (this.#running ? this.#pause() : this.#run())],
      ["", ["Home"], () => this.showStep(OVERVIEW)],
      ["", ["End"], () => this.showStep(Infinity)],
    ];
    for (const [id, , action] of controls) {
      if (id) element(this.#root, id, HTMLButtonElement).addEventListener("click", action, { signal });
    }
    for (const button of this.#root.querySelectorAll("button")) {
      const { step } = button.dataset;
      if (!step) continue;
      const place = this.chart.replay?.frames.findIndex((it) => it[1] === Number(step)) ?? Number(step);
      button.addEventListener("click", () => this.showStep(place), { signal });
    }
    const slider = element(this.#root, "slider", HTMLInputElement);
    slider.addEventListener("input", () => this.showStep(slider.valueAsNumber - 1), { signal });
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const [arrow, isOnMap] = [ARROWS[event.key], event.target === this.#view];
      const action = controls.find(([, keys]) => keys.includes(event.key))?.[2];
      const isTyping = event.target !== slider && event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
      if (isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
      if (arrow && event.shiftKey) this.#pan(80 * arrow[0], 80 * arrow[1]);
      else if (arrow && isOnMap) this.#moveCursor(arrow);
      else if (isOnMap && this.cursor && ["Enter", " "].includes(event.key)) this.onPick(this.cursor);
      else if (action) action();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", press, { signal });
  }

  #listenToPointers() {
    const { signal } = this.#listening;
    /** @param {PointerEvent} event */
    const move = (event) => {
      /** @type {Point} */
      const at = [event.clientX, event.clientY];
      const last = this.#pointers.get(event.pointerId);
      const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (last) {
        this.#pointers.set(event.pointerId, at);
        this.#travel += Math.hypot(at[0] - last[0], at[1] - last[1]);
        if (other) this.#zoom(Math.hypot(at[0] - other[0], at[1] - other[1]) / (Math.hypot(last[0] - other[0], last[1] - other[1]) || 1), other);
        else if (!this.onDrag && this.#travel > LONGEST_CLICK) this.#pan(last[0] - at[0], last[1] - at[1]);
      } else if (!(event.target instanceof Node && this.map.contains(event.target))) {
        this.#mouse = undefined;
        return;
      }
      this.#mouse = event.pointerType === "mouse" ? at : undefined;
      this.cursor = this.#thingAt(at);
      if (last && this.#travel < Infinity) this.#drag(last, at);
      this.#nameCell();
    };
    /** @param {PointerEvent} event */
    const down = (event) => {
      if (event.button !== 0) return;
      this.#travel = this.#pointers.size === 0 ? 0 : Infinity;
      if (this.#pointers.size > 0) this.onDragEnd(false);
      this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
      move(event);
    };
    /** @param {PointerEvent} event */
    const up = (event) => {
      if (!this.#pointers.delete(event.pointerId)) return;
      const isKept = event.type === "pointerup";
      if (this.onDrag) this.onDragEnd(isKept);
      else if (isKept && this.#travel <= LONGEST_CLICK && this.cursor) this.onPick(this.cursor);
    };
    /** @param {WheelEvent} event */
    const turn = (event) => {
      event.preventDefault();
      this.#zoom(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200) / 300), [event.clientX, event.clientY]);
    };
    // A drag goes on outside the map, and while the map is replaced.
    this.map.addEventListener("pointerdown", down, { signal });
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", up, { signal });
    addEventListener("pointercancel", up, { signal });
    this.map.addEventListener("wheel", turn, { signal, passive: false });
  }
}
