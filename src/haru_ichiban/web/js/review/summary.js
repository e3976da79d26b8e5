// Under the pond: skill against luck, the turning points, and every decision.

import { percent } from "../coach/words.js";
import { fold } from "../dialogs.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { otherSeat, SEATS } from "../types.js";
import { gradeInWords, gradeOf, playedInWords, signed, whenInWords } from "./verdict.js";

/** @import { Child } from "../dom.js" */
/** @import { Cast } from "../table/cast.js" */
/** @import { Seat } from "../types.js" */
/** @import { Report } from "./types.js" */
/** @typedef {{report: Report, seat: Seat, cast: Cast, goTo: (index: number) => void}} Sheet */

const FAULTS = ["blunder", "mistake", "inaccuracy"];

/** From an even chance to the end, in three parts that add up. @param {Sheet} sheet */
export function balance({ report, seat, cast }) {
  const { losses, luck, end } = report.accounts[seat];
  const other = otherSeat(seat);
  const largest = Math.max(losses.red, losses.yellow, Math.abs(luck), 0.5);
  /** @param {string} label @param {number} change @param {string} kind */
  const row = (label, change, kind) => {
    const bar = h("span", { class: `bar ${kind}`, "data-down": change < 0 });
    bar.style.width = `${(50 * Math.abs(change)) / largest}%`;
    return h("li", {}, h("span", {}, label), h("div", {}, bar), h("b", {}, signed(change)));
  };
  const errorsOf = (/** @type {Seat} */ owner) => t(...cast.about("report.errors", owner));
  return [
    h("h2", {}, t("report.balance")),
    h(
      "ul",
      { class: "balance" },
      row(errorsOf(seat), -losses[seat], seat),
      row(errorsOf(other), losses[other], other),
      row(t("report.luck"), luck, "lucky"),
    ),
    h("p", { class: "hint" }, t(...cast.about("report.adds", seat, { end: percent(end) }))),
    faultCounts(report, cast),
  ];
}

/** @param {Report} report @param {Cast} cast */
function faultCounts({ decisions }, cast) {
  const heads = FAULTS.map((grade) => h("th", { scope: "col" }, t(`grade.${grade}.all`)));
  const rows = SEATS.map((seat) => {
    const count = (/** @type {string} */ grade) =>
      decisions.filter((each) => each.seat === seat && each.verdict.grade === grade).length;
    const counts = FAULTS.map((grade) => h("td", {}, `${count(grade)}`));
    return h("tr", {}, h("th", { scope: "row" }, cast.name(seat)), ...counts);
  });
  return h("table", { class: "faults" }, h("tr", {}, h("td"), ...heads), ...rows);
}

/** @param {Sheet} sheet */
export function turningPoints(sheet) {
  const { report, seat } = sheet;
  const { moments, turning_points } = report.accounts[seat];
  const rows = turning_points.map(([at, cause]) => {
    const { decisions, luck } = moments[at];
    const lossAt = (/** @type {number} */ index) => report.decisions[index].verdict.loss;
    const [worst] = decisions.toSorted((a, b) => lossAt(b) - lossAt(a));
    if (cause === "skill") return decisionRow(sheet, worst, whenInWords(report.decisions[worst]));
    const last = decisions[decisions.length - 1];
    const what = t(
      report.decisions[last].position.step === "bid" ? "report.bidsMet" : "report.fell",
    );
    const tag = h("b", { class: "grade lucky" }, `${t("report.luck")} ${signed(luck)}`);
    return row(() => sheet.goTo(last), whenInWords(report.decisions[last]), what, tag);
  });
  return [
    h("h2", {}, t("report.turning")),
    rows.length ? h("ol", { class: "verdicts" }, ...rows) : h("p", {}, t("report.noTurning")),
  ];
}

/** @param {Sheet} sheet */
export function everyDecision(sheet) {
  const { decisions } = sheet.report;
  const folds = [...new Set(decisions.map((each) => each.round))].map((round) => {
    const rows = decisions.flatMap(({ round: own, turn }, index) =>
      own === round ? [decisionRow(sheet, index, t("menu.turn", { turn }))] : [],
    );
    return fold(t("moves.round", { round }), h("ol", { class: "verdicts" }, ...rows));
  });
  return [h("h2", {}, t("report.every")), ...folds];
}

/** @param {import("./types.js").Decision} decision */
export function gradeTag(decision) {
  const loss = signed(-decision.verdict.loss);
  const text = `${gradeInWords(decision)} ${loss === "0" ? "" : loss}`.trim();
  return h("b", { class: `grade ${gradeOf(decision)}` }, text);
}

/** @param {Sheet} sheet @param {number} index @param {string} when */
function decisionRow({ report, cast, goTo }, index, when) {
  const decision = report.decisions[index];
  return row(() => goTo(index), when, playedInWords(decision, cast), gradeTag(decision));
}

/** @param {() => void} onclick @param {string} when @param {string} what @param {Child} tag */
const row = (onclick, when, what, tag) =>
  h("li", {}, h("button", { onclick }, h("span", {}, h("i", {}, when), what), tag));
