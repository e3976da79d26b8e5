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

export class Playback {
  /** @type {GameEvent[]} */
  #queue = [];
  /** @type {GameEvent | null} */
  #current = null;
  #timer = 0;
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

  /** @param {GameEvent[]} events */
  add(events) {
    this.#queue.push(...events);
    if (this.#current) this.#screen.changed();
    else this.next();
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
      const hold = paced(this.#screen.isOwn(event) ? OWN_MOVE_MS : HOLD_MS[event.kind]);
      this.#screen.show(event, skipping);
      if (event.kind === "round_end" && this.#queue.length) this.#current = event;
      else if (hold && !skipping) {
        this.#current = event;
        this.#timer = setTimeout(() => this.next(), hold);
      }
    }
    this.#screen.changed();
  }
}
