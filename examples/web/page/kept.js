// Unfinished games, which come back when their settings do.

/** @import { Link, View } from "./protocol.js" */

const STORED_AS = "grundy: unfinished games";

/** The latest comes last. They outlast a reload, in a browser that lets a page store anything.
 * @type {Map<string, View["link"]>} */
const games = new Map(withStorage((storage) => JSON.parse(storage.getItem(STORED_AS) ?? "[]")));

/** @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** @param {Link} link */
const keyOf = ({ game, size, first, misere }) => `${game} ${size} ${first} ${misere}`;

/** @param {View} view */
export const isBegun = ({ history }) => history.some(({ side }) => side === "human");

/** The moves of a kept game that has gone on from this link.
 * @param {Link} link */
export function laterMoves(link) {
  const { start, moves = "" } = games.get(keyOf(link)) ?? /** @type {Link} */ ({});
  return start === link.start && moves.startsWith(link.moves ? `${link.moves}-` : "") ? moves : undefined;
}

/** @param {View} view @param {boolean} isOnlyOpened Then it does not take the place of its own later moves. */
export function keep(view, isOnlyOpened) {
  if (isOnlyOpened && laterMoves(view.link)) return;
  const key = keyOf(view.link);
  if (isBegun(view) || games.get(key)?.start === view.link.start) games.delete(key);
  if (isBegun(view) && !view.winner) games.set(key, view.link);
  withStorage((storage) => storage.setItem(STORED_AS, JSON.stringify([...games])));
}

/** @param {Link} settings */
export const keptWith = (settings) => games.get(keyOf(settings));

/** @param {string} [game] Any, if it is left out. */
export const lastKept = (game) => [...games.values()].findLast((link) => !game || link.game === game);
