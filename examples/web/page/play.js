// The game against the opponent: its controls, its status and its place in the address.

import { Board } from "./board.js";
import { byId, make, remember, setText } from "./dom.js";
import { Engine } from "./engine.js";

/** @import { Action, Kind, Link, View } from "./protocol.js" */

/** Long enough to see one's own move land before the reply does. */
const REPLY_DELAY_MS = 550;

/** How to move, then who wins in normal and in misère play.
 * @type {Record<Kind, [string, string, string]>} */
const RULES = {
  wythoff: [
    "Move the queen left, down or diagonally down-left, as far as you like. That takes from one heap, or equally from both.",
    "Whoever reaches the corner wins.",
    "Whoever reaches the corner loses.",
  ],
  chomp: [
    "Bite a square, and with it everything to its right and below. Nobody may bite the poisoned one.",
    "Whoever leaves only the poison wins.",
    "Whoever takes the last bite loses.",
  ],
  nim: [
    "Each row is a heap. Take a token, and with it all those to its right.",
    "Whoever takes the last token wins.",
    "Whoever takes the last token loses.",
  ],
};

const SIDES = { human: "You", computer: "Computer" };

const section = byId("play", HTMLElement);
const settings = [...section.querySelectorAll("input")];
const hints = byId("hints", HTMLInputElement);
const undo = byId("undo", HTMLButtonElement);
const engine = new Engine("grundy.wasm");
const board = new Board((square) => !isBusy() && act({ move: square }));

/** @type {View | undefined} */
let view;
/** @type {number | undefined} */
let replyTimer;
let isShared = true;
/** The latest request, which a change of level asks again if it is still open.
 * @type {{ action: Action, link: Link }} */
let latest;

const isBusy = () => section.hasAttribute("data-busy");

/** @returns {Link} */
function chosenSettings() {
  const chosen = settings.filter((input) => input.checked && input !== hints);
  return Object.fromEntries(chosen.map((input) => [input.name, input.value]));
}

/** @param {Action} action @param {Link} link @param {(message: string) => void} refused */
function act(action, link = view?.link ?? {}, refused = report) {
  clearTimeout(replyTimer);
  section.toggleAttribute("data-busy", true);
  latest = { action, link };
  const seed = Math.floor(Math.random() * 2 ** 32);
  /** @type {string | undefined} */
  let error;
  engine.ask({ link, action, seed }, (event) => {
    if (event?.type === "view") view = event.value;
    if (event?.type === "error") error = event.value;
    if (event) return;
    section.toggleAttribute("data-busy", false);
    if (error) return refused(error);
    show();
    if (view?.turn === "computer" && !view.winner) replyTimer = setTimeout(() => act("reply"), REPLY_DELAY_MS);
  });
}

/** @param {string} message */
function report(message) {
  setText("play-error", `The game cannot go on: ${message}.`);
}

function deal() {
  act("open", chosenSettings());
}

function show() {
  if (!view) return;
  const { link, history } = view;
  const isMisere = link.misere === "1";
  for (const input of settings) if (input !== hints) input.checked = link[input.name] === input.value;
  if (isShared) remember({ ...link, misere: isMisere ? "1" : "", hints: hints.checked ? "1" : "" });

  const [howToMove, normalEnd, misereEnd] = RULES[link.game];
  setText("rules", howToMove);
  setText("goal", isMisere ? misereEnd : normalEnd);
  setText("turn", headline(view));
  setText("outlook", hints.checked && !view.winner ? outlook(view) : "");
  const told = history.map(({ side, text }) => `${SIDES[side]}: ${text}.`);
  setText("last-move", told.at(-1) ?? "No moves yet.");
  byId("history", HTMLElement).replaceChildren(...told.map((text) => make("li", {}, text)));
  section.dataset.turn = view.winner ? "" : view.turn;
  section.dataset.winner = view.winner ?? "";
  section.classList.toggle("misere", isMisere);
  // Not `disabled`, which would drop the keyboard's focus after the last undo.
  undo.ariaDisabled = String(!history.some(({ side }) => side === "human"));
  board.draw(view, hints.checked);
}

/** @param {View} view */
function headline({ winner, turn }) {
  if (winner) return winner === "human" ? "You win!" : "The computer wins.";
  return turn === "human" ? "Your move" : "Thinking…";
}

/** @param {View} view */
function outlook({ turn, lost }) {
  return (turn === "human") === lost ? "The computer can force a win." : "You can force a win.";
}

/** @param {URLSearchParams} address @param {(position: string) => void} study */
export function startPlay(address, study) {
  // A link to a position alone stays one until the game is touched.
  isShared = address.has("game") || !address.has("position");
  const touch = () => {
    isShared = true;
    setText("play-error", "");
  };
  section.addEventListener("click", touch, { capture: true });
  section.addEventListener("change", ({ target }) => {
    if (target === hints) {
      if (!isBusy()) show();
    } else if (target instanceof HTMLInputElement && target.name === "level") {
      act(isBusy() ? latest.action : "open", { ...(isBusy() ? latest.link : view?.link), level: target.value });
    } else deal();
  });
  byId("deal", HTMLElement).addEventListener("click", deal);
  undo.addEventListener("click", () => undo.ariaDisabled === "false" && act("undo"));
  byId("explain", HTMLElement).addEventListener("click", () => view && study(view.notation));

  hints.checked = address.get("hints") === "1";
  act("open", Object.fromEntries(address), (message) => {
    setText("play-error", `This link's game did not open: ${message}.`);
    deal();
  });
}
