// Keeps the browser's settings in localStorage.

/** @import { GameRequest } from "../setup/terms.js" */

const KEY = "haru-ichiban";
const VERSION = 1;

const DEFAULTS = {
  language: "",
  theme: "auto",
  pace: "easy",
  sound: true,
  /** Whether a chosen move waits for Confirm. */
  confirm: true,
  showSpent: true,
  greetings: true,
  threats: false,
  warnings: false,
  player: "",
  /** The name that friends see. */
  name: "",
  /** The name that the server was last known to have. */
  serversName: "",
  /** The id of the game that shows tips. */
  tipsIn: "",
  /** The id of the last game whose level the player left to Play. */
  evenGame: "",
  /** The band of ratings that practice with puzzles starts from, or none for the player's own. */
  puzzleBand: "",
  /** Whether a quick challenge or a tournament may call the player to a table at any moment. */
  isExpected: false,
  /** Notifications: "" until they have been offered, and then "on" or "off". */
  push: "",
  /** The day and language in which the server last had this browser's subscription. */
  pushSent: "",
  ratedChallenges: false,
  /** @type {Partial<GameRequest>} */
  lastGame: {},
};

/** Returns the object that localStorage holds under a key. @param {string} key @returns {object} */
export function readStored(key) {
  try {
    return { ...JSON.parse(localStorage.getItem(key) ?? "{}") };
  } catch {
    return {}; // storage is blocked or damaged
  }
}

/**
 * Stores an object, or removes it, and returns whether that worked.
 * @param {string} key @param {object | null} value
 */
export function writeStored(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false; // storage is blocked or full
  }
}

/**
 * Adds to a stored list those of a backup's items that it lacks, as far as it has room.
 * @template {{id?: unknown}} T
 * @param {T[]} own @param {T[]} others @param {number} most @param {(all: T[]) => boolean} store
 */
export function addMissing(own, others, most, store) {
  const missing = others.filter(({ id }) => !own.some((each) => each.id === id));
  const fitting = missing.slice(0, Math.max(0, most - own.length));
  const added = fitting.length && store([...own, ...fitting]) ? fitting.length : 0;
  return { added, leftOut: missing.length - added };
}

export const prefs = { ...DEFAULTS, ...readStored(KEY) };
export const prefChanges = new EventTarget();

/** @param {Partial<typeof DEFAULTS>} changes */
export function savePrefs(changes) {
  Object.assign(prefs, changes);
  writeStored(KEY, { version: VERSION, ...readStored(KEY), ...changes });
  prefChanges.dispatchEvent(new Event("change"));
}

/** Reads again the values that a tab may save in part, so that it never puts back an old copy. */
export function refreshPrefs() {
  const { player, name, lastGame } = { ...prefs, ...readStored(KEY) };
  Object.assign(prefs, { player, name, lastGame });
}
