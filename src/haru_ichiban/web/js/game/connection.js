// Keeps a table in step with the server, through sleep, restarts and lost networks.

import { isPassing, request } from "../api.js";
import { sleep } from "../dom.js";

/** @import { GameFrame } from "../types.js" */

/**
 * @typedef {object} Listener
 * @property {(frame: GameFrame) => void} frame
 * @property {(lost: unknown) => void} connection Why the server is out of reach, or null.
 * @property {(error: unknown) => void} refused The game is gone, or the token is wrong.
 */

const RETRY_MS = 1000;
const SILENCE_MS = 40_000; // the server speaks every 15 s
const ANSWER_MS = 2000;

export class Connection {
  /** @type {number | undefined} */
  #version;
  #hangUp = () => {};
  #path;
  #token;
  #listener;

  /** @param {string} id @param {string} token @param {Listener} listener */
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
    for (;;) {
      try {
        const since = this.#version === undefined ? "" : `?since=${this.#version}`;
        this.#take(await request(`${this.#path}/frame${since}`, { secret: this.#token }));
        this.#listener.connection(null);
        if (await this.#listen()) continue;
      } catch (error) {
        if (!isPassing(error)) return this.#listener.refused(error);
        this.#listener.connection(error);
      }
      await sleep(RETRY_MS);
    }
  }

  /** Tries until the server answers. Every request here is safe to repeat.
   * @param {string} path @param {{secret: string, body?: object}} options */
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
        this.#listener.connection(error);
        await sleep(RETRY_MS);
      }
    }
  }

  /** @param {GameFrame} frame */
  #take(frame) {
    this.#version = frame.version;
    this.#listener.frame(frame);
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
        const frame = JSON.parse(data);
        if (frame.error) return;
        worked = true;
        clearTimeout(watchdog);
        watchdog = setTimeout(this.#hangUp, SILENCE_MS);
        this.#take(frame);
      };
    });
  }
}
