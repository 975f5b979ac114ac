// Positions in the box, with boards of dots and crosses drawn as boards.

import { make } from "./dom.js";

const BOARD_GAMES = /^(cram|notakto|treblecross) ([.x/ ]+|\d+x\d+)$/;
const CELL_PIXELS = 14;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Node} children */
function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** The rows of each board in one part of a sum; none if the part has no boards.
 * @param {string} part @returns {string[][]} */
function readBoards(part) {
  const boards = part.match(BOARD_GAMES)?.[2]?.split(" ") ?? [];
  return boards.map((board) => {
    const [, rows, columns] = board.match(/^(\d+)x(\d+)$/) ?? [];
    return rows ? Array(Number(rows)).fill(".".repeat(Number(columns))) : board.split("/");
  });
}

/** Cells that were free `before` and are taken now stand out.
 * @param {string[]} rows @param {string[] | undefined} before */
function drawBoard(rows, before) {
  const outlines = { free: "", taken: "", fresh: "" };
  for (const [y, row] of rows.entries()) {
    for (const [x, cell] of [...row].entries()) {
      const state = cell === "." ? "free" : before?.[y]?.[x] === "." ? "fresh" : "taken";
      outlines[state] += `M${x} ${y}h1v1h-1z`;
    }
  }
  const [width, height] = [(rows[0]?.length ?? 0) + 0.1, rows.length + 0.1];
  const paths = Object.entries(outlines).map(([state, d]) => makeSvg("path", { class: state, d }));
  return makeSvg("svg", { viewBox: `-0.05 -0.05 ${width} ${height}`, width: width * CELL_PIXELS }, ...paths);
}

/**
 * A position as the library prints it. A board's text stays, for screen readers and for copying.
 * @param {string} position
 * @param {string} [before] The position from which one move leads to this one.
 * @returns {(Node | string)[]}
 */
export function drawPosition(position, before = "") {
  const partsBefore = before.split(" + ");
  return position.split(" + ").flatMap((part, index) => {
    const [boards, plus] = [readBoards(part), index ? " + " : ""];
    if (boards.length === 0) return [plus + part];
    const boardsBefore = readBoards(partsBefore[index] ?? "");
    const name = part.slice(0, part.indexOf(" ") + 1);
    const drawn = boards.map((rows, board) => drawBoard(rows, boardsBefore[board]));
    const text = make("span", { class: "unseen" }, part.slice(name.length));
    return [plus + name, text, make("span", { class: "drawing", "aria-hidden": "true" }, ...drawn)];
  });
}
