// A few set phrases: the sheet that sends one, and the bubble that shows it.

import { button, openSheet } from "../dialogs.js";
import { animate, fill, h } from "../dom.js";
import { toggle } from "../forms.js";
import { t } from "../i18n.js";
import { prefs, savePrefs } from "../prefs.js";
import { playSound } from "../sound.js";

/** @import { Cast } from "../table/cast.js" */
/** @import { FriendFrame, Seat } from "../types.js" */

const GREETINGS = ["hello", "good_luck", "nice_move", "oops", "thanks", "good_game"];
const SHOWN_MS = 4500;

/** @param {(greeting: string) => void} send */
export function openGreetings(send) {
  const choices = GREETINGS.map((greeting) =>
    button(t(`greeting.${greeting}`), () => {
      sheet.close();
      send(greeting);
    }),
  );
  const sheet = openSheet(
    t("greet.title"),
    h("div", { class: "greetings" }, ...choices),
    toggle(t("settings.greetings"), prefs.greetings, (greetings) => savePrefs({ greetings })),
  );
}

export class Bubble {
  element = h("p", { class: "bubble", role: "status" });
  /** @type {number | undefined} */
  #seen;
  #timer = 0;
  #seat;
  #cast;

  /** @param {Seat} seat @param {Cast} cast */
  constructor(seat, cast) {
    this.#seat = seat;
    this.#cast = cast;
    document.addEventListener("visibilitychange", () => this.#leaveSoon());
  }

  /** @param {FriendFrame} frame */
  show({ friend, version }) {
    const latest = friend.greetings[this.#seat];
    const isOwn = this.#seat === this.#cast.you;
    // On arrival, a greeting is news only if nothing has happened since.
    this.#seen ??= isOwn ? version : version - 1;
    if (!latest || latest.version <= this.#seen) return;
    this.#seen = latest.version;
    if (!isOwn && !prefs.greetings) return;
    const speaker = h("span", { class: "unseen" }, `${this.#cast.name(this.#seat)}: `);
    fill(this.element, speaker, t(`greeting.${latest.greeting}`));
    animate(this.element, { scale: [0.4, 1.08, 1], opacity: [0, 1, 1] }, 280);
    playSound("greeting");
    this.#leaveSoon();
  }

  /** Its time counts only while it can be seen. */
  #leaveSoon() {
    clearTimeout(this.#timer);
    if (!document.hidden) this.#timer = setTimeout(() => fill(this.element), SHOWN_MS);
  }
}
