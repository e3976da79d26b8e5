// Makes the lobby's requests.

import { randomKey, request } from "../core/http.js";
import { goToGame } from "../core/player.js";
import { prefs, savePrefs } from "../core/prefs.js";

/** @import { ChallengesPayload, ContactsPayload, NewChallengePayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

/** Sends each request with the player's key. */
export class LobbyApi {
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @template T @param {string} path @param {{body?: object, method?: string}} [options] @returns {Promise<T>} */
  #ask(path, options) {
    return request(path, { secret: this.#player.key, ...options });
  }

  /** Stores a name that was typed on this page, before anyone is shown the player. */
  async #sendName() {
    const { name, serversName } = prefs;
    if (name === serversName) return;
    await this.#ask("/api/me", { body: { name } });
    savePrefs({ serversName: name });
  }

  /** @returns {Promise<ChallengesPayload>} */
  challenges() {
    return this.#ask("/api/challenges");
  }

  /** Makes a challenge, and goes to the game if it was paired at once. @param {object} terms */
  async offer(terms) {
    await this.#sendName();
    /** @type {NewChallengePayload} */
    const { game } = await this.#ask("/api/challenges", { body: { ...terms, key: randomKey() } });
    savePrefs({ isExpected: true });
    if (game) goToGame(game);
  }

  /** @param {string} id */
  async accept(id) {
    await this.#sendName();
    goToGame(await this.#ask(`/api/challenges/${id}/accept`, { method: "POST" }));
  }

  /** @param {string} id */
  withdraw(id) {
    return this.#ask(`/api/challenges/${id}`, { method: "DELETE" });
  }

  /** @returns {Promise<ContactsPayload>} */
  contacts() {
    return this.#ask("/internal/contacts");
  }

  /** @param {string} id @param {boolean} on */
  block(id, on) {
    return this.#ask(`/internal/blocks/${id}`, { body: { on } });
  }

  /** @param {boolean} on */
  async showPublicly(on) {
    await this.#sendName();
    return this.#ask("/internal/public-page", { body: { on } });
  }
}
