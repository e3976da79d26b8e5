// Adds the Hint and Review buttons to a game's table.

import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { orShowError } from "../ui/dialogs.js";
import { importOrReload } from "../ui/reload.js";

/** @import { CoachContext, TableCoach } from "../coach/table-coach.js" */
/** @import { FramePayload, Seat } from "../core/payloads.js" */
/** @import { Scene } from "../table/scene.js" */

/** Loads the coach's code the first time that it is needed, and passes scenes on to it. */
export class HintButton {
  /** @type {Promise<TableCoach> | undefined} */
  #loading;
  /** @type {TableCoach | undefined} */
  #coach;
  /** @type {[Scene, FramePayload] | undefined} */
  #latest;
  #context;
  #button;
  #review;

  /** @param {CoachContext} context */
  constructor(context) {
    this.#context = context;
    const label = t("button.hint");
    const onclick = () => orShowError(async () => (await importOrReload(this.#load())).press());
    const attributes = { class: "corner coach-button", "aria-label": label, title: label, onclick };
    this.#button = h("button", attributes, h("span", {}, icon("hint")));
    this.#review = h(
      "button",
      { class: "corner coach-button labelled", onclick: () => context.seatTokens.openReview() },
      h("span", {}, icon("hint"), t("button.review")),
    );
    context.table.view.stage.append(this.#button, this.#review);
  }

  /** @param {Scene} scene @param {FramePayload} frame */
  onRender(scene, frame) {
    this.#latest = [scene, frame];
    const isAlone = Boolean(frame.friend?.free);
    this.#button.hidden = isAlone || Boolean(frame.ended) || !frame.has_hints;
    this.#review.hidden = isAlone || scene.mode !== "over";
    const isWanted = frame.friend ? frame.friend.hints.length : prefs.threats || prefs.warnings;
    // If loading fails, play goes on and the next render tries again.
    if (isWanted && !frame.ended && frame.has_hints) this.#load().catch(() => {});
    this.#coach?.onRender(scene, frame);
  }

  /**
   * Returns true if the player cancels the move after a blunder warning.
   * @param {Seat} seat @param {string} action
   */
  async warnBefore(seat, action) {
    const coach = await this.#loading?.catch(() => {});
    return coach?.warnBefore(seat, action) ?? false;
  }

  #load() {
    this.#loading ??= (async () => {
      try {
        this.#coach = await (await import("../coach/table-coach.js")).loadCoach(this.#context);
      } catch (error) {
        this.#loading = undefined;
        throw error;
      }
      if (this.#latest) this.#coach.onRender(...this.#latest);
      return this.#coach;
    })();
    return this.#loading;
  }
}
