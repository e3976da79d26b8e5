// The card above the table: the goal, how the try stands, and a way to the answer.

import { button } from "../dialogs.js";
import { h, redraw, set } from "../dom.js";
import { rich, t } from "../i18n.js";
import { goalOf, gradeOf } from "./puzzle.js";

/** @import { Attempt } from "./puzzle.js" */

export class GoalCard {
  #heading = h("h2");
  #goal = h("p");
  #giveUp;
  #theme;

  /** @param {string | null} theme The one being practised. @param {() => unknown} giveUp */
  constructor(theme, giveUp) {
    this.#theme = theme;
    this.#giveUp = button(t("puzzles.answer"), giveUp, "quiet");
    this.element = h(
      "section",
      { class: "coach panel goal", "aria-label": t("puzzles.goal") },
      h("div", { "aria-live": "polite" }, this.#heading, this.#goal),
      this.#giveUp,
    );
  }

  /** @param {Attempt} attempt @param {import("../table/view.js").Scene} scene */
  show(attempt, { mode, position }) {
    const { puzzle, outcome, events } = attempt;
    const heading = this.#headingOf(attempt, mode);
    const goal = goalOf(puzzle, position.turn);
    set(this.element, { "data-standing": outcome ?? (events.length ? "right" : null) });
    redraw(this.#heading, heading, () => [heading]);
    redraw(this.#goal, goal, () => rich(...goal));
    this.#giveUp.hidden = Boolean(outcome);
  }

  /** @param {Attempt} attempt @param {string} mode */
  #headingOf({ puzzle, outcome, events, themes }, mode) {
    const named = (/** @type {string} */ theme) => t(`puzzles.theme.${theme}`);
    if (outcome === "failed")
      return t(mode === "telling" ? "puzzles.wrong.watch" : "puzzles.wrong");
    if (outcome && mode !== "telling") return themes.map(named).join(" · ");
    if (outcome === "shown") return t("puzzles.showing");
    if (events.length) return t(outcome ? "puzzles.right" : "puzzles.right.more");
    return [this.#theme && named(this.#theme), gradeOf(puzzle)].filter(Boolean).join(" · ");
  }
}
