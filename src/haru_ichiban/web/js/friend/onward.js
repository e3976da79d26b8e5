// Offers the way on from a game between people: the next one that waits, the standings, the lobby.

import { GameMemory } from "../core/game-memory.js";
import { goTo } from "../core/paths.js";
import { prefs } from "../core/prefs.js";
import { watchInbox } from "../inbox/watch.js";
import { isYourMove } from "../my-games/live-list.js";
import { orShowError } from "../ui/dialogs.js";
import { importOrReload } from "../ui/reload.js";
import { panelButton } from "./rematch.js";

/** @import { Player } from "../core/player.js" */
/** @import { PanelButton } from "../table/control-panel.js" */
/** @import { Players } from "../table/players.js" */
/** @import { FriendFrame } from "./game.js" */

/** @param {string} id */
export const standingsButton = (id) =>
  panelButton("onward.standings", () => goTo(`/tournament/${id}`), "primary");

/** Follows the player's other games while this one leaves them time for that. */
export class Onward {
  /** @type {FriendFrame | undefined} */
  #frame;
  /** @type {string | undefined} */
  #next;
  #isWatching = false;
  #parts;
  #changed;

  /** @param {{id: string, player: Player, players: Players}} parts @param {() => void} changed */
  constructor(parts, changed) {
    this.#parts = parts;
    this.#changed = changed;
  }

  /** @param {FriendFrame} frame */
  update(frame) {
    const { id, player, players } = this.#parts;
    const { is_quick, tournament } = frame.friend.origin;
    if (!this.#frame && players.you && (is_quick || tournament))
      new GameMemory(id, players.you).set("called", { done: true });
    this.#frame = frame;
    const isFree = players.you ? !is_quick || frame.ended : prefs.isExpected;
    if (this.#isWatching || !isFree) return;
    this.#isWatching = true;
    watchInbox(player, (games) => {
      const next = games.find((game) => game.id !== id && isYourMove(game))?.id;
      if (next === this.#next) return;
      this.#next = next;
      this.#changed();
    });
  }

  /** Returns the buttons for a player who has moved. That is the moment to offer notifications. */
  whileWaiting() {
    const isOffered = !(this.#frame?.friend.origin.is_quick || prefs.push || this.#next);
    const open = async () =>
      (await importOrReload(import("../push/dialog.js"))).openPushDialog(this.#parts.player);
    return isOffered ? [panelButton("onward.notify", () => orShowError(open))] : this.#nextGame();
  }

  /** Adds to the buttons that a finished game has. @param {PanelButton[]} buttons */
  atTheEnd(buttons) {
    const tournament = this.#frame?.friend.origin.tournament;
    const next = this.#nextGame("secondary");
    if (tournament) return [...next, standingsButton(tournament)];
    const own = buttons.length
      ? buttons
      : [panelButton("home.newGame", () => goTo("/lobby"), "primary")];
    return [...next, ...own];
  }

  #nextGame(kind = "primary") {
    const id = this.#next;
    return id ? [panelButton("button.next", () => goTo(`/game/${id}`), kind)] : [];
  }
}
