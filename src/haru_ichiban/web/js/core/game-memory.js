// Keeps in localStorage what must outlive a game's tab. Each value has a key of its own, so tabs
// that write at the same moment lose nothing.

import { readStored, writeStored } from "./prefs.js";

/**
 * @typedef {object} Memories
 * @property {{round: number, at: number}} shown The last action that was shown, until the game's end has been.
 * @property {{token: string, decision: string, action: string, plan?: string, isRefused?: boolean}} unsent A move that the server has not answered.
 * @property {{count: number}} reseatings How many the player has been told of.
 * @property {{done: boolean}} called Whether a tab has gone to a table at which the server seated the player.
 */

const PREFIX = "haru-ichiban-game-1";

/** Remembers things about one game, for one seat or for a spectator. */
export class GameMemory {
  /** @param {string} id @param {string | null} seat */
  constructor(id, seat) {
    this.id = id;
    this.key = `${PREFIX} ${id} ${seat}`;
  }

  /** Returns the memory of each game that has such a value. @param {keyof Memories} kind */
  static having(kind) {
    try {
      return Object.keys(localStorage)
        .map((key) => key.split(" "))
        .filter((words) => words[0] === PREFIX && words[3] === kind)
        .map(([, id, seat]) => new GameMemory(id, seat));
    } catch {
      return []; // storage is blocked
    }
  }

  /** @template {keyof Memories} K @param {K} kind */
  get(kind) {
    const value = readStored(`${this.key} ${kind}`);
    return Object.keys(value).length ? /** @type {Memories[K]} */ (value) : null;
  }

  /** @template {keyof Memories} K @param {K} kind @param {Memories[K] | null} value */
  set(kind, value) {
    writeStored(`${this.key} ${kind}`, value);
  }

  /**
   * Forgets an unsent move, or marks it as refused, unless another tab has stored a later one.
   * @param {Memories["unsent"]} move
   */
  settle(move, isRefused = false) {
    const { decision, action } = this.get("unsent") ?? {};
    if (decision === move.decision && action === move.action)
      this.set("unsent", isRefused ? { ...move, isRefused } : null);
  }
}
