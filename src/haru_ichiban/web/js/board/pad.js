// A seat's eight flowers as cards to tap. Each number keeps its place.

import { h, icon, redraw, set } from "../dom.js";
import { t } from "../i18n.js";

/** @import { Seat } from "../types.js" */

export const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8];

export class NumberPad {
  #cards;

  /** @param {(number: number) => void} pick */
  constructor(pick) {
    this.#cards = NUMBERS.map((number) =>
      h("button", {
        class: "card",
        value: number,
        "aria-label": t("hand.flower", { number }),
        onclick: () => pick(number),
      }),
    );
    this.element = h("div", { role: "group" }, ...this.#cards);
  }

  /** A hand is shown `alone`, without the numbers that it lacks.
   * @param {{seat: Seat, label: string, chosen: number[], open?: number[], alone?: boolean}} state
   */
  show({ seat, label, chosen, open = NUMBERS, alone = false }) {
    set(this.element, { class: `pad ${seat}`, "aria-label": label, "data-alone": alone });
    this.#cards.forEach((card, at) => {
      const number = NUMBERS[at];
      const closed = !open.includes(number);
      set(card, {
        "aria-pressed": chosen.includes(number),
        disabled: closed,
        hidden: closed && alone,
      });
      redraw(card, seat, () => [icon(seat), `${number}`]);
    });
  }

  focus() {
    this.#cards.find((card) => !card.disabled)?.focus();
  }
}
