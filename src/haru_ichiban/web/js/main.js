// Loads what every page needs, then the page that the address names.

import { request } from "./api.js";
import { sleep } from "./dom.js";
import { loadLanguage } from "./i18n.js";
import { Player } from "./player.js";
import { prefChanges, prefs } from "./prefs.js";

/** @type {Record<string, () => Promise<{open: (player: Player) => unknown}>>} */
const PAGES = {
  "": () => import("./pages/home.js"),
  board: () => import("./board/page.js"),
  game: () => import("./game/page.js"),
  games: () => import("./pages/my-games.js"),
  guide: () => import("./guide/page.js"),
  join: () => import("./friend/join.js"),
  learn: () => import("./learn/tutorial.js"),
  puzzles: () => import("./puzzles/page.js"),
  review: () => import("./review/page.js"),
  rules: () => import("./learn/rules.js"),
};

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function applyPrefs() {
  const fromSystem = prefersDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = prefs.theme === "auto" ? fromSystem : prefs.theme;
}

/** The drawings join the document, since browsers lose gradients across files. */
function loadArt() {
  return new Promise((resolve, reject) => {
    const art = new XMLHttpRequest(); // unlike fetch, it parses SVG without a string-to-DOM sink
    art.open("GET", "/internal/web/art.svg");
    art.onload = () => resolve(art.responseXML?.documentElement);
    art.onerror = reject;
    art.send();
  });
}

async function loadPlayer() {
  const welcome = await request("/internal/welcome");
  await loadLanguage(Object.keys(welcome.languages));
  return new Player(welcome);
}

async function reloadOnceServed() {
  do await sleep(2000);
  while (!(await request("/healthz").catch(() => null)));
  location.reload();
}

applyPrefs();
prefersDark.addEventListener("change", applyPrefs);
prefChanges.addEventListener("change", applyPrefs);
// A page restored by Back would show games, or a hand, as they were.
addEventListener("pageshow", (event) => event.persisted && location.reload());
const loadPage = PAGES[location.pathname.split("/")[1]];
Promise.all([loadPage(), loadPlayer(), loadArt()]).then(([page, player, art]) => {
  document.body.append(art);
  page.open(player);
}, reloadOnceServed);
