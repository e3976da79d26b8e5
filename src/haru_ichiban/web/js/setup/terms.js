// Turns the new-game dialog's values into words and into a request. It uses no DOM.

import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { otherSeat } from "../core/seats.js";
import { lastLevel } from "./levels.js";
import { describeClocks, describeLength, describeRules } from "./setup-text.js";

/** @import { Seat, SetupPayload } from "../core/payloads.js" */
/** @import { ClockTerms } from "./setup-text.js" */

/** @typedef {ClockTerms & Pick<SetupPayload, "croak" | "hide_spent">} FriendOptions */

/**
 * The dialog's values, which are saved for the next time.
 * @typedef {Omit<SetupPayload, "computer" | "level" | keyof ClockTerms | "hide_spent"> & {
 *   level: string, seat: string, pond: string, friend: FriendOptions,
 * }} GameRequest
 */

/**
 * Returns the last game's values, except for its head start, which was meant for its players.
 * @param {string[]} levels @param {SetupPayload["opponent"]} [opponent] @returns {GameRequest}
 */
export const openingTerms = (levels, opponent) => ({
  opponent: "computer",
  seat: "any",
  croak: "coin",
  pond: "classic",
  open_hands: false,
  rated: false,
  round_limit: null,
  names: { red: "", yellow: "" },
  rules: {},
  friend: { move_seconds: null, croak: "coin", hide_spent: false },
  ...structuredClone(prefs.lastGame),
  ...(opponent && { opponent }),
  level: lastLevel(levels),
  score: { red: 0, yellow: 0 },
});

/**
 * Returns the seat under which `score` holds the player's own points: red, until a colour is chosen.
 * @param {GameRequest} game @returns {Seat}
 */
export const ownSeat = (game) => (game.seat === "yellow" ? "yellow" : "red");

/** Changes the player's colour. A head start stays with its owner. @param {GameRequest} game @param {string} seat */
export function chooseSeat(game, seat) {
  const before = ownSeat(game);
  game.seat = seat;
  if (ownSeat(game) !== before) game.score = swapped(game.score);
}

/** @param {Record<Seat, number>} score */
const swapped = ({ red, yellow }) => ({ red: yellow, yellow: red });

/** @param {GameRequest} game */
export const isRated = ({ rated, opponent }) => rated && opponent !== "local";

/** Returns the terms that will hold. A rated game has the usual ones. @param {GameRequest} game @returns {GameRequest} */
function inForce(game) {
  if (!isRated(game)) return game;
  const usual = { pond: "classic", rules: {}, score: { red: 0, yellow: 0 }, round_limit: null };
  // Red scores a little less, so between people the colours are drawn.
  const seat = game.opponent === "friend" ? "any" : game.seat;
  return { ...game, ...usual, seat, croak: "coin", friend: { ...game.friend, croak: "coin" } };
}

/**
 * @param {GameRequest} game
 * @param {Seat} drawn The colour for a player who takes either. It is drawn here and not by the
 *   server, so that a head start can go with it.
 */
export function requestFor(game, drawn) {
  const terms = inForce(game);
  const { opponent, level, croak, names, score, rules, open_hands, friend, round_limit } = terms;
  const shared = { opponent, rules, ...(round_limit && { round_limit }) };
  if (opponent === "local") return { ...shared, croak, score, names, open_hands };
  const seat = terms.seat === "any" ? drawn : ownSeat(game);
  const start = seat === ownSeat(game) ? score : swapped(score);
  const request = { ...shared, seat, score: start, ...(game.rated && { rated: true }) };
  if (opponent === "friend") return { ...request, ...friend, name: prefs.name };
  return { ...request, croak, level };
}

/** Names every term that differs from the usual ones. @param {GameRequest} chosen */
export function unusualTerms(chosen) {
  const game = inForce(chosen);
  const { opponent, seat, score, friend, pond } = game;
  const [isLocal, isFriend] = [opponent === "local", opponent === "friend"];
  const start = { yours: score[ownSeat(game)], theirs: score[otherSeat(ownSeat(game))] };
  return [
    isRated(game) && t("games.rated"),
    !isLocal && seat !== "any" && t(`terms.seat.${seat}`),
    score.red + score.yellow > 0 &&
      (isLocal ? t("terms.score", { ...score }) : t("terms.ownScore", start)),
    isLocal && game.open_hands && t("terms.openHands"),
    ...(isFriend ? describeClocks(friend) : []),
    ...describeLength(game.round_limit),
    isFriend && friend.hide_spent && t("games.spentHidden"),
    (isFriend ? friend : game).croak === "race" && t("terms.race"),
    pond !== "classic" && t(`terms.pond.${pond}`),
    ...describeRules({ ...game.rules, layout: "classic" }),
    !isFriend &&
      !isRated(game) &&
      !game.round_limit &&
      (prefs.threats || prefs.warnings) &&
      t("terms.assisted"),
  ].filter(Boolean);
}
