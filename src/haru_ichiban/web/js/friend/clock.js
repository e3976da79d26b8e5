// Shows a seat's time left.

import { h, icon, redraw, set } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @import { ClockPayload } from "../core/payloads.js" */

const LOW_MS = 10_000;
const TICK_MS = 200;
const PLAYBACK_MS = 1200;
const ROUND_END_MS = 2500;

/** Limits playback to a tenth of the time that is left. @param {number} leftMs */
export function playbackLimitFor(leftMs) {
  const share = Math.min(1, leftMs / 10 / (PLAYBACK_MS + ROUND_END_MS));
  return { withinMs: PLAYBACK_MS * share, roundEndMs: ROUND_END_MS * share };
}

/** @param {number} ms */
function formatTime(ms) {
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}:${`${seconds % 60}`.padStart(2, "0")}`;
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return t("clock.days", { days: Math.floor(hours / 24), hours: hours % 24 });
  return t("clock.hours", { hours, minutes: minutes % 60 });
}

/** Counts down between frames. Only the server's clock can end a game. */
export class Clock {
  element = h("span", { class: "clock", role: "timer", hidden: true });
  #limitMs;
  #timer = 0;
  #onLow;
  #isLow = false;

  /** @param {number} limitSeconds @param {() => void} onLow */
  constructor(limitSeconds, onLow) {
    this.#limitMs = limitSeconds * 1000;
    this.#onLow = onLow;
  }

  /** @param {ClockPayload | null} clock */
  show(clock) {
    clearInterval(this.#timer);
    set(this.element, { hidden: !clock, "data-stopped": !clock?.is_running });
    if (!clock) return;
    const deadline = performance.now() + clock.left_ms;
    const tick = () => this.#draw(Math.max(0, deadline - performance.now()), true);
    if (clock.is_running) this.#timer = setInterval(tick, TICK_MS);
    this.#draw(clock.left_ms, clock.is_running);
  }

  /** @param {number} left @param {boolean} isRunning */
  #draw(left, isRunning) {
    const isLow = isRunning && left < Math.min(LOW_MS, this.#limitMs / 2);
    if (isLow && !this.#isLow) this.#onLow();
    this.#isLow = isLow;
    set(this.element, { "data-low": isLow });
    const text = formatTime(left);
    redraw(this.element, text, () => [
      icon("time"),
      h("span", { class: "visually-hidden" }, t("clock.label")),
      text,
    ]);
  }
}
