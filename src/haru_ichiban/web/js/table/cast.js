// Who sits where, and what to call them.

import { t } from "../i18n.js";
import { otherSeat } from "../types.js";

/** @import { Seat, Setup } from "../types.js" */
/** @typedef {[key: string, values?: import("../i18n.js").Values]} Phrase */

export class Cast {
  #setup;

  /** @param {Pick<Setup, "computer" | "names" | "open_hands"> & Partial<Setup>} setup */
  constructor(setup) {
    this.#setup = setup;
    /** The one person at the table; null when two share it. */
    this.you = setup.computer && otherSeat(setup.computer);
    /** @type {Seat} */
    this.near = this.you ?? "red";
    this.openHands = setup.open_hands;
    this.level = setup.level;
  }

  /** @param {Seat} seat */
  isPerson(seat) {
    return seat !== this.#setup.computer;
  }

  /** @param {Seat} seat */
  name(seat) {
    const role = seat === this.you ? "you" : this.you ? "computer" : seat;
    return this.#setup.names[seat] || t(`name.${role}`);
  }

  /**
   * A text about a seat has two forms, `.you` and `.they`, since verbs change with the person.
   * @param {string} key @param {Seat} seat @param {Phrase[1]} [values] @returns {Phrase}
   */
  about(key, seat, values) {
    return [`${key}.${seat === this.you ? "you" : "they"}`, { name: this.name(seat), ...values }];
  }
}
