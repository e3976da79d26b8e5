// The move list: a row for each round, and for each turn of the round on show.

import { h, redraw } from "../dom.js";
import { t } from "../i18n.js";
import { SEATS } from "../types.js";
import { spoken, tellShapes, whereTo } from "./words.js";

/** @import { Cast } from "./cast.js" */
/** @import { Frame, GameEvent } from "../types.js" */

const LISTED = ["bloom", "croak", "frog", "wind", "calm", "dark"];

export class MoveList {
  element = h("ol", { class: "moves", "aria-label": t("moves.title") });
  /** @type {number | null} */
  #sealed = null;
  #cast;
  #goTo;

  /** @param {Cast} cast @param {(round: number, at: number) => void} goTo */
  constructor(cast, goTo) {
    this.#cast = cast;
    this.#goTo = goTo;
  }

  /**
   * @param {Frame["rounds"]} ended @param {number} latest The round that is being played.
   * @param {{round: number, events: GameEvent[], turn: number | null}} open
   * @param {number | null} sealed A round whose bids must be remembered, and not looked up.
   */
  show(ended, latest, open, sealed) {
    this.#sealed = sealed;
    const rounds = [...new Set([...ended.map((each) => each.round), latest])];
    const state = [ended.length, latest, sealed, open.round, open.turn, open.events.at(-1)];
    redraw(this.element, state, () => {
      queueMicrotask(() => this.#keepInView());
      return rounds.flatMap((round) => {
        const shapes = ended.find((each) => each.round === round)?.shapes;
        const outcome = shapes ? spoken(tellShapes(shapes, this.#cast, "moves.shape")) : "";
        const name = h("i", {}, t("moves.round", { round }));
        const heading = this.#row("round", round, -1, false, name, h("span", {}, outcome));
        return round === open.round ? [heading, ...this.#turns(open)] : [heading];
      });
    });
  }

  #keepInView() {
    const row = this.element.querySelector("[aria-current]") ?? this.element.lastElementChild;
    if (row instanceof HTMLElement) {
      this.element.scrollTop = row.offsetTop + row.offsetHeight - this.element.clientHeight;
    }
  }

  /** @param {{round: number, events: GameEvent[], turn: number | null}} open */
  #turns({ round, events, turn: current }) {
    // A game that is taken up midway lacks the bids of its first turn as an event.
    const afterBids = events.filter(
      (e) => e.kind === "reveal" || (LISTED.includes(e.verb) && e.position.spent.red.length),
    );
    const turns = [...new Set(afterBids.map((e) => e.position.turn))];
    return turns.map((turn) => {
      const own = events.filter((event) => event.position.turn === turn);
      const [reveal] = afterBids.filter((event) => event.position.turn === turn);
      const bids = SEATS.map((seat) =>
        h(
          "b",
          { class: seat },
          round === this.#sealed ? "·" : `${reveal.position.spent[seat].at(-1)}`,
        ),
      );
      const actions = own.filter((event, index) => event.at !== own[index - 1]?.at);
      const words = actions
        .filter((event) => LISTED.includes(event.verb))
        .map((e) => t(`moves.${e.verb}`, { ...whereTo(e), name: this.#cast.name(e.by) }));
      const cells = [h("i", {}, `${turn}`), ...bids, h("span", {}, words.join(", "))];
      return this.#row("turn", round, reveal.at, turn === current, ...cells);
    });
  }

  /** @param {string} kind @param {number} round @param {number} at @param {boolean} current @param {...Node} cells */
  #row(kind, round, at, current, ...cells) {
    const onclick = () => this.#goTo(round, at);
    const button = h(
      "button",
      { class: kind, disabled: round === this.#sealed, onclick },
      ...cells,
    );
    return h("li", { "aria-current": current ? "step" : null }, button);
  }
}
