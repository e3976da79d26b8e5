// Runs /players, the table of ratings, and /players/ID, one player's public page.

import { h, loadStyles } from "../core/dom.js";
import { request } from "../core/http.js";
import { formatDate, loadTexts, t } from "../core/i18n.js";
import { currentPage, goTo, pageUrl } from "../core/paths.js";
import { otherSeat } from "../core/seats.js";
import { LobbyApi } from "../lobby/api.js";
import { openChallenge } from "../lobby/dialogs.js";
import { ratingText } from "../profile/figures.js";
import { ownNameField } from "../setup/friend-fields.js";
import { button } from "../ui/dialogs.js";
import { busyButton, linkButton, nameOf, rowCells, section } from "../ui/lists.js";
import { showErrorPage, showPage } from "../ui/page-layout.js";

/** @import { ContactsPayload, PlayerPagePayload, PublicGamePayload, RankedPayload, RankingPayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

/** @param {Player} player */
export async function open(player) {
  const [api, { id }] = [new LobbyApi(player), currentPage()];
  try {
    await Promise.all([loadTexts("lobby"), loadStyles("lists")]);
    const [own, shown] = await Promise.all([
      api.contacts(),
      /** @type {Promise<RankingPayload & PlayerPagePayload>} */ (
        request(id ? `/internal/players/${id}` : "/internal/players")
      ),
      player.summary(),
    ]);
    if (id) showPlayer(shown, own, api);
    else showRanking(shown, own, api);
  } catch (error) {
    showErrorPage(error);
  }
}

/** @param {RankedPayload} player */
const gamesText = ({ rating }) => t("players.games", { count: rating.games });

/** @param {RankingPayload} ranking @param {ContactsPayload} own @param {LobbyApi} api */
function showRanking({ players }, { id, is_public }, api) {
  const rows = players.map((each, index) => {
    const cells = rowCells(
      nameOf(each.name, each.is_bot),
      gamesText(each),
      h("b", {}, ratingText(each.rating)),
    );
    const place = h("span", { class: "place" }, `${index + 1}`);
    return h(
      "li",
      {},
      h("a", { class: "row-link", href: pageUrl(`/players/${each.id}`) }, place, ...cells),
    );
  });
  const toggle = () => api.showPublicly(!is_public).then(() => location.reload());
  showPage(
    t("players.title"),
    section(
      "players.best",
      rows.length ? h("ol", { class: "rows" }, ...rows) : h("p", {}, t("players.none")),
      rows.length > 0 && h("p", { class: "help-text" }, t("players.provisional")),
    ),
    section(
      "players.own",
      h("p", {}, t(is_public ? "players.isPublic" : "players.isPrivate")),
      is_public ? linkButton(t("players.see"), `/players/${id}`) : ownNameField(),
      busyButton(
        t(is_public ? "players.hide" : "players.show"),
        toggle,
        is_public ? "subtle" : "primary",
      ),
    ),
    linkButton(t("home.lobby"), "/lobby"),
  );
}

/** @param {PlayerPagePayload} page @param {ContactsPayload} own @param {LobbyApi} api */
function showPlayer(page, own, api) {
  const { id, rating, games, is_bot } = page;
  const name = nameOf(page.name, is_bot);
  const challenge = () => openChallenge(api, () => goTo("/lobby"), { id, name });
  showPage(
    name,
    section(
      "rated.label",
      h("p", {}, h("b", { class: "figure-large" }, ratingText(rating)), ` ${gamesText(page)}`),
      id !== own.id && !is_bot && button(t("lobby.challenge"), challenge, "primary"),
    ),
    section(
      "players.latest",
      games.length
        ? h("ul", { class: "rows" }, ...games.map(gameRow))
        : h("p", {}, t("players.noGames")),
    ),
    linkButton(t("players.title"), "/players"),
  );
}

/** @param {PublicGamePayload} game */
function gameRow({ id, seat, opponent, score, winner, ended, rated, updated }) {
  const name = opponent ? nameOf(opponent.name, opponent.is_bot) : t("players.someone");
  const how = ended ? (winner ? (winner === seat ? "won" : "lost") : "noWinner") : "playing";
  const facts = [
    `${score[seat]} – ${score[otherSeat(seat)]}`,
    rated && t("games.rated"),
    formatDate(updated * 1000),
  ];
  const watch = id && linkButton(t("players.watch"), `/game/${id}`);
  return h(
    "li",
    {},
    ...rowCells(t(`players.${how}`, { name }), facts.filter(Boolean).join(" · "), watch),
  );
}
