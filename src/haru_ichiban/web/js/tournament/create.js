// Runs /tournaments: the player's tournaments, and the form that makes one.

import { fill, h, set } from "../core/dom.js";
import { request } from "../core/http.js";
import { isolate, language, richText, t } from "../core/i18n.js";
import { goTo } from "../core/paths.js";
import { DAY, describeClocks, describeLength, describeLimit } from "../setup/setup-text.js";
import { collapsible } from "../ui/dialogs.js";
import { checkbox, radioGroup } from "../ui/forms.js";
import { linkButton, rowCells, section } from "../ui/lists.js";
import { showErrorPage, showPage } from "../ui/page-layout.js";
import { loadTournamentFiles, TournamentApi } from "./api.js";
import { inputField, numberField, oddPlaceField, selectField } from "./fields.js";
import { form } from "./form.js";
import { allPlayAllRounds, minutesFor, PACES, suggest } from "./plan.js";

/** @import { MyTournamentPayload, MyTournamentsPayload, NewTournamentPayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */
/** @import { Plan } from "./plan.js" */

/** @param {Player} player */
export async function open(player) {
  /** @type {Promise<MyTournamentsPayload>} */
  const asking = request("/internal/tournaments", { secret: player.key });
  const [mine] = (await Promise.all([asking, loadTournamentFiles()]).catch(showErrorPage)) ?? [];
  if (!mine) return;
  const rows = mine.tournaments.map(tournamentRow);
  const parts = [
    section("event.new", h("p", {}, t("event.about")), newTournamentForm(player)),
    rows.length > 0 && section("event.mine", h("ul", { class: "rows" }, ...rows)),
  ];
  const isBusy = mine.tournaments.some(({ finished }) => !finished);
  showPage(t("home.tournaments"), ...(isBusy ? parts.reverse() : parts));
}

/** @param {MyTournamentPayload} tournament */
function tournamentRow({ id, name, round, entrants, finished }) {
  const state = finished
    ? t("event.over")
    : round
      ? t("event.round", { round })
      : t("event.notBegun");
  const detail = `${state} · ${t("event.people", { count: entrants })}`;
  return h(
    "li",
    {},
    ...rowCells(isolate(name), detail, linkButton(t("event.open"), `/tournament/${id}`)),
  );
}

/** @param {string} pace */
function describePace(pace) {
  const [length = t("event.wholeGames")] = describeLength(PACES[pace].round_limit);
  return [length, ...describeClocks(PACES[pace])].join(", ");
}

/** Rounds an estimate, so that it promises no more than it knows. @param {number} minutes */
function describeDuration(minutes) {
  if (minutes > (7 * DAY) / 60)
    return Math.round(minutes / ((7 * DAY) / 60)).toLocaleString(language, {
      style: "unit",
      unit: "week",
      unitDisplay: "long",
    });
  const rounded = 5 * Math.round(minutes / 5);
  const parts = [3600 * Math.floor(rounded / 60), 60 * (rounded % 60)];
  return parts.filter(Boolean).map(describeLimit).join(" ");
}

/** @param {Player} player */
function newTournamentForm(player) {
  const name = inputField(t("event.name"), {
    value: t("event.name.usual"),
    maxlength: 80,
    required: true,
  });
  const people = numberField(t("event.expected"), { value: 12, min: 2, max: 256 });
  const rounds = numberField(t("event.rounds"), { min: 1, max: 30 });
  const paces = Object.keys(PACES).map(
    (key) => /** @type {[string, string]} */ ([key, describePace(key)]),
  );
  const pace = selectField(t("event.games"), paces, "");
  const formats = ["swiss", "round_robin"].map(
    (key) => /** @type {[string, string]} */ ([key, t(`event.${key}`)]),
  );
  const format = selectField(t("event.format"), formats, "");
  const odd = oddPlaceField(null);
  const estimate = h("p", { class: "estimate", role: "status" });
  const chosen = { minutes: 120, on_boards: false, rated: false };
  const rated = checkbox(t("event.rated"), false, (on) => Object.assign(chosen, { rated: on }));
  const count = () => Math.min(256, Math.max(2, Math.round(people.input.valueAsNumber) || 2));
  /** @returns {Plan} */
  const plan = () =>
    format.select.value === "swiss"
      ? { format: "swiss", rounds: rounds.input.valueAsNumber || 1, pace: pace.select.value }
      : { format: "round_robin", rounds: allPlayAllRounds(count()), pace: pace.select.value };

  function draw() {
    const now = plan();
    set(rounds.element, { hidden: now.format !== "swiss" });
    rounds.input.disabled = now.format !== "swiss";
    rated.hidden = Boolean(PACES[now.pace].round_limit);
    const values = {
      format: t(`event.${now.format}`),
      rounds: describeLength(now.rounds)[0],
      games: describePace(now.pace),
    };
    fill(
      estimate,
      ...richText("event.estimate", { ...values, time: describeDuration(minutesFor(now)) }),
    );
  }
  /** @param {Plan["format"]} [kind] */
  function fit(kind) {
    const suggested = suggest(count(), chosen.minutes, kind);
    [format.select.value, pace.select.value] = [suggested.format, suggested.pace];
    rounds.input.value = `${suggested.rounds}`;
    draw();
  }
  people.input.addEventListener("input", () => fit());
  format.select.addEventListener("change", () => fit(plan().format));
  pace.select.addEventListener("change", draw);
  rounds.input.addEventListener("input", draw);
  const times = radioGroup(
    t("event.time"),
    [60, 120, 180, 0].map((minutes) => [
      `${minutes}`,
      minutes ? describeLimit(60 * minutes) : t("event.weeks"),
    ]),
    `${chosen.minutes}`,
    (value) => {
      chosen.minutes = Number(value);
      fit();
    },
  );
  fit();

  async function create() {
    const { pace: key, ...now } = plan();
    const terms = { ...PACES[key], rated: chosen.rated && !rated.hidden };
    const body = {
      ...terms,
      name: name.input.value,
      format: now.format,
      rounds: now.format === "swiss" ? now.rounds : null,
    };
    /** @type {NewTournamentPayload} */
    const made = await request("/api/tournaments", {
      secret: player.key,
      body: { ...body, key: player.retryKey(body) },
    });
    const settings = { on_boards: chosen.on_boards, computer_level: odd.select.value || null };
    await new TournamentApi(made.id, player.key).post("settings", settings);
    goTo(made.url);
  }
  const boards = checkbox(t("event.onBoards"), false, (on) =>
    Object.assign(chosen, { on_boards: on }),
  );
  const more = [format.element, rounds.element, pace.element, odd.element, boards, rated];
  return form(
    t("event.create"),
    create,
    name.element,
    people.element,
    times,
    estimate,
    collapsible(t("event.change"), h("div", { class: "fields" }, ...more)),
  );
}
