// A seat: its bid, name and role, its spent numbers, and its score.

import { animate, h, icon, redraw, set } from "../dom.js";
import { t } from "../i18n.js";
import { describeLevel } from "../levels.js";
import { prefs } from "../prefs.js";
import { Stones } from "./stones.js";

/** @import { Cast } from "./cast.js" */
/** @import { Position, Seat } from "../types.js" */

const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8];

export class SeatPanel {
  #card = h("span", { role: "img" });
  #name = h("h2");
  #role = h("span", { class: "role" });
  #spent = h("p", { class: "spent", role: "img" });
  #stones = new Stones();
  #seat;
  #cast;

  /** @param {Seat} seat @param {Cast} cast */
  constructor(seat, cast) {
    this.#seat = seat;
    this.#cast = cast;
    const level = !cast.playsHere(seat) && cast.level && describeLevel(cast.level, "title");
    this.element = h(
      "section",
      { class: `seat ${seat} ${seat === cast.near ? "near" : "far"}` },
      this.#card,
      h(
        "div",
        { class: "who" },
        this.#name,
        this.#role,
        level ? h("p", { class: "level" }, level) : null,
      ),
      this.#stones.element,
      this.#spent,
    );
  }

  /**
   * @param {Position} position
   * @param {{lastSenior: Seat | null, due: number, lively: boolean, bidSent: boolean}} more
   */
  show(position, { lastSenior, due, lively, bidSent }) {
    const seat = this.#seat;
    const bidding = position.step === "draw" || position.step === "bid";
    const faceDown = bidSent ? 0 : position.bids[seat];
    this.#showName(this.#cast.name(seat));
    this.#showCard(faceDown, bidding ? undefined : position.spent[seat].at(-1), lively);
    this.#showRole(position.senior ?? (bidding ? lastSenior : null), !position.senior);
    this.#showSpent(position.spent[seat], this.#cast.openHands ? position.hands[seat] : []);
    this.#stones.show(position.score[seat], due, lively);
  }

  /** @param {string} name */
  #showName(name) {
    redraw(this.#name, name, () => {
      set(this.element, { "aria-label": `${name} (${t(`name.${this.#seat}`)})` });
      set(this.#name, { title: name });
      return [h("bdi", {}, name)];
    });
  }

  /** @param {number | null} faceDown @param {number | undefined} shown @param {boolean} lively */
  #showCard(faceDown, shown, lively) {
    const state = shown ? "shown" : faceDown === null ? "empty" : "back";
    const number = shown ?? faceDown;
    redraw(this.#card, [state, number], () => {
      set(this.#card, { class: `card ${state}`, "aria-label": t(`seat.bid.${state}`, { number }) });
      const turning = { transform: ["rotateY(90deg) scale(1.5)", "scale(1.5)", "none"] };
      if (shown && lively) animate(this.#card, turning, 600);
      return [icon(this.#seat), number === null ? "…" : `${number || "?"}`];
    });
  }

  /** @param {Seat | null} senior @param {boolean} past */
  #showRole(senior, past) {
    const role = senior && (senior === this.#seat ? "senior" : "junior");
    set(this.#role, { hidden: !role, "data-past": past });
    redraw(this.#role, [role, past], () =>
      role ? [!past && icon(role), t(`role.${role}${past ? ".was" : ""}`)] : [],
    );
  }

  /** @param {number[]} spent @param {number[]} held */
  #showSpent(spent, held) {
    const showSpent = this.#cast.needsSpent || (prefs.showSpent && !this.#cast.hidesSpent);
    redraw(this.#spent, [spent, held, showSpent], () => {
      const listed = (/** @type {number[]} */ numbers) =>
        numbers.map((number) => number || "?").join(", ") || t("none");
      const label = [
        showSpent ? t("seat.spent", { numbers: listed(spent) }) : t("seat.spentHidden"),
        held.length ? t("seat.holds", { numbers: listed(held) }) : "",
      ];
      set(this.#spent, { "aria-label": label.join(" ") });
      return NUMBERS.map((number) => {
        if (held.includes(number)) return h("b", { class: "held" }, `${number}`);
        if (!showSpent) return h("b", {}, "·");
        return h(spent.includes(number) ? "s" : "b", {}, `${number}`);
      });
    });
  }
}
