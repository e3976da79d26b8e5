// What the coach says of one decision.

import { actionInWords, capitalised, linePhrases, percent, reasonPhrase } from "../coach/words.js";
import { t } from "../i18n.js";

/** @import { Cast, Phrase } from "../table/cast.js" */
/** @import { Seat } from "../types.js" */
/** @import { Decision, Report } from "./types.js" */

const WORTH_TELLING = 0.03;

/** In points of the chance to win. @param {number} change */
export function signed(change) {
  const points = Math.round(change * 100);
  return points ? `${points > 0 ? "+" : "−"}${Math.abs(points)}` : "0";
}

/** @param {Decision} decision */
export function gradeOf({ verdict, position }) {
  if (verdict.grade) return verdict.grade;
  return verdict.loss > 0.005 ? "good" : position.step === "bid" ? "sound" : "best";
}

/** @param {Decision} decision @param {Cast} cast */
export const playedInWords = ({ seat, action }, cast) =>
  `${cast.name(seat)}: ${actionInWords(action)}`;

/** @param {Decision} decision */
export const whenInWords = ({ round, turn }) => t("report.when", { round, turn });

/** @param {Report} report @param {number} index @param {Seat} followed @param {Cast} cast @returns {Phrase[]} */
export function verdictPhrases(report, index, followed, cast) {
  const { verdict, position, seat } = report.decisions[index];
  const { win, loss, best, exact, reasons, line, grade } = verdict;
  const chances = { from: percent(win), to: percent(win - loss) };
  const how = `report.${chances.from === chances.to ? "chance" : "fall"}${exact ? ".exact" : ""}`;
  /** @type {Phrase[]} */
  const say = [[how, chances]];
  if (position.step === "bid") say.push(["report.held", { hand: position.hands[seat].join(", ") }]);
  const hasBetter = gradeOf(report.decisions[index]) === "good" || grade;
  if (hasBetter) say.push(["report.better", { action: actionInWords(best) }]);
  if (reasons.length && (hasBetter || !loss)) say.push(reasonPhrase(reasons[0]));
  else say.push(...linePhrases(line, cast));
  const moment = report.accounts[followed].moments.find((m) => m.decisions.at(-1) === index);
  if (moment && Math.abs(moment.luck) >= WORTH_TELLING)
    say.push(cast.about("report.luck", followed, { points: signed(moment.luck) }));
  return say;
}

/** @param {Decision} decision */
export const gradeInWords = (decision) => capitalised(t(`grade.${gradeOf(decision)}`));
