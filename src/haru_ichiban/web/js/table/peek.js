// For two at one device: a look at one's own hand between bids.

import { attempt, button, openSheet } from "../dialogs.js";
import { fill, h, icon } from "../dom.js";
import { t } from "../i18n.js";
import { SEATS } from "../types.js";

/** @import { Cast } from "./cast.js" */
/** @import { Seat } from "../types.js" */

/**
 * It takes a second tap, so that a slip of the thumb shows nothing.
 * @param {Cast} cast @param {(seat: Seat) => Promise<number[]>} fetchHand
 */
export function openPeek(cast, fetchHand) {
  const hand = h("div", { class: "peeked", role: "status" }, h("p", {}, t("peek.hint")));
  const close = () => sheet.close();
  /** @param {Seat} seat */
  async function show(seat) {
    const numbers = await fetchHand(seat);
    fill(hand, ...numbers.map((number) => h("p", { class: "card" }, icon(seat), `${number}`)));
    const hide = button(t("peek.hide"), close, "go");
    fill(choices, hide);
    hide.focus();
  }
  const names = SEATS.map((seat) =>
    h(
      "button",
      { class: "plain", onclick: () => attempt(() => show(seat)) },
      icon(seat),
      " ",
      cast.name(seat),
    ),
  );
  const choices = h("div", { class: "row" }, ...names);
  const sheet = openSheet(t("peek.title"), hand, choices);
  document.addEventListener("visibilitychange", close, { once: true });
}
