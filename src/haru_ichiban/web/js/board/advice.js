// The coach's advice: in short above a phone's pond, and in full beside the pond or in a sheet.

import { actionInWords, linePhrases, percent, reasonInWords } from "../coach/words.js";
import { button } from "../dialogs.js";
import { h, icon, redraw, set } from "../dom.js";
import { t } from "../i18n.js";
import { WAYS } from "../pond/geometry.js";
import { howOften, outcomesTable } from "./outcomes.js";

/** @import { Advice } from "../coach/words.js" */
/** @import { Cast } from "../table/cast.js" */
/** @import { Direction } from "../types.js" */
/** @typedef {Advice["actions"][number]} Advised */

/**
 * @typedef {object} Counsel
 * @property {Advice | null} advice
 * @property {string | null} picked The action that is being put together.
 * @property {boolean} forgotten Whether a spent number is unknown.
 * @property {string} status In place of advice.
 * @property {{label: string, press: () => void} | null} offer
 */

const IN_SHORT = 3;
const IN_THE_MIX_FROM = 0.025;

export class AdviceBar {
  #words = h("p");
  #row = h("div", { class: "chips" });
  element = h(
    "section",
    { class: "counsel panel", "aria-label": t("board.advice.short") },
    this.#words,
    this.#row,
  );
  #cast;
  #pick;
  #showAll;

  /** @param {Cast} cast @param {(action: string) => void} pick @param {() => void} showAll */
  constructor(cast, pick, showAll) {
    this.#cast = cast;
    this.#pick = pick;
    this.#showAll = showAll;
  }

  /** @param {Counsel} counsel */
  show({ advice, picked, status, offer }) {
    redraw(this.#words, [advice ?? status, picked], () => {
      if (!advice) return [status];
      const [remark] = remarks(advice, picked, this.#cast);
      return [h("b", {}, ...heading(advice, this.#cast)), remark && ` · ${remark}`];
    });
    redraw(this.#row, advice ?? offer?.label, () => {
      if (!advice) return [offer && button(offer.label, offer.press)];
      const more = t(advice.outcomes ? "board.advice.table" : "board.advice.all");
      const chips = advice.actions.slice(0, IN_SHORT).map((each) => chip(each, this.#pick));
      return [...chips, button(more, this.#showAll, "quiet")];
    });
    markPicked(this.#row, picked);
  }
}

export class AdviceList {
  #heading = h("h2");
  #remarks = h("p", { class: "remarks" });
  #rest = h("div", { class: "ranking" });
  element = h("div", { class: "advice-list" }, this.#heading, this.#remarks, this.#rest);
  #cast;
  #pick;

  /** @param {Cast} cast @param {(action: string) => void} pick */
  constructor(cast, pick) {
    this.#cast = cast;
    this.#pick = pick;
  }

  /** @param {Counsel} counsel */
  show({ advice, picked, status, offer, forgotten }) {
    const basis = advice?.exact ? "exact" : forgotten ? "forgotten" : "estimate";
    const cast = this.#cast;
    redraw(this.#heading, advice, () => (advice ? heading(advice, cast) : [t("board.advice")]));
    redraw(this.#remarks, [advice ?? status, picked], () =>
      advice
        ? [remarks(advice, picked, cast).join(" "), " ", h("small", {}, t(`board.${basis}.hint`))]
        : [status],
    );
    redraw(this.#rest, advice ?? offer?.label, () => {
      if (!advice) return [offer && button(offer.label, offer.press)];
      const rows = advice.actions.map((each) => h("li", {}, row(each, this.#pick)));
      return [h("ol", { class: advice.seat }, ...rows), outcomesTable(advice, cast)];
    });
    markPicked(this.#rest, picked);
  }
}

/** @param {Advice} advice @param {Cast} cast */
const heading = ({ seat, exact }, cast) => [
  t(...cast.about("board.chance", seat)),
  exact && " ",
  exact && h("span", { class: "exact" }, t("board.exact")),
];

/** About the action that is picked, or else the best. @param {Advice} advice @param {string | null} picked @param {Cast} cast */
function remarks({ actions, line }, picked, cast) {
  const one = actions.find(({ action }) => action === picked) ?? actions[0];
  const mix = actions.filter(({ probability }) => probability >= IN_THE_MIX_FROM);
  const shares = mix.map(({ action, probability }) =>
    t("board.mix.share", { number: action.at(-1), share: howOften(probability) }),
  );
  const unseen = actions.indexOf(one) >= IN_SHORT;
  const follows = one.action === line[0] ? linePhrases(line, cast) : [];
  return [
    mix.length > 1 && t("board.mix", { shares: shares.join(", ") }),
    unseen && t("board.worth", { action: actionInWords(one.action), win: percent(one.win) }),
    ...one.reasons.map(reasonInWords),
    ...follows.map((phrase) => t(...phrase)),
    mix.length > 1 && t("board.mix.why"),
  ].filter((remark) => remark !== false);
}

/** @param {Advised} advised @param {(action: string) => void} pick */
function chip({ action, win }, pick) {
  const [seat, verb, target = t(`action.${verb}`), direction] = action.split(" ");
  const arrow = direction ? icon("arrow") : null;
  if (arrow) arrow.style.rotate = `${WAYS[/** @type {Direction} */ (direction)].degrees}deg`;
  return h(
    "button",
    { class: `plain ${seat}`, value: action, onclick: () => pick(action) },
    h("span", { class: "unseen" }, `${actionInWords(action)}: `),
    h("b", { "aria-hidden": true }, target, arrow),
    h("span", {}, percent(win)),
  );
}

/** @param {Advised} advised @param {(action: string) => void} pick */
function row({ action, win, probability }, pick) {
  const share = howOften(probability);
  const element = h(
    "button",
    { value: action, onclick: () => pick(action) },
    h(
      "span",
      {},
      actionInWords(action),
      action.includes(" bid ") && h("small", {}, " · ", t("board.often", { share })),
    ),
    " ",
    h("b", {}, percent(win)),
  );
  element.style.setProperty("--share", `${win * 100}%`);
  return element;
}

/** @param {Element} within @param {string | null} picked */
function markPicked(within, picked) {
  for (const each of within.querySelectorAll("[value]")) {
    set(each, { "aria-pressed": each.getAttribute("value") === picked });
  }
}
