// Keeps a table in step with the server, through sleep, restarts and lost networks.

import { isPassing, request } from "../api.js";
import { sleep } from "../dom.js";

/** @import { Refusal } from "../api.js" */
/** @import { GameFrame } from "../types.js" */

/**
 * @typedef {object} Listener
 * @property {(frame: GameFrame) => unknown} frame No socket is opened until its promise is kept.
 * @property {(lost: Refusal | null) => void} connection Why the server is out of reach, or null.
 * @property {(error: unknown) => void} refused The game is gone, or the token is wrong.
 */

const RETRY_MS = 1000;
const SILENCE_MS = 40_000; // the server is never silent for more than 30 s
const ANSWER_MS = 2000;
const POLLS_BETWEEN_SOCKETS = 5;

export class Connection {
  /** @type {number | undefined} */
  #version;
  #hangUp = () => {};
  #path;
  #token;
  #listener;

  /** @param {string} id @param {string | undefined} token None for a spectator. @param {Listener} listener */
  constructor(id, token, listener) {
    this.#path = `/internal/games/${id}`;
    this.#token = token;
    this.#listener = listener;
    addEventListener("online", () => this.#hangUp());
    addEventListener("offline", () => this.#hangUp());
    document.addEventListener("visibilitychange", () => document.hidden || this.#hangUp());
  }

  /** Frames come from one source at a time. Where sockets are blocked, this is a poll. */
  async follow() {
    let polls = 0;
    for (;;) {
      try {
        const query = new URLSearchParams(polls ? { polling: "true" } : {});
        if (this.#version !== undefined) query.set("since", `${this.#version}`);
        await this.#take(await request(`${this.#path}/frame?${query}`, { secret: this.#token }));
        this.#listener.connection(null);
        const listened = polls % POLLS_BETWEEN_SOCKETS === 0 && (await this.#listen());
        polls = listened ? 0 : polls + 1;
        if (polls) await sleep(RETRY_MS);
      } catch (error) {
        if (!isPassing(error)) return this.#listener.refused(error);
        polls = 0;
        await this.#waitOut(error);
      }
    }
  }

  /** Tries until the server answers. Every request here is safe to repeat.
   * @param {string} path @param {{secret?: string, body?: object}} options */
  async insist(path, options) {
    for (;;) {
      try {
        const answer = await request(path, options);
        // A socket that has died in silence shows itself by not reporting this change.
        setTimeout(() => answer.version > (this.#version ?? 0) && this.#hangUp(), ANSWER_MS);
        this.#listener.connection(null);
        return answer;
      } catch (error) {
        if (!isPassing(error)) {
          this.#hangUp();
          throw error;
        }
        await this.#waitOut(error);
      }
    }
  }

  /** @param {Refusal} refusal */
  #waitOut(refusal) {
    this.#listener.connection(refusal);
    return sleep(Math.max(RETRY_MS, refusal.retryMs));
  }

  /** @param {GameFrame} frame */
  #take(frame) {
    this.#version = frame.version;
    return this.#listener.frame(frame);
  }

  /** Until the socket closes. @returns {Promise<boolean>} Whether it ever worked. */
  #listen() {
    return new Promise((resolve) => {
      const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.#path}/socket`);
      let worked = false;
      let watchdog = setTimeout(() => this.#hangUp(), ANSWER_MS * 2);
      this.#hangUp = () => {
        clearTimeout(watchdog);
        socket.onmessage = socket.onclose = null;
        socket.close();
        resolve(worked);
      };
      socket.onclose = this.#hangUp;
      socket.onopen = () =>
        socket.send(JSON.stringify({ token: this.#token, since: this.#version }));
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.error) return;
        worked = true;
        clearTimeout(watchdog);
        watchdog = setTimeout(this.#hangUp, SILENCE_MS);
        if (!message.beat) this.#take(message);
      };
    });
  }
}
