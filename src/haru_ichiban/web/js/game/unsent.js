// Sends the moves that closed tabs left unsent. It is loaded only if there is one.
// A move names its decision, so the server plays it once, and never in a later position.

import { sleep } from "../core/dom.js";
import { GameMemory } from "../core/game-memory.js";
import { ApiError, isTransient, request } from "../core/http.js";

const RETRY_MS = 3000;

/** Sends every unsent move, from any page. A refused one is kept, for its table to report. */
export const sendUnsentMoves = () => Promise.all(GameMemory.having("unsent").map(send));

/** @param {GameMemory} memory */
async function send(memory) {
  for (let move = memory.get("unsent"); move && !move.isRefused; move = memory.get("unsent")) {
    const { token, decision, action, plan } = move;
    try {
      await request(`/api/games/${memory.id}/actions`, {
        secret: token,
        body: { decision, action, plan },
      });
      return memory.settle(move);
    } catch (error) {
      const isGone = error instanceof ApiError && error.code === "no_such_game";
      if (!isTransient(error)) return memory.settle(move, !isGone);
      await sleep(Math.max(RETRY_MS, error.retryMs));
    }
  }
}
