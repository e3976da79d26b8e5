// Where the board opens: the ways to start one, and those that this browser keeps.

import { h, icon, svg, use } from "../dom.js";
import { language, t } from "../i18n.js";
import { plainPage } from "../pages/title.js";
import { savedBoards } from "./shelf.js";

/** @import { Board } from "./variations.js" */

const SIGNS = ["red", "frog-yellow", "yellow", "frog-red"];

/**
 * @param {Record<"copy" | "follow" | "explore" | "paste", () => unknown>} doors
 * @param {(board: Board) => unknown} resume @param {string} fault Why a link did not open.
 */
export function showLobby(doors, resume, fault) {
  const boards = savedBoards().map((board) =>
    h("li", {}, h("button", { class: "plain", onclick: () => resume(board) }, ...describe(board))),
  );
  const buttons = Object.entries(doors).map(([name, onclick], at) =>
    h(
      "button",
      { class: at ? "plain" : "go", "data-door": name, onclick },
      icon(SIGNS[at]),
      t(`board.${name}`),
      h("small", {}, t(`board.${name}.detail`)),
    ),
  );
  plainPage(
    t("home.board"),
    svg("svg", { class: "view", viewBox: "0 0 256 310", "aria-hidden": true }, use("spring")),
    fault && h("p", { class: "fault", role: "alert" }, t("board.badLink", { fault })),
    h("div", { class: "ways" }, ...buttons),
    boards.length > 0 && h("h2", { class: "kept" }, t("board.kept")),
    boards.length > 0 && h("ul", { class: "ways" }, ...boards),
  );
}

/** @param {Board} board */
function describe({ following, steps, at, saved = 0 }) {
  const { round, turn } = steps.find(({ id }) => id === at) ?? steps[0];
  const when = new Date(saved).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return [
    t(following ? "board.kept.table" : "board.kept.analysis"),
    h("small", {}, t("board.kept.detail", { round, turn, when })),
  ];
}
