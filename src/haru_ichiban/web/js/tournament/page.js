// Runs /tournament/ID, for its players, its organisers and anyone who looks on.

import { h, redraw, sleep } from "../core/dom.js";
import { isolate, t } from "../core/i18n.js";
import { currentPage, goTo } from "../core/paths.js";
import { Subscription } from "../core/subscription.js";
import { watchInbox } from "../inbox/watch.js";
import { describeTerms } from "../setup/setup-text.js";
import { button, collapsible, errorMessage, orShowError, showNotice } from "../ui/dialogs.js";
import { linkButton, rowCells, section, showRows } from "../ui/lists.js";
import { liveUpdate } from "../ui/live-update.js";
import { showErrorPage, showPage } from "../ui/page-layout.js";
import { loadTournamentFiles, TournamentApi } from "./api.js";
import { selectField } from "./fields.js";
import { organiserPanel } from "./organiser.js";
import { openEntrant, openTable } from "./organiser-dialogs.js";
import { ownPlace, usePlaceLink } from "./own-place.js";
import { podium, Standings } from "./standings.js";
import { tableCells, watchLink } from "./tables.js";
import { namer, seatOf, stageText } from "./wording.js";

/** @import { EntrantPayload, LinkPayload, TournamentPayload, TournamentRoundPayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

const POLL_MS = 3000;
/** The more people there are, the less often each may ask, so that together they stay within limits. */
const GAP_MS_AN_ENTRANT = 25;

/** @param {Player} player */
export async function open(player) {
  const api = new TournamentApi(currentPage().id, player.key);
  const first = await loadTournamentFiles()
    .then(() => api.view())
    .catch(showErrorPage);
  if (!first) return;
  const page = new TournamentPage(api, first);
  api.changed = () => page.refresh();
  addEventListener("hashchange", () => location.reload());
  watchInbox(player);
  const secret = location.hash.slice(1);
  if (secret) {
    history.replaceState(null, "", location.pathname);
    orShowError(() => usePlaceLink(secret, api));
  }
  /** @param {unknown} error */
  const onLost = (error) => showNotice(errorMessage(error));
  /** @type {Subscription} */
  const subscription = new Subscription({
    path: `/internal/tournaments/${api.id}/socket`,
    pollMs: POLL_MS,
    fetch: () => page.refresh(),
    hello: () => ({}),
    onMessage: () => page.refreshSoon().catch(() => subscription.reconnect()),
    onLost,
  });
  subscription.run().catch(onLost);
}

/** Draws a tournament, and keeps each part as it is until what it shows has changed. */
class TournamentPage {
  #stage = h("p", { class: "stage-line" });
  #podium = h("div");
  #own = h("section", { class: "panel section own-place", "aria-live": "polite" });
  #running = h("section", { class: "panel section running" });
  #roundHead = h("div", { class: "spread" });
  #tables = h("ul", { class: "rows tables" });
  #round = h("section", { class: "panel section round" }, this.#roundHead, this.#tables);
  #standings = new Standings();
  #standingsHead = h("h2");
  #legend = collapsible(
    t("event.howRanked"),
    h(
      "ol",
      { class: "tie-breaks" },
      ...[1, 2, 3, 4].map((n) => h("li", {}, t(`event.tieBreak.${n}`))),
    ),
    h("p", { class: "help-text" }, t("event.signs")),
  );
  #games = h("ul", { class: "rows" });
  #reviews = section("event.yourGames", this.#games);
  /** An earlier round that the viewer has chosen to see. @type {number | null} */
  #chosenRound = null;
  /** @type {LinkPayload | undefined} */
  #invitation;
  #latestRequest = 0;
  #isWaiting = false;
  #nextAt = 0;
  #api;
  #tournament;
  #shownRound;
  #main;

  /** @param {TournamentApi} api @param {TournamentPayload} first */
  constructor(api, first) {
    this.#api = api;
    this.#tournament = first;
    this.#shownRound = first.round;
    const standings = h(
      "section",
      { class: "panel section" },
      this.#standingsHead,
      this.#standings.element,
      this.#legend,
    );
    const acting = h("div", { class: "column no-print" }, this.#own, this.#running);
    const reading = h(
      "div",
      { class: "column" },
      this.#podium,
      this.#round,
      standings,
      this.#reviews,
    );
    this.#main = showPage(isolate(first.name), this.#stage, acting, reading);
    this.#main.classList.add("tournament-page");
    this.#reviews.classList.add("no-print");
    this.#draw();
  }

  /** Fetches the tournament. An overtaken answer is dropped. */
  async refresh() {
    const [request, chosen] = [++this.#latestRequest, this.#chosenRound];
    const [now, earlier] = await Promise.all([
      this.#api.view(),
      chosen ? this.#api.view(`?round=${chosen}`) : null,
    ]);
    if (now.is_organiser) this.#invitation ??= await this.#api.invitation();
    if (request !== this.#latestRequest) return;
    const before = this.#tournament;
    if (now.next && !before.next && now.you && !now.is_organiser) goTo(`/tournament/${now.next}`);
    if (now.round?.number !== before.round?.number) this.#chosenRound = null;
    [this.#tournament, this.#shownRound] = [
      now,
      (this.#chosenRound && earlier ? earlier : now).round,
    ];
    showNotice("");
    if (now.you) document.querySelector("dialog.until-joined")?.remove();
    liveUpdate(this.#main, () => this.#draw());
  }

  /** Refreshes once for any number of changes that come close together. */
  async refreshSoon() {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    await sleep(this.#nextAt - performance.now());
    this.#isWaiting = false;
    this.#nextAt = performance.now() + GAP_MS_AN_ENTRANT * this.#tournament.entrants.length;
    await this.refresh();
  }

  #draw() {
    const [tournament, api] = [this.#tournament, this.#api];
    const { finished, standings, rounds_started, format, terms, own_games } = tournament;
    const invitation = tournament.is_organiser && this.#invitation;
    const games = describeTerms(terms).join(", ");
    const stage = [
      stageText(tournament),
      t(`event.${format}`),
      games && t("event.terms", { games }),
    ]
      .filter(Boolean)
      .join(" · ");
    redraw(this.#stage, stage, () => [stage]);
    redraw(this.#podium, finished && [standings, tournament.entrants], () => [
      finished && podium(tournament),
    ]);
    redraw(this.#own, ...ownPlace(tournament, api));
    if (invitation) redraw(this.#running, ...organiserPanel(tournament, api, invitation));
    for (const part of [this.#podium, this.#own, this.#running])
      part.hidden = !part.hasChildNodes();
    this.#round.hidden = !this.#shownRound;
    if (this.#shownRound) this.#drawRound(this.#shownRound);
    this.#standingsHead.textContent = rounds_started
      ? t("event.standings")
      : t("event.people", { count: standings.length });
    this.#legend.hidden = !rounds_started;
    const edit = (/** @type {EntrantPayload} */ each) => openEntrant(this.#tournament, each, api);
    this.#standings.show(tournament, standings, tournament.is_organiser ? edit : undefined);
    const nameOf = namer(tournament);
    this.#reviews.hidden = !own_games.length;
    showRows(
      this.#games,
      own_games,
      ({ game }) => game,
      ({ round, game, opponent }) =>
        rowCells(
          nameOf(opponent),
          t("event.round", { round }),
          linkButton(t("button.review"), `/review/${game}`),
        ),
    );
  }

  /** @param {TournamentRoundPayload} round */
  #drawRound(round) {
    const tournament = this.#tournament;
    const [nameOf, latest] = [namer(tournament), tournament.round?.number ?? 1];
    const title = t(round.elapsed_s === null ? "event.draftRound" : "event.round", {
      round: round.number,
    });
    redraw(this.#roundHead, latest, () => [h("h2"), latest > 1 && this.#roundChooser(latest)]);
    this.#roundHead.children[0].textContent = title;
    const mayEdit = tournament.is_organiser;
    const rows = round.tables.map((table) => ({
      table,
      shownWith: [title, mayEdit, nameOf(table.red), nameOf(table.yellow), tournament.you],
    }));
    showRows(
      this.#tables,
      rows,
      ({ table }) => `${table.table}`,
      ({ table }) => {
        const isOwn = seatOf(table, tournament.you);
        const watch = table.game && !isOwn && !(table.ended && !table.score);
        const key =
          table.ended || !table.yellow || round.elapsed_s === null ? "event.edit" : "event.result";
        const edit = () => openTable(this.#tournament, this.#shownRound ?? round, table, this.#api);
        const controls = [watch && watchLink(table), mayEdit && button(t(key), edit)];
        return [...tableCells(table, nameOf), ...controls];
      },
    );
  }

  /** @param {number} latest */
  #roundChooser(latest) {
    /** @type {[string, string][]} */
    const rounds = Array.from({ length: latest }, (_, index) => [`${index + 1}`, `${index + 1}`]);
    return selectField(t("event.showRound"), rounds, `${latest}`, (value) => {
      this.#chosenRound = Number(value) === latest ? null : Number(value);
      orShowError(() => this.refresh());
    }).element;
  }
}
