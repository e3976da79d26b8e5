// The card above the table that carries a lesson, or the tips of a first game.

import { h, redraw } from "../dom.js";
import { hasText, rich, t } from "../i18n.js";

export class Coach {
  #heading = h("h2");
  #text = h("p");
  element = h(
    "section",
    { class: "coach panel", "aria-label": t("coach.label"), "aria-live": "polite" },
    this.#heading,
    this.#text,
  );

  /** @param {string} heading @param {string} key */
  say(heading, key) {
    redraw(this.#heading, heading, () => [heading]);
    redraw(this.#text, key, () => rich(key));
  }

  /** A tip stays until the next one is due, so that there is time to read it. @param {import("../table/view.js").Scene} scene */
  tipFor({ mode, position, event }) {
    const isTie = event?.kind === "reveal" && !position.senior;
    const topic = isTie ? "tie" : mode === "choosing" ? position.step : mode;
    if (hasText(`tip.${topic}`)) this.say(t("coach.tip"), `tip.${topic}`);
    else if (!this.#text.textContent) this.say(t("coach.tip"), "tip.bid");
  }
}
