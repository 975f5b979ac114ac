// The game's requests to its engine. They wait their turn, so each acts on the game that the one before has left.

import * as address from "./address.js";
import { byId, report, retryButton } from "./dom.js";
import { Engine } from "./engine.js";
import { keep, laterMoves } from "./kept.js";

/** @import { Action, Link, View } from "./protocol.js" */

/**
 * @typedef {object} Job
 * @property {Action} action
 * @property {(latest: Link) => Link} link
 * @property {"address" | "computer" | "user"} by
 * @property {boolean} [isNew] Whether it is another game, from which Back returns to this one.
 */

/** Long enough to see one's own move land before the reply does. */
const REPLY_DELAY_MS = 550;
const GAME_PARAMETERS = ["game", "size", "level", "sight", "first", "misere", "hints", "start", "moves"];

const section = byId("play", HTMLElement);

export class Session {
  /** @type {View | undefined} */
  view;
  #engine = new Engine("grundy.wasm");
  /** The first is with the engine.
   * @type {Job[]} */
  #jobs = [];
  #isHeld = false;
  /** Whether the address is a link to a position alone, or one with a fault. It stays so until the user plays. */
  #leavesAddress = false;
  /** @type {number | undefined} */
  #replyTimer;
  #show;

  /** @param {(view: View) => void} show Gets each state of the game. */
  constructor(show) {
    this.#show = show;
  }

  get isBusy() {
    return this.#jobs.length > 0;
  }

  /** Drops all that is under way, and opens the address's game. If that has none, the game stays.
   * @param {boolean} isReturn Then a game that has gone on since is opened with all its moves. */
  followAddress(isReturn) {
    const parameters = address.read();
    const moves = isReturn && laterMoves(Object.fromEntries(parameters));
    if (moves) parameters.set("moves", moves);
    const given = [...parameters].filter(([name]) => GAME_PARAMETERS.includes(name));
    this.#leavesAddress = !parameters.has("game") && parameters.has("position");
    this.#jobs = [];
    this.#add({ action: "open", link: (latest) => (given.length ? Object.fromEntries(given) : latest), by: "address" });
  }

  /** @param {Action} action @param {Link} changes */
  act(action, changes = {}) {
    this.#add({ action, link: (latest) => ({ ...latest, ...changes }), by: "user" });
  }

  /** Opens another game.
   * @param {() => Link} link Is called once the requests before it are answered. */
  open(link) {
    this.#add({ action: "open", link, by: "user", isNew: true });
  }

  /** @param {Job} job */
  #add(job) {
    clearTimeout(this.#replyTimer);
    if (this.#jobs.push(job) === 1 || this.#isHeld) this.#run();
  }

  #run() {
    const [job] = this.#jobs;
    section.toggleAttribute("data-busy", Boolean(job));
    if (!job) return;
    if (job.by !== "computer") report("play-error");
    this.#isHeld = false;
    /** @type {View | undefined} */
    let view;
    const seed = Math.floor(Math.random() * 2 ** 32);
    this.#engine.ask(
      { link: job.link(this.view?.link ?? {}), action: job.action, seed },
      {
        hear({ type, value }) {
          if (type === "view") view = value;
          if (type === "error") report("play-error", `The game cannot go on: ${value}.`);
        },
        done: () => this.#finish(job, view),
        held: (message, hasFailed) => this.#offerRetry(message, hasFailed),
        arrived: () => {
          this.#isHeld = false;
          report("play-error");
        },
      },
    );
  }

  /** @param {string} message @param {boolean} hasFailed */
  #offerRetry(message, hasFailed) {
    this.#isHeld = true;
    section.toggleAttribute("data-busy", !hasFailed);
    const retry = retryButton(() => {
      byId("turn", HTMLElement).focus({ preventScroll: true });
      report("play-error");
      this.#run();
    });
    report("play-error", message, retry);
  }

  /** @param {Job} job @param {View | undefined} view */
  #finish(job, view) {
    this.#jobs.shift();
    if (view) {
      this.#record(job, (this.view = view));
      keep(view, job.by === "address");
    }
    if (this.view) this.#show(this.view);
    if (!this.isBusy && view?.turn === "computer" && !view.winner) {
      const reply = () => this.#add({ action: "reply", link: (latest) => latest, by: "computer" });
      this.#replyTimer = setTimeout(reply, REPLY_DELAY_MS);
    }
    this.#run();
  }

  /** @param {Job} job @param {View} view */
  #record({ by, isNew }, { link, faults }) {
    if (faults.length) report("play-error", `Part of this link is wrong: ${faults.join(". Also, ")}.`);
    const wasLeft = this.#leavesAddress;
    this.#leavesAddress = faults.length > 0 || (wasLeft && by !== "user");
    if (this.#leavesAddress) return;
    const changes = {
      ...link,
      hints: link.hints === "1" ? "1" : null,
      sight: link.sight || null,
      moves: link.moves || null,
    };
    address.write(changes, by === "user" ? { section: "game", isNew: isNew || wasLeft } : {});
  }
}
