// How presses become moves. Some games take two presses, and a finger on small squares only proposes its move.

/** @import { Choice, Square } from "./protocol.js" */

/** @param {Square[]} squares @param {Square} square */
export const includes = (squares, [line, place]) => squares.some(([a, b]) => a === line && b === place);

export class Selection {
  /** @type {Square[]} */
  squares = [];
  moves;
  #takesTwoPresses;

  /** @param {Choice[]} moves Those that the human has now. @param {boolean} takesTwoPresses */
  constructor(moves, takesTwoPresses) {
    this.moves = moves;
    this.#takesTwoPresses = takesTwoPresses;
  }

  /** The move that is made of just these squares.
   * @param {Square[]} squares */
  #moveOf(squares) {
    const isIt = (/** @type {Choice} */ { pressed }) =>
      pressed.length === squares.length && squares.every((square) => includes(pressed, square));
    return this.moves.find(isIt);
  }

  /** The move that waits to be confirmed. */
  get proposed() {
    return this.#moveOf(this.squares);
  }

  /** @param {Square} square */
  movesWith(square) {
    return this.moves.filter(({ pressed }) => includes(pressed, square));
  }

  /** The move that a press here completes.
   * @param {Square} square */
  moveAt(square) {
    if (includes(this.squares, square)) return this.proposed;
    if (!this.#takesTwoPresses) return this.#moveOf([square]);
    return this.squares.length === 1 ? this.#moveOf([...this.squares, square]) : undefined;
  }

  /** Gives the move to play, if there is one now.
   * @param {Square} square @param {boolean} mustConfirm */
  press(square, mustConfirm) {
    const [move, isAgain] = [this.moveAt(square), includes(this.squares, square)];
    if (move && (isAgain || !mustConfirm)) return move;
    this.squares = move?.pressed ?? (isAgain || this.movesWith(square).length === 0 ? [] : [square]);
    return undefined;
  }

  /** Proposes the next move or the one before.
   * @param {1 | -1} step */
  nudge(step) {
    const index = this.moves.findIndex((move) => move === this.proposed);
    this.squares = this.moves.at((index + step) % this.moves.length)?.pressed ?? [];
  }
}
