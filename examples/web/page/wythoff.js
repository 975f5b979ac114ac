// What only Wythoff's game has: the queen, the lines of losing squares, and the two heaps.

import { byId, make } from "./dom.js";
import { includes } from "./selection.js";

/** @import { Square, View } from "./protocol.js" */

/** @param {View} view @returns {Square} */
export function queenOf({ lines: [first = [], second = []] }) {
  return [first.filter(Boolean).length, second.filter(Boolean).length];
}

/** The queen, and a line through the losing squares on each side of the diagonal.
 * @param {View} view */
export function drawQueen(view) {
  const [[a, b], side] = [queenOf(view), view.shape.length];
  const { style } = byId("queen", HTMLElement);
  style.setProperty("--a", String(a));
  style.setProperty("--b", String(b));
  byId("lines", SVGElement).setAttribute("viewBox", `-0.5 -0.5 ${side} ${side}`);
  const losing = view.map.filter(([, hint]) => hint.lost).map(([square]) => square);
  const sides = [losing.filter(([x, y]) => x <= y), losing.filter(([x, y]) => x >= y)].filter((side) => side.length);
  const lines = sides.map((squares) => `M${squares.map(([x, y]) => `${x} ${side - 1 - y}`).join("L")}`);
  byId("losing-lines", SVGElement).setAttribute("d", lines.join(""));
}

/** @param {View} view @param {Square[]} doomed */
export function drawHeaps(view, doomed) {
  const rows = queenOf(view).map((count, heap) => {
    const token = (/** @type {number} */ place) =>
      make("i", includes(doomed, [heap, place]) ? { class: "doomed" } : {});
    const label = make("span", {}, `Heap ${heap + 1}: `, make("b", {}, String(count)));
    return make("p", {}, label, ...Array.from({ length: count }, (_, place) => token(place)));
  });
  byId("heaps", HTMLElement).replaceChildren(...rows);
}
