// Unfinished games, which come back when their settings do.

/** @import { Link, View } from "./protocol.js" */

/** The latest comes last.
 * @type {Map<string, View["link"]>} */
const games = new Map();

/** @param {Link} link */
const keyOf = ({ game, size, first, misere }) => `${game} ${size} ${first} ${misere}`;

/** @param {View} view */
export const isBegun = ({ history }) => history.some(({ side }) => side === "human");

/** @param {View} view */
export function keep(view) {
  const key = keyOf(view.link);
  if (isBegun(view) || games.get(key)?.start === view.link.start) games.delete(key);
  if (isBegun(view) && !view.winner) games.set(key, view.link);
}

/** @param {Link} settings */
export const keptWith = (settings) => games.get(keyOf(settings));

/** @param {string} [game] Any, if it is left out. */
export const lastKept = (game) => [...games.values()].findLast((link) => !game || link.game === game);
