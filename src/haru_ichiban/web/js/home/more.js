// Opens the dialog that lists all that is not on Home itself.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hasServer, pageUrl } from "../core/paths.js";
import { openNewGame } from "../setup/new-game.js";
import { button, openDialog } from "../ui/dialogs.js";
import { qrCode } from "../ui/qr.js";
import { openSettings } from "../ui/settings.js";

/** @import { QrPayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

/** @param {Player} player */
export function openMore(player) {
  const { lan, has_lobby } = player.welcome;
  /** @param {string} key @param {() => unknown} open */
  const opener = (key, open) => {
    const press = () => {
      dialog.close();
      open();
    };
    return Object.assign(button(t(key), press), { value: key });
  };
  /** @param {string} key @param {string} path */
  const link = (key, path) => h("a", { class: "secondary", href: pageUrl(path) }, t(key));
  const dialog = openDialog(
    t("menu.more"),
    h(
      "div",
      { class: "more-menu" },
      opener("home.friend", () => openNewGame(player, "friend")),
      opener("home.twoPlayers", () => openNewGame(player, "local")),
      has_lobby && link("home.lobby", "/lobby"),
      hasServer && link("home.tournaments", "/tournaments"),
      link("home.learn", "/learn"),
      link("rules.title", "/rules"),
      link("home.guide", "/guide"),
      link("home.board", "/board"),
      link("home.mistakes", "/mistakes"),
      link("home.profile", "/profile"),
      opener("settings.title", () => openSettings(player)),
      lan && opener("lan.title", () => showLanDialog(lan)),
    ),
  );
}

/** @param {QrPayload} lan */
export function showLanDialog({ url, qr }) {
  sessionStorage.setItem(url, "shown");
  openDialog(t("lan.title"), h("p", {}, t("lan.text", { url })), qrCode(qr, url));
}
