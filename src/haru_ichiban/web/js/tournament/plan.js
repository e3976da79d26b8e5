// Suggests a tournament that fits the people and the time, and estimates its length. It uses no DOM.

import { DAY } from "../setup/setup-text.js";

/** @typedef {{round_limit: number | null, game_seconds: number | null, increment_seconds: number, move_seconds: number | null}} PlannedTerms */
/** @typedef {{format: "swiss" | "round_robin", rounds: number, pace: string}} Plan */

/**
 * @param {number | null} round_limit @param {number} minutes @returns {PlannedTerms}
 */
const timed = (round_limit, minutes) => ({
  round_limit,
  game_seconds: 60 * minutes,
  increment_seconds: 3,
  move_seconds: null,
});

/** The games on offer, the longest first. @type {Record<string, PlannedTerms>} */
export const PACES = {
  whole: timed(null, 12),
  three: timed(3, 7),
  two: timed(2, 5),
  one: timed(1, 3),
  league: { round_limit: null, game_seconds: 3 * DAY, increment_seconds: 3600, move_seconds: null },
};
const EVENING_PACES = ["whole", "three", "two", "one"];
const LARGEST_ALL_PLAY_ALL = 6;
/** A round lasts as long as its slowest table, which is taken to use this share of both clocks. */
const CLOCK_SHARE = 0.8;
/** Of one seat, in one round of a game, and the rounds of a whole game. */
const [DECISIONS, WHOLE_GAME] = [16, 4];
const MINUTES_BETWEEN_ROUNDS = 3;

/** @param {number} people */
export const allPlayAllRounds = (people) => people - 1 + (people % 2);

/** Returns about how many minutes a plan takes. @param {Plan} plan */
export function minutesFor({ rounds, pace }) {
  const { round_limit, game_seconds, increment_seconds } = PACES[pace];
  const clock = (game_seconds ?? 0) + increment_seconds * DECISIONS * (round_limit ?? WHOLE_GAME);
  return rounds * ((2 * clock * CLOCK_SHARE) / 60 + MINUTES_BETWEEN_ROUNDS);
}

/**
 * Returns enough rounds to find a winner, of the longest games that fit. If even the shortest do
 * not, there are fewer rounds. Time that is left over gives more rounds.
 * @param {number} people @param {number} minutes 0 for a league.
 * @param {Plan["format"]} [format] @returns {Plan}
 */
export function suggest(people, minutes, format) {
  /** @param {Plan} plan */
  const fits = (plan) => minutesFor(plan) <= minutes;
  /** @param {Plan["format"]} kind @param {number} rounds @returns {Plan} */
  function longest(kind, rounds) {
    const plans = (minutes ? EVENING_PACES : ["league"]).map((pace) => ({
      format: kind,
      rounds,
      pace,
    }));
    return plans.find(fits) ?? plans[plans.length - 1];
  }
  const everyone = longest("round_robin", allPlayAllRounds(people));
  const isSmall = people <= LARGEST_ALL_PLAY_ALL && (!minutes || fits(everyone));
  if (format ? format === "round_robin" : isSmall) return everyone;
  const needed = Math.ceil(Math.log2(people));
  const plan = longest("swiss", needed);
  const most = Math.min(needed + 2, people - 1);
  const possible = minutes ? Math.floor(minutes / minutesFor({ ...plan, rounds: 1 })) : needed;
  return { ...plan, rounds: Math.max(1, Math.min(possible, most)) };
}
