// The steps that were entered from a start, as a tree, and the one that is on show.

/** @import { Entered, Line, Rules } from "./server.js" */
/** @import { Seat } from "../types.js" */

/**
 * A step's round and turn are those it was taken in. One that opens a round keeps the position text
 * that it `reached`, and later steps count from there. `next` is the child that was last visited.
 * @typedef {Entered & {id: number, parent: number, next?: number}} Step
 */

/**
 * All that is stored of a board. Its first step is the start.
 * @typedef {object} Board
 * @property {string} id
 * @property {Rules} rules
 * @property {Seat} seat
 * @property {boolean} following Whether it follows a real table.
 * @property {boolean} threats
 * @property {Step[]} steps
 * @property {number} at
 * @property {number} [saved] When it was last stored.
 */

export class Variations {
  #board;
  #byId;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#byId = new Map(board.steps.map((step) => [step.id, step]));
  }

  get current() {
    return this.#byId.get(this.#board.at) ?? this.#board.steps[0];
  }

  /** @param {Step} step */
  parent(step) {
    return this.#byId.get(step.parent);
  }

  /** @param {Step} step */
  next(step) {
    return this.#byId.get(step.next ?? -1);
  }

  /** @param {Step | undefined} step */
  children(step) {
    return this.#board.steps.filter((each) => each.parent === step?.id);
  }

  /** From the start to that step. @param {Step} step */
  path(step) {
    const path = [step];
    for (let at = this.parent(step); at; at = this.parent(at)) path.push(at);
    return path.reverse();
  }

  /** Through the current step, and on as far as it was last followed. */
  get line() {
    const line = this.path(this.current);
    for (let at = this.next(this.current); at; at = this.next(at)) line.push(at);
    return line;
  }

  /** What the server needs to stand after a step: its round so far. @param {Step} step @returns {Line} */
  question(step) {
    const path = this.path(step);
    const from = path.findLastIndex((each, at) => !at || (each.reached && each !== step));
    const { rules, seat } = this.#board;
    const actions = path.slice(from + 1).flatMap((each) => each.actions);
    return { start: path[from].reached, rules, seat, actions };
  }

  /** The child that makes these choices, or a new one that is not yet in the tree. @param {Entered} entered @returns {Step} */
  after(entered) {
    const { current } = this;
    const same = this.children(current).find((child) => gist(child) === gist(entered));
    const id = (this.#board.steps.at(-1)?.id ?? 0) + 1;
    return same ?? { ...entered, id, parent: current.id };
  }

  /** @param {Step} step */
  visit(step) {
    if (!this.#byId.has(step.id)) {
      this.#byId.set(step.id, step);
      this.#board.steps.push(step);
    }
    this.#board.at = step.id;
    for (const each of this.path(step)) {
      const parent = this.parent(each);
      if (parent) parent.next = each.id;
    }
  }

  /** With all that follows it. A child always stands later than its parent. @param {Step} step */
  remove(step) {
    const parent = this.parent(step);
    if (!parent) return;
    this.#byId.delete(step.id);
    for (const each of this.#board.steps.slice(1)) {
      if (!this.#byId.has(each.parent)) this.#byId.delete(each.id);
    }
    this.#board.steps = [...this.#byId.values()];
    parent.next = this.children(parent).at(-1)?.id;
  }
}

/** A step's decisions, or if it has none, the draws that were seen. @param {Entered} step */
export function choicesOf({ actions }) {
  const seen = actions.filter((action) => !action.endsWith("?"));
  const decisions = seen.filter((action) => !action.includes(" draw "));
  return (decisions.length ? decisions : seen).toSorted();
}

/** @param {Entered} step */
const gist = (step) => choicesOf(step).join();
