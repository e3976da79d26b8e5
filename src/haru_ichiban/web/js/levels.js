// The computer's levels: their names, and which one to try next.

import { hasText, t } from "./i18n.js";
import { prefs, savePrefs } from "./prefs.js";

/** @import { Phrase } from "./table/cast.js" */

/**
 * A game made over HTTP can name a player that is no level, such as "greedy".
 * @param {string} level @param {"title" | "opponent" | "computer"} form
 */
export const describeLevel = (level, form) =>
  hasText(`level.${level}`)
    ? t(`level.${form}`, { number: level, name: t(`level.${level}`) })
    : level;

/** @param {string[]} levels */
export function lastLevel(levels) {
  const { level = "" } = prefs.lastGame;
  return levels.includes(level) ? level : levels[0];
}

/** @param {string} level */
export const rememberLevel = (level) => savePrefs({ lastGame: { ...prefs.lastGame, level } });

/**
 * What to say after a game, and the level to offer beside a rematch.
 * @param {string[]} levels @param {string} level @param {{won: boolean, assisted: boolean}} result
 * @returns {{say: Phrase, up?: string, down?: string}}
 */
export function adviceAfter(levels, level, { won, assisted }) {
  const index = levels.indexOf(level);
  const [down, up] = [levels[index - 1], levels[index + 1]];
  if (!won) return { say: [assisted ? "end.assisted" : down ? "end.down" : "end.again"], down };
  if (assisted) return { say: ["end.unaided"] };
  return { say: up ? ["end.up", { number: up }] : ["end.top"], up };
}
