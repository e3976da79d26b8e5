// Moves through a board's variations. A step counts only once the server has taken it.

import { explainFault } from "./faults.js";
import { standingAfter } from "./server.js";
import { Variations } from "./variations.js";

/** @import { GameEvent, Moves } from "../types.js" */
/** @import { Standing } from "./server.js" */
/** @import { Board, Step } from "./variations.js" */

/**
 * @typedef {object} Watcher
 * @property {(moves: Moves, isNew: boolean) => void} arrived With the way that the lilies slid.
 * @property {() => void} changed
 */

export class Walk {
  /** @type {WeakMap<Step, Standing>} */
  #known = new WeakMap();
  /** @type {Step | null} The step that the server is being asked about. */
  awaited = null;
  /** Why the last step could not be taken. */
  trouble = "";
  #watcher;

  /** @param {Board} board @param {Standing} standing At its current step. @param {Watcher} watcher */
  constructor(board, standing, watcher) {
    this.variations = new Variations(board);
    this.standing = standing;
    this.#known.set(this.variations.current, standing);
    this.#watcher = watcher;
  }

  /** What the current step brought about. @returns {GameEvent[]} */
  get events() {
    const { current } = this.variations;
    const before = this.variations.question(current).actions.length - current.actions.length;
    return this.standing.events.filter((event) => event.at >= before);
  }

  /** Quick taps add up, even before the first is answered. */
  get previous() {
    return this.variations.parent(this.awaited ?? this.variations.current);
  }

  get next() {
    return this.variations.next(this.awaited ?? this.variations.current);
  }

  /** @param {string[]} actions */
  enter(actions) {
    const { implied, position } = this.standing;
    const { round, turn } = position;
    return this.goTo(this.variations.after({ actions: [...implied, ...actions], round, turn }));
  }

  /** Steps back, and forgets the step with all that follows it. */
  undo() {
    const { current } = this.variations;
    return this.awaited ? null : this.goTo(this.variations.parent(current), current);
  }

  /** @param {Step | undefined} step @param {Step} [dropped] */
  async goTo(step, dropped) {
    if (!step) return;
    const { variations } = this;
    this.awaited = step;
    this.trouble = "";
    const standing = this.#known.get(step) ?? (await this.#fetch(step));
    if (this.awaited !== step) return;
    this.awaited = null;
    if (!standing) return this.#watcher.changed();
    const from = variations.current;
    const undone = Object.entries(slid(this.events)).map(([was, is]) => [is, was]);
    const isNew = !variations.children(variations.parent(step)).includes(step) && step.id > 0;
    if (step.id && standing.position.round !== step.round) step.reached = standing.reached;
    this.#known.set(step, standing);
    this.standing = standing;
    variations.visit(step);
    if (dropped) variations.remove(dropped);
    const back = from.parent === step.id ? Object.fromEntries(undone) : {};
    this.#watcher.arrived(step.parent === from.id ? slid(this.events) : back, isNew);
  }

  /** @param {Step} step */
  async #fetch(step) {
    this.#watcher.changed();
    try {
      return await standingAfter(this.variations.question(step));
    } catch (error) {
      if (this.awaited === step) this.trouble = explainFault(error);
      return null;
    }
  }
}

/** @param {GameEvent[]} events */
const slid = (events) => events.find((event) => event.kind === "wind")?.moves ?? {};
