// Describes a game's rule options and time limit in words.

import { language, t } from "../core/i18n.js";

/** @import { OriginPayload, SetupPayload, TermsPayload } from "../core/payloads.js" */

export const DAY = 86_400;
const UNITS = Object.entries({ day: DAY, hour: 3600, minute: 60, second: 1 });

/** Formats a time limit in the largest unit that divides it. @param {number} seconds */
export function describeLimit(seconds) {
  const [unit, size] = UNITS.find(([, each]) => seconds % each === 0) ?? UNITS[3];
  const unitDisplay = unit === "day" ? "long" : "short";
  return (seconds / size).toLocaleString(language, { style: "unit", unit, unitDisplay });
}

export const RULE_OPTIONS = {
  wind: ["optional", "required"],
  new_round: ["keep", "reset"],
  first_dark: ["senior", "double"],
  last_tie: ["void", "croak"],
};

/**
 * Describes the rule options that differ from the defaults.
 * @param {SetupPayload["rules"]} rules
 */
export const describeRules = (rules) => [
  ...Object.entries(RULE_OPTIONS)
    .filter(([option, [byDefault]]) => (rules[option] ?? byDefault) !== byDefault)
    .map(([option]) => t(`option.${option}.${rules[option]}`)),
  ...((rules.layout ?? "classic") === "classic" ? [] : [t("terms.pond.other")]),
];

/** @typedef {Partial<Pick<TermsPayload, "move_seconds" | "game_seconds" | "increment_seconds">>} ClockTerms */

/** Returns the seconds of the shorter clock, or 0 if there is none. @param {ClockTerms} terms */
export const shortestLimit = ({ move_seconds, game_seconds }) =>
  Math.min(move_seconds || game_seconds || 0, game_seconds || move_seconds || 0);

/** Returns a phrase for each clock that runs. @param {ClockTerms} terms */
export function describeClocks({ move_seconds, game_seconds, increment_seconds }) {
  const [limit, increment] = [game_seconds, increment_seconds].map((s) => s && describeLimit(s));
  return [
    ...(move_seconds ? [t("games.limit", { limit: describeLimit(move_seconds) })] : []),
    ...(limit ? [t(increment ? "games.clockPlus" : "games.clock", { limit, increment })] : []),
  ];
}

/** @param {number | null | undefined} count */
export const describeLength = (count) =>
  count ? [t(count > 1 ? "games.rounds" : "games.oneRound", { count })] : [];

/** Names each term that differs from the usual ones. @param {TermsPayload} terms */
export const describeTerms = (terms) => [
  ...(terms.rated ? [t("games.rated")] : []),
  ...describeClocks(terms),
  ...describeLength(terms.round_limit),
  ...(terms.hide_spent ? [t("games.spentHidden")] : []),
  ...describeRules(terms.rules),
];

/** @param {SetupPayload} setup @param {boolean} assisted @param {OriginPayload} [origin] */
export function describeSetup(setup, assisted, origin) {
  const kind = origin?.tournament
    ? "tournament"
    : origin?.from_challenge
      ? "challenge"
      : setup.opponent;
  return [
    t(kind === "local" ? "new.local" : `games.${kind}`),
    ...describeTerms(setup),
    ...(assisted ? [t("games.assisted")] : []),
  ].join(" · ");
}
