// The opponent's controls: a level by its name or by its strength, and how many of the last moves it sees.

import { byId, setText } from "./dom.js";

/** @import { Link } from "./protocol.js" */

const LEVELS = ["beginner", "1", "2", "3", "easy", "5", "6", "medium", "8", "hard", "perfect"];

const strength = byId("strength", HTMLInputElement);
const sight = byId("sight", HTMLInputElement);
const named = [...document.querySelectorAll("input")].filter(({ name }) => name === "level");

export const chosenOpponent = () => ({
  level: LEVELS[strength.valueAsNumber] ?? "",
  sight: sight.value === sight.max ? "" : sight.value,
});

/** @param {Link} link */
export function showOpponent(link) {
  if (link.level && LEVELS.includes(link.level)) strength.valueAsNumber = LEVELS.indexOf(link.level);
  sight.value = link.sight || sight.max;
  const chosen = chosenOpponent();
  for (const input of named) input.checked = input.value === chosen.level;
  setText("strength-shown", `${strength.value} of ${strength.max}`);
  const moves = chosen.sight === "1" ? "move" : `${chosen.sight} moves`;
  setText("sight-shown", chosen.sight ? `only the last ${moves}` : "the whole game");
}

for (const input of named) {
  input.addEventListener("input", () => showOpponent({ ...chosenOpponent(), level: input.value }));
}
for (const slider of [strength, sight]) slider.addEventListener("input", () => showOpponent(chosenOpponent()));
