// A hint's two steps, in words.

import { t } from "../i18n.js";
import { actionInWords, capitalised, linePhrases, percent, reasonPhrase } from "./words.js";

/** @import { Cast, Phrase } from "../table/cast.js" */
/** @import { Advice } from "./words.js" */

const SURE = 0.95;
const WORTH_NAMING = 0.02;
/** @type {Record<string, string>} */
const SHARED_NUDGES = { stops: "blocks" };

/** @param {Advice} advice */
const isMixed = (advice) => advice.actions[0].probability < SURE;

/** Points the way, and names no action. @param {Advice} advice @returns {Phrase} */
export function nudge(advice) {
  const { action, reasons } = advice.actions[0];
  const [, verb, cell] = action.split(" ");
  const code = reasons[0]?.code ?? "";
  if (verb === "bid")
    return [`nudge.${isMixed(advice) ? "mixed" : (/junior|senior/.exec(code)?.[0] ?? "bid")}`];
  if (code) return [`nudge.${SHARED_NUDGES[code] ?? code}`];
  return cell ? ["nudge.column", { column: cell[0] }] : ["nudge.calm"];
}

/** @param {Advice} advice @param {Cast} cast @returns {{heading: string, say: Phrase[]}} */
export function answer(advice, cast) {
  const [best] = advice.actions;
  const heading = t(advice.exact || best.win === 1 ? "hint.exact" : "hint.chance", {
    chance: percent(best.win),
  });
  if (isMixed(advice)) {
    const bids = advice.actions.filter((each) => each.probability >= WORTH_NAMING);
    /** @type {Phrase[]} */
    const mix = bids.map(({ action, probability }) => [
      "hint.share",
      { action: capitalised(actionInWords(action)), share: percent(probability) },
    ]);
    return { heading, say: [...mix, ["hint.whyMix"]] };
  }
  /** @type {Phrase} */
  const action = ["hint.action", { action: capitalised(actionInWords(best.action)) }];
  const reasons = best.reasons.slice(0, advice.outcomes ? 2 : 1).map(reasonPhrase);
  if (reasons.length) return { heading, say: [action, ...reasons] };
  if (advice.outcomes) return { heading, say: [action, ["hint.noMix"]] };
  return { heading, say: [action, ...linePhrases(advice.line, cast)] };
}
