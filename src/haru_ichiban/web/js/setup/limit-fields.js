// Builds the fields for a game's clock and length.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { radioGroup } from "../ui/forms.js";
import { DAY, describeLength, describeLimit } from "./setup-text.js";

/** @import { ClockTerms } from "./setup-text.js" */

const MOVE_LIMITS = [30, 60, 300, DAY, 3 * DAY, 7 * DAY];
/** Each game clock's increment. @type {Record<number, number>} */
const GAME_CLOCKS = { 300: 3, 600: 5, 1200: 10 };

/**
 * Returns a choice between a limit for each move and a clock for the whole game.
 * @param {ClockTerms} terms Changed in place. @param {() => void} [changed]
 */
export function clockFields(terms, changed) {
  /**
   * @param {"move_seconds" | "game_seconds"} field @param {string} key
   * @param {[string, string][]} choices
   */
  function group(field, key, choices) {
    /** @param {string} value */
    function choose(value) {
      terms[field] = Number(value) || null;
      const other = field === "move_seconds" ? "game_seconds" : "move_seconds";
      if (terms[field]) {
        terms[other] = null;
        Object.assign(groups[other].querySelector("input") ?? {}, { checked: true });
      }
      terms.increment_seconds = GAME_CLOCKS[terms.game_seconds ?? 0] ?? 0;
      changed?.();
    }
    const chosen = `${terms[field] ?? 0}`;
    return radioGroup(
      t(key),
      [["0", t("new.limit.none")], ...choices],
      chosen,
      choose,
      "segments wrapped",
    );
  }
  const groups = {
    move_seconds: group(
      "move_seconds",
      "new.limit",
      MOVE_LIMITS.map((s) => [`${s}`, describeLimit(s)]),
    ),
    game_seconds: group(
      "game_seconds",
      "new.gameClock",
      Object.entries(GAME_CLOCKS).map(([s, more]) => [
        s,
        `${describeLimit(Number(s))} +${more}\u00a0s`,
      ]),
    ),
  };
  return h("div", { class: "fields" }, groups.move_seconds, groups.game_seconds);
}

/** @param {{round_limit: number | null}} terms Changed in place. */
export function lengthField(terms) {
  const field = radioGroup(
    t("new.length.ends"),
    [0, 1, 2, 3].map((count) => [`${count}`, describeLength(count)[0] ?? t("new.length.whole")]),
    `${terms.round_limit ?? 0}`,
    (value) => Object.assign(terms, { round_limit: Number(value) || null }),
  );
  field.append(h("p", { class: "help-text" }, t("new.length.hint")));
  return field;
}
