// Events in words.

import { t } from "../i18n.js";
import { otherSeat, SEATS } from "../types.js";

/** @import { Cast, Phrase } from "./cast.js" */
/** @import { GameEvent, Seat, Shapes } from "../types.js" */

/** @param {{cell: string | null, direction: string | null}} move */
export const whereTo = ({ cell, direction }) => ({
  cell,
  direction: direction && t(`direction.${direction}`),
});

/** Draws and face-down bids pass without a word. @param {GameEvent} event */
export const isQuiet = (event) => event.kind === "draw" || event.kind === "bid";

/** The lily that an event's sentence names. A push has its gust instead. @param {GameEvent | null} [event] */
export const lilyNamed = (event) => (event && event.kind !== "wind" ? event.cell : null);

/** @param {GameEvent} event @param {Cast} cast @returns {Phrase[]} */
export function tell(event, cast) {
  const { kind, position, by, seat } = event;
  const values = whereTo(event);
  switch (kind) {
    case "draw":
    case "bid":
      return [];
    case "reveal": {
      const { senior, spent } = position;
      if (!senior) return [["tell.tie", { number: spent.red.at(-1) }]];
      const bids = { high: spent[senior].at(-1), low: spent[otherSeat(senior)].at(-1) };
      if (cast.you === otherSeat(senior)) return [["tell.junior.you", bids]];
      return [cast.about("tell.senior", senior, bids)];
    }
    case "flower": {
      const how = event.verb === "bloom" ? "bloom" : position.senior ? "onDark" : "underFrog";
      return [cast.about(`tell.${how}`, seat ?? by, values)];
    }
    case "croak":
      return [cast.about("tell.croak", by), croakReason(event)];
    case "frog":
      return [[`tell.frog.${seat}`, values]];
    case "frogs_leave":
      return [["tell.frogsLeave"]];
    case "round_end":
      return tellShapes(position.shapes, cast);
    case "new_round":
      if (position.spent.red.length) return [["tell.setUp"]];
      return [["tell.newRound", { round: position.round }]];
    default:
      return [cast.about(`tell.${kind}`, by, values)];
  }
}

/** @param {Shapes} shapes @param {Cast} cast @returns {Phrase[]} */
export function tellShapes(shapes, cast, key = "tell.shape") {
  const scored = SEATS.flatMap((seat) => {
    const shape = shapes[seat];
    const values = shape && { shape: t(`shape.${shape.name}`), points: shape.points };
    return values ? [cast.about(key, seat, values)] : [];
  });
  return scored.length ? scored : [["tell.noShape"]];
}

/** @param {GameEvent} event @returns {Phrase} */
function croakReason({ reactions, by }) {
  if (!reactions) return ["tell.byCoin"];
  const [fast, slow] = [reactions[by], reactions[otherSeat(by)]];
  if (fast == null || fast === slow) return ["tell.byCoin"];
  if (slow === null) return ["tell.byFalseStart"];
  return slow === undefined ? ["tell.bySilence"] : ["tell.byTime", { fast, slow }];
}

/** @param {Phrase[]} phrases */
export const spoken = (phrases) => phrases.map((phrase) => t(...phrase)).join(" ");

/** @param {Seat} winner @param {Record<Seat, number>} score */
export const finalScore = (winner, score) => ({
  won: score[winner],
  lost: score[otherSeat(winner)],
});
