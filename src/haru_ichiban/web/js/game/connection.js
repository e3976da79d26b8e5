// Connects a stored game's page to the server.

import { sleep } from "../core/dom.js";
import { isTransient, request } from "../core/http.js";
import { RETRY_MS, Subscription } from "../core/subscription.js";

/** @import { ApiError } from "../core/http.js" */
/** @import { FramePayload, VersionPayload } from "../core/payloads.js" */

/**
 * @typedef {object} ConnectionListener
 * @property {(frame: FramePayload) => unknown} frame No socket opens until its promise resolves.
 * @property {(lost: ApiError | null) => void} connection Gets why the server is unreachable, or null.
 */

const FRAME_DUE_MS = 2000;

/** Receives a game's frames in order, and sends requests until they get through. */
export class Connection {
  /** @type {number | undefined} */
  #version;
  #hasOpponent = false;
  #listener;

  /**
   * @param {string} id @param {string | undefined} token None for a spectator.
   * @param {ConnectionListener} listener
   */
  constructor(id, token, listener) {
    this.#listener = listener;
    this.subscription = new Subscription({
      path: `/internal/games/${id}/socket`,
      pollMs: RETRY_MS,
      fetch: async (isPolling) => {
        const query = new URLSearchParams(isPolling ? { polling: "true" } : {});
        if (this.#version !== undefined) query.set("since", `${this.#version}`);
        await this.#receive(
          await request(`/internal/games/${id}/frame?${query}`, { secret: token }),
        );
        listener.connection(null);
      },
      hello: () => ({ token, since: this.#version, hidden: document.hidden }),
      onMessage: (frame) => this.#receive(frame),
      onLost: listener.connection,
    });
    // A new socket tells the server that nobody is looking, so that it sends a notification.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.#hasOpponent) this.subscription.reconnect();
    });
  }

  /**
   * Retries until the server answers, so the request must be idempotent.
   * @template {object} T
   * @param {string} path @param {{secret?: string, body?: object}} options @returns {Promise<T>}
   */
  async requestWithRetry(path, options) {
    for (;;) {
      try {
        /** @type {T & Partial<VersionPayload>} */
        const answer = await request(path, options);
        // If no frame reports this change, the socket has died silently.
        const isBehind = () => (answer.version ?? 0) > (this.#version ?? 0);
        setTimeout(() => isBehind() && this.subscription.reconnect(), FRAME_DUE_MS);
        this.#listener.connection(null);
        return answer;
      } catch (error) {
        if (!isTransient(error)) {
          this.subscription.reconnect();
          throw error;
        }
        this.#listener.connection(error);
        await sleep(Math.max(RETRY_MS, error.retryMs));
      }
    }
  }

  /** @param {FramePayload} frame */
  async #receive(frame) {
    const before = this.#version;
    this.#version = frame.version;
    this.#hasOpponent = Boolean(frame.friend && frame.seat);
    try {
      await this.#listener.frame(frame);
    } catch (error) {
      this.#version = before; // the frame was not shown, so the next must hold its events too
      throw error;
    }
  }
}
