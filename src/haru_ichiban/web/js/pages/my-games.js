// My games: list, reopen, export, import and delete.

import { Refusal } from "../api.js";
import { attempt, button, confirmed, explain } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { hasText, language, t } from "../i18n.js";
import { describeLevel } from "../levels.js";
import { downloadRecord, sitDown } from "../player.js";
import { Cast } from "../table/cast.js";
import { otherSeat } from "../types.js";
import { describeSetup } from "./setups.js";
import { plainPage } from "./title.js";

/** @import { Player } from "../player.js" */
/** @import { ListedGame } from "../types.js" */

const RECORD_LIMIT = 4 * 2 ** 20;

/** @param {ListedGame} game */
export const friendAwaitsYou = ({ setup, your_move, waiting }) =>
  setup.opponent === "friend" && your_move && !waiting;

/** @param {ListedGame} game */
export function describeGame({ setup, seat, score, waiting, ended }) {
  if (waiting) return t(ended ? "games.invitation" : "games.waiting");
  const cast = new Cast(setup, seat);
  const [near, far] = [cast.near, otherSeat(cast.near)];
  const rival = setup.level ? describeLevel(setup.level, "opponent") : cast.name(far);
  return `${cast.name(near)} ${score[near]} – ${score[far]} ${rival}`;
}

/** @param {Player} player */
export function open(player) {
  const list = h("ul", { class: "games" });
  const empty = h("p", { hidden: true }, t("games.none"));
  const outcome = h("p", { class: "outcome", role: "status" });
  const more = button(t("games.more"), () => attempt(() => load(list.children.length)));
  more.hidden = true;

  async function load(offset = 0) {
    const page = await player.games(offset);
    if (!offset) fill(list);
    list.append(...page.games.map((game) => gameRow(game, player, load)));
    more.hidden = !page.more;
    empty.hidden = list.children.length > 0;
  }

  const picker = h("input", { type: "file", hidden: true, multiple: true });
  picker.addEventListener("change", async () => {
    const lines = [];
    for (const file of picker.files ?? [])
      lines.push(`${file.name}: ${await importFile(file, player)}`);
    picker.value = "";
    outcome.textContent = lines.join("\n");
    await attempt(load);
  });
  const importer = h(
    "div",
    { class: "row" },
    button(t("games.import"), () => picker.click()),
    picker,
  );
  plainPage(t("games.title"), importer, outcome, empty, list, more);
  return attempt(load);
}

/** @param {File} file @param {Player} player */
async function importFile(file, player) {
  try {
    if (file.size > RECORD_LIMIT) throw new Refusal("too_large");
    const { warnings = [] } = await player.import(file);
    const notes = warnings.map(({ code, line }) =>
      t("games.line", { line, cause: t(`fault.${code}`) }),
    );
    return [t("games.imported"), ...notes].join(" ");
  } catch (error) {
    return describeFault(error);
  }
}

/** Why a record was refused. @param {unknown} error */
export function describeFault(error) {
  if (!(error instanceof Refusal && hasText(`fault.${error.code}`))) return explain(error);
  const { line, guess } = error.details;
  const cause = `${t(`fault.${error.code}`, error.details)} ${guess ? t("games.guess", { guess }) : ""}`;
  return line ? t("games.line", { line, cause }) : cause;
}

/** @param {ListedGame} game */
function stateOf(game) {
  const { setup, seat, winner, ended, round } = game;
  if (winner) return t(...new Cast(setup, seat).about("games.won", winner));
  if (ended) return t("games.noWinner");
  if (friendAwaitsYou(game)) return h("b", { class: "badge" }, t("home.yourMove"));
  return t("games.unfinished", { round });
}

/** A friend keeps their side of a game. @param {ListedGame} game */
function deletionQuestion({ setup, ended, waiting }) {
  if (setup.opponent !== "friend") return "games.deleteQuestion";
  if (ended) return "games.removeQuestion";
  return waiting ? "cancel.question" : "games.resignQuestion";
}

/** @param {ListedGame} game @param {Player} player @param {() => Promise<void>} reload */
function gameRow(game, player, reload) {
  const { id, setup } = game;
  const when = new Date(game.updated * 1000).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const remove = async () => {
    if (
      !(await confirmed(
        t("games.delete"),
        t(deletionQuestion(game), { game: describeGame(game) }),
        t("games.delete"),
      ))
    )
      return;
    await player.delete(id);
    await reload();
  };
  return h(
    "li",
    { class: "panel" },
    h("h2", {}, describeGame(game)),
    h("p", {}, stateOf(game), ` · ${when}`),
    h("p", { class: "hint" }, describeSetup(setup, game.assisted)),
    h(
      "div",
      { class: "row" },
      button(t("games.delete"), () => attempt(remove), "quiet"),
      game.ended &&
        button(t("games.export"), () =>
          attempt(async () => downloadRecord(id, (await player.reopen(id)).token)),
        ),
      (game.ended || setup.opponent === "local") &&
        !game.waiting &&
        button(t("lamp.review"), () => location.assign(`/review/${id}`)),
      button(
        t(game.ended ? "games.open" : "home.continue"),
        () => attempt(async () => sitDown(await player.reopen(id))),
        "go",
      ),
    ),
  );
}
