// Shows My games, where games are reopened, exported, imported and deleted.

import { h, loadStyles, redraw } from "../core/dom.js";
import { isolate, loadTexts, t } from "../core/i18n.js";
import { hasServer, pageUrl } from "../core/paths.js";
import { button, errorMessage, orShowError, showNotice } from "../ui/dialogs.js";
import { liveUpdate } from "../ui/live-update.js";
import { showErrorPage, showPage } from "../ui/page-layout.js";
import { importOrReload } from "../ui/reload.js";
import { importFile } from "./import.js";
import { LiveGameList } from "./live-list.js";
import { damagedRow, GameRow } from "./row.js";

/** @import { ListedGamePayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

/** @param {Player} player */
export const open = (player) =>
  Promise.all([loadTexts("my-games"), loadStyles("lists")]).then(
    () => showList(player),
    showErrorPage,
  );

/** @param {Player} player */
function showList(player) {
  /** @type {Map<string, GameRow>} */
  let rows = new Map();
  let isLoaded = false;
  const list = h("ul", { class: "games" });
  const empty = h("p", { hidden: true }, t("games.none"));
  const result = h("p", { class: "import-result", role: "status" });
  const moreButton = button(t("games.more"), () => orShowError(() => live.loadMore()));
  moreButton.hidden = true;
  const challenges = h("a", {
    class: "big-button primary short",
    href: pageUrl("/lobby"),
    hidden: true,
  });
  const openPush = async () =>
    (await importOrReload(import("../push/dialog.js"))).openPushDialog(player);
  const notifications = button(t("games.notifications"), () => orShowError(openPush));
  notifications.hidden = true;
  setInterval(() => {
    for (const row of rows.values()) row.tick();
  }, 1000);
  const refresh = () => live.refresh();

  /** @param {ListedGamePayload[]} games @param {boolean} more @param {string[]} damaged */
  function show(games, more, damaged) {
    rows = new Map(games.map(({ id }) => [id, rows.get(id) ?? new GameRow(player, refresh)]));
    for (const game of games) rows.get(game.id)?.show(game);
    // Reinserting a row would cancel a press on it, so that is done only if the order changes.
    redraw(list, [...rows.keys(), damaged], () => [
      ...[...rows.values()].map((row) => row.element),
      ...damaged.map((id) => damagedRow(id, player, refresh)),
    ]);
    moreButton.hidden = !more;
    const count = live.agenda.received.length;
    redraw(challenges, count, () => [t("games.challenges", { count })]);
    challenges.hidden = !count;
    notifications.hidden = !hasServer || !games.some(({ setup }) => setup.opponent === "friend");
    empty.hidden = games.length + damaged.length > 0;
  }

  const picker = h("input", { type: "file", hidden: true, multiple: true });
  picker.addEventListener("change", async () => {
    const lines = [];
    for (const file of picker.files ?? [])
      lines.push(`${isolate(file.name)}: ${await importFile(file, player)}`);
    picker.value = "";
    result.textContent = lines.join("\n");
    await orShowError(refresh);
  });
  const importButton = button(t("games.import"), () => picker.click());
  const importer = h("div", { class: "row" }, notifications, importButton, picker);
  const main = showPage(
    t("games.title"),
    player.device?.statusLine(),
    importer,
    result,
    challenges,
    empty,
    list,
    moreButton,
  );
  const live = new LiveGameList(player, (games, more, damaged) => {
    showNotice("");
    if (isLoaded) liveUpdate(main, () => show(games, more, damaged));
    else show(games, more, damaged);
    isLoaded = true;
  });
  live.follow((error) => showNotice(errorMessage(error)));
}
