// The box that takes any position. Answers are shown as they come.

import { byId, make, remember, setText } from "./dom.js";
import { Engine } from "./engine.js";

/** @import { Event } from "./protocol.js" */

const section = byId("study", HTMLElement);
const box = byId("position", HTMLInputElement);
const answer = byId("answer", HTMLElement);
const working = byId("working", HTMLElement);
const progress = byId("progress", HTMLProgressElement);
const options = byId("options", HTMLTableSectionElement);
const engine = new Engine("solver.wasm");

/** Longer positions stay out of the address: servers refuse long ones. */
const LONGEST_IN_ADDRESS = 2000;
const EXCERPT_CHARACTERS = 40;
/** Quicker answers come with no flash of the progress bar. */
const PATIENCE_MS = 200;

/** @type {number | undefined} */
let workingTimer;

/** @param {string} text */
function solve(text) {
  finish();
  progress.removeAttribute("value");
  workingTimer = setTimeout(() => (working.hidden = false), PATIENCE_MS);
  box.value = text;
  box.ariaInvalid = "false";
  remember({ position: encodeURIComponent(text).length <= LONGEST_IN_ADDRESS ? text : "" });
  for (const id of ["error", "nimber", "winner", "winning-move", "mex"]) setText(id, "");
  options.replaceChildren();
  answer.hidden = true;
  section.toggleAttribute("data-busy", true);
  engine.ask(text, (event) => (event ? show(event) : finish()));
}

function finish() {
  // Also when it is idle: an engine's memory never shrinks.
  engine.stop();
  clearTimeout(workingTimer);
  if (working.contains(document.activeElement)) box.focus();
  working.hidden = true;
  section.toggleAttribute("data-busy", false);
}

/** @param {string} position */
function linkTo(position) {
  return make("a", { href: `?position=${encodeURIComponent(position)}`, "data-position": position }, position);
}

/** The text around a fault, with the fault marked.
 * @param {string} before @param {string} after */
function pointAt(before, after) {
  const [fault = " ", ...rest] = after;
  const [lead, tail] = [[...before].slice(-EXCERPT_CHARACTERS), rest.slice(0, EXCERPT_CHARACTERS)];
  return make("code", {}, lead.join(""), make("mark", {}, fault), tail.join(""));
}

/** @param {Event} event */
function show({ type, value }) {
  switch (type) {
    case "badInput":
      box.ariaInvalid = "true";
      return byId("error", HTMLElement).append(value.message, " ", pointAt(value.before, value.after));
    case "error":
      return setText("error", `Out of reach: ${value}.`);
    case "position":
      answer.hidden = false;
      return setText("solved", value);
    case "progress":
      return value === null ? progress.removeAttribute("value") : progress.setAttribute("value", String(value));
    case "lost":
      return setText("winner", value ? "The player to move loses." : "The player to move wins.");
    case "nimber":
      return setText("nimber", value);
    case "winningMove":
      return byId("winning-move", HTMLElement).append(`Winning move: ${value.text}, leaving `, linkTo(value.to));
    case "option": {
      const wins = value.nimber === "0";
      const cells = [value.text, linkTo(value.to), wins ? "0 ★ wins" : value.nimber];
      return options.append(make("tr", wins ? { class: "wins" } : {}, ...cells.map((cell) => make("td", {}, cell))));
    }
    case "mex":
      return setText("mex", `mex {${value.of.join(", ")}} = ${value.is}, the least nimber that no move leads to.`);
    case "tooManyOptions":
      return setText(
        "mex",
        `There are more than ${value} moves. Only the first ${value} are listed, so no mex is shown.`,
      );
  }
}

/** Solves a position and brings the box into view.
 * @param {string} text */
export function study(text) {
  solve(text);
  byId("study-title", HTMLElement).focus({ preventScroll: true });
  section.scrollIntoView();
}

/** @param {URLSearchParams} address */
export function startStudy(address) {
  byId("ask", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    solve(box.value);
  });
  byId("cancel", HTMLElement).addEventListener("click", () => {
    finish();
    setText("error", "Stopped before the end.");
  });
  section.addEventListener("click", (event) => {
    const position = event.target instanceof HTMLElement && event.target.dataset.position;
    if (!position || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    study(position);
  });
  const examples = ["wythoff 9 9", "chomp 4x7", "nim 1 3 + wythoff 4 7", "kayles 20", "cram 4x5", "{0, *, {*2}}"];
  byId("examples", HTMLElement).append(...examples.map(linkTo));

  const position = address.get("position");
  if (position === null) return;
  if (address.has("game")) solve(position);
  else study(position);
}
