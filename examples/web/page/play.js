// The game against the opponent: its controls and its status.

import { read } from "./address.js";
import { Board } from "./board.js";
import { byId, make, setText } from "./dom.js";
import { isBegun, keptWith, lastKept } from "./kept.js";
import { chosenOpponent, showOpponent } from "./opponent.js";
import { Session } from "./session.js";
import { WORDS } from "./words.js";

/** @import { Link, View } from "./protocol.js" */

const SIDES = { human: "You", computer: "Computer" };

const section = byId("play", HTMLElement);
const settings = [...section.querySelectorAll("input")].filter((input) => input.type === "radio");
const hints = byId("hints", HTMLInputElement);
const undo = byId("undo", HTMLButtonElement);
const resume = byId("resume", HTMLButtonElement);
const session = new Session(show);
const board = new Board(({ code }) => session.isBusy || session.act({ move: code }));

/** Notakto is usually played as misère, and the others are not, so it has a setting of its own.
 * @type {Map<boolean, string>} */
const misereByIsNotakto = new Map();

export const shownGame = () => session.view;

/** @returns {Link} */
function chosenSettings() {
  const chosen = settings.filter((input) => input.checked).map((input) => [input.name, input.value]);
  return { ...Object.fromEntries(chosen), ...chosenOpponent(), hints: hints.checked ? "1" : "0" };
}

/** @param {Link} link */
function showSettings(link) {
  for (const input of settings) if (link[input.name] === input.value) input.checked = true;
  hints.checked = link.hints === "1";
  showOpponent(link);
}

/** @param {View} view */
function show(view) {
  // The controls may be ahead of this view.
  if (session.isBusy) return;
  const { link, history } = view;
  const { how, last, dealt } = WORDS[link.game];
  const isMisere = link.misere === "1";
  misereByIsNotakto.set(link.game === "notakto", link.misere ?? "");
  showSettings(link);
  setText("rules", how);
  setText("goal", `Whoever ${last} ${isMisere ? "loses" : "wins"}.`);
  setText("turn", headline(view));
  setText("outlook", outlook(view));
  const told = history.map(({ side, choice }) => `${SIDES[side]}: ${choice.text}.`);
  setText("last-move", told.at(-1) ?? `No moves yet. ${(hasGaps(view) && dealt) || ""}`.trim());
  byId("history", HTMLElement).replaceChildren(...told.map((text) => make("li", {}, text)));
  section.dataset.turn = view.winner ? "" : view.turn;
  section.dataset.winner = view.winner ?? "";
  section.dataset.game = link.game;
  section.classList.toggle("misere", isMisere);
  section.classList.toggle("hinted", link.hints === "1");
  // Not `disabled`, which would drop the keyboard's focus after the last undo.
  undo.ariaDisabled = String(!isBegun(view));
  const kept = isBegun(view) ? undefined : lastKept();
  resume.hidden = !kept;
  if (kept) setText("resume", `Resume ${WORDS[kept.game].name}`);
  board.draw(view);
}

/** @param {View} view */
const hasGaps = ({ lines }) => lines.flat().includes(false);

/** @param {View} view */
function headline({ winner, turn }) {
  if (winner) return winner === "human" ? "You win!" : "The computer wins.";
  return turn === "human" ? "Your move" : "Thinking…";
}

/** @param {View} view */
function outlook({ turn, lost, winner }) {
  if (lost === null || winner) return "";
  return (turn === "human") === lost ? "The computer can force a win." : "You can force a win.";
}

/** A kept game, with the opponent and the hints that are chosen now.
 * @param {Link | undefined} kept @param {Link} chosen */
const resumed = (kept, { level = "", sight = "", hints = "" }) => kept && { ...kept, level, sight, hints };

/** @param {string} name The setting that has changed. */
function change(name) {
  const chosen = chosenSettings();
  if (name === "hints") return session.act("open", { hints: chosen.hints ?? "" });
  if (["level", "strength", "sight"].includes(name)) return session.act("open", chosenOpponent());
  if (name !== "game") return session.open(() => resumed(keptWith(chosen), chosen) ?? chosen);
  session.open(() => {
    const misere = misereByIsNotakto.get(chosen.game === "notakto") ?? "";
    return resumed(lastKept(chosen.game), chosen) ?? { ...chosen, misere };
  });
}

/** @param {boolean} isReturn */
export function followAddress(isReturn) {
  // Until the engine has come, the controls are all that shows of a link.
  if (!session.view) showSettings(Object.fromEntries(read()));
  session.followAddress(isReturn);
}

/** @param {(position: string, misere: boolean) => void} study */
export function startPlay(study) {
  setText("last-move", "");
  section.addEventListener("change", ({ target }) => target instanceof HTMLInputElement && change(target.name));
  byId("deal", HTMLElement).addEventListener("click", () => {
    const chosen = chosenSettings();
    session.open(() => chosen);
  });
  resume.addEventListener("click", () => {
    const chosen = chosenSettings();
    session.open(() => resumed(lastKept(), chosen) ?? chosen);
    byId("turn", HTMLElement).focus({ preventScroll: true });
  });
  // A move that is still with the engine can be undone too.
  undo.addEventListener("click", () => {
    if (session.view && (isBegun(session.view) || session.isBusy)) session.act("undo");
  });
  byId("explain", HTMLElement).addEventListener("click", () => {
    if (session.view) study(session.view.notation, session.view.link.misere === "1");
  });
}
