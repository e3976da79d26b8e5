// Asks the coach about the position on show: one question at a time, and each only once.

import { patiently } from "../coach/asking.js";
import { explain } from "../dialogs.js";
import { sleep } from "../dom.js";
import { t } from "../i18n.js";
import { adviceAfter } from "./server.js";

/** @import { Advice } from "../coach/words.js" */
/** @import { Line } from "./server.js" */

const SETTLES_MS = 200; // someone who steps quickly wants no advice on the way

/** @type {Map<string, Advice>} */
const answers = new Map();

export class Adviser {
  /** @type {Line | null} */
  #wanted = null;
  #asking = false;
  #trouble = "";
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  get advice() {
    return answers.get(JSON.stringify(this.#wanted)) ?? null;
  }

  /** What to say while there is none. */
  get status() {
    return this.#trouble || t("board.thinking");
  }

  /** @param {Line | null} line */
  want(line) {
    this.#wanted = line;
    this.#trouble = "";
    if (!this.#asking) this.#ask();
  }

  async #ask() {
    this.#asking = true;
    while (this.#wanted && !this.advice) {
      const line = this.#wanted;
      const isWanted = () => line === this.#wanted;
      await sleep(SETTLES_MS);
      try {
        const ask = async () => answers.set(JSON.stringify(line), await adviceAfter(line));
        if (await patiently(ask, isWanted, (refusal) => this.#say(refusal))) this.#changed();
      } catch (error) {
        this.#say(error);
        break;
      }
    }
    this.#asking = false;
  }

  /** @param {unknown} error */
  #say(error) {
    this.#trouble = explain(error);
    this.#changed();
  }
}
