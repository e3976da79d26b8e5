// The moves, the shapes and the menu: beside the table where there is room, else in a sheet.

import { button, openSheet } from "../dialogs.js";
import { h, redraw, set } from "../dom.js";
import { t } from "../i18n.js";
import { shapeKey } from "../learn/shape-key.js";
import { describeSetup } from "../pages/new-game.js";
import { openSettings } from "../pages/settings.js";

/** @import { Player } from "../player.js" */
/** @import { Table } from "../table/table.js" */
/** @import { TrayButton } from "../table/tray.js" */
/** @import { GameFrame } from "../types.js" */

export class SidePanel {
  /** @type {HTMLDialogElement | undefined} */
  #sheet;
  /** @type {TrayButton[]} */
  #commands = [];
  #about = h("p", { class: "about" });
  #buttons = [0, 1].map((slot) => button("", () => this.#run(slot)));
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
      h("div", { class: "row" }, ...this.#buttons),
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

  /** @param {GameFrame} frame @param {TrayButton[]} commands */
  show({ setup, assisted }, commands) {
    this.#commands = commands;
    redraw(this.#about, assisted, () => [describeSetup(setup, assisted)]);
    commands.forEach(({ label, disabled }, slot) => {
      set(this.#buttons[slot], { disabled });
      redraw(this.#buttons[slot], label, () => [label]);
    });
  }

  /** @param {number} slot */
  #run(slot) {
    this.#sheet?.close();
    this.#commands[slot].press();
  }
}
