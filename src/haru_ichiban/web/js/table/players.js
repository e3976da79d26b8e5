// Names the players at a table.

import { characterOf } from "../characters/character.js";
import { isolate, t } from "../core/i18n.js";
import { otherSeat } from "../core/seats.js";

/** @import { Phrase } from "../core/i18n.js" */
/** @import { OriginPayload, Seat, SetupPayload } from "../core/payloads.js" */

/** Knows which seats are played at this device, and what to call each. */
export class Players {
  #setup;

  /**
   * @param {Partial<SetupPayload>} setup
   * @param {Seat | null} [seat] The viewer's seat in a game between friends.
   * @param {OriginPayload} [origin]
   */
  constructor(setup, seat = null, origin = undefined) {
    this.#setup = setup;
    this.bots = origin?.bots ?? [];
    /** Whether a bid may bring a bloom, which saves a visit to a slow game. */
    this.mayPlan = Boolean(origin && !origin.is_quick);
    /** It changes when a friend joins. */
    this.names = setup.names ?? { red: "", yellow: "" };
    /** The only seat that is played here, or null for a shared device or a spectator. */
    this.you =
      setup.opponent === "friend" ? seat : setup.computer ? otherSeat(setup.computer) : null;
    /** @type {Seat} */
    this.near = this.you ?? "red";
    this.openHands = setup.open_hands;
    this.level = setup.level;
    /** The level whose character plays the computer's seat, if any. */
    this.character = characterOf(setup.level);
    this.hidesSpent = Boolean(setup.hide_spent);
    /** Overrides the setting that hides spent numbers, for a puzzle that starts in mid-round. */
    this.needsSpent = false;
  }

  /** @param {Seat} seat */
  playsHere(seat) {
    return this.#setup.opponent === "friend" ? seat === this.you : seat !== this.#setup.computer;
  }

  /** @param {Seat} seat */
  name(seat) {
    const role = seat === this.you ? "you" : seat === this.#setup.computer ? "computer" : seat;
    const key = role === "computer" && this.character ? `level.${this.character}` : `name.${role}`;
    const name = isolate(this.names[seat]) || t(key);
    return this.bots.includes(seat) ? t("name.bot", { name }) : name;
  }

  /**
   * Picks a text's `.you` or `.they` form, since verbs change with the person.
   * @param {string} key @param {Seat} seat @param {Phrase[1]} [values] @returns {Phrase}
   */
  phraseAbout(key, seat, values) {
    return [`${key}.${seat === this.you ? "you" : "they"}`, { name: this.name(seat), ...values }];
  }
}
