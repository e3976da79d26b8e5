// Shows events one at a time, at a pace that can be followed. The server never waits for this.

import { prefs } from "../prefs.js";

/** @import { GameEvent } from "../types.js" */

/** How long each event stands before the next. @type {Record<GameEvent["kind"], number>} */
const HOLD_MS = {
  draw: 0,
  bid: 0,
  reveal: 1500,
  flower: 1200,
  croak: 1700,
  frog: 1000,
  frogs_leave: 1400,
  wind: 1500,
  calm: 1200,
  dark: 1100,
  round_end: 0,
  new_round: 1200,
};
const OWN_MOVE_MS = 500;
/** @type {Record<string, number | undefined>} */
const PACES = { easy: 1, brisk: 0.45, instant: 0 };

/** A pause, at the player's chosen pace. @param {number} ms */
export const paced = (ms) => ms * (PACES[prefs.pace] ?? 1);

/**
 * @typedef {object} Screen
 * @property {(event: GameEvent, skipped: boolean) => void} show
 * @property {(event: GameEvent) => boolean} isOwn Whether a person here has just chosen it.
 * @property {() => void} changed
 */

/**
 * For when something else will not wait: a clock, a race, or the game that is being watched.
 * @typedef {object} Haste
 * @property {number} withinMs What is still to be told takes no longer than this.
 * @property {number} roundEndMs A round's end leaves by itself after this.
 */

export class Playback {
  /** @type {GameEvent[]} */
  #queue = [];
  /** @type {GameEvent | null} */
  #current = null;
  #shownAt = 0;
  #timer = 0;
  /** The share of its usual time that each event gets. */
  #share = 1;
  #roundEndMs = Number.POSITIVE_INFINITY;
  #screen;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** The event to talk about, or null once the table has caught up. Nobody waits on their own move. */
  get telling() {
    const event = this.#current;
    return event && (this.#queue.length || !this.#screen.isOwn(event)) ? event : null;
  }

  /** A round's end stays until it is dismissed. */
  get halted() {
    return this.#current?.kind === "round_end";
  }

  /** @param {GameEvent[]} events @param {Haste | null} haste */
  add(events, haste) {
    this.#queue.push(...events);
    const untold = this.#current ? [this.#current, ...this.#queue] : this.#queue;
    const usual = untold.reduce((sum, event) => sum + this.#usualHold(event), 0);
    if (events.length) this.#share = haste && usual > haste.withinMs ? haste.withinMs / usual : 1;
    this.#roundEndMs = haste?.roundEndMs ?? Number.POSITIVE_INFINITY;
    if (!this.#current) return this.next();
    this.#schedule(this.#current);
    this.#screen.changed();
  }

  /** Catches up at once, or as far as a round's end. */
  skip() {
    if (this.#current && !this.halted) this.next(true);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#queue = [];
    this.#current = null;
  }

  next(skipping = false) {
    clearTimeout(this.#timer);
    this.#current = null;
    while (this.#queue.length && !this.#current) {
      const [event] = this.#queue.splice(0, 1);
      this.#screen.show(event, skipping);
      const mayStand = event.kind === "round_end" ? this.#queue.length : !skipping;
      if (mayStand && this.#hold(event)) {
        this.#current = event;
        this.#shownAt = performance.now();
        this.#schedule(event);
      }
    }
    this.#screen.changed();
  }

  /** @param {GameEvent} event */
  #usualHold(event) {
    return paced(this.#screen.isOwn(event) ? OWN_MOVE_MS : HOLD_MS[event.kind]);
  }

  /** @param {GameEvent} event */
  #hold(event) {
    return event.kind === "round_end" ? this.#roundEndMs : this.#usualHold(event) * this.#share;
  }

  /** @param {GameEvent} event The one on show. */
  #schedule(event) {
    clearTimeout(this.#timer);
    const left = this.#shownAt + this.#hold(event) - performance.now();
    if (Number.isFinite(left)) this.#timer = setTimeout(() => this.next(), left);
  }
}
