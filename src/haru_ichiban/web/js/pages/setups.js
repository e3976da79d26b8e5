// Games made without the new-game sheet, setups in words, and the way to the sheet.

import { attempt } from "../dialogs.js";
import { language, t } from "../i18n.js";
import { lastLevel } from "../levels.js";
import { prefs } from "../prefs.js";

/** @import { Player } from "../player.js" */
/** @import { Seat, Setup } from "../types.js" */

export const DAY = 86_400;
const UNITS = Object.entries({ day: DAY, hour: 3600, minute: 60, second: 1 });

/** In the largest unit that fits evenly. @param {number} seconds */
export function describeLimit(seconds) {
  const [unit, size] = UNITS.find(([, each]) => seconds % each === 0) ?? UNITS[3];
  const unitDisplay = unit === "day" ? "long" : "short";
  return (seconds / size).toLocaleString(language, { style: "unit", unit, unitDisplay });
}

export const OPTIONS = {
  wind: ["optional", "required"],
  new_round: ["keep", "reset"],
  first_dark: ["senior", "double"],
  last_tie: ["void", "croak"],
};

/** The usual rules, at the level that was last chosen. @param {string[]} levels */
export function quickGame(levels) {
  return { opponent: "computer", level: lastLevel(levels), croak: prefs.lastGame.croak };
}

/** The same game again. Against the computer the colours change, and a head start stays with its owner. @param {Setup} setup */
export function rematchOf({ computer, move_seconds, hide_spent, ...setup }) {
  if (!computer) return setup;
  /** @template T @param {Record<Seat, T>} pair */
  const swapped = ({ red, yellow }) => ({ red: yellow, yellow: red });
  return { ...setup, seat: computer, names: swapped(setup.names), score: swapped(setup.score) };
}

/** The options that are not the usual ones. @param {Setup["rules"]} rules */
export const describeRules = (rules) =>
  Object.entries(OPTIONS)
    .filter(([option, [usual]]) => rules[option] !== usual)
    .map(([option]) => t(`option.${option}.${rules[option]}`));

/** @param {Setup} setup @param {boolean} assisted */
export function describeSetup({ opponent, rules, move_seconds, hide_spent }, assisted) {
  return [
    t(opponent === "local" ? "new.local" : `games.${opponent}`),
    ...(move_seconds ? [t("games.limit", { limit: describeLimit(move_seconds) })] : []),
    ...(hide_spent ? [t("games.spentHidden")] : []),
    ...describeRules(rules),
    ...(assisted ? [t("games.assisted")] : []),
  ].join(" · ");
}

/** The sheet loads only now, since a first game needs none. @param {Player} player @param {Setup["opponent"]} [opponent] */
export const openNewGame = (player, opponent) =>
  attempt(async () => {
    const { openSetupSheet } = await import("./new-game.js");
    // A second tap may have come while it loaded.
    if (!document.querySelector("dialog[open]")) openSetupSheet(player, opponent);
  });
