// Shows a seat's status in a game between friends.

import { fill, h, icon, redraw } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { playSound } from "../ui/sound.js";
import { Clock } from "./clock.js";

/** @import { FriendPayload, Seat } from "../core/payloads.js" */
/** @import { Players } from "../table/players.js" */

/** A shorter absence, such as a reload, is not shown. */
const AWAY_AFTER_MS = 3000;
const ALARM_MS = 5000;

/** Shows whether the player is present, their games won, and their clock. */
export class SeatStatus {
  /** @type {"free" | "here" | "away" | null} */
  presence = null;
  #awayTimer = 0;
  #presence = h("span", { role: "status" });
  #counts = h("span", { class: "facts" });
  #alarm = h("span", { class: "visually-hidden", role: "alert" });
  #clock;
  #seat;
  #players;
  #changed;

  /**
   * @param {Seat} seat @param {Players} players @param {number | null} limit
   * @param {() => void} changed
   */
  constructor(seat, players, limit, changed) {
    this.#seat = seat;
    this.#players = players;
    this.#changed = changed;
    this.#clock = new Clock(limit ?? 0, () => seat === players.you && this.#warn());
    const parts = [this.#presence, this.#counts, this.#clock.element, this.#alarm];
    this.element = h("div", { class: "status" }, ...parts);
  }

  /** @param {FriendPayload} friend */
  show({ present, tally, watchers, clocks, free, reseatings }) {
    const seat = this.#seat;
    // A bot asks for its games and keeps no table open, so it would always seem away.
    if (seat !== this.#players.you && !this.#players.bots.includes(seat))
      this.#updatePresence(seat === free ? "free" : present[seat] ? "here" : "away");
    const wins = tally.red + tally.yellow ? tally[seat] : null;
    const watching = seat === this.#players.you ? watchers : 0;
    redraw(this.#counts, [wins, watching, reseatings[seat]], () => [
      reseatings[seat] > 0 && h("span", { class: "reseated" }, t("reseated.short")),
      wins !== null &&
        h("b", { class: "tally" }, t(wins === 1 ? "tally.one" : "tally.many", { wins })),
      watching > 0 && h("span", {}, icon("eye"), " ", t("watch.count", { count: watching })),
    ]);
    this.#clock.show(clocks[seat]);
  }

  /** @param {"free" | "here" | "away"} presence */
  #updatePresence(presence) {
    const mayBeBack = presence === "away" && this.presence !== null && this.presence !== "away";
    if (!mayBeBack) return this.#showPresence(presence);
    // Someone who has just taken the seat is still loading the table.
    if (this.presence === "free") this.#showPresence("here");
    this.#awayTimer ||= setTimeout(() => {
      this.#showPresence("away");
      this.#changed();
    }, AWAY_AFTER_MS);
  }

  /** @param {"free" | "here" | "away"} presence */
  #showPresence(presence) {
    clearTimeout(this.#awayTimer);
    this.#awayTimer = 0;
    this.presence = presence;
    this.#presence.className = `presence ${presence}`;
    redraw(this.#presence, presence, () => [
      h("span", { class: "visually-hidden" }, `${this.#players.name(this.#seat)}: `),
      t(`presence.${presence}`),
    ]);
  }

  #warn() {
    playSound("hurry");
    fill(this.#alarm, t("clock.low"));
    setTimeout(() => fill(this.#alarm), ALARM_MS);
  }
}
