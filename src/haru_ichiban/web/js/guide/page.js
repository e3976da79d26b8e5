// The strategy guide. Its figures and verdicts are the study's, and none is written here.

import { request } from "../api.js";
import { fold } from "../dialogs.js";
import { h, loadStyles } from "../dom.js";
import { loadTexts, rich, t } from "../i18n.js";
import { plainPage, refusalPage } from "../pages/title.js";
import { bestBlooms, loadStudy, number, points } from "./figures.js";
import { TaskPond } from "./task.js";
import { advice, questions } from "./topics.js";

/** @import { Study, Verdict } from "./figures.js" */
/** @typedef {Record<string, import("./task.js").Task>} Tasks */

export const open = () =>
  Promise.all([
    loadStudy(),
    request("/internal/web/guide.json"),
    loadTexts("guide"),
    loadStyles("guide"),
  ]).then(([study, tasks]) => show(study, tasks), refusalPage);

/** @param {Study} study @param {Tasks} tasks */
function show(study, tasks) {
  tasks.bloom.accept = bestBlooms(study).map((cell) => `red bloom ${cell}`);
  const topics = [...advice(study), ...questions(study)];
  const links = topics.map(({ name }) =>
    h("li", {}, h("a", { href: `#${name}` }, t(`guide.${name}`))),
  );
  const sections = topics.map(({ name, say = `guide.${name}.advice`, values, plots }) =>
    h(
      "section",
      { id: name },
      h("h2", {}, t(`guide.${name}`)),
      h("p", {}, ...rich(say, values)),
      h(
        "div",
        { class: "evidence" },
        ...(name in tasks
          ? [new TaskPond(name, tasks[name]).element, h("div", { class: "plots" }, ...plots)]
          : plots),
      ),
      name in study.claims && claim(name, study.claims[name]),
    ),
  );
  const { version, signature, plan } = study;
  plainPage(
    t("guide.title"),
    h(
      "div",
      { class: "prose guide" },
      h("p", {}, ...rich("guide.about", { games: number(plan.games) })),
      h("nav", { class: "panel", "aria-label": t("guide.contents") }, h("ol", {}, ...links)),
      h("p", { class: "hint" }, t("guide.reading")),
      ...sections,
      h("p", { class: "hint" }, t("guide.source", { version, signature })),
    ),
  );
  // The browser looked for the address's section before there was one.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/** @param {Verdict} verdict */
const stamp = (verdict) =>
  h("span", { class: "verdict", "data-verdict": verdict }, t(`guide.verdict.${verdict}`));

/** @param {string} name @param {Study["claims"][string]} found */
function claim(name, { verdict, statements }) {
  const tests = Object.entries(statements).map(([statement, { verdict, effect }]) =>
    h(
      "li",
      {},
      t(`guide.${name}.${statement}`),
      " ",
      stamp(verdict),
      h("div", { class: "hint" }, points(effect)),
    ),
  );
  return h(
    "div",
    { class: "claim" },
    h("p", {}, t("guide.said", { claim: t(`guide.${name}.claim`) }), " ", stamp(verdict)),
    fold(t("guide.tests"), h("ul", {}, ...tests)),
  );
}
