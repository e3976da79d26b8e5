// The player at this browser, and their games.

import { randomKey, request } from "./api.js";
import { h } from "./dom.js";
import { prefs, savePrefs } from "./prefs.js";

/** @import { ListedGame, Welcome } from "./types.js" */
/** @typedef {{id: string, token: string, url: string, warnings?: {code: string, line: number}[]}} Admission */

export class Player {
  #key;
  #lastRequest = { text: "", key: "" };

  /** @param {Welcome} welcome */
  constructor(welcome) {
    this.welcome = welcome;
    if (!welcome.player && !prefs.player) savePrefs({ player: randomKey() });
    this.#key = welcome.player ?? prefs.player;
    addEventListener("pagehide", () => {
      this.#lastRequest.text = "";
    });
  }

  /** A double tap or a retry makes one game. @param {object} game @returns {Promise<Admission>} */
  create(game) {
    const text = JSON.stringify(game);
    if (text !== this.#lastRequest.text) this.#lastRequest = { text, key: randomKey() };
    const body = { ...game, player: this.#key, key: this.#lastRequest.key };
    return request("/api/games", { body });
  }

  /** @returns {Promise<{games: ListedGame[], more: boolean}>} */
  games(offset = 0) {
    return request(`/internal/my-games?offset=${offset}`, { secret: this.#key });
  }

  /** @param {string} id @returns {Promise<Admission>} */
  reopen(id) {
    return request(`/internal/my-games/${id}/reopen`, { secret: this.#key, method: "POST" });
  }

  /** @param {string} id */
  delete(id) {
    return request(`/internal/my-games/${id}`, { secret: this.#key, method: "DELETE" });
  }

  /** A request about a game that names this player. @param {string} path @param {object} body */
  ask(path, body) {
    return request(path, { body: { player: this.#key, ...body } });
  }

  /** Puts a game that was opened by link in My games. @param {string} id @param {string} token */
  adopt(id, token) {
    return request(`/internal/games/${id}/adopt`, { secret: token, body: { player: this.#key } });
  }

  /** @param {Blob} file @returns {Promise<Admission>} */
  import(file) {
    return request("/internal/import", { secret: this.#key, body: file });
  }
}

/** @param {Admission} admission */
export const sitDown = (admission) => location.assign(admission.url);

/** @param {string} id @param {string | undefined} token */
export async function downloadRecord(id, token) {
  saveFile(await request(`/api/games/${id}/record`, { secret: token }), `haru-ichiban-${id}.haru`);
}

/** @param {Blob} content @param {string} name */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
