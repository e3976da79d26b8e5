// Shows the home page: a pond, one tap to play, and whatever waits for the player.

import { characterOf, portrait } from "../characters/character.js";
import { h, redraw, set, sleep } from "../core/dom.js";
import { t, today } from "../core/i18n.js";
import { pageUrl } from "../core/paths.js";
import { fetchWelcome, goToGame } from "../core/player.js";
import {
  describeGame,
  describeResult,
  gameToContinue,
  isYourMove,
  LiveGameList,
} from "../my-games/live-list.js";
import { countDue } from "../profile/figures.js";
import { describeLevel } from "../setup/levels.js";
import { openNewGame, startEvenGame } from "../setup/new-game.js";
import { button, isDialogOpen, orShowError } from "../ui/dialogs.js";
import { liveUpdate } from "../ui/live-update.js";
import { importOrReload } from "../ui/reload.js";
import { homePond } from "./pond.js";

/** @import { AgendaPayload, ListedGamePayload, SummaryPayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

/** @param {Player} player */
export async function open(player) {
  const { lan, levels, computer_ready, has_lobby } = player.welcome;
  let level = levels[0];
  const play = h("button", { class: "big-button primary" });
  play.onclick = () => orShowError(() => startEvenGame(player, level));
  const resume = h("button", { class: "big-button secondary continue", hidden: true });
  resume.onclick = () => orShowError(() => player.reopen(resume.value).then(goToGame));
  const people = h("a", { class: "big-button secondary short", hidden: true });
  const waiting = h("div", { class: "pair" });
  const myGames = h("a", { href: pageUrl("/games") }, t("games.title"));
  /** @param {(more: typeof import("./more.js")) => unknown} use */
  const withMore = (use) =>
    orShowError(async () => {
      const more = await importOrReload(import("./more.js"));
      if (!isDialogOpen()) await use(more);
    });
  const menu = h(
    "div",
    { class: "home-menu" },
    play,
    resume,
    people,
    waiting,
    h(
      "nav",
      { class: "links", "aria-label": t("menu.more") },
      button(t("home.newGame"), () => openNewGame(player), "link"),
      myGames,
      h("a", { href: pageUrl("/progress") }, t("home.progress")),
      button(t("menu.more"), () => withMore((more) => more.openMore(player)), "link more"),
    ),
  );
  const warming = h("p", { class: "warming", role: "status" });
  const credit = h("p", { class: "credit" }, t("home.credit"));
  const main = h(
    "main",
    { class: "home front" },
    h("div", { class: "title" }, h("h1", {}, "Haru Ichiban"), h("p", {}, t("home.tagline"))),
    homePond(),
    menu,
    h("div", { class: "small-print" }, player.device?.statusLine(), warming, credit),
    player.device?.installButton(),
  );

  /** The page waits for its first answers, or for their failure, so that it appears in one piece. */
  function appear() {
    if (main.isConnected) return;
    document.body.append(main);
    if (lan && !sessionStorage.getItem(lan.url)) withMore((more) => more.showLanDialog(lan));
    showWarmUpNotice(warming, computer_ready);
  }
  /** @param {SummaryPayload | null} summary */
  function showProfile(summary) {
    level = summary?.even_level ?? levels[0];
    const detail = describeLevel(level, "opponent");
    const face = characterOf(level) && portrait(level);
    redraw(play, level, () => [face, ...label("home.play", detail)]);
    const links = waitingLinks(summary);
    redraw(waiting, links, () =>
      links.map(([path, key, detail]) =>
        h("a", { class: "big-button secondary", href: pageUrl(path) }, ...label(key, detail)),
      ),
    );
  }
  let summary = player.summary();
  showProfile(null);
  const live = new LiveGameList(player, async (games) => {
    // A game that has ended elsewhere may have changed the profile too.
    if (main.isConnected) summary = player.summary();
    const [profile, count] = [await summary, games.filter(isYourMove).length];
    const update = () => {
      if (profile) showProfile(profile);
      showGameToContinue(resume, games);
      showPeople(people, live.agenda, has_lobby);
      redraw(myGames, count, () => [t("games.title"), count > 0 && badge(count)]);
    };
    if (main.isConnected) liveUpdate(main, update);
    else update();
    appear();
  });
  showPeople(people, live.agenda, has_lobby);
  live.follow(appear);
}

/** @param {string} key @param {string} detail */
const label = (key, detail) => [t(key), h("small", {}, detail)];

/**
 * Returns the two things, other than a game, that are most worth doing now.
 * @param {SummaryPayload | null} summary @returns {[path: string, key: string, detail: string][]}
 */
function waitingLinks(summary) {
  const count = summary && countDue(summary);
  const isSolved = summary?.daily_solved_on === today();
  return [
    count
      ? ["/mistakes", "home.mistakes", t("home.mistakesDue", { count })]
      : summary?.games
        ? ["/guide", "home.guide", t("home.guideDetail")]
        : ["/learn", "home.learn", t("home.learnDetail")],
    ["/puzzles", "home.puzzles", t(isSolved ? "home.puzzlesSolved" : "home.puzzlesNew")],
  ];
}

/**
 * Leads to a challenge that has come, to the player's tournament, or else to the lobby.
 * @param {HTMLAnchorElement} link @param {AgendaPayload} agenda @param {boolean} hasLobby
 */
function showPeople(link, { received: [challenge], made, tournaments: [event] }, hasLobby) {
  const [path, text] = challenge
    ? ["/lobby", t("home.challenged", { name: challenge.name || t("name.guest") })]
    : event
      ? [`/tournament/${event.id}`, t("home.tournament", { name: event.name })]
      : ["/lobby", t(made.length ? "home.challengeWaits" : "home.lobby")];
  set(link, { href: pageUrl(path), value: path, hidden: !(hasLobby || event) });
  redraw(link, text, () => [h("span", {}, text)]);
}

/** @param {number} count */
const badge = (count) =>
  h(
    "b",
    { class: "badge", role: "img", "aria-label": t("home.yourMoveIn", { count }) },
    `${count}`,
  );

/**
 * Once shown, the button keeps its space so that nothing moves: a game that ends shows its result.
 * @param {HTMLButtonElement} resume @param {ListedGamePayload[]} games
 */
function showGameToContinue(resume, games) {
  const game = gameToContinue(games) ?? games.find(({ id }) => id === resume.value);
  set(resume, { value: game?.id });
  if (!game) return;
  resume.hidden = false;
  const heading = t(isYourMove(game) ? "home.yourMove" : "home.continue");
  const texts = [game.ended ? describeResult(game) : heading, describeGame(game)];
  redraw(resume, texts, () => [texts[0], h("small", {}, texts[1])]);
}

/** @param {HTMLElement} line @param {boolean} ready */
async function showWarmUpNotice(line, ready) {
  if (!ready) line.textContent = t("home.warming");
  while (!ready) {
    await sleep(1000);
    ready = Boolean((await fetchWelcome().catch(() => null))?.computer_ready);
  }
  line.textContent = "";
}
