// The advice, the steps and the menu: beside the table where there is room, else in a sheet.

import { button, confirmed, openSheet } from "../dialogs.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { StepList } from "./step-list.js";

/** @import { Cast } from "../table/cast.js" */
/** @import { Walk } from "./walk.js" */
/** @typedef {Record<"edit" | "share" | "play" | "options", () => unknown>} Commands */

export class BoardPanel {
  /** @type {HTMLDialogElement | undefined} */
  #sheet;
  #delete = button(t("board.delete"), () => this.#run(() => this.#deleteStep()), "quiet");
  #play;
  #steps;
  #content;
  #walk;

  /** @param {Cast} cast @param {Walk} walk @param {Element} advice @param {Commands} commands */
  constructor(cast, walk, advice, commands) {
    this.#walk = walk;
    this.#steps = new StepList(cast, (step) => this.#run(() => walk.goTo(step)));
    /** @param {keyof Commands} name */
    const command = (name, kind = "plain") =>
      button(t(`board.${name}`), () => this.#run(commands[name]), kind);
    this.#play = command("play");
    this.#content = h(
      "div",
      { class: "side-content board-menu" },
      h("div", { class: "steps-head" }, h("h2", {}, t("moves.title")), this.#delete),
      this.#steps.element,
      h("div", { class: "row" }, command("edit"), command("share"), this.#play),
      h(
        "nav",
        { class: "links", "aria-label": t("menu.more") },
        h("a", { href: "/" }, t("menu.home")),
        h("a", { href: "/board" }, t("board.boards")),
        command("options", "link"),
      ),
    );
    const label = { class: "side panel", "aria-label": t("menu.title") };
    this.element = h("section", label, advice, this.#content);
  }

  open() {
    this.#sheet = openSheet(t("menu.title"), this.#content);
    this.#sheet.addEventListener("close", () => this.element.append(this.#content));
    this.#steps.reveal();
  }

  show() {
    const { variations, previous, standing } = this.#walk;
    this.#steps.show(variations);
    this.#delete.disabled = !previous;
    this.#play.disabled = standing.winner !== null;
  }

  /** @param {() => unknown} command */
  #run(command) {
    this.#sheet?.close();
    command();
  }

  async #deleteStep() {
    const label = t("board.delete");
    const isLast = !this.#walk.next;
    if (isLast || (await confirmed(label, t("board.delete.question"), label))) this.#walk.undo();
  }
}
