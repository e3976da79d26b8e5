// For two at one device: a hand is not even fetched until its owner uncovers it.

import { attempt, button } from "../dialogs.js";
import { h, icon, redraw } from "../dom.js";
import { rich, t } from "../i18n.js";

/** @import { Cast } from "./cast.js" */
/** @import { Seat } from "../types.js" */

export class Cover {
  element = h("div", { class: "overlay cover", hidden: true });
  /** @type {{occasion: string, numbers: number[]} | null} */
  #open = null;
  #cast;
  #fetchHand;
  #changed;

  /** @param {Cast} cast @param {(seat: Seat) => Promise<number[]>} fetchHand @param {() => void} changed */
  constructor(cast, fetchHand, changed) {
    this.#cast = cast;
    this.#fetchHand = fetchHand;
    this.#changed = changed;
    document.addEventListener("visibilitychange", () => {
      this.#open = null;
      changed();
    });
  }

  /** The hand, if it was uncovered for this very bid. @param {string} occasion */
  hand(occasion) {
    return this.#open?.occasion === occasion ? this.#open.numbers : null;
  }

  /** @param {Seat} seat @param {string} occasion */
  async uncover(seat, occasion) {
    this.#open = { occasion, numbers: await this.#fetchHand(seat) };
    this.#changed();
  }

  /** @param {Seat | null} seat Whose hand is covered, if any. @param {string} occasion */
  show(seat, occasion) {
    this.element.hidden = !seat;
    redraw(this.element, [seat, occasion], () => {
      if (!seat) return [];
      const name = this.#cast.name(seat);
      const uncover = () => attempt(() => this.uncover(seat, occasion));
      return [
        icon(seat),
        h("p", {}, ...rich("cover.pass", { name })),
        button(t("cover.show"), uncover, "go"),
      ];
    });
  }
}
