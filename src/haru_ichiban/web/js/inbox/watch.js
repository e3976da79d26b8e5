// Follows the player's games from a page that does not list them.

import { LiveGameList } from "../my-games/live-list.js";

/** @import { ListedGamePayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

/**
 * The page works without this, so a failure is passed over.
 * @param {Player} player @param {(games: ListedGamePayload[]) => void} [changed]
 */
export function watchInbox(player, changed = () => {}) {
  const list = new LiveGameList(player, changed);
  list.follow(() => {});
  return list;
}
