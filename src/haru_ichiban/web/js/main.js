// Loads what every page needs, and then the page that the URL names.

import { sleep } from "./core/dom.js";
import { GameMemory } from "./core/game-memory.js";
import { request } from "./core/http.js";
import { loadLanguage, loadTexts } from "./core/i18n.js";
import { currentPage, fileUrl, hasDevice, hasServer } from "./core/paths.js";
import { fetchWelcome, Player } from "./core/player.js";
import { prefChanges, prefs, refreshPrefs } from "./core/prefs.js";
import { resumeAfterReload } from "./ui/reload.js";

/** @type {Record<string, () => Promise<{open: (player: Player) => unknown}>>} */
const PAGES = {
  "": () => import("./home/page.js"),
  board: () => import("./analysis/page.js"),
  game: () => import("./game/page.js"),
  games: () => import("./my-games/page.js"),
  guide: () => import("./guide/page.js"),
  join: () => import("./friend/join.js"),
  learn: () => import("./learn/tutorial.js"),
  lobby: () => import("./lobby/page.js"),
  players: () => import("./players/page.js"),
  mistakes: () => import("./mistakes/page.js"),
  profile: () => import("./profile/page.js"),
  progress: () => import("./progress/page.js"),
  puzzles: () => import("./puzzles/page.js"),
  review: () => import("./review/page.js"),
  rules: () => import("./learn/rules.js"),
  tournament: () => import("./tournament/page.js"),
  tournaments: () => import("./tournament/create.js"),
  wall: () => import("./wall/page.js"),
};

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const fromSystem = prefersDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = prefs.theme === "auto" ? fromSystem : prefs.theme;
}

/** Loads `art.svg` to put it in the document, since browsers lose gradients across files. */
function loadArt() {
  return new Promise((resolve, reject) => {
    const art = new XMLHttpRequest(); // unlike fetch, it parses SVG without a string-to-DOM sink
    art.open("GET", fileUrl("art.svg"));
    art.onload = () => (art.responseXML ? resolve(art.responseXML.documentElement) : reject());
    art.onerror = reject;
    art.send();
  });
}

async function connectDevice() {
  const device = await import("./device/start.js");
  await device.connect();
  return device;
}

/** No request to the services may be made before this has settled. */
const connecting = hasDevice ? connectDevice() : null;

async function loadPlayer() {
  const device = await connecting;
  const welcome = await fetchWelcome();
  await loadLanguage(Object.keys(welcome.languages));
  if (device) await loadTexts("device");
  return new Player(welcome, device);
}

async function sendUnsentMoves() {
  if (!GameMemory.having("unsent").length) return;
  await connecting;
  // If the code cannot be loaded, the moves stay stored for the next page.
  (await import("./game/unsent.js").catch(() => null))?.sendUnsentMoves();
}

/** Opens the settings where they were when a change of language reloaded the page. @param {Player} player */
async function returnToLanguage(player) {
  const dialog = (await import("./ui/settings.js")).openSettings(player);
  /** @type {HTMLElement | null} */ (dialog.querySelector(":checked"))?.focus();
}

async function reloadWhenServerIsUp() {
  do await sleep(2000);
  while (!(await request(hasServer ? "/healthz" : location.href).catch(() => null)));
  location.reload();
}

applyTheme();
prefersDark.addEventListener("change", applyTheme);
prefChanges.addEventListener("change", applyTheme);
addEventListener("storage", refreshPrefs);
addEventListener("online", sendUnsentMoves);
addEventListener("focus", sendUnsentMoves);
sendUnsentMoves();
// A page restored by Back would show stale games, or an uncovered hand.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// `browser-check.js` has run, and shows its message if this browser cannot draw the page.
if (!document.querySelector(".old-browser:not([hidden])")) {
  const { page } = currentPage();
  const loadPage = Object.hasOwn(PAGES, page) ? PAGES[page] : PAGES[""];
  Promise.all([loadPage(), loadPlayer(), loadArt()]).then(([{ open }, player, art]) => {
    document.querySelector(".old-browser")?.remove();
    for (const image of art.querySelectorAll("image"))
      image.setAttribute("href", fileUrl(image.getAttribute("href")));
    document.body.append(art);
    player.device?.begin(player);
    open(player);
    // The other pages follow the player's games themselves, or must stay as they are.
    if (prefs.isExpected && hasServer && !/^(|games?|lobby|tournament|wall)$/.test(page))
      import("./inbox/watch.js").then(
        ({ watchInbox }) => watchInbox(player),
        () => {},
      );
    resumeAfterReload(() => returnToLanguage(player));
  }, reloadWhenServerIsUp);
}
