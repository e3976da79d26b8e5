// The moves, the shapes and the menu: beside the table where there is room, else in a sheet.

import { button, openSheet } from "../dialogs.js";
import { h, redraw, set } from "../dom.js";
import { t } from "../i18n.js";
import { shapeKey } from "../learn/shape-key.js";
import { openSettings } from "../pages/settings.js";
import { describeSetup } from "../pages/setups.js";

/** @import { Player } from "../player.js" */
/** @import { Table } from "../table/table.js" */
/** @import { TrayButton } from "../table/tray.js" */
/** @import { GameFrame } from "../types.js" */

export class SidePanel {
  /** @type {HTMLDialogElement | undefined} */
  #sheet;
  /** @type {(TrayButton | null)[]} */
  #commands = [];
  #about = h("p", { class: "about" });
  #buttons = ["plain", "plain", "quiet"].map((kind, slot) =>
    button("", () => this.#run(slot), kind),
  );
  #aside = h("section", { class: "side panel", "aria-label": t("menu.title") });
  #content;

  /** @param {Table} table @param {Player} player */
  constructor(table, player) {
    const openRules = async () => (await import("../learn/rules.js")).openRulesSheet();
    this.#content = h(
      "div",
      { class: "side-content" },
      h("h2", {}, t("moves.title")),
      this.#about,
      table.moves.element,
      shapeKey(),
      h("div", { class: "row" }, ...this.#buttons.slice(0, 2)),
      this.#buttons[2],
      h(
        "nav",
        { class: "links", "aria-label": t("menu.more") },
        h("a", { href: "/" }, t("menu.home")),
        button(t("rules.title"), openRules, "link"),
        button(t("settings.title"), () => openSettings(player), "link"),
      ),
    );
    table.moves.element.addEventListener("click", () => this.#sheet?.close());
    this.#aside.append(this.#content);
    table.element.append(this.#aside);
  }

  open() {
    this.#sheet = openSheet(t("menu.title"), this.#content);
    this.#sheet.addEventListener("close", () => this.#aside.append(this.#content));
    const moves = this.#content.querySelector(".moves");
    moves?.scrollTo(0, moves.scrollHeight);
  }

  /** @param {GameFrame} frame @param {(TrayButton | null)[]} commands Two for a row, and one for under it. */
  show({ setup, assisted }, commands) {
    this.#commands = commands;
    redraw(this.#about, assisted, () => [describeSetup(setup, assisted)]);
    this.#buttons.forEach((element, slot) => {
      const { label, disabled } = commands[slot] ?? {};
      set(element, { disabled, hidden: !label });
      redraw(element, label, () => [label]);
    });
  }

  /** @param {number} slot */
  #run(slot) {
    this.#sheet?.close();
    this.#commands[slot]?.press();
  }
}
