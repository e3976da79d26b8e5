// Tells a player where to be, or lets them join.

import { h } from "../core/dom.js";
import { richText, t } from "../core/i18n.js";
import { prefs, savePrefs } from "../core/prefs.js";
import { otherSeat } from "../core/seats.js";
import { askToConfirm, button, openDialog } from "../ui/dialogs.js";
import { busyButton, linkButton } from "../ui/lists.js";
import { inputField } from "./fields.js";
import { form } from "./form.js";
import { scoreForm } from "./score-dialog.js";
import { namer, scoreText, seatOf } from "./wording.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Values } from "../core/i18n.js" */
/** @import { PlacePayload, TablePayload, TournamentPayload } from "../core/payloads.js" */
/** @import { TournamentApi } from "./api.js" */

/** @param {string} key @param {Values} [values] */
const say = (key, values) => h("p", { class: "instruction" }, ...richText(key, values));

/** Returns the form that joins. @param {TournamentApi} api */
export function joinForm(api) {
  const attributes = { value: prefs.name, maxlength: 40, required: true, autocomplete: "nickname" };
  const { input, element } = inputField(t("event.yourName"), attributes);
  async function join() {
    await api.post("join", { name: input.value }, "api");
    savePrefs({ isExpected: true });
  }
  return form(t("event.join"), join, element);
}

/**
 * Returns what the viewer's own panel depends on, and a function that draws it.
 * @param {TournamentPayload} tournament As of its latest round. @param {TournamentApi} api
 * @returns {[unknown, () => Child[]]}
 */
export function ownPlace(tournament, api) {
  const { you, finished, next, round, is_organiser, settings, lacks_results } = tournament;
  const { takes_people_back } = tournament;
  const own = tournament.entrants.find(({ id }) => id === you);
  const table =
    round?.elapsed_s == null ? undefined : round.tables.find((each) => seatOf(each, you));
  const nameOf = namer(tournament);
  const rank = tournament.standings.find(({ entrant }) => entrant === you)?.rank;
  const state = [
    own,
    table && { ...table, live: null },
    finished && [rank, next],
    is_organiser,
    settings.is_closed,
    lacks_results,
  ];
  function draw() {
    if (own && table && !table.ended)
      return atTable(table, own.id, round?.number ?? 0, nameOf, api);
    if (finished && !(own?.status === "left" && takes_people_back))
      return [
        own && say("event.yourRank", { rank }),
        next && linkButton(t("event.toNext"), `/tournament/${next}`, "primary"),
      ];
    if (!own)
      return is_organiser
        ? []
        : settings.is_closed
          ? [say("event.closed")]
          : [say("event.welcome"), joinForm(api)];
    if (own.status === "removed") return [say("error.removed")];
    if (own.status === "left")
      return [
        say("event.youLeft"),
        busyButton(
          t("event.comeBack"),
          () => api.post("join", { name: own.name }, "api"),
          "primary",
        ),
      ];
    const hasBye = table && !table.yellow && lacks_results;
    const key = hasBye
      ? "event.yourBye"
      : tournament.rounds_started
        ? "event.waitForNext"
        : "event.youAreIn";
    return [
      say(key, { name: nameOf(own.id) }),
      busyButton(t("event.leave"), () => leave(api), "subtle"),
    ];
  }
  return [state, draw];
}

/** @param {TournamentApi} api */
async function leave(api) {
  if (await askToConfirm(t("event.leave"), t("event.leave.question"), t("event.leave")))
    await api.post("leave");
}

/**
 * @param {TablePayload} table @param {string} you @param {number} round
 * @param {(id: string | null) => string} nameOf @param {TournamentApi} api @returns {Child[]}
 */
function atTable(table, you, round, nameOf, api) {
  const seat = seatOf(table, you) ?? "red";
  const name = nameOf(table[otherSeat(seat)]);
  const where = say(`event.yourTable.${seat}`, { table: table.table, name });
  if (table.game) return [where, linkButton(t("event.toTable"), `/game/${table.game}`, "primary")];
  const [mine, theirs] = [table.reports[seat], table.reports[otherSeat(seat)]];
  /** @param {object} result */
  const report = (result) => api.post("report", { round, table: table.table, ...result });
  function openReport() {
    const send = (/** @type {object} */ result) => report(result).then(() => dialog.close());
    const dialog = openDialog(t("event.report"), scoreForm(table, nameOf, send, mine?.score));
  }
  const { red, yellow } = table.start;
  const reported = theirs && {
    name,
    score: scoreText(theirs.score),
    winner: nameOf(theirs.winner && table[theirs.winner]),
  };
  return [
    where,
    h("p", {}, t("event.useBoard"), red + yellow > 0 && ` ${t("terms.score", { red, yellow })}.`),
    reported && h("p", {}, t("event.theyReport", reported)),
    mine && !theirs && h("p", {}, t("event.youReported", { name, score: scoreText(mine.score) })),
    theirs && busyButton(t("event.agree"), () => report(theirs), "primary"),
    button(t("event.report"), openReport, mine || theirs ? "secondary" : "primary"),
  ];
}

/** Offers the place that a link from the organiser gives. @param {string} secret @param {TournamentApi} api */
export async function usePlaceLink(secret, api) {
  /** @type {PlacePayload} */
  const { name } = await api.post("use-link", { secret });
  const question = name === null ? t("event.takeRunning") : t("event.takePlace", { name });
  if (await askToConfirm(t("event.yourLink"), question, t("event.take")))
    await api.post("use-link", { secret, agreed: true });
}
