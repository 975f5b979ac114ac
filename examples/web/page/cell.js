// How one square looks, and what it says to a screen reader.

import { make } from "./dom.js";
import { includes } from "./selection.js";
import { WORDS } from "./words.js";
import { queenOf } from "./wythoff.js";

/** @import { Cell } from "./grid.js" */
/** @import { Square, View } from "./protocol.js" */
/** @import { Selection } from "./selection.js" */

/** @param {Square} square @param {Square[]} pressed The squares of the move that took it. */
function joins([line, place], pressed) {
  const [otherLine, otherPlace] = pressed.find(([a, b]) => a !== line || b !== place) ?? [line, place];
  if (otherLine !== line) return otherLine > line ? "down" : "up";
  return otherPlace > place ? "right" : "left";
}

/** @param {View} view @param {Square} square */
function isLast(view, square) {
  const takes = view.history.at(-1)?.choice.takes ?? [];
  if (view.link.game !== "wythoff") return includes(takes, square);
  // The square that the queen has left.
  const before = queenOf(view).map((count, heap) => count + takes.filter(([line]) => line === heap).length);
  return takes.length > 0 && String(before) === String(square);
}

const LINES_OF_THREE = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

/** Whether a cell of Notakto is one of three Xs in a row.
 * @param {View} view @param {Square} square */
function isInLine({ lines }, [board, cell]) {
  return LINES_OF_THREE.some((line) => line.includes(cell) && line.every((other) => !lines[board]?.[other]));
}

/** Gives a function that draws any cell of this view.
 * @param {View} view @param {Selection} selection */
export function cellPainter(view, selection) {
  const { game } = view.link;
  const [isWythoff, words, queen] = [game === "wythoff", WORDS[game], [queenOf(view)]];
  const map = new Map(view.map.map(([square, hint]) => [String(square), hint]));
  const hottest = Math.max(1, ...[...map.values(), ...view.moves.map(({ hint }) => hint)].map((h) => h?.nimber ?? 0));

  return (/** @type {Cell} */ { element, square }) => {
    const [line, place] = square;
    const [move, moves] = [selection.moveAt(square), selection.movesWith(square)];
    const hint = map.get(String(square)) ?? move?.hint;
    const isOrigin = line === 0 && place === 0;
    // Until a square is pressed, a winning pair has one star, between its two squares.
    const wins = (move ? [move] : selection.squares.length ? [] : moves).filter(({ hint }) => hint?.lost);
    const pairs = move ? [] : wins.filter(({ pressed }) => pressed.length === 2);
    const isGone = !isWythoff && !view.lines[line]?.[place];
    const states = {
      queen: isWythoff && includes(queen, square),
      corner: isWythoff && isOrigin,
      poisoned: game === "chomp" && isOrigin,
      gone: isGone,
      dealt: isGone && !view.history.some(({ choice }) => includes(choice.takes, square)),
      "in-line": game === "notakto" && isInLine(view, square),
      dead: game === "notakto" && !view.moves.some(({ pressed }) => pressed[0]?.[0] === line),
      winning: wins.length > pairs.length,
      losing: isWythoff && Boolean(hint?.lost),
      selected: includes(selection.squares, square),
      partner: move?.pressed.length === 2,
      legal: moves.length > 0,
      valued: Boolean(hint),
      last: isLast(view, square),
    };
    for (const [name, isOn] of Object.entries(states)) element.classList.toggle(name, isOn);
    const taker = game === "cram" ? view.history.find(({ choice }) => includes(choice.takes, square)) : undefined;
    element.dataset.domino = taker ? `${taker.side} ${joins(square, taker.choice.pressed)}` : "";
    element.style.setProperty("--heat", String((hint?.nimber ?? 0) / hottest));
    element.textContent = String(hint?.nimber ?? "");
    const ways = pairs.map(({ pressed }) => joins(square, pressed)).filter((way) => way === "right" || way === "down");
    element.append(...ways.map((way) => make("i", { class: `winning-pair ${way}` })));
    element.ariaDisabled = String(!states.legal);
    element.ariaLabel = [
      words.square(square),
      move?.text,
      hint && `nimber ${hint.nimber}`,
      states.queen && "the queen is here",
      states.corner && "corner",
      states.poisoned && "poisoned",
      states.gone && words.gone,
      states.dead && "finished board",
      states["in-line"] && "three in a row",
      states.winning && (move ? "winning move" : "wins alone"),
      ...pairs.map(({ text }) => `part of a winning move: ${text}`),
      states.losing && "losing square",
      states.selected && "selected",
    ]
      .filter(Boolean)
      .join("; ");
  };
}
