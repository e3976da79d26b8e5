// Under the thumb: one sentence, the hand, and the buttons.

import { h, icon, redraw, set } from "../dom.js";
import { rich, t } from "../i18n.js";

/** @import { Phrase } from "./cast.js" */
/** @import { Seat } from "../types.js" */

/**
 * @typedef {object} TrayButton
 * @property {string} label
 * @property {() => unknown} press
 * @property {string} [detail] A smaller line under the label.
 * @property {string} [kind] "go" for the button that commits.
 * @property {string} [icon] Shown in place of the label.
 * @property {boolean} [disabled]
 * @property {boolean} [pressed]
 * @property {boolean} [guarded] Deaf for a moment, so that a double tap cannot press it unseen.
 */

/** @typedef {{say: Phrase[], buttons?: TrayButton[], refused?: boolean}} Prompt */
/** @typedef {{seat: Seat, numbers: number[], active: boolean, mayPeek: boolean, chosen?: number | null}} Hand */
/** @typedef {{pickCard: (number: number, byKey: boolean) => void, peek: () => void}} HandHandlers */

const GUARD_MS = 450;

export class Tray {
  #say = h("p", { class: "say" });
  #cards = h("div", { class: "cards", role: "group", "aria-label": t("hand.label") });
  /** @type {(TrayButton | undefined)[]} */
  #offered = [];
  #guardedUntil = 0;
  // The same three elements serve every prompt, so that focus stays where it is.
  #buttons = [0, 1, 2].map((slot) =>
    h("button", { hidden: true, onclick: () => this.#press(slot) }),
  );
  #pickCard;
  #peek;

  /** @param {HandHandlers} handlers @param {...Element} above */
  constructor({ pickCard, peek }, ...above) {
    this.#peek = peek;
    this.#pickCard = pickCard;
    this.controls = h("div", { class: "controls" }, this.#cards, ...this.#buttons);
    this.element = h("div", { class: "tray panel" }, ...above, this.#say, this.controls);
  }

  /** @param {Prompt} prompt @param {Hand | null} hand */
  show({ say, buttons = [], refused }, hand) {
    set(this.#say, { "data-refused": refused });
    redraw(this.#say, say, () => say.flatMap((phrase) => [...rich(...phrase), " "]));
    this.#showHand(hand);
    const offered = this.#buttons.map((_, slot) => buttons[slot + buttons.length - 3]);
    if (offered.some((each, slot) => each?.guarded && each.label !== this.#offered[slot]?.label)) {
      this.#guardedUntil = performance.now() + GUARD_MS;
      setTimeout(() => this.#showButtons(), GUARD_MS + 20);
    }
    this.#offered = offered;
    this.#showButtons();
  }

  /** @param {"hand" | "button"} part */
  focus(part) {
    const card = this.#cards.querySelector("button");
    (part === "hand" ? card : this.#buttons[2])?.focus();
  }

  /** @param {TrayButton} offer */
  #isDeaf(offer) {
    return Boolean(offer.disabled || (offer.guarded && performance.now() < this.#guardedUntil));
  }

  /** @param {number} slot */
  #press(slot) {
    const offer = this.#offered[slot];
    if (offer && !this.#isDeaf(offer)) offer.press();
  }

  #showButtons() {
    this.#buttons.forEach((element, slot) => {
      const offer = this.#offered[slot];
      element.hidden = !offer;
      if (!offer) return;
      set(element, {
        class: offer.icon ? "plain square" : (offer.kind ?? "plain"),
        "aria-label": offer.icon && offer.label,
        "aria-disabled": this.#isDeaf(offer),
        "aria-pressed": offer.pressed,
      });
      const { label, detail } = offer;
      redraw(element, [label, detail], () =>
        offer.icon ? [icon(offer.icon)] : [label, detail && h("small", {}, detail)],
      );
    });
  }

  /** @param {Hand | null} hand */
  #showHand(hand) {
    this.#cards.hidden = !hand?.numbers.length;
    set(this.#cards, { class: `cards ${hand?.seat ?? ""}` });
    redraw(this.#cards, hand && [hand.seat, hand.numbers, hand.active, hand.mayPeek], () => {
      if (!hand?.mayPeek) return hand?.numbers.map((number) => this.#card(hand, number)) ?? [];
      const backs = h("span", {}, ...hand.numbers.map(() => icon(hand.seat)));
      return [h("button", { class: "peek", onclick: this.#peek }, backs, t("peek.button"))];
    });
    for (const card of this.#cards.querySelectorAll("[value]")) {
      set(card, { "aria-pressed": Number(card.getAttribute("value")) === hand?.chosen });
    }
  }

  /** @param {Hand} hand @param {number} number */
  #card({ seat, active }, number) {
    if (!active)
      return h("span", { class: number ? "card" : "card back" }, icon(seat), `${number || "?"}`);
    const attributes = {
      class: "card",
      value: number,
      "aria-label": t("hand.flower", { number }),
      onclick: () => this.#pickCard(number, false),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        if (!event.repeat) this.#pickCard(number, true);
      },
    };
    return h("button", attributes, icon(seat), `${number}`);
  }
}
