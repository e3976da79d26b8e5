// The time left for a decision, counted down between frames. Only the server's count decides.

import { h, icon, redraw, set } from "../dom.js";
import { t } from "../i18n.js";

const LOW_MS = 10_000;
const TICK_MS = 200;
const TELLING_MS = 1200;
const ROUND_END_MS = 2500;

/** Showing what happened takes a tenth of the time left at most. @param {number} leftMs */
export function hasteWith(leftMs) {
  const share = Math.min(1, leftMs / 10 / (TELLING_MS + ROUND_END_MS));
  return { withinMs: TELLING_MS * share, roundEndMs: ROUND_END_MS * share };
}

/** @param {number} ms */
function spell(ms) {
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}:${`${seconds % 60}`.padStart(2, "0")}`;
  return t("clock.hours", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

export class Clock {
  element = h("span", { class: "clock", role: "timer", hidden: true });
  #deadline = 0;
  #limitMs;
  #timer = 0;
  #runsLow;
  #isLow = false;

  /** @param {number} limitSeconds @param {() => void} runsLow */
  constructor(limitSeconds, runsLow) {
    this.#limitMs = limitSeconds * 1000;
    this.#runsLow = runsLow;
  }

  /** @param {number | null} leftMs Null while this seat is not waited for. */
  show(leftMs) {
    clearInterval(this.#timer);
    this.element.hidden = leftMs === null;
    if (leftMs === null) return;
    this.#deadline = performance.now() + leftMs;
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  #tick() {
    const left = Math.max(0, this.#deadline - performance.now());
    const isLow = left < Math.min(LOW_MS, this.#limitMs / 2);
    if (isLow && !this.#isLow) this.#runsLow();
    this.#isLow = isLow;
    set(this.element, { "data-low": isLow });
    const text = spell(left);
    redraw(this.element, text, () => [
      icon("time"),
      h("span", { class: "unseen" }, t("clock.label")),
      text,
    ]);
  }
}
