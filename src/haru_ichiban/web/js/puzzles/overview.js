// The puzzle of the day, and practice by theme with the player's progress.

import { h, set } from "../dom.js";
import { rich, t } from "../i18n.js";
import { plainPage } from "../pages/title.js";
import { Pond } from "../pond/pond.js";
import { addressOf, goalOf, gradeOf, THEMES } from "./puzzle.js";

/** @import { Progress, Puzzle } from "./puzzle.js" */

/** @param {import("../player.js").Player} player */
export async function show(player) {
  /** @type {{daily: Puzzle, all: Progress, themes: Record<string, Progress>}} */
  const { daily, all, themes } = await player.ask("/internal/puzzles", { day: today() });
  plainPage(
    t("home.puzzles"),
    dailyCard(daily),
    h(
      "section",
      { class: "practice", "aria-labelledby": "practice" },
      h("h2", { id: "practice" }, t("puzzles.practice")),
      h(
        "ul",
        {},
        door(null, all, t("puzzles.firstTries", { count: all.first_try })),
        ...THEMES.map((theme) => door(theme, themes[theme], t(`puzzles.theme.${theme}.line`))),
      ),
    ),
    h("p", { class: "hint" }, t("puzzles.about")),
  );
}

function today() {
  const now = new Date();
  return new Date(Number(now) - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {Puzzle} puzzle */
function dailyCard(puzzle) {
  const pond = new Pond();
  pond.show(puzzle.start);
  set(pond.element, { "aria-hidden": true });
  const state = puzzle.solved ? "again" : "solve";
  return h(
    "section",
    { class: "daily panel", "aria-labelledby": "daily" },
    h("div", { class: "figure" }, pond.element),
    h(
      "div",
      { class: "words" },
      h("h2", { id: "daily" }, t("puzzles.daily")),
      h("p", { class: "hint" }, gradeOf(puzzle)),
      h("p", {}, ...rich(...goalOf(puzzle, puzzle.start.turn))),
    ),
    h(
      "a",
      { class: `door ${puzzle.solved ? "plain" : "go"}`, href: addressOf(puzzle.id) },
      t(`puzzles.daily.${state}`),
    ),
  );
}

/** @param {string | null} theme @param {Progress} progress @param {string} line */
function door(theme, { next, solved, total }, line) {
  const bar = h("i", { "aria-hidden": true });
  bar.style.setProperty("--solved", `${(100 * solved) / total}%`);
  return h(
    "li",
    {},
    h(
      "a",
      { class: "plain", href: addressOf(next, theme) },
      h("b", {}, t(`puzzles.theme.${theme ?? "all"}`)),
      h("small", {}, line),
      bar,
      h("span", {}, t("puzzles.progress", { solved, total })),
    ),
  );
}
