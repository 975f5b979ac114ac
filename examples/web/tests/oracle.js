// The three games by plain recursion, which the page's answers are held to.

const range = (length) => [...Array(length).keys()];

/** For each game, a position's moves as [square, position after]. */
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
};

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

/** The game that a page's address holds. It throws if a move there is not legal. */
export function gameAt(page) {
  const address = new URL(page.url()).searchParams;
  const [game, misere] = [address.get("game"), address.get("misere") === "1"];
  const start = address.get("start").split(".").map(Number);
  const played = address.get("moves")?.split("-") ?? [];
  const position = played.reduce((from, square) => MOVES[game](from).find(([legal]) => legal === square)[1], start);
  const moves = MOVES[game](position).map(([square, option]) => ({
    square,
    nimber: nimber(game, option),
    wins: isLost(game, option, misere),
  }));
  return { game, start, played, position, moves };
}
