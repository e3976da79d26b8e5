// What this browser remembers. Games themselves live on the server.

const KEY = "haru-ichiban";
const VERSION = 1;

const DEFAULTS = {
  language: "",
  theme: "auto",
  pace: "easy",
  sound: true,
  showSpent: true,
  greetings: true,
  threats: false,
  warnings: false,
  player: "",
  /** What friends see. */
  name: "",
  /** The game that is played with tips. */
  tipsIn: "",
  /** @type {Partial<import("./pages/new-game.js").GameRequest>} */
  lastGame: {},
};

/** @returns {Partial<typeof DEFAULTS>} */
function stored() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {}; // storage is blocked or damaged
  }
}

export const prefs = { ...DEFAULTS, ...stored() };
export const prefChanges = new EventTarget();

/** @param {Partial<typeof DEFAULTS>} changes */
export function savePrefs(changes) {
  Object.assign(prefs, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...stored(), ...changes }));
  } catch {
    // The change still holds until the page is left.
  }
  prefChanges.dispatchEvent(new Event("change"));
}
