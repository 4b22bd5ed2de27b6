// An extension for Tiled 1.8 and later. "Check level" in the Map menu, and each save, run the gridkeep
// command on the map's file and fill the Issues view.

/**
 * @typedef {{x: number, y: number}} Cell
 * @typedef {Cell & {action: string, direction?: string}} Step
 * @typedef {{message: string, at?: Cell | null, severity?: string, code?: string, about?: string}} Remark
 *
 * @typedef {object} Answer The command's JSON, as far as it is read here.
 * @property {string} [error]
 * @property {string} [verdict]
 * @property {string | null} [likely]
 * @property {Remark[]} [findings]
 * @property {Remark[]} [warning_details]
 * @property {Remark[]} [assumes]
 * @property {Step[] | null} [losing_order]
 * @property {[number, number]} [origin]
 */

(function () {
  // Tiled stands still while the command runs.
  const SECONDS = "5";
  const MOST_STEPS = 12;
  /** @type {Record<string, string>} For a warning, the kind of open question that says the same. */
  const ASKED_AS = { "unknown-thing": "unknown-is-floor", "unread-lock": "role-from-name", "several-starts": "reading" };
  const NOT_INSTALLED =
    "gridkeep: the command was not found. With Rust from rustup.rs, run `cargo install --locked --path .` " +
    "in gridkeep's folder. If it is somewhere else, give its path in the variable GRIDKEEP.";

  /**
   * @param {string[]} words
   * @returns {Answer[] | undefined} One for each map, unless the command cannot be started.
   */
  function run(words) {
    const process = new Process();
    process.codec = "UTF-8";
    // A program that is started from a desktop may not have the PATH of a terminal.
    const home = process.getEnv("HOME") || process.getEnv("USERPROFILE");
    const places = [process.getEnv("GRIDKEEP"), "gridkeep", `${home}/.cargo/bin/gridkeep`, `${home}/.local/bin/gridkeep`];
    try {
      if (!places.some((place) => place && process.start(place, words))) return undefined;
      if (!process.waitForFinished(6000 * Number(SECONDS))) {
        process.kill();
        return [{ error: "the command did not end in time" }];
      }
      const lines = process.readStdOut().split("\n").filter((line) => line.startsWith("{"));
      return lines.length > 0 ? lines.map((line) => JSON.parse(line)) : [{ error: process.readStdErr().trim() }];
    } finally {
      process.close();
    }
  }

  /**
   * @param {string} file
   * @param {Cell} cell
   */
  function jumpTo(file, cell) {
    const map = /** @type {TileMap | null} */ (tiled.open(file));
    if (!map) return;
    tiled.activeAsset = map;
    map.selectedArea.set(Qt.rect(cell.x, cell.y, 1, 1));
    const middle = map.tileToScreen(cell.x + 0.5, cell.y + 0.5);
    tiled.mapEditor.currentMapView.centerOn(middle.x, middle.y);
  }

  /**
   * A finding may refer to the losing order, which the Issues view has no other place for.
   * @param {string} message
   * @param {Step[]} order
   */
  function withOrder(message, order) {
    if (order.length === 0 || !message.includes("losing order")) return message;
    const steps = order.slice(0, MOST_STEPS).map(({ action, direction, x, y }) => `${action}${direction ? ` ${direction}` : ""} at ${x},${y}`);
    return `${message}. To lose: ${steps.join("; ")}${order.length > MOST_STEPS ? `; and ${order.length - MOST_STEPS} more` : ""}`;
  }

  /**
   * @param {TileMap} map
   * @returns {boolean} Whether it is safe, with nothing to report.
   */
  function check(map) {
    const file = map.fileName;
    const answers = run(["check", "--json", "--time-limit", SECONDS, "--", file]);
    if (!answers) {
      tiled.error(NOT_INSTALLED, () => {});
      return false;
    }
    // The command counts the cells of an infinite map from the corner of what is on it.
    const inventories = (map.infinite && run(["legend", "--json", "--", file])) || [];
    const name = file.slice(file.lastIndexOf("/") + 1);
    let isClean = true;
    answers.forEach((answer, index) => {
      const [left, top] = (inventories[index] && inventories[index].origin) || [0, 0];
      /** @param {Remark} remark */
      const report = ({ message, at, severity }) => {
        const activated = () => (at ? jumpTo(file, { x: at.x + left, y: at.y + top }) : tiled.open(file));
        tiled[severity === "error" ? "error" : "warn"](`${name}: ${message}`, activated);
        isClean = false;
      };
      if (answer.error !== undefined) return report({ message: `not checked: ${answer.error}`, severity: "error" });
      const open = answer.assumes || [];
      const verdict = answer.likely ? `probably ${answer.likely}` : answer.verdict;
      if (open.length > 0) {
        const number = open.length === 1 ? "1 thing is" : `${open.length} things are`;
        report({ message: `${verdict}, ${answer.likely ? "but" : "since"} ${number} open. Run \`gridkeep init\` in the map's folder.` });
      }
      for (const it of answer.findings || []) {
        const message = withOrder(it.message, answer.losing_order || []);
        report({ message: it.severity === "error" ? `${verdict}: ${message}` : message, at: it.at, severity: it.severity });
      }
      for (const it of open) report({ message: `open: ${it.message}`, at: it.at });
      for (const it of answer.warning_details || []) {
        if (!open.some(({ about }) => about === ASKED_AS[it.code || ""])) report(it);
      }
      if (isClean && answer.verdict !== "safe") report({ message: String(answer.verdict) });
      tiled.log(`gridkeep: ${name} is ${verdict}.`);
    });
    return isClean;
  }

  const action = tiled.registerAction("GridkeepCheck", () => {
    const asset = tiled.activeAsset;
    if (!asset || !asset.isTileMap) return tiled.alert("Open a map first.", "gridkeep");
    if (!asset.fileName || asset.modified) return tiled.alert("Save the map. Each save checks it.", "gridkeep");
    if (check(/** @type {TileMap} */ (asset))) tiled.alert("This level is safe.", "gridkeep");
  });
  action.text = "Check level";
  tiled.extendMenu("Map", [{ separator: true }, { action: "GridkeepCheck" }]);
  tiled.assetSaved.connect((asset) => {
    if (asset.isTileMap) check(/** @type {TileMap} */ (asset));
  });
})();
