// The board's squares: their layout, their numbers, and the keyboard's way among them.

import { byId, make, range } from "./dom.js";
import { WORDS } from "./words.js";

/** @import { Square, View } from "./protocol.js" */
/** @typedef {{ element: HTMLElement, square: Square }} Cell */

const stage = byId("stage", HTMLElement);
const grid = byId("board", HTMLElement);

/** Rightwards, downwards, and whether to go all the way.
 * @type {Record<string, [number, number, boolean?]>} */
const KEY_STEPS = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  Home: [-1, 0, true],
  End: [1, 0, true],
};

/** Lays out the squares, top row first.
 * @param {View} view @returns {Cell[]} */
export function build({ link: { game }, shape }) {
  const isWythoff = game === "wythoff";
  const columns = Math.max(1, ...shape);
  /** @type {Cell[]} */
  const cells = [];
  const rows = shape.map((length, line) => {
    const number = isWythoff ? shape.length - 1 - line : line + 1;
    const name = make("span", { class: "line-name" }, `${WORDS[game].line ?? "Row"} `);
    const row = make("div", { role: "row" }, make("span", { role: "rowheader" }, name, String(number)));
    for (const place of range(length)) {
      /** @type {Square} */
      const square = isWythoff ? [place, number] : [line, place];
      const element = make("button", { role: "gridcell", tabindex: "-1", "data-square": square.join(".") });
      cells.push({ element, square });
      row.append(element);
    }
    return row;
  });
  grid.replaceChildren(...rows);
  stage.style.setProperty("--columns", String(columns));
  stage.style.setProperty("--rows", String(Math.max(1, shape.length)));
  stage.classList.toggle("crowded", columns > 16);
  const numbers = range(columns).map((column) => make("span", {}, String(isWythoff ? column : column + 1)));
  byId("columns", HTMLElement).replaceChildren(...numbers);
  return cells;
}

/** @param {Cell} cell */
export function centre({ element }) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @param {Cell[]} cells @param {(cell: Cell) => number} cost Infinity rules a cell out. */
function cheapest(cells, cost) {
  const costs = cells.map(cost);
  const least = Math.min(...costs);
  return least < Infinity ? cells[costs.indexOf(least)] : undefined;
}

/** @param {Cell[]} cells @param {{ x: number, y: number }} point @param {number} reach */
export function nearest(cells, point, reach = Infinity) {
  return cheapest(cells, (cell) => {
    const { x, y } = centre(cell);
    const distance = Math.hypot(x - point.x, y - point.y);
    return distance <= reach ? distance : Infinity;
  });
}

/** Moves the focus as the key says. It goes by the screen, since Notakto's boards wrap to fit it.
 * @param {KeyboardEvent} event @param {Cell} from @param {Cell[]} cells */
export function walk(event, from, cells) {
  const step = KEY_STEPS[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [right, down, isFar] = step;
  const [start, half] = [centre(from), from.element.offsetWidth / 2];
  const next = cheapest(cells, (cell) => {
    const { x, y } = centre(cell);
    const [dx, dy] = [x - start.x, y - start.y];
    const ahead = dx * right + dy * down;
    if (ahead < half || (right && Math.abs(dy) > half)) return Infinity;
    // The next row, and in it the nearest square.
    return down ? Math.round(ahead / half) * innerWidth + Math.abs(dx) : isFar ? -ahead : ahead;
  });
  next?.element.focus();
}
