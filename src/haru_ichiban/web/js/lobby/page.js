// Runs /lobby, where people find an opponent.

import { h, loadStyles } from "../core/dom.js";
import { loadTexts, t } from "../core/i18n.js";
import { goTo } from "../core/paths.js";
import { prefs } from "../core/prefs.js";
import { Subscription } from "../core/subscription.js";
import { watchInbox } from "../inbox/watch.js";
import { ownNameField } from "../setup/friend-fields.js";
import { openNewGame, startEvenGame } from "../setup/new-game.js";
import { DAY, describeClocks } from "../setup/setup-text.js";
import { button, errorMessage, showNotice } from "../ui/dialogs.js";
import { busyButton, linkButton, section } from "../ui/lists.js";
import { liveUpdate } from "../ui/live-update.js";
import { showErrorPage, showPage } from "../ui/page-layout.js";
import { importOrReload } from "../ui/reload.js";
import { LobbyApi } from "./api.js";
import { ChallengeLists } from "./challenge-lists.js";
import { contactsSection } from "./contacts.js";
import { openChallenge, ratedField } from "./dialogs.js";

/** @import { ChallengesPayload, ListedGamePayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

/** There are few, so that two people on a small server are likely to choose the same. */
const USUAL_TERMS = {
  now: { game_seconds: 600, increment_seconds: 5 },
  days: { move_seconds: 3 * DAY },
};
const POLL_MS = 5000;

/** @param {Player} player */
export async function open(player) {
  const api = new LobbyApi(player);
  const loaded = await loadTexts("lobby")
    .then(() =>
      Promise.all([api.contacts(), api.challenges(), player.summary(), loadStyles("lists")]),
    )
    .catch(showErrorPage);
  if (!loaded) return;
  const [contacts, first, summary] = loaded;
  const refresh = () =>
    Promise.all([inbox.refresh(), api.challenges().then(show), people.refresh()]);
  const level = summary?.even_level ?? player.welcome.levels[0];
  const computer = (/** @type {string} */ key) =>
    busyButton(t(key), () => startEvenGame(player, level));
  const notify = async () =>
    (await importOrReload(import("../push/dialog.js"))).openPushDialog(player);
  const lists = new ChallengeLists(api, contacts.id, refresh, {
    quick: computer("lobby.meanwhile"),
    slow: busyButton(t("lobby.notify"), notify),
    empty: h(
      "div",
      { class: "row" },
      computer("lobby.computer"),
      button(t("lobby.invite"), () => openNewGame(player, "friend")),
    ),
  });
  const people = contactsSection(api, contacts, refresh);
  const main = showPage(
    t("home.lobby"),
    lists.received,
    askSection(api, refresh),
    lists.made,
    lists.open,
    people.element,
    h(
      "div",
      { class: "row" },
      linkButton(t("players.title"), "/players"),
      linkButton(t("home.tournaments"), "/tournaments"),
    ),
  );
  /** @param {ChallengesPayload} listing */
  function show({ challenges }) {
    showNotice("");
    liveUpdate(main, () => lists.showOpen(challenges));
  }
  lists.showOpen(first.challenges);
  const goToNewGame = newGameOpener();
  const inbox = watchInbox(player, (games) => {
    liveUpdate(main, () => lists.showOwn(inbox.agenda));
    goToNewGame(games);
  });
  /** @param {unknown} error */
  const onLost = (error) => showNotice(errorMessage(error));
  const subscription = new Subscription({
    path: "/internal/lobby/socket",
    pollMs: POLL_MS,
    fetch: () => api.challenges().then(show),
    hello: () => ({ player: player.key }),
    onMessage: show,
    onLost,
  });
  subscription.run().catch(onLost);
}

/** @param {LobbyApi} api @param {() => Promise<unknown>} refresh */
function askSection(api, refresh) {
  const buttons = Object.entries(USUAL_TERMS).map(([kind, terms]) => {
    const ask = () => api.offer({ ...terms, rated: prefs.ratedChallenges }).then(refresh);
    const element = busyButton(t(`lobby.${kind}`), ask, "big-button primary");
    element.append(h("small", {}, ...describeClocks({ ...terms, increment_seconds: 0 })));
    return element;
  });
  const other = button(t("lobby.other"), () => openChallenge(api, refresh), "subtle");
  return section(
    "lobby.ask",
    ownNameField(),
    h("div", { class: "pair" }, ...buttons),
    h("div", { class: "spread" }, ratedField(), other),
  );
}

/** Returns a function that opens a slow game which begins while this page is in view. */
function newGameOpener() {
  /** @type {Set<string> | undefined} */
  let known;
  return (/** @type {ListedGamePayload[]} */ games) => {
    const begun = games.find(
      ({ id, origin, ended }) =>
        origin.from_challenge && !origin.is_quick && !ended && known && !known.has(id),
    );
    known = new Set([...(known ?? []), ...games.map(({ id }) => id)]);
    if (begun && !document.hidden) goTo(`/game/${begun.id}`);
  };
}
