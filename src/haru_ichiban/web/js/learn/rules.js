// The rules, as a page of their own or as a sheet over the table.

import { attempt, fold, openSheet } from "../dialogs.js";
import { h } from "../dom.js";
import { hasText, rich, t } from "../i18n.js";
import { plainPage } from "../pages/title.js";
import { examplePond } from "./example.js";
import { loadLessons } from "./practice.js";
import { shapeKey } from "./shape-key.js";

const SECTIONS = ["goal", "pond", "turn", "wind", "frogs", "ties", "winning", "next", "keys"];

export const open = () => attempt(async () => plainPage(t("rules.title"), await rulesText("h2")));

export const openRulesSheet = () =>
  attempt(async () => openSheet(t("rules.title"), await rulesText("h3")).classList.add("wide"));

const rulingMark = () => h("span", { class: "ruling" }, t("rules.ruling"));

/** A section's texts are numbered from 1, so a language file decides how many there are. @param {string} prefix */
function numbered(prefix) {
  const keys = [];
  while (hasText(`${prefix}.${keys.length + 1}`)) keys.push(`${prefix}.${keys.length + 1}`);
  return keys;
}

/** @param {"h2" | "h3"} heading */
async function rulesText(heading) {
  const { diagrams, questions } = await loadLessons();
  const sections = SECTIONS.map((name) => {
    const diagram = diagrams.find(({ id }) => id === name);
    return h(
      "section",
      {},
      h(heading, {}, t(`rules.${name}`)),
      ...numbered(`rules.${name}`).map((key) => h("p", {}, ...rich(key))),
      ...numbered(`ruling.${name}`).map((key) => h("p", {}, rulingMark(), " ", ...rich(key))),
      name === "goal" && shapeKey(),
      diagram && examplePond(diagram),
    );
  });
  const answers = questions.map((question) =>
    fold(
      t(`question.${question.id}`),
      h("p", {}, question.ruling && rulingMark(), " ", ...rich(`answer.${question.id}`)),
      examplePond(question),
    ),
  );
  return h(
    "div",
    { class: "prose" },
    h("p", { class: "hint" }, t("rules.about")),
    ...sections,
    h("section", {}, h(heading, {}, t("rules.questions")), ...answers),
  );
}
