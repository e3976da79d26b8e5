// Puts the result card on the table when a game is over, and takes it away after a take-back.

import { sleep } from "../core/dom.js";
import { paced } from "../table/playback.js";

/** @import { Ending, ResultCard } from "../result/card.js" */
/** @import { Scene } from "../table/scene.js" */

/** Time to see the last shape before the card covers it. */
const SHAPE_SHOWN_MS = 2200;

/** Loads the card's code only when a game ends. */
export class ResultDisplay {
  /** @type {ResultCard | undefined} */
  #card;
  /** @type {Ending | null} */
  #ending = null;
  #hasBeenPlayed = false;
  #pond;

  /** @param {HTMLElement} pond */
  constructor(pond) {
    this.#pond = pond;
  }

  /** @param {Scene} scene @param {Ending} ending */
  onRender({ mode }, ending) {
    if (!ending.frame.winner) {
      this.#card?.remove();
      [this.#card, this.#ending, this.#hasBeenPlayed] = [undefined, null, true];
    } else if (mode === "over" && !this.#ending) {
      this.#ending = ending;
      // The table says the result too, so a failure to load the card is passed over.
      this.#show(ending).catch(() => {});
    }
  }

  reopen() {
    this.#card?.reopen();
  }

  /** @param {Ending} ending */
  async #show(ending) {
    const { ResultCard, loadCardFiles } = await import("../result/card.js");
    const isByShape =
      this.#hasBeenPlayed && ["points", "five", "rounds"].includes(ending.frame.ended ?? "");
    await Promise.all([loadCardFiles(), sleep(isByShape ? paced(SHAPE_SHOWN_MS) : 0)]);
    if (this.#ending !== ending) return;
    this.#card = new ResultCard(ending);
    this.#pond.append(this.#card.element);
  }
}
