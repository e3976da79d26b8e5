// Words a tournament's state, for its page and its wall.

import { isolate, t } from "../core/i18n.js";
import { otherSeat } from "../core/seats.js";

/** @import { Seat, TablePayload, TableResultPayload, TournamentPayload } from "../core/payloads.js" */

/** Returns a function from an entrant's id to their name. @param {TournamentPayload} tournament */
export function namer({ entrants }) {
  const names = new Map(
    entrants.map(({ id, name, level }) => [
      id,
      level ? t("event.computer", { name: t(`level.${level}`) }) : isolate(name),
    ]),
  );
  return (/** @type {string | null} */ id) => names.get(id ?? "") ?? "";
}

/** @param {TournamentPayload} tournament */
export function stageText({ finished, rounds_started: round, rounds_planned: rounds }) {
  if (finished) return t("event.over");
  return round ? t("event.roundOf", { round, rounds }) : t("event.notBegun");
}

/** @param {TableResultPayload["score"]} score */
export const scoreText = (score) => (score ? `${score.red} – ${score.yellow}` : "");

/**
 * Says what the names and the score do not.
 * @param {TablePayload} table @param {(id: string | null) => string} nameOf
 */
export function tableNote(table, nameOf) {
  const { ended, score, winner, live, start, reports } = table;
  if (!table.yellow) return t("event.bye");
  if (ended && !winner) return t(score ? "games.noWinner" : "event.bothForfeit");
  if (winner && !score) return t("event.forfeitBy", { name: nameOf(table[otherSeat(winner)]) });
  if (ended) return "";
  if (live?.absent.length) {
    const names = live.absent.map((seat) => nameOf(table[seat])).join(", ");
    return t("event.waitingFor", { names });
  }
  const count = Object.keys(reports).length;
  const where = count
    ? count > 1
      ? "event.reportsDiffer"
      : "event.oneReport"
    : table.on_devices
      ? "event.onDevices"
      : "event.onBoard";
  const hasStart = (start.red || start.yellow) && !live;
  return [t(where), ...(hasStart ? [t("terms.score", { ...start })] : [])].join(" · ");
}

/** @param {TablePayload} table @param {string | null} entrant @returns {Seat | null} */
export const seatOf = ({ red, yellow }, entrant) =>
  entrant && red === entrant ? "red" : entrant && yellow === entrant ? "yellow" : null;
