// Asks the coach about the position on show: one question at a time, and each only once.

import { isPassing, Refusal } from "../api.js";
import { explain } from "../dialogs.js";
import { sleep } from "../dom.js";
import { t } from "../i18n.js";
import { adviceAfter } from "./server.js";

/** @import { Advice } from "../coach/words.js" */
/** @import { Line } from "./server.js" */

const SETTLES_MS = 200; // someone who steps quickly wants no advice on the way
const RETRY_MS = 1500;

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
      await sleep(SETTLES_MS);
      if (line !== this.#wanted) continue;
      try {
        answers.set(JSON.stringify(line), await adviceAfter(line));
        this.#changed();
      } catch (error) {
        if (line !== this.#wanted) continue;
        this.#trouble = explain(error);
        this.#changed();
        const isCoach = error instanceof Refusal && error.code.startsWith("coach_");
        if (!isCoach && !isPassing(error)) break;
        await sleep(error.retryMs || RETRY_MS);
      }
    }
    this.#asking = false;
  }
}
