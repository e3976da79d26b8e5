// The steps of a turn: who does each, and which is now.

import { h, icon, redraw } from "../dom.js";
import { t } from "../i18n.js";
import { otherSeat } from "../types.js";

/** @import { Cast } from "./cast.js" */
/** @import { GameEvent, Position } from "../types.js" */

/** @type {Record<string, "senior" | "junior" | undefined>} */
const ROLES = { bloom: "senior", wind: "junior", dark: "senior" };

/** The step that is being told, or else the one that is awaited. @param {Position} position @param {GameEvent | null} event */
function stepNow(position, event) {
  const step = event?.verb ?? position.step;
  if (event?.kind === "round_end" || step === "over") return "";
  if (event?.kind === "new_round") return position.senior ? "dark" : "bid";
  // Outside a tie, moving a frog belongs to the bloom or the dark lily that displaced it.
  if (step === "frog" && position.senior) return position.dark ? "dark" : "bloom";
  if (step === "croak" && position.senior) return "bid";
  return { draw: "bid", calm: "wind" }[step] ?? step;
}

export class Strip {
  element = h("ol", { class: "strip", "aria-label": t("strip.label") });
  #cast;

  /** @param {Cast} cast */
  constructor(cast) {
    this.#cast = cast;
  }

  /** @param {Position} position @param {GameEvent | null} event */
  show(position, event) {
    const now = stepNow(position, event);
    const isTie = now === "croak" || now === "frog";
    const steps = isTie ? ["bid", "croak", "frog"] : ["bid", "bloom", "wind", "dark"];
    // Before a round's first dark lily no step has been played.
    const done = position.spent.red.length ? steps.indexOf(now) : 0;
    redraw(this.element, [now, done, position.senior, this.#cast.names], () =>
      steps.map((step, index) =>
        h(
          "li",
          { "aria-current": step === now ? "step" : null },
          t(`step.${step}`),
          h("small", {}, ...this.#who(step, position, index < done)),
        ),
      ),
    );
  }

  /** @param {string} step @param {Position} position @param {boolean} done */
  #who(step, { senior }, done) {
    const role = ROLES[step];
    const sign = done ? icon("done") : role && icon(role);
    if (!role) return [sign, t("strip.both")];
    if (!senior) return [sign, t(`role.${role}`).toLowerCase()];
    return [sign, h("bdi", {}, this.#cast.name(role === "senior" ? senior : otherSeat(senior)))];
  }
}
