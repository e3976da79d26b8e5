// The card above the table in which the coach speaks. It keeps its size, so the pond stays put.

import { h, icon, redraw, set } from "../dom.js";
import { rich, t } from "../i18n.js";

/** @import { Phrase } from "../table/cast.js" */

/**
 * @typedef {object} Speech
 * @property {string} heading
 * @property {Phrase[]} [say] With none, the card shows its switches.
 * @property {{label: string, press: () => unknown} | null} [offer]
 */

export class HintCard {
  /** @type {Speech["offer"]} */
  #offer;
  #heading = h("h2");
  #text = h("p");
  #button = h("button", { class: "go", onclick: () => this.#offer?.press() });
  #switches;

  /** @param {HTMLElement} switches @param {() => void} close */
  constructor(switches, close) {
    this.#switches = switches;
    this.element = h(
      "section",
      { class: "coach hint-card panel", "aria-label": t("hint.label") },
      h("div", { class: "speech", "aria-live": "polite" }, this.#heading, this.#text),
      switches,
      h("button", { class: "dismiss", "aria-label": t("close"), onclick: close }, icon("close")),
      this.#button,
    );
  }

  /** @param {Speech} speech */
  show({ heading, say, offer }) {
    this.#offer = offer;
    this.#switches.hidden = Boolean(say);
    redraw(this.#heading, heading, () => [heading]);
    redraw(this.#text, say, () => say?.flatMap((phrase) => [...rich(...phrase), " "]) ?? []);
    // It stays, though idle, so that it keeps the focus.
    set(this.#button, { "aria-disabled": !offer });
    const label = offer?.label ?? t("lamp.hint");
    redraw(this.#button, label, () => [label]);
  }

  focus() {
    this.#button.focus();
  }
}
