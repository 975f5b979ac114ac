// The library's list of games, and examples of the notation.

import { byId, make } from "./dom.js";
import { GAMES } from "./games.js";
import { linkTo } from "./study.js";

export function listGames() {
  const entry = (/** @type {typeof GAMES[number]} */ { name, rules, example, misere }) =>
    make("li", {}, make("b", {}, name), " ", rules, linkTo(example, misere || undefined, example));
  byId("games", HTMLElement).append(...GAMES.map(entry));
  for (const example of byId("notation", HTMLElement).querySelectorAll("samp")) {
    example.replaceWith(linkTo(example.textContent, undefined, example.textContent));
  }
  byId("to-catalogue", HTMLElement).addEventListener("click", () => {
    byId("catalogue-title", HTMLElement).focus({ preventScroll: true });
    byId("catalogue", HTMLElement).scrollIntoView();
  });
}
