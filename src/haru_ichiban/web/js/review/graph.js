// One seat's chance to win, through the game. A slider lies over it, for fingers and keys alike.

import { h, redraw, set, svg } from "../dom.js";
import { t } from "../i18n.js";
import { otherSeat } from "../types.js";

/** @import { Seat } from "../types.js" */
/** @import { Report } from "./types.js" */

const NOTABLE_LUCK = 0.07;

export class Graph {
  #plot = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true });
  #marks = h("div", { class: "marks", "aria-hidden": true });
  #cursor = h("div", { class: "cursor" });
  #slider = h("input", { type: "range", min: 0, "aria-label": t("report.graph") });
  element = h("div", { class: "graph" }, this.#plot, this.#cursor, this.#marks, this.#slider);

  /** @param {(index: number) => void} goTo */
  constructor(goTo) {
    this.#slider.addEventListener("input", () => goTo(Number(this.#slider.value)));
  }

  /** @param {Report} report @param {Seat} seat @param {number} index @param {string} spoken */
  show(report, seat, index, spoken) {
    const state = [seat, report.decisions.length];
    redraw(this.#plot, state, () => plotOf(report, seat));
    redraw(this.#marks, state, () => marksOf(report, seat));
    set(this.#slider, { max: report.total, "aria-valuetext": spoken });
    this.#slider.value = `${index}`;
    this.#cursor.style.left = `${across(report, index)}%`;
  }
}

/** @param {Report} report @param {number} index */
const across = (report, index) => (100 * index) / Math.max(report.total, 1);

/** @param {number} chance */
const down = (chance) => 100 * (1 - Math.min(Math.max(chance, 0), 1));

/** A loss drops straight down, and luck runs on to the next decision. @param {Report} report @param {Seat} seat */
function plotOf(report, seat) {
  const { moments } = report.accounts[seat];
  const steps = moments.map(({ decisions, chance, skill, luck }) => {
    const [from, to] = [decisions[0], decisions[0] + decisions.length];
    const at = (/** @type {number} */ index, /** @type {number} */ value) =>
      `${across(report, index)},${down(value)}`;
    const points = [at(from, chance), at(from, chance + skill), at(to, chance + skill + luck)];
    return { points, isLucky: Math.abs(luck) >= NOTABLE_LUCK };
  });
  const curve = steps.flatMap((step) => step.points).join(" ");
  const reach = across(report, report.decisions.length);
  const area = (/** @type {Seat} */ owner, /** @type {number} */ edge) =>
    svg("polygon", { class: owner, points: `0,${edge} ${curve} ${reach},${edge}` });
  const lucky = steps.filter((step) => step.isLucky).map((step) => step.points.slice(1));
  const rounds = roundStarts(report).map(({ index }) => `M${across(report, index)},0v100`);
  return [
    area(seat, 100),
    area(otherSeat(seat), 0),
    svg("path", { class: "rule", d: `M0,50h100${rounds.slice(1).join("")}` }),
    svg("polyline", { class: "curve", points: curve }),
    svg("path", { class: "luck", d: lucky.map((ends) => `M${ends.join("L")}`).join("") }),
  ];
}

/** @param {Report} report */
const roundStarts = ({ decisions }) =>
  decisions.flatMap(({ round }, index) =>
    round === decisions[index - 1]?.round ? [] : [{ round, index }],
  );

/** @param {Report} report @param {Seat} seat */
function marksOf(report, seat) {
  /** @param {HTMLElement} element @param {number} index @param {number} top */
  const put = (element, index, top) => {
    Object.assign(element.style, { left: `${across(report, index)}%`, top: `${top}%` });
    return element;
  };
  const faults = report.accounts[seat].moments.flatMap(({ decisions, chance, skill }) =>
    decisions.flatMap((index) => {
      const { verdict, seat: owner } = report.decisions[index];
      if (!verdict.grade || verdict.grade === "inaccuracy") return [];
      const dot = h("b", { class: `dot ${owner} ${verdict.grade}` });
      return [put(dot, decisions[0], down(chance + skill))];
    }),
  );
  const rounds = roundStarts(report).map(({ round, index }) =>
    put(h("i", {}, `${round}`), index, 0),
  );
  return [...rounds, ...faults];
}
