// Builds a game's menu.

import { h, redraw, set } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { pageUrl } from "../core/paths.js";
import { shapeLegend } from "../learn/shape-legend.js";
import { describeSetup } from "../setup/setup-text.js";
import { button, orShowError, SideMenu } from "../ui/dialogs.js";
import { importOrReload } from "../ui/reload.js";
import { openSettings } from "../ui/settings.js";

/** @import { FramePayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */
/** @import { PanelButton } from "../table/control-panel.js" */
/** @import { Table } from "../table/table.js" */

/** Shows the moves and commands. */
export class GameMenu extends SideMenu {
  /** @type {(PanelButton | null)[]} */
  #commands = [];
  #about = h("p", { class: "about" });
  #buttons = ["secondary", "secondary", "subtle", "subtle", "subtle"].map((kind, slot) =>
    button("", () => this.run(this.#commands[slot]?.press), kind),
  );

  /** @param {Table} table @param {Player} player */
  constructor(table, player) {
    super();
    const openRules = () =>
      orShowError(async () =>
        (await importOrReload(import("../learn/rules.js"))).openRulesDialog(),
      );
    this.content.append(
      h("h2", {}, t("moves.title")),
      this.#about,
      table.moves.element,
      shapeLegend(),
      h("div", { class: "row" }, ...this.#buttons.slice(0, 2)),
      h("div", { class: "commands" }, ...this.#buttons.slice(2)),
      h(
        "nav",
        { class: "links", "aria-label": t("menu.more") },
        h("a", { href: pageUrl("/") }, t("menu.home")),
        button(t("rules.title"), openRules, "link"),
        button(t("settings.title"), () => openSettings(player), "link"),
      ),
    );
    table.moves.element.addEventListener("click", () => this.run());
    table.element.append(this.element);
  }

  open() {
    super.open();
    const moves = this.content.querySelector(".moves");
    moves?.scrollTo(0, moves.scrollHeight);
  }

  /**
   * @param {FramePayload} frame
   * @param {(PanelButton | null)[]} commands Two go in a row, and up to three under it.
   * @param {string[]} [notes] More facts about the game.
   */
  show({ setup, assisted, friend }, commands, notes = []) {
    this.#commands = commands;
    redraw(this.#about, [assisted, notes], () => [
      [describeSetup(setup, assisted, friend?.origin), ...notes].join(" · "),
    ]);
    this.#buttons.forEach((element, slot) => {
      const { label, disabled } = commands[slot] ?? {};
      set(element, { disabled, hidden: !label });
      redraw(element, label, () => [label]);
    });
  }
}
