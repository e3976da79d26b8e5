// A stored game against the computer, from any position.

import { randomKey } from "../api.js";
import { sitDown } from "../player.js";

/** @import { Player } from "../player.js" */
/** @import { Seat } from "../types.js" */

let last = { text: "", key: "" };

/**
 * Makes the game and goes to its table. A double tap or a retry makes one game.
 * @param {Player} player
 * @param {{position: string, rules?: Record<string, string>, seat: Seat, level?: string | null}} game
 *   The server deals each `?` of the position text at random.
 */
export async function playOut(player, { position, rules, seat, level }) {
  const game = { position, rules, seat, level };
  const text = JSON.stringify(game);
  if (text !== last.text) last = { text, key: randomKey() };
  sitDown(await player.ask("/internal/board/play-out", { ...game, key: last.key }));
}
