// Draws a view, and takes the human's presses. What is legal, what it takes and what wins all come from the engine.

import { cellPainter } from "./cell.js";
import { byId, setText } from "./dom.js";
import { build, centre, nearest, walk } from "./grid.js";
import { includes, Selection } from "./selection.js";
import { drawHeaps, drawQueen } from "./wythoff.js";

/** @import { Cell } from "./grid.js" */
/** @import { Choice, View } from "./protocol.js" */

/** A finger is not trusted to hit a narrower square. */
const FINGER_PIXELS = 34;
const TWO_PRESS_GAMES = ["kayles", "cram"];

const grid = byId("board", HTMLElement);
const proposal = byId("proposal", HTMLElement);

export class Board {
  /** @type {Cell[]} */
  #cells = [];
  #layout = "";
  #position = "";
  /** @type {View | undefined} */
  #view;
  #selection = new Selection([], false);
  #isTouched = false;
  #play;

  /** @param {(move: Choice) => void} play */
  constructor(play) {
    this.#play = play;
    grid.addEventListener("pointerleave", () => this.#preview());
    grid.addEventListener("focusout", () => this.#preview());
    grid.addEventListener("pointerdown", ({ pointerType }) => (this.#isTouched = pointerType !== "mouse"));
    grid.addEventListener("keydown", () => (this.#isTouched = false));
    for (const part of [grid, proposal]) {
      part.addEventListener("keydown", ({ key }) => key === "Escape" && this.#commit());
    }
    byId("confirm", HTMLElement).addEventListener("click", () => this.#commit(this.#selection.proposed));
    byId("dismiss", HTMLElement).addEventListener("click", () => this.#commit());
    byId("earlier", HTMLElement).addEventListener("click", () => this.#nudge(-1));
    byId("later", HTMLElement).addEventListener("click", () => this.#nudge(1));
  }

  /** @param {View} view */
  draw(view) {
    const hadFocus = grid.contains(document.activeElement);
    const [layout, position] = [`${view.link.game} ${view.shape}`, `${view.lines} ${view.turn}`];
    const { squares } = this.#selection;
    this.#view = view;
    this.#selection = new Selection(view.turn === "human" ? view.moves : [], TWO_PRESS_GAMES.includes(view.link.game));
    if (layout !== this.#layout) this.#build(view);
    else if (position === this.#position) this.#selection.squares = squares;
    [this.#layout, this.#position] = [layout, position];
    if (view.link.game === "wythoff") drawQueen(view);
    this.#paint();
    this.#placeFocus(hadFocus);
  }

  /** @param {View} view */
  #build(view) {
    this.#cells = build(view);
    for (const cell of this.#cells) {
      const { element } = cell;
      element.addEventListener("click", (event) => this.#press(cell, event));
      element.addEventListener("pointerenter", ({ pointerType }) => pointerType === "mouse" && this.#preview(cell));
      element.addEventListener("focus", () => {
        this.#setTabStop(cell);
        if (element.matches(":focus-visible")) this.#preview(cell);
      });
      element.addEventListener("keydown", (event) => walk(event, cell, this.#cells));
    }
  }

  #paint() {
    if (!this.#view) return;
    this.#cells.forEach(cellPainter(this.#view, this.#selection));
    const { proposed } = this.#selection;
    if (!proposed && proposal.contains(document.activeElement)) this.#tabStop?.element.focus({ preventScroll: true });
    proposal.hidden = !proposed;
    const hint = proposed?.hint ? ` (nimber ${proposed.hint.nimber}${proposed.hint.lost ? " ★" : ""})` : "";
    setText("confirm", proposed ? proposed.text + hint : "");
    const pointedAt = matchMedia("(hover: hover)").matches ? ":hover, :focus-visible" : ":focus-visible";
    this.#preview(this.#cells.find(({ element }) => element.matches(pointedAt)));
  }

  /** Shows what a press here would take, or else what the proposed move would.
   * @param {Cell} [cell] */
  #preview(cell) {
    if (!this.#view) return;
    const { proposed, squares } = this.#selection;
    const move = (cell && this.#selection.moveAt(cell.square)) ?? proposed;
    setText("preview", move?.text ?? (squares.length ? "Now press a marked square." : ""));
    if (this.#view.link.game === "wythoff") return drawHeaps(this.#view, move?.takes ?? []);
    for (const { element, square } of this.#cells)
      element.classList.toggle("doomed", includes(move?.takes ?? [], square));
  }

  /** @param {Cell} cell @param {MouseEvent} event */
  #press(cell, { clientX: x, clientY: y }) {
    const isUnsure = this.#isTouched && cell.element.offsetWidth < FINGER_PIXELS;
    const isNearMiss = isUnsure && this.#selection.movesWith(cell.square).length === 0;
    const meant = (isNearMiss && nearest(this.#legalCells, { x, y }, FINGER_PIXELS)) || cell;
    const move = this.#selection.press(meant.square, isUnsure);
    if (move) this.#commit(move);
    else this.#paint();
  }

  /** Ends the selection, with this move or with none.
   * @param {Choice} [move] */
  #commit(move) {
    this.#selection.squares = [];
    this.#paint();
    if (move) this.#play(move);
  }

  /** @param {1 | -1} step */
  #nudge(step) {
    this.#selection.nudge(step);
    this.#paint();
  }

  get #legalCells() {
    return this.#cells.filter(({ element }) => element.matches(".legal"));
  }

  get #tabStop() {
    return this.#cells.find(({ element }) => element.tabIndex === 0);
  }

  /** The keyboard goes on from the queen, or from the nearest square that has a move.
   * @param {boolean} hadFocus */
  #placeFocus(hadFocus) {
    const from = this.#tabStop ?? this.#cells[0];
    const queen = this.#cells.find(({ element }) => element.matches(".queen"));
    const stop = queen ?? (from && nearest(this.#legalCells, centre(from))) ?? from;
    this.#setTabStop(stop);
    if (hadFocus) stop?.element.focus({ preventScroll: true });
  }

  /** @param {Cell | undefined} stop */
  #setTabStop(stop) {
    for (const cell of this.#cells) cell.element.tabIndex = cell === stop ? 0 : -1;
  }
}
