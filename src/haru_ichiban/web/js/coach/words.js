// The coach's numbers, actions and reasons in words. Its texts are the part "coach".

import { language, t } from "../i18n.js";
import { whereTo } from "../table/words.js";

/** @import { Cast, Phrase } from "../table/cast.js" */
/** @import { Seat } from "../types.js" */

/**
 * @typedef {object} Reason
 * @property {string} code
 * @property {Seat} seat
 * @property {Seat} other
 * @property {string} [shape]
 * @property {string} [cell]
 * @property {string} [direction]
 * @property {number} [points]
 */

/**
 * @typedef {object} Advice What `coach/jobs.py` answers.
 * @property {Seat} seat
 * @property {boolean} exact
 * @property {{action: string, win: number, probability: number, reasons: Reason[]}[]} actions
 * @property {string[]} line
 * @property {{own: number[], other: number[], other_mix: number[], wins: number[][]} | null} outcomes
 */

/** Only a certainty is rounded to 0 or 100. @param {number} share */
export function percent(share) {
  const shown = share > 0 && share < 1 ? Math.min(Math.max(share, 0.01), 0.99) : share;
  return shown.toLocaleString(language, { style: "percent" });
}

/** Without its seat. @param {string} action */
export function actionInWords(action) {
  const [, verb, cell = null, direction = null] = action.split(" ");
  return t(`action.${verb}`, whereTo({ cell, direction }));
}

/** @param {string[]} actions @param {Cast} cast */
export function lineInWords(actions, cast) {
  const seatOf = (/** @type {string} */ action) => /** @type {Seat} */ (action.split(" ")[0]);
  return actions.map((each) => `${cast.name(seatOf(each))}: ${actionInWords(each)}`).join("; ");
}

/** What may follow a line's first action, if anything. @param {string[]} line @param {Cast} cast @returns {Phrase[]} */
export function linePhrases([, ...rest], cast) {
  const onPond = rest.filter((action) => !action.includes(" bid "));
  if (!onPond.length) return [];
  const key = onPond.length < rest.length ? "reason.nextTurn" : "reason.line";
  return [[key, { line: lineInWords(onPond.slice(0, 2), cast) }]];
}

/** It speaks to the seat that acts. @param {Reason} reason @returns {Phrase} */
export function reasonPhrase({ code, shape, cell, direction, points }) {
  const place = whereTo({ cell: cell ?? null, direction: direction ?? null });
  return [`reason.${code}`, { shape: shape && t(`shape.${shape}`), points, ...place }];
}

/** @param {Reason} reason */
export const reasonInWords = (reason) => t(...reasonPhrase(reason));

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toLocaleUpperCase(language) + text.slice(1);
