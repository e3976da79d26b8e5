// Draws the part of the profile's page that downloads and deletes the player's data.

import { retryWhileBusy } from "../coach/retry.js";
import { h } from "../core/dom.js";
import { t, today } from "../core/i18n.js";
import { goTo } from "../core/paths.js";
import { saveFile } from "../core/player.js";
import { askToConfirm } from "../ui/dialogs.js";
import { busyButton } from "../ui/lists.js";

/** @import { Account } from "./account.js" */

/** @param {Account} account */
export function dataPart(account) {
  const status = h("p", { role: "status" });
  async function download() {
    const data = await account.data();
    /** @type {Record<string, string | null>} */
    const games = {};
    for (let [offset, more] = [0, true]; more; ) {
      status.textContent = t("profile.data.count", { count: offset });
      const page = await retryWhileBusy(
        () => account.records(offset),
        () => true,
      );
      Object.assign(games, page?.records);
      [offset, more] = [offset + Object.keys(page?.records ?? {}).length, Boolean(page?.more)];
    }
    const text = JSON.stringify({ haru_data: 1, ...data, games }, null, 1);
    saveFile(new Blob([text], { type: "application/json" }), `haru-ichiban-data-${today()}.json`);
    status.textContent = t("profile.data.saved");
  }
  async function remove() {
    const title = t("profile.delete");
    if (!(await askToConfirm(title, t("profile.delete.question"), title))) return;
    await account.deleteData();
    goTo("/");
  }
  const buttons = [
    busyButton(t("profile.download"), download),
    busyButton(t("profile.delete"), remove, "subtle"),
  ];
  return [h("p", {}, t("profile.data.about")), ...buttons, status];
}
