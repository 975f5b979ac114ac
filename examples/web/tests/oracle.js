// The six games by plain recursion, which the page's answers are held to.

const range = (length) => [...Array(length).keys()];

// Kayles, Cram and Notakto are lines of text, with an o for each pin or free cell and an x for the rest.
const freeCells = (lines) => lines.flatMap((line, y) => [...line].flatMap((cell, x) => (cell === "o" ? [[y, x]] : [])));
const take = (lines, [y, x]) => lines.with(y, `${lines[y].slice(0, x)}x${lines[y].slice(x + 1)}`);
const THREE_IN_A_ROW = /^(...)*xxx|x..x..x|^x...x...x|^..x.x.x/;

/** For each game, a position's moves as [the move in a link, position after]. */
export const MOVES = {
  wythoff: ([a, b]) =>
    range(a + 1)
      .flatMap((x) => range(b + 1).map((y) => [x, y]))
      .filter(([x, y]) => (x < a || y < b) && (x === a || y === b || a - x === b - y))
      .map((square) => [square.join("."), square]),
  chomp: (rows) =>
    rows
      .flatMap((length, row) => range(length).map((column) => [row, column]))
      .slice(1)
      .map(([row, column]) => [`${row}.${column}`, rows.map((n, index) => (index < row ? n : Math.min(n, column)))]),
  nim: (heaps) => heaps.flatMap((size, heap) => range(size).map((left) => [`${heap}.${left}`, heaps.with(heap, left)])),
  kayles: ([pins]) =>
    range(pins.length)
      .flatMap((pin) => [[pin], [pin, pin + 1]])
      .filter((knocked) => knocked.every((pin) => pins[pin] === "o"))
      .map((knocked) => [knocked.join("."), knocked.reduce((lines, pin) => take(lines, [0, pin]), [pins])]),
  cram: (rows) =>
    freeCells(rows)
      .flatMap(([y, x]) => [
        [
          [y, x],
          [y, x + 1],
        ],
        [
          [y, x],
          [y + 1, x],
        ],
      ])
      .filter(([, [y, x]]) => rows[y]?.[x] === "o")
      .map((cells) => [cells.flat().join("."), cells.reduce(take, rows)]),
  notakto: (boards) =>
    freeCells(boards)
      .filter(([board]) => !THREE_IN_A_ROW.test(boards[board]))
      .map((cell) => [cell.join("."), take(boards, cell)]),
};

/** The squares to press for a move. */
function pressesOf(game, code) {
  const numbers = code.split(".");
  if (game === "kayles") return [numbers[0], numbers.at(-1)].map((pin) => `0.${pin}`);
  return game === "cram" ? [numbers.slice(0, 2).join("."), numbers.slice(2).join(".")] : [code];
}

function readStart(game, start) {
  const lines = start.split(".");
  if (game === "kayles") return [lines.map((run) => "o".repeat(run)).join("x")];
  return game === "cram" || game === "notakto" ? lines : lines.map(Number);
}

function memoized(compute) {
  const known = new Map();
  return (...question) => {
    const key = question.join(" ");
    if (!known.has(key)) known.set(key, compute(...question));
    return known.get(key);
  };
}

export const nimber = memoized((game, position) => {
  const seen = MOVES[game](position).map(([, option]) => nimber(game, option));
  return range(seen.length + 1).find((value) => !seen.includes(value));
});

export const isLost = memoized((game, position, misere) => {
  const moves = MOVES[game](position);
  return moves.length ? !moves.some(([, option]) => isLost(game, option, misere)) : !misere;
});

/** The game that an address holds. It throws if a move there is not legal. Values are found when they are read. */
export function gameIn({ searchParams: address }) {
  const [game, misere] = [address.get("game") ?? "wythoff", address.get("misere") === "1"];
  const start = readStart(game, address.get("start"));
  const played = address.get("moves")?.split("-") ?? [];
  const position = played.reduce((from, code) => MOVES[game](from).find(([legal]) => legal === code)[1], start);
  const moves = MOVES[game](position).map(([code, option]) => ({
    code,
    presses: pressesOf(game, code),
    get nimber() {
      return nimber(game, option);
    },
    get wins() {
      return isLost(game, option, misere);
    },
  }));
  return { game, start, played, position, moves };
}
