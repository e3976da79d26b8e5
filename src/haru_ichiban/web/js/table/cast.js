// Who sits where, and what to call them.

import { t } from "../i18n.js";
import { otherSeat } from "../types.js";

/** @import { Seat, Setup } from "../types.js" */
/** @typedef {[key: string, values?: import("../i18n.js").Values]} Phrase */

export class Cast {
  #setup;

  /**
   * @param {Pick<Setup, "computer" | "names" | "open_hands"> & Partial<Setup>} setup
   * @param {Seat | null} [seat] The viewer's, between friends.
   */
  constructor(setup, seat = null) {
    this.#setup = setup;
    /** A friend's name arrives with the friend. */
    this.names = setup.names;
    /** The one seat that is played here; null when two share the device, and for a spectator. */
    this.you = setup.opponent === "friend" ? seat : setup.computer && otherSeat(setup.computer);
    /** @type {Seat} */
    this.near = this.you ?? "red";
    this.openHands = setup.open_hands;
    this.level = setup.level;
    this.hidesSpent = Boolean(setup.hide_spent);
    /** Nobody can remember numbers that were spent before they sat down. */
    this.needsSpent = false;
  }

  /** @param {Seat} seat */
  playsHere(seat) {
    return this.#setup.opponent === "friend" ? seat === this.you : seat !== this.#setup.computer;
  }

  /** @param {Seat} seat */
  name(seat) {
    const role = seat === this.you ? "you" : seat === this.#setup.computer ? "computer" : seat;
    return this.names[seat] || t(`name.${role}`);
  }

  /**
   * A text about a seat has two forms, `.you` and `.they`, since verbs change with the person.
   * @param {string} key @param {Seat} seat @param {Phrase[1]} [values] @returns {Phrase}
   */
  about(key, seat, values) {
    return [`${key}.${seat === this.you ? "you" : "they"}`, { name: this.name(seat), ...values }];
  }
}
