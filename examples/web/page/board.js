// Draws a view. What is legal, what a move leaves and what wins all come from the engine.

import { byId, make } from "./dom.js";

/** @import { Choice, Kind, Square, View } from "./protocol.js" */

const stage = byId("stage", HTMLElement);
const scroller = byId("scroller", HTMLElement);
const grid = byId("board", HTMLElement);
const heaps = byId("heaps", HTMLElement);

/** @type {Record<Kind, (square: Square) => string>} */
const NAMES = {
  wythoff: ([a, b]) => `Heaps ${a} and ${b}`,
  chomp: ([row, column]) => `Row ${row + 1}, column ${column + 1}`,
  nim: ([heap, token]) => `Heap ${heap + 1}, token ${token + 1}`,
};

/** @type {Record<string, string>} */
const SPOKEN = { queen: "the queen is here", winning: "winning move", losing: "losing square" };

/** @type {Record<string, Square>} */
const KEY_STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @typedef {{ element: HTMLElement, square: Square, choice?: Choice }} Cell */

/** @param {number} length */
const range = (length) => [...Array(length).keys()];

/** @param {number[] | undefined} a @param {number[]} b */
const same = (a, b) => String(a) === String(b);

/** @param {number[]} counts @param {Square} square */
const holds = (counts, [line, place]) => place < (counts[line] ?? 0);

/** The squares as they lie on the screen, top row first.
 * @param {View} view @returns {Square[][]} */
function layOut({ link, shape }) {
  if (link.game !== "wythoff") return shape.map((length, line) => range(length).map((place) => [line, place]));
  return range(shape.length).map((row) => range(shape.length).map((a) => [a, shape.length - 1 - row]));
}

export class Board {
  /** @type {Cell[][]} */
  #rows = [];
  #layout = "";
  /** @type {View | undefined} */
  #view;
  #choose;

  /** @param {(square: Square) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    grid.addEventListener("pointerleave", () => this.#preview());
    grid.addEventListener("focusout", () => this.#preview());
  }

  /** @param {View} view @param {boolean} withHints */
  draw(view, withHints) {
    this.#view = view;
    const layout = `${view.link.game} ${view.shape}`;
    if (layout !== this.#layout) this.#build(view);
    this.#layout = layout;
    stage.classList.toggle("hinted", withHints);
    const hints = withHints ? view.hints : [];
    const hottest = Math.max(1, ...hints.map((hint) => hint.nimber));
    const cells = this.#rows.flat();
    for (const cell of cells) this.#drawCell(cell, view, hints, hottest);
    if (view.link.game === "wythoff") drawWythoff(view);
    const queen = cells.find(({ element }) => element.matches(".queen"));
    // A board wider than the screen shows the queen and what lies to her left.
    if (queen) scroller.scrollLeft = queen.element.offsetLeft + 3 * queen.element.offsetWidth - scroller.clientWidth;
    if (!grid.contains(document.activeElement)) {
      this.#setTabStop(queen ?? cells[0]);
    }
    const pointedAt = matchMedia("(hover: hover)").matches ? ":hover, :focus-visible" : ":focus-visible";
    this.#preview(cells.find(({ element }) => element.matches(pointedAt))?.choice);
  }

  /** @param {View} view */
  #build(view) {
    const squares = layOut(view).filter((row) => row.length > 0);
    stage.dataset.game = view.link.game;
    stage.style.setProperty("--columns", String(Math.max(...view.shape)));
    this.#rows = squares.map((row, y) => row.map((square, x) => this.#buildCell(square, [y, x])));
    grid.replaceChildren(...this.#rows.map((row) => make("div", { role: "row" }, ...row.map((cell) => cell.element))));
    for (const axis of stage.querySelectorAll(".axis")) {
      axis.replaceChildren(...range(squares.length).map((count) => make("span", {}, String(count))));
    }
  }

  /** @param {Square} square @param {Square} place @returns {Cell} */
  #buildCell(square, place) {
    const element = make("button", { role: "gridcell", tabindex: "-1", "data-square": square.join(".") });
    /** @type {Cell} */
    const cell = { element, square };
    element.addEventListener("click", () => cell.choice && this.#choose(square));
    element.addEventListener("pointerenter", (event) => event.pointerType !== "touch" && this.#preview(cell.choice));
    element.addEventListener("focus", () => {
      this.#setTabStop(cell);
      this.#preview(cell.choice);
    });
    element.addEventListener("keydown", (event) => this.#walk(event, place));
    return cell;
  }

  /** @param {Cell} cell @param {View} view @param {View["hints"]} hints @param {number} hottest */
  #drawCell(cell, view, hints, hottest) {
    const { element, square } = cell;
    const { game } = view.link;
    const move = view.moves.find((move) => same(move.square, square));
    const hint = hints.find((hint) => same(hint.square, square));
    const before = view.history.at(-1)?.from ?? view.counts;
    const isWythoff = game === "wythoff";
    const isGone = !isWythoff && !holds(view.counts, square);
    const states = {
      queen: isWythoff && same(view.counts, square),
      corner: isWythoff && same([0, 0], square),
      poisoned: game === "chomp" && same([0, 0], square),
      gone: isGone,
      winning: Boolean(move && hint?.lost),
      losing: isWythoff && Boolean(hint?.lost),
    };
    cell.choice = view.turn === "human" ? move : undefined;
    for (const [name, isOn] of Object.entries(states)) element.classList.toggle(name, isOn);
    element.classList.toggle("legal", Boolean(cell.choice));
    element.classList.toggle("valued", Boolean(hint));
    element.classList.toggle("last", isWythoff ? same(before, square) : isGone && holds(before, square));
    element.style.setProperty("--heat", String((hint?.nimber ?? 0) / hottest));
    element.textContent = String(hint?.nimber ?? "");
    element.ariaDisabled = String(!cell.choice);
    const words = Object.entries(states).flatMap(([name, isOn]) => (isOn ? [SPOKEN[name] ?? name] : []));
    element.ariaLabel = [NAMES[game](square), cell.choice?.text, hint && `nimber ${hint.nimber}`, ...words]
      .filter(Boolean)
      .join("; ");
  }

  /** Shows what a move would take.
   * @param {Choice} [choice] */
  #preview(choice) {
    if (!this.#view) return;
    const { counts, link } = this.#view;
    const leaves = choice?.leaves ?? counts;
    byId("preview", HTMLElement).textContent = choice?.text ?? "";
    if (link.game === "wythoff") return drawHeaps(counts, leaves);
    for (const { element, square } of this.#rows.flat()) {
      element.classList.toggle("doomed", holds(counts, square) && !holds(leaves, square));
    }
  }

  /** @param {Cell | undefined} stop */
  #setTabStop(stop) {
    for (const cell of this.#rows.flat()) cell.element.tabIndex = cell === stop ? 0 : -1;
  }

  /** @param {KeyboardEvent} event @param {Square} place */
  #walk(event, [y, x]) {
    const step = KEY_STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = step;
    const row = this.#rows[y + down];
    row?.[Math.max(0, Math.min(x + right, row.length - 1))]?.element.focus();
  }
}

/** The queen, and a line through the losing squares on each side of the diagonal.
 * @param {View} view */
function drawWythoff({ counts: [a, b], shape, hints }) {
  stage.style.setProperty("--a", String(a));
  stage.style.setProperty("--b", String(b));
  byId("lines", SVGElement).setAttribute("viewBox", `-0.5 -0.5 ${shape.length} ${shape.length}`);
  const losing = hints.filter((hint) => hint.lost).map((hint) => hint.square);
  const sides = [losing.filter(([x, y]) => x <= y), losing.filter(([x, y]) => x >= y)];
  const lines = sides.map((side) => `M${side.map(([x, y]) => `${x} ${shape.length - 1 - y}`).join("L")}`);
  byId("losing-lines", SVGElement).setAttribute("d", lines.join(""));
}

/** @param {number[]} counts @param {number[]} leaves */
function drawHeaps(counts, leaves) {
  const rows = counts.map((count, heap) => {
    const tokens = range(count).map((token) => make("i", holds(leaves, [heap, token]) ? {} : { class: "doomed" }));
    return make("p", {}, make("span", {}, `Heap ${heap + 1}: `, make("b", {}, String(count))), ...tokens);
  });
  heaps.replaceChildren(...rows);
}
