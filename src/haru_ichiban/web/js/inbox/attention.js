// Acts on what waits for the player: the tab's title, the app's badge, and the call to a table.

import { sleep } from "../core/dom.js";
import { GameMemory } from "../core/game-memory.js";
import { currentPage, goTo } from "../core/paths.js";
import { prefs, savePrefs } from "../core/prefs.js";
import { playSound } from "../ui/sound.js";

/** @import { AgendaPayload, ListedGamePayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

/** A tab that is in view answers a call first. */
const HIDDEN_TAB_WAITS_MS = 1000;
const SOUND_MS = 350;

/** The round that each tournament was in when this page last heard. @type {Map<string, number>} */
const rounds = new Map();

/** @param {ListedGamePayload[]} games @param {AgendaPayload} agenda @param {Player} player */
export async function attend(games, { made, received, tournaments }, player) {
  const waiting = games.filter(({ setup, your_move }) => your_move && setup.opponent === "friend");
  showCount(waiting.length + received.length);
  const events = tournaments.filter(({ is_entrant, is_league }) => is_entrant && !is_league);
  const call = games.find(isUnanswered);
  const isExpected = Boolean(call) || events.length > 0 || made.some((each) => each.needs_presence);
  if (isExpected !== prefs.isExpected) savePrefs({ isExpected });
  const begun = events.find(({ id, round }) => round > (rounds.get(id) ?? round));
  for (const { id, round } of events) rounds.set(id, round);
  if (call) return answer(call);
  // With no game of their own, the player is at a real board or has the bye.
  const hasGame = games.some(({ origin, ended }) => origin.tournament === begun?.id && !ended);
  if (begun && !hasGame && !document.hidden && currentPage().id !== begun.id)
    return goTo(`/tournament/${begun.id}`);
  if (prefs.push !== "on") return;
  const paths = [...waiting.map(({ id }) => `/game/${id}`), ...received.map(() => "/lobby")];
  // Notifications are an extra, so a failure is passed over until the next change.
  await import("../push/subscription.js")
    .then((push) => push.tidyUp(player, paths))
    .catch(() => {});
}

/** @param {number} count */
function showCount(count) {
  navigator.setAppBadge?.(count).catch(() => {});
  // A table's title already says whose move it is.
  if (currentPage().page !== "game")
    document.title = document.title.replace(/^(\(\d+\) )?/, count ? `(${count}) ` : "");
}

/** Each call is answered once, so that Back can leave the table. @param {ListedGamePayload} game */
const isUnanswered = ({ is_calling, id, seat }) =>
  is_calling && !new GameMemory(id, seat).get("called");

/** @param {ListedGamePayload} game */
async function answer(game) {
  if (document.hidden) await sleep(HIDDEN_TAB_WAITS_MS);
  if (!isUnanswered(game) || currentPage().id === game.id) return;
  new GameMemory(game.id, game.seat).set("called", { done: true });
  playSound("alert");
  if (!document.hidden) await sleep(SOUND_MS);
  goTo(`/game/${game.id}`);
}
