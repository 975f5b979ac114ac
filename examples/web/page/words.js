// What the page says of each game.

/** @import { Kind, Square } from "./protocol.js" */

/**
 * @typedef {object} Words
 * @property {string} name
 * @property {string} how What to press.
 * @property {string} last What the last mover does, which wins, or in misère play loses.
 * @property {(square: Square) => string} square
 * @property {string} [line] What a numbered line is called.
 * @property {string} [gone] What a square without its piece is.
 * @property {string} [dealt] Why a new game has such squares.
 */

/** @param {Square} square */
const rowAndColumn = ([row, column]) => `Row ${row + 1}, column ${column + 1}`;

/** @type {Record<Kind, Words>} */
export const WORDS = {
  wythoff: {
    name: "Wythoff",
    how: "Press a marked square to move the queen there: left, down or diagonally, as far as you like.",
    last: "reaches the corner",
    square: ([a, b]) => `Heaps ${a} and ${b}`,
  },
  chomp: {
    name: "Chomp",
    how: "Press a square to bite it off, with all to its right and below. Nobody may bite the poison.",
    last: "takes the last bite",
    square: rowAndColumn,
    line: "Row",
    gone: "gone",
  },
  nim: {
    name: "Nim",
    how: "Each row is a heap. Press a token to take it, with all those to its right.",
    last: "takes the last token",
    square: ([heap, token]) => `Heap ${heap + 1}, token ${token + 1}`,
    line: "Heap",
    gone: "gone",
  },
  kayles: {
    name: "Kayles",
    how: "Press a pin twice to knock it down, or press it and then a neighbour to knock down both.",
    last: "knocks down the last pin",
    square: ([, pin]) => `Pin ${pin + 1}`,
    gone: "down",
    dealt: "The gaps were dealt at random.",
  },
  cram: {
    name: "Cram",
    how: "Press a free square and then one beside, above or below it, to cover both with a domino.",
    last: "lays the last domino",
    square: rowAndColumn,
    line: "Row",
    gone: "covered",
    dealt: "The shaded squares were dealt at random.",
  },
  notakto: {
    name: "Notakto",
    how: "Press a free square to put an X there. Both sides play X, and three in a row finish a board.",
    last: "finishes the last board",
    square: ([board, cell]) => `Board ${board + 1}, row ${Math.floor(cell / 3) + 1}, column ${(cell % 3) + 1}`,
    line: "Board",
    gone: "marked",
    dealt: "The grey Xs were dealt at random.",
  },
};
