// Opens the organiser's dialogs for a table, a person and the settings.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { otherSeat, SEATS } from "../core/seats.js";
import { openLink } from "../friend/link-dialogs.js";
import { describeLimit } from "../setup/setup-text.js";
import { askToConfirm, collapsible, openDialog } from "../ui/dialogs.js";
import { checkbox, radioGroup } from "../ui/forms.js";
import { busyButton } from "../ui/lists.js";
import { inputField, numberField, oddPlaceField, selectField } from "./fields.js";
import { form } from "./form.js";
import { scoreForm } from "./score-dialog.js";
import { namer, scoreText } from "./wording.js";

/** @import { EntrantPayload, TablePayload, TournamentPayload, TournamentRoundPayload } from "../core/payloads.js" */
/** @import { TournamentApi } from "./api.js" */

const WAITS_S = [120, 300, 600, 1200];

/** @param {TablePayload} table */
const isUnplayed = ({ yellow, ended, live, reports }) =>
  !yellow || !(ended || live?.absent.length === 0 || Object.keys(reports).length);

/**
 * @param {TournamentPayload} tournament @param {TournamentRoundPayload} round
 * @param {TablePayload} table @param {TournamentApi} api
 */
export function openTable(tournament, round, table, api) {
  const nameOf = namer(tournament);
  const place = { round: round.number, table: table.table };
  /** @param {string} route @param {object} body @param {"api"} [root] */
  const send = (route, body, root) => api.post(route, body, root).then(() => dialog.close());
  const isLatest = round.number >= tournament.rounds_started && !tournament.finished;
  const hasScore = round.elapsed_s !== null && table.yellow;
  const [report] = Object.values(table.reports);
  const forfeits = [...SEATS, null].map((absent) =>
    busyButton(
      absent ? t("event.forfeitBy", { name: nameOf(table[absent]) }) : t("event.bothForfeit"),
      () => send("forfeit", { ...place, winner: absent && otherSeat(absent) }),
    ),
  );
  const changes = isLatest && isUnplayed(table) ? tableChanges(round, table, nameOf, send) : [];
  const dialog = openDialog(
    table.yellow ? t("event.tableNumber", place) : t("event.bye"),
    table.live && h("p", { class: "help-text" }, t("event.stopsGame")),
    ...SEATS.map((seat) => {
      const score = table.reports[seat]?.score;
      return (
        score &&
        h("p", {}, t("event.reportBy", { name: nameOf(table[seat]), score: scoreText(score) }))
      );
    }),
    hasScore &&
      scoreForm(
        table,
        nameOf,
        (result) => send("results", { ...place, ...result }, "api"),
        table.score ?? report?.score,
      ),
    hasScore && collapsible(t("event.noShow"), h("div", { class: "fields" }, ...forfeits)),
    ...(hasScore && changes.length
      ? [collapsible(t("event.changeTable"), h("div", { class: "fields" }, ...changes))]
      : changes),
    !(hasScore || changes.length) && h("p", {}, t("event.byeStands")),
  );
}

/**
 * @param {TournamentRoundPayload} round @param {TablePayload} table
 * @param {(id: string | null) => string} nameOf @param {(route: string, body: object) => Promise<void>} send
 */
function tableChanges(round, table, nameOf, send) {
  const free = round.tables.filter((each) => each.table !== table.table && isUnplayed(each));
  const ids = free.flatMap(({ red, yellow }) => (yellow ? [red, yellow] : [red]));
  const label = t("event.opponentOf", { name: nameOf(table.red) });
  const other = selectField(
    label,
    ids.map((id) => [id, nameOf(id)]),
    "",
  );
  async function swap() {
    const both = { one: table.red, other: other.select.value };
    try {
      await send("together", both);
    } catch (error) {
      if (/** @type {{code?: string}} */ (error).code !== "repeats_pairing") throw error;
      if (await askToConfirm(t("event.swap"), t("error.repeats_pairing"), t("event.swap")))
        await send("together", { ...both, anyway: true });
    }
  }
  const move = () => send("table", { table: table.table, on_devices: !table.on_devices });
  return [
    ...(ids.length ? [form(t("event.swap"), swap, other.element)] : []),
    ...(table.yellow
      ? [busyButton(t(table.on_devices ? "event.toBoard" : "event.toDevices"), move)]
      : []),
  ];
}

/** @param {TournamentPayload} tournament @param {EntrantPayload} entrant @param {TournamentApi} api */
export function openEntrant(
  { terms, finished, takes_people_back },
  { id, name, status, head_start },
  api,
) {
  const chosen = { head_start };
  /** @param {object} changes */
  const send = (changes) =>
    api.post("entrant", { entrant: id, ...changes }).then(() => dialog.close());
  const field = inputField(t("event.who"), { value: name, maxlength: 40, required: true });
  const start = radioGroup(
    t("event.headStart"),
    [..."01234"].map((n) => [n, n]),
    `${head_start}`,
    (value) => Object.assign(chosen, { head_start: Number(value) }),
  );
  async function link() {
    openLink("place", await api.post("link", { entrant: id }));
    dialog.close();
  }
  const dialog = openDialog(
    t("event.person"),
    form(
      t("event.save"),
      () => send({ name: field.input.value, ...chosen }),
      field.element,
      !(terms.rated || finished) && start,
    ),
    busyButton(t("event.placeLink"), link),
    (status === "in" ? !finished : takes_people_back) &&
      busyButton(t(status === "in" ? "event.withdraw" : "event.putBack"), () =>
        send({ is_in: status !== "in" }),
      ),
  );
}

/** @param {TournamentPayload} tournament @param {TournamentApi} api */
export function openTournamentSettings({ settings, format, rounds_planned, rounds_started }, api) {
  const { on_boards, is_closed, no_show_seconds, computer_level } = settings;
  const chosen = { on_boards, is_closed, ...(no_show_seconds && { no_show_seconds }) };
  const rounds = numberField(t("event.rounds"), {
    value: rounds_planned,
    min: Math.max(1, rounds_started),
    max: 30,
  });
  const odd = oddPlaceField(computer_level);
  const wait = radioGroup(
    t("event.wait"),
    WAITS_S.map((s) => [`${s}`, describeLimit(s)]),
    `${no_show_seconds}`,
    (value) => Object.assign(chosen, { no_show_seconds: Number(value) }),
  );
  async function save() {
    const swiss_rounds = format === "swiss" ? rounds.input.valueAsNumber : null;
    await api.post("settings", {
      ...chosen,
      swiss_rounds,
      computer_level: odd.select.value || null,
    });
    dialog.close();
  }
  const dialog = openDialog(
    t("settings.title"),
    form(
      t("event.save"),
      save,
      format === "swiss" && rounds.element,
      odd.element,
      no_show_seconds ? wait : null,
      checkbox(t("event.onBoards"), on_boards, (on) => Object.assign(chosen, { on_boards: on })),
      checkbox(t("event.close"), is_closed, (on) => Object.assign(chosen, { is_closed: on })),
    ),
  );
}
