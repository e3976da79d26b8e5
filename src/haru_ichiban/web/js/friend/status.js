// The line that a seat gains between friends: who is there, games won, and the clock.

import { fill, h, icon, redraw } from "../dom.js";
import { t } from "../i18n.js";
import { playSound } from "../sound.js";
import { Clock } from "./clock.js";

/** @import { Cast } from "../table/cast.js" */
/** @import { Company, Seat } from "../types.js" */

/** A reload or a change of network is not worth reporting. */
const AWAY_AFTER_MS = 3000;
const ALARM_MS = 5000;

export class SeatStatus {
  /** @type {"free" | "here" | "away" | null} */
  presence = null;
  #leaving = 0;
  #presence = h("span", { role: "status" });
  #facts = h("span", { class: "facts" });
  #alarm = h("span", { class: "unseen", role: "alert" });
  #clock;
  #seat;
  #cast;
  #changed;

  /** @param {Seat} seat @param {Cast} cast @param {number | null} limit @param {() => void} changed */
  constructor(seat, cast, limit, changed) {
    this.#seat = seat;
    this.#cast = cast;
    this.#changed = changed;
    this.#clock = new Clock(limit ?? 0, () => seat === cast.you && this.#warn());
    const parts = [this.#presence, this.#facts, this.#clock.element, this.#alarm];
    this.element = h("div", { class: "status" }, ...parts);
  }

  /** @param {Company} company */
  show({ present, tally, watchers, clock, free }) {
    const seat = this.#seat;
    if (seat !== this.#cast.you)
      this.#follow(seat === free ? "free" : present[seat] ? "here" : "away");
    const wins = tally.red + tally.yellow ? tally[seat] : null;
    const watching = seat === this.#cast.you ? watchers : 0;
    redraw(this.#facts, [wins, watching], () => [
      wins !== null &&
        h("b", { class: "tally" }, t(wins === 1 ? "tally.one" : "tally.many", { wins })),
      watching > 0 && h("span", {}, icon("eye"), " ", t("watch.count", { count: watching })),
    ]);
    this.#clock.show(clock?.seats.includes(seat) ? clock.left_ms : null);
  }

  /** @param {"free" | "here" | "away"} presence */
  #follow(presence) {
    const mayBeBack = presence === "away" && this.presence !== null && this.presence !== "away";
    if (!mayBeBack) return this.#showPresence(presence);
    // Someone who has just taken the seat is still loading the table.
    if (this.presence === "free") this.#showPresence("here");
    this.#leaving ||= setTimeout(() => {
      this.#showPresence("away");
      this.#changed();
    }, AWAY_AFTER_MS);
  }

  /** @param {"free" | "here" | "away"} presence */
  #showPresence(presence) {
    clearTimeout(this.#leaving);
    this.#leaving = 0;
    this.presence = presence;
    this.#presence.className = `presence ${presence}`;
    redraw(this.#presence, presence, () => [
      h("span", { class: "unseen" }, `${this.#cast.name(this.#seat)}: `),
      t(`presence.${presence}`),
    ]);
  }

  #warn() {
    playSound("hurry");
    fill(this.#alarm, t("clock.low"));
    setTimeout(() => fill(this.#alarm), ALARM_MS);
  }
}
