// Makes the requests about one tournament, and loads what its pages need.

import { loadStyles } from "../core/dom.js";
import { request } from "../core/http.js";
import { loadTexts } from "../core/i18n.js";

/** @import { LinkPayload, TournamentPayload } from "../core/payloads.js" */

const DOWNLOAD_MS = 300_000;

export const loadTournamentFiles = () =>
  Promise.all([loadTexts("tournament"), loadStyles("lists").then(() => loadStyles("tournament"))]);

/** Sends each request with the player's key. */
export class TournamentApi {
  /** Called after each change that this page makes. @type {() => Promise<unknown>} */
  changed = async () => {};
  #key;

  /** @param {string} id @param {string | null} key None for the wall. */
  constructor(id, key) {
    this.id = id;
    this.#key = key;
  }

  /** @param {string} [query] @returns {Promise<TournamentPayload>} */
  view(query = "") {
    return request(`/internal/tournaments/${this.id}${query}`, { secret: this.#key });
  }

  /** @returns {Promise<LinkPayload>} */
  invitation() {
    return request(`/internal/tournaments/${this.id}/invitation`);
  }

  /**
   * @template [T=unknown]
   * @param {string} route @param {object} [body] @param {"internal" | "api"} [root] @returns {Promise<T>}
   */
  async post(route, body = {}, root = "internal") {
    /** @type {T} */
    const answer = await request(`/${root}/tournaments/${this.id}/${route}`, {
      secret: this.#key,
      body,
    });
    // The change has been made, and the page's subscription catches up if this fails.
    await this.changed().catch(() => {});
    return answer;
  }

  /** @param {"standings" | "records"} kind @returns {Promise<Blob>} */
  file(kind) {
    const path =
      kind === "records"
        ? `/internal/tournaments/${this.id}/records`
        : `/api/tournaments/${this.id}/standings.csv`;
    return request(path, { secret: this.#key, timeoutMs: DOWNLOAD_MS });
  }
}
