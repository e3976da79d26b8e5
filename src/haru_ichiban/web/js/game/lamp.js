// The way from a table to the coach, whose code loads only when it is wanted.

import { attempt } from "../dialogs.js";
import { h, icon } from "../dom.js";
import { t } from "../i18n.js";
import { prefs } from "../prefs.js";

/** @import { Desk, Helper } from "../coach/helper.js" */
/** @import { Scene } from "../table/view.js" */
/** @import { GameFrame, Seat } from "../types.js" */

export class Lamp {
  /** @type {Promise<Helper> | undefined} */
  #loading;
  /** @type {Helper | undefined} */
  #helper;
  /** @type {[Scene, GameFrame] | undefined} */
  #latest;
  #desk;
  #button;
  #review;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    const label = t("lamp.hint");
    const onclick = () => attempt(async () => (await this.#load()).press());
    const attributes = { class: "corner lamp", "aria-label": label, title: label, onclick };
    this.#button = h("button", attributes, h("span", {}, icon("lamp")));
    this.#review = h(
      "button",
      { class: "corner lamp named", onclick: () => desk.ticket.openReview() },
      h("span", {}, icon("lamp"), t("lamp.review")),
    );
    desk.table.view.stage.append(this.#button, this.#review);
  }

  /** @param {Scene} scene @param {GameFrame} frame */
  shown(scene, frame) {
    this.#latest = [scene, frame];
    const isAlone = Boolean(frame.friend?.free);
    this.#button.hidden = isAlone || Boolean(frame.ended);
    this.#review.hidden = isAlone || scene.mode !== "over";
    const isWanted = frame.friend ? frame.friend.hints.length : prefs.threats || prefs.warnings;
    // Play goes on without it, and the next scene tries again.
    if (isWanted && !frame.ended) this.#load().catch(() => {});
    this.#helper?.shown(scene, frame);
  }

  /** Whether the person thought better of this move. @param {Seat} seat @param {string} action */
  async holdsBack(seat, action) {
    const helper = await this.#loading?.catch(() => {});
    return helper?.holdsBack(seat, action) ?? false;
  }

  #load() {
    this.#loading ??= (async () => {
      try {
        this.#helper = await (await import("../coach/helper.js")).helperAt(this.#desk);
      } catch (error) {
        this.#loading = undefined;
        throw error;
      }
      if (this.#latest) this.#helper.shown(...this.#latest);
      return this.#helper;
    })();
    return this.#loading;
  }
}
