// Decides whether the server or this device answers each request.
//
// A game stays where it began. Whatever needs no stored game goes to the server while that can be
// reached, and otherwise to the device.

import { ApiError, overHttp, webSocket } from "../core/http.js";
import { fileUrl, hasServer } from "../core/paths.js";
import { onDevice, tableSocket } from "./client.js";
import { count } from "./documents.js";
import { KEPT, keepAnswer, lastAnswer } from "./last-answers.js";
import { isDownloaded } from "./offline-copy.js";

/** @import { RequestOptions } from "../core/http.js" */
/** @import { GameListPayload, ListedGamePayload } from "../core/payloads.js" */

const DEVICE_GAME = /games\/([0-9a-f]{20})\b/;
const NEEDS_NO_STORED_GAME = /^\/(api\/games$|internal\/(welcome|practice|board|puzzles|import))/;
const LIST = "/internal/my-games?offset=";
/** A weak signal can leave a request unanswered for minutes. */
const PROBE_MS = 3000;

let isServerLost = !hasServer;
/** Sends "change" when the server is lost or found. */
export const serverChanges = new EventTarget();
export const canReachServer = () => !isServerLost;

/** Asks the server, and notes whether it answered. @param {string} path @param {RequestOptions} [options] */
async function onServer(path, options) {
  let isLost = false;
  try {
    return await overHttp(path, options);
  } catch (error) {
    isLost = error instanceof ApiError && error.code === "offline";
    throw isLost && isDownloaded() && !isRetried(path) ? new ApiError("needs_network") : error;
  } finally {
    const hasChanged = isLost !== isServerLost;
    isServerLost = isLost;
    if (hasChanged) serverChanges.dispatchEvent(new Event("change"));
  }
}

/** Checks for a request that a table repeats until it gets through. @param {string} path */
const isRetried = (path) => /^\/(api|internal)\/(games|tournaments)\/|^\/healthz/.test(path);

/** Returns the server's answer, or null if the device should answer. @param {string} path @param {RequestOptions} options */
async function fromServerIfReached(path, options) {
  if (!hasServer) return null;
  if (!isDownloaded()) return onServer(path, options);
  if (isServerLost) {
    onServer("/healthz", { timeoutMs: PROBE_MS }).catch(() => {});
    return null;
  }
  const timeoutMs = path === "/internal/welcome" ? PROBE_MS : undefined;
  return onServer(path, { ...options, timeoutMs }).catch((error) => {
    if (error.code !== "needs_network") throw error;
    return null;
  });
}

/** Checks for documents without starting Python. @param {string} prefix */
export const deviceHas = async (prefix) => (await count(prefix).catch(() => 0)) > 0;

/** @param {number} offset @returns {Promise<GameListPayload>} */
async function deviceList(offset) {
  if (await deviceHas("game/")) return onDevice(LIST + offset);
  return { games: [], damaged: [], more: false };
}

/**
 * Returns a page of one list, which has all of the device's games before the server's later pages.
 * @param {number} offset @param {RequestOptions} options @returns {Promise<GameListPayload>}
 */
async function joinedList(offset, options) {
  const own = await deviceList(0);
  const size = () => own.games.length + own.damaged.length;
  while (own.more) {
    const { games, damaged, more } = await deviceList(size());
    Object.assign(own, { more }).games.push(...games);
    own.damaged.push(...damaged);
  }
  /** @type {GameListPayload | null} */
  const theirs = await fromServerIfReached(LIST + Math.max(0, offset - size()), options);
  if (offset) return theirs ?? { games: [], damaged: [], more: false };
  /** The server has put those that wait for the player first, and in order. @param {ListedGamePayload} game */
  const rank = ({ your_move, setup, updated }) =>
    your_move && setup.opponent === "friend" ? Number.MAX_VALUE : updated;
  return {
    agenda: theirs?.agenda,
    games: [...own.games, ...(theirs?.games ?? [])].sort((a, b) => rank(b) - rank(a)),
    damaged: [...own.damaged, ...(theirs?.damaged ?? [])],
    more: theirs?.more ?? false,
  };
}

/** Returns the server's answer, or while it is out of reach, its last one. @param {string} path @param {RequestOptions} options */
async function profileFromServer(path, options) {
  const answer = await fromServerIfReached(path, options);
  if (answer) keepAnswer(path, answer);
  return answer ?? lastAnswer(path) ?? Promise.reject(new ApiError("needs_network"));
}

/** @param {string} path @param {RequestOptions} options @returns {Promise<any>} */
async function request(path, options) {
  if (!path.startsWith("/")) return overHttp(path, options);
  if (DEVICE_GAME.test(path)) return onDevice(path, options);
  if (path.startsWith(LIST)) {
    const offset = Number(path.slice(LIST.length));
    return hasServer ? joinedList(offset, options) : deviceList(offset);
  }
  if (hasServer && KEPT.includes(path)) return profileFromServer(path, options);
  // A newcomer has no profile, so Home need not wait for the download.
  if (path === "/internal/profile" && !(await deviceHas("player/"))) return null;
  const { opponent, rated } = /** @type {any} */ (options.body ?? {});
  if (hasServer && (opponent === "friend" || rated || !NEEDS_NO_STORED_GAME.test(path))) {
    if (path !== "/healthz" || !isDownloaded()) return onServer(path, options);
  }
  // These two ask whether the page can be loaded again, and keep a key that a device does not use.
  if (path === "/healthz") return isDownloaded() || overHttp(fileUrl("welcome.json"));
  if (path === "/internal/remember") return {};
  const answer = await fromServerIfReached(path, options);
  if (answer) return answer;
  if (path === "/internal/welcome") return overHttp(fileUrl("welcome.json"));
  const made = await onDevice(path, options);
  // Once there is a game to lose, ask the browser not to clear it when space is short.
  if (made.url) navigator.storage?.persist?.();
  return made;
}

/** A list on the device has no socket, so it is polled. @param {string} path */
function socket(path) {
  const [, id] = path.match(DEVICE_GAME) ?? [];
  if (id) return tableSocket(id);
  return hasServer ? webSocket(path) : null;
}

export const deviceTransport = { request, socket };

if (hasServer) addEventListener("online", () => onServer("/healthz").catch(() => {}));
