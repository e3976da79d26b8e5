// The line so far, the shapes and the ways out: beside the table, or else in a sheet.

import { button, openSheet } from "../dialogs.js";
import { h, redraw } from "../dom.js";
import { rich, t } from "../i18n.js";
import { shapeKey } from "../learn/shape-key.js";
import { openSettings } from "../pages/settings.js";
import { isQuiet, tell } from "../table/words.js";
import { gradeOf } from "./puzzle.js";

/** @import { GameEvent } from "../types.js" */

export class PuzzleMenu {
  element = h("section", { class: "side panel", "aria-label": t("menu.title") });
  #line = h("ol", { class: "moves line", "aria-label": t("moves.title") });
  /** @type {HTMLDialogElement | undefined} */
  #sheet;
  #content;
  #cast;
  #lookBack;

  /**
   * @param {import("../player.js").Player} player @param {import("./puzzle.js").Puzzle} puzzle
   * @param {import("../table/cast.js").Cast} cast
   * @param {{lookBack: (at: number) => void, restart: () => void, skip: () => void}} commands
   */
  constructor(player, puzzle, cast, { lookBack, restart, skip }) {
    this.#cast = cast;
    this.#lookBack = lookBack;
    const board = `/board#position=${encodeURIComponent(puzzle.text)}`;
    this.#content = h(
      "div",
      { class: "side-content" },
      h("h2", {}, t("moves.title")),
      h("p", { class: "about" }, `${gradeOf(puzzle)}. ${t("puzzles.worst")}`),
      this.#line,
      shapeKey(),
      h(
        "div",
        { class: "row" },
        button(t("puzzles.restart"), this.#closing(restart)),
        button(t("puzzles.skip"), skip),
      ),
      h(
        "div",
        { class: "links" },
        h("a", { href: "/puzzles" }, t("home.puzzles")),
        h("a", { href: board }, t("puzzles.analyse")),
        button(t("settings.title"), () => openSettings(player), "link"),
      ),
    );
    this.element.append(this.#content);
  }

  open() {
    this.#sheet = openSheet(t("menu.title"), this.#content);
    this.#sheet.addEventListener("close", () => this.element.append(this.#content));
  }

  /** Looking back leaves the list whole. @param {import("../table/view.js").Scene} scene */
  show({ mode, past }) {
    if (mode === "review") return;
    const told = past.filter((event) => !isQuiet(event));
    const actions = told.filter(
      (event, index) => event.at !== told[index - 1]?.at || event.kind === "round_end",
    );
    redraw(this.#line, actions, () => actions.map((event) => this.#row(event)));
  }

  /** @param {GameEvent} event */
  #row(event) {
    const onclick = this.#closing(() => this.#lookBack(event.at));
    const words = tell(event, this.#cast).flatMap((phrase) => [...rich(...phrase), " "]);
    return h("li", {}, h("button", { onclick }, h("span", {}, ...words)));
  }

  /** @param {() => void} command */
  #closing(command) {
    return () => {
      this.#sheet?.close();
      command();
    };
  }
}
