// Stepping back through the game. The game itself stays as it is.

import { attempt } from "../dialogs.js";
import { t } from "../i18n.js";
import { isQuiet, tell } from "./words.js";

/** @import { Cast } from "./cast.js" */
/** @import { Prompt } from "./tray.js" */
/** @import { GameEvent, Position } from "../types.js" */
/** @typedef {(round: number) => Promise<{start: Position, events: GameEvent[]}>} RoundLoader */

export class Review {
  /** @type {GameEvent[]} The reviewed round, from an event that stands for its start. */
  #events = [];
  #index = 0;
  #load;
  #bounds;
  #changed;

  /**
   * @param {RoundLoader} load
   * @param {() => {first: number, last: number, shownUpTo: number}} bounds The rounds and actions that the table has shown.
   * @param {(moves?: Record<string, string>) => void} changed
   */
  constructor(load, bounds, changed) {
    this.#load = load;
    this.#bounds = bounds;
    this.#changed = changed;
  }

  /** @returns {GameEvent | null} */
  get event() {
    return this.#events[this.#index] ?? null;
  }

  get round() {
    return this.#events;
  }

  /** The round's events up to the reviewed one. */
  get past() {
    return this.#events.slice(0, this.#index + 1);
  }

  /** @param {number} round @param {number} at The place in the history to go to, or the nearest. */
  open(round, at) {
    return attempt(async () => {
      const { start, events } = await this.#load(round);
      const { shownUpTo } = this.#bounds();
      const told = events.filter((e) => !isQuiet(e) && e.kind !== "new_round" && e.at <= shownUpTo);
      /** @type {GameEvent} */
      const opening = { ...NO_DETAILS, kind: "new_round", at: -1, position: start };
      this.#events = [opening, ...told];
      const found = this.#events.findIndex((event) => event.at >= at);
      this.#index = found < 0 ? told.length : found;
      this.#changed();
    });
  }

  close() {
    this.#events = [];
    this.#changed();
  }

  /** @param {1 | -1} way */
  step(way) {
    const [from, to] = [this.event, this.#events[this.#index + way]];
    if (!from) return;
    const round = from.position.round + way;
    if (to) {
      this.#index += way;
      const backwards = Object.fromEntries(Object.entries(from.moves).map(([a, b]) => [b, a]));
      this.#changed(way > 0 ? to.moves : backwards);
    } else if (round > this.#bounds().last) this.close();
    else if (round >= this.#bounds().first)
      this.open(round, way > 0 ? -1 : Number.POSITIVE_INFINITY);
  }

  /** @param {GameEvent} event @param {Cast} cast @returns {Prompt} */
  prompt(event, cast) {
    const atStart = this.#index === 0 && event.position.round === this.#bounds().first;
    const buttons = [
      { label: t("review.back"), icon: "back", press: () => this.step(-1), disabled: atStart },
      { label: t("review.forward"), icon: "forward", press: () => this.step(1) },
      { label: t("review.leave"), kind: "go", press: () => this.close() },
    ];
    return { say: tell(event, cast), buttons };
  }
}

/** @type {Omit<GameEvent, "kind" | "at" | "position">} */
const NO_DETAILS = { by: "red", verb: "", seat: null, cell: null, direction: null, moves: {} };
