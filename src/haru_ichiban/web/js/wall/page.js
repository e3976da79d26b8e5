// Runs /wall/ID: a tournament on a large screen. It asks as nobody, so it can show no secret.

import { h, icon, loadStyles, redraw, set, sleep } from "../core/dom.js";
import { isTransient } from "../core/http.js";
import { isolate, t } from "../core/i18n.js";
import { currentPage, pageUrl } from "../core/paths.js";
import { Pond } from "../pond/pond.js";
import { loadTournamentFiles, TournamentApi } from "../tournament/api.js";
import { podium, Standings } from "../tournament/standings.js";
import { tableCells } from "../tournament/tables.js";
import { namer, scoreText, stageText } from "../tournament/wording.js";
import { errorMessage, showNotice } from "../ui/dialogs.js";
import { showRows } from "../ui/lists.js";
import { setTitle, showErrorPage } from "../ui/page-layout.js";
import { qrCode } from "../ui/qr.js";

/** @import { LinkPayload, TablePayload, TournamentPayload } from "../core/payloads.js" */

const POLL_MS = 1500;
/** Nobody scrolls a wall, so a longer list is shown a part at a time. */
const [TABLES_AT_ONCE, LINES_AT_ONCE, PART_MS] = [8, 16, 10_000];

export async function open() {
  const api = new TournamentApi(currentPage().id, null);
  try {
    await loadTournamentFiles();
    const [invitation] = await Promise.all([api.invitation(), loadStyles("wall")]);
    const wall = new Wall(invitation);
    for (; ; await sleep(POLL_MS)) await follow(api, wall);
  } catch (error) {
    showErrorPage(error);
  }
}

/** @param {TournamentApi} api @param {Wall} wall */
async function follow(api, wall) {
  try {
    const tournament = await api.view("?ponds=true");
    if (tournament.next && wall.element.isConnected && !wall.hadNext)
      location.replace(pageUrl(`/wall/${tournament.next}`));
    wall.show(tournament);
    showNotice("");
  } catch (error) {
    if (!isTransient(error)) throw error;
    showNotice(errorMessage(error));
  }
}

/** Returns the part of a list whose turn it is. @template T @param {T[]} items @param {number} size */
function partOf(items, size) {
  const parts = Math.max(1, Math.ceil(items.length / size));
  const first = size * (Math.floor(Date.now() / PART_MS) % parts);
  return items.slice(first, first + size);
}

/** Draws the invitation, the tables with their ponds, the time and the standings. */
class Wall {
  hadNext = false;
  #name = h("h1");
  #stage = h("p", { class: "wall-stage" });
  #time = h("p", { class: "wall-time", role: "timer" });
  #tables = h("ul", { class: "wall-tables" });
  #podium = h("div", { class: "wall-podium" });
  #standings = new Standings();
  /** @type {Map<string, Pond>} */
  #ponds = new Map();
  /** When the round that is being played began, by this device's clock. @type {number | null} */
  #began = null;
  #invitation;

  /** @param {LinkPayload} invitation */
  constructor({ qr, url, reach }) {
    const isLocal = reach === "computer";
    this.#invitation = h(
      "div",
      { class: "wall-invitation" },
      !isLocal && qrCode(qr, t("event.scanToJoin")),
      isLocal
        ? h("p", {}, t("event.onlyHere"), " haru play --lan")
        : h("p", {}, h("b", {}, t("event.scanToJoin")), h("small", {}, url)),
    );
    this.element = h(
      "main",
      { class: "wall" },
      h("header", {}, h("div", {}, this.#name, this.#stage), this.#time),
      this.#tables,
      this.#podium,
      this.#invitation,
      h("div", { class: "wall-standings panel" }, this.#standings.element),
    );
    setInterval(() => this.#showTime(), 1000);
  }

  /** @param {TournamentPayload} tournament */
  show(tournament) {
    const { name, finished, round, standings, lacks_results, next } = tournament;
    const stage = finished && !lacks_results ? "over" : round ? "playing" : "joining";
    const nameOf = namer(tournament);
    this.hadNext = Boolean(next);
    setTitle(isolate(name));
    set(this.element, {
      "data-stage": stage,
      "data-tables": Math.min(round?.tables.length ?? 0, TABLES_AT_ONCE),
    });
    this.#name.textContent = isolate(name);
    this.#stage.textContent = round
      ? stageText(tournament)
      : t("event.people", { count: standings.length });
    this.#began = lacks_results ? performance.now() - 1000 * (round?.elapsed_s ?? 0) : null;
    this.#showTime();
    const tables = stage === "playing" ? partOf(round?.tables ?? [], TABLES_AT_ONCE) : [];
    this.#ponds = new Map(
      tables.flatMap(({ game, live }) =>
        game && live ? [[game, this.#ponds.get(game) ?? new Pond()]] : [],
      ),
    );
    for (const { game, live } of tables)
      if (live?.pond) this.#ponds.get(game ?? "")?.show(live.pond, {}, false);
    const rows = tables.map((table) => ({ table, names: [table.red, table.yellow].map(nameOf) }));
    showRows(
      this.#tables,
      rows,
      ({ table }) => `${table.table}`,
      ({ table }) => [
        this.#picture(table),
        h("div", { class: "wall-pair" }, ...tableCells(table, nameOf)),
      ],
    );
    redraw(this.#podium, [stage, standings, tournament.entrants], () => [
      stage === "over" && podium(tournament),
    ]);
    this.#standings.show(tournament, partOf(standings, LINES_AT_ONCE));
    if (!this.element.isConnected) document.body.append(this.element);
  }

  /** @param {TablePayload} table */
  #picture({ game, score, yellow, table }) {
    const pond = this.#ponds.get(game ?? "")?.element;
    const sign = score ? scoreText(score) : yellow ? t("event.table", { table }) : icon("frog-red");
    const picture = pond ?? h("span", { "data-score": Boolean(score) }, sign);
    return h("div", { class: "small-pond", "aria-hidden": true }, picture);
  }

  #showTime() {
    const seconds =
      this.#began === null ? null : Math.floor((performance.now() - this.#began) / 1000);
    // A league's round lasts for days, and has no use for a stopwatch.
    const isShown = seconds !== null && seconds < 6 * 3600;
    this.#time.textContent = isShown
      ? `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`
      : "";
  }
}
