// The box that takes any position. Answers are shown as they come.

import * as address from "./address.js";
import { byId, make, report, retryButton, setText } from "./dom.js";
import { drawPosition } from "./drawing.js";
import { Engine } from "./engine.js";
import { reveal } from "./reveal.js";

/** @import { Event, Question, View } from "./protocol.js" */

const section = byId("study", HTMLElement);
const box = byId("position", HTMLInputElement);
const misereSwitch = byId("solve-misere", HTMLInputElement);
const title = byId("study-title", HTMLElement);
const answer = byId("answer", HTMLElement);
const working = byId("working", HTMLElement);
const sum = byId("sum", HTMLElement);
const progress = byId("progress", HTMLProgressElement);
const options = byId("options", HTMLTableSectionElement);
const engine = new Engine("solver.wasm");

/** The box refuses any longer text, and a browser may refuse it as an address. */
const LONGEST_IN_ADDRESS = 20_000;
const EXCERPT_CHARACTERS = 40;
/** Quicker answers come with no flash of the progress bar. */
const PATIENCE_MS = 200;

/** @type {number | undefined} */
let workingTimer;
/** @type {Question | undefined} */
let asked;
/** The position that is being solved, as the library prints it. */
let solved = "";
/** @type {() => View | undefined} */
let shownGame;
/** The game on the board, if it is that position.
 * @type {View | undefined} */
let game;

function clear() {
  finish();
  if (answer.contains(document.activeElement)) title.focus({ preventScroll: true });
  asked = undefined;
  box.ariaInvalid = "false";
  for (const id of ["error", "note", "nimber", "outcome", "winner", "winning-move", "mex"]) setText(id, "");
  options.replaceChildren();
  answer.hidden = sum.hidden = true;
}

/** @param {Question} question */
function solve(question) {
  clear();
  asked = question;
  [box.value, misereSwitch.checked] = [question.text, question.misere];
  game = shownGame();
  if (game?.notation !== question.text || (game.link.misere === "1") !== question.misere) game = undefined;
  answer.classList.toggle("misere", question.misere);
  if (question.text.length > LONGEST_IN_ADDRESS) setText("note", "This text is too long for the address.");
  else if (address.isLong()) setText("note", "The address holds this position, but is so long that apps may cut it.");
  progress.removeAttribute("value");
  workingTimer = setTimeout(() => (working.hidden = false), PATIENCE_MS);
  section.toggleAttribute("data-busy", true);
  const retry = retryButton(() => {
    title.focus({ preventScroll: true });
    solve(question);
  });
  engine.ask(question, {
    hear: (event) => show(event, question),
    done: finish,
    held(message, hasFailed) {
      if (hasFailed) finish();
      report("error", message, retry);
    },
    arrived: () => report("error"),
  });
}

function finish() {
  // Also when it is idle: an engine's memory never shrinks.
  engine.stop();
  clearTimeout(workingTimer);
  if (working.contains(document.activeElement)) box.focus();
  working.hidden = true;
  section.toggleAttribute("data-busy", false);
}

/** @param {string} text @param {boolean} misere */
function parameters(text, misere) {
  return { position: text.length > LONGEST_IN_ADDRESS ? null : text, solve: misere ? "misere" : null };
}

/** A link that solves a position here, or in a new tab.
 * @param {string} text @param {boolean | undefined} misere If it is left out, the switch stays as it is.
 * @param {...(Node | string)} label */
export function linkTo(text, misere, ...label) {
  const isMisere = () => misere ?? misereSwitch.checked;
  const href = () => address.href(parameters(text, isMisere()), "answer");
  const link = make("a", { href: href() }, ...label);
  for (const type of ["pointerdown", "focus"]) link.addEventListener(type, () => (link.href = href()));
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    study(text, isMisere());
  });
  return link;
}

/** The text around a fault, with the fault marked.
 * @param {string} before @param {string} after */
function pointAt(before, after) {
  const [fault = " ", ...rest] = after;
  const [lead, tail] = [[...before].slice(-EXCERPT_CHARACTERS), rest.slice(0, EXCERPT_CHARACTERS)];
  return make("code", { class: "excerpt" }, lead.join(""), make("mark", {}, fault), tail.join(""));
}

/** Takes what followed a link out of the box and the address.
 * @param {string} text @param {boolean} misere */
function dropPunctuation(text, misere) {
  asked = { text, misere, doubtful: 0 };
  box.value = text;
  address.write({ position: text }, {});
}

/** The board speaks of pins where the library has heaps. In the other games they have the same words.
 * @param {{ text: string, to: string }} move */
function worded({ text, to }) {
  const runs = (/** @type {string} */ position) => String(position.match(/[1-9]\d*/g)?.sort() ?? []);
  const moves = game?.link.game === "kayles" ? game.moves.filter(({ leaves }) => runs(leaves) === runs(to)) : [];
  return moves.map((move) => move.text).join(", or ") || text;
}

/** @param {boolean} isLost */
function winner(isLost) {
  if (!game) return `The player to move ${isLost ? "loses" : "wins"}.`;
  const [isHumans, doesHumanWin] = [game.turn === "human", (game.turn === "human") !== isLost];
  if (game.winner) return `The game is over, and ${doesHumanWin ? "you have" : "the computer has"} won.`;
  return `It is ${isHumans ? "your" : "the computer's"} turn, and ${doesHumanWin ? "you" : "the computer"} can force a win.`;
}

/** @param {Event} event @param {Question} question */
function show({ type, value }, { text, misere }) {
  /** @param {string} option */
  const follow = (option) => linkTo(option, misere, ...drawPosition(option, solved));
  switch (type) {
    case "badInput":
      box.ariaInvalid = "true";
      return report("error", value.message, pointAt(value.before, value.after));
    case "error":
      return report("error", `Out of reach: ${value}.`);
    case "position":
      answer.hidden = false;
      solved = value.printed;
      if (value.read !== text) dropPunctuation(value.read, misere);
      if (value.isUsuallyMisere && !misere) setText("note", "This game is usually played as misère: see the switch.");
      if (value.isOver) setText("mex", "No move is left.");
      return byId("solved", HTMLElement).replaceChildren(...drawPosition(solved));
    case "progress":
      return value === null ? progress.removeAttribute("value") : progress.setAttribute("value", String(value));
    case "lost":
      setText("outcome", value ? "Lost" : "Won");
      return setText("winner", winner(value));
    case "drawn":
      setText("outcome", "Drawn");
      return setText("winner", "Neither player can force a win.");
    case "nimber":
      return setText("nimber", value);
    case "noNimber":
      setText("nimber", "?");
      return setText("note", `Only the nimber is out of reach: ${value}.`);
    case "winningMove":
      return byId("winning-move", HTMLElement).append(`Winning move: ${worded(value)}, leaving `, follow(value.to));
    case "working":
      sum.hidden = false;
      setText("nim-sum", value.columns);
      return setText("reason", value.reason);
    case "option": {
      const worth = value.wins ? `${value.nimber ?? ""} ★ wins` : (value.nimber ?? "loses");
      const cells = [worded(value), follow(value.to), worth.trim()].map((cell) => make("td", {}, cell));
      return options.append(make("tr", value.wins ? { class: "wins" } : {}, ...cells));
    }
    case "mex":
      return setText("mex", `mex {${value.of.join(", ")}} = ${value.is}, the least nimber that no move leads to.`);
    case "tooManyOptions":
      return setText(
        "mex",
        `There are more than ${value} moves. Only the first ${value} are listed${misere ? "" : ", so no mex is shown"}.`,
      );
  }
}

/** Solves a position as a new step in the browser's history, and brings the answer into view.
 * @param {string} text @param {boolean} misere */
function ask(text, misere) {
  address.write(parameters(text, misere), { section: "answer", isNew: true });
  solve({ text, misere, doubtful: 0 });
  reveal("answer");
}

/** The same, from outside the form.
 * @param {string} text @param {boolean} misere */
export function study(text, misere) {
  ask(text, misere);
  title.focus({ preventScroll: true });
}

/** Shows the address's position, unless it is showing already. */
export function followAddress() {
  const parameters = address.read();
  const [text, ending] = [parameters.get("position"), parameters.get("solve") ?? ""];
  const misere = /^mis[eè]re$/i.test(ending);
  if (!misere && !/^(normal)?$/i.test(ending)) {
    clear();
    [box.value, misereSwitch.checked] = [text ?? "", false];
    return report(
      "error",
      "Part of this link is wrong: `solve` must be `misere` or `normal`. Set the switch, and press Solve.",
    );
  }
  const isAnother = text !== asked?.text || misere !== asked?.misere;
  if (text !== null && isAnother) return solve({ text, misere, doubtful: address.doubtfulEnd() });
  if (text === null) clear();
  [box.value, misereSwitch.checked] = [text ?? "", misere];
}

/** @param {() => View | undefined} gameOnBoard */
export function startStudy(gameOnBoard) {
  shownGame = gameOnBoard;
  byId("ask", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    // A phone's keyboard would cover the answer.
    (matchMedia("(pointer: coarse)").matches ? study : ask)(box.value, misereSwitch.checked);
  });
  misereSwitch.addEventListener("change", () => {
    if (box.value) return ask(box.value, misereSwitch.checked);
    address.write({ ...parameters("", misereSwitch.checked), position: null }, { isNew: Boolean(asked) });
    clear();
  });
  byId("cancel", HTMLElement).addEventListener("click", () => {
    finish();
    report("error", "Stopped before the end.");
  });
}
