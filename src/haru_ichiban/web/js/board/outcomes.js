// At a bid: the chance to win after each pair of bids.

import { percent } from "../coach/words.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { otherSeat } from "../types.js";

/** A mix is found by iteration, which leaves a trace of every bid in it. @param {number} share */
export const howOften = (share) => percent(Math.round(share * 100) / 100);

/** @param {import("../coach/words.js").Advice} advice @param {import("../table/cast.js").Cast} cast */
export function outcomesTable({ seat, outcomes }, cast) {
  if (!outcomes) return null;
  const other = otherSeat(seat);
  /** @param {string} owner @param {"row" | "col"} scope @param {number} number */
  const bid = (owner, scope, number) => h("th", { scope }, h("b", { class: owner }, `${number}`));
  /** @param {string} percentage */
  const figure = (percentage) => percentage.replace(/\D/g, "");
  /** @param {number} win */
  const outcome = (win) => {
    const cell = h("td", { class: win < 0.5 ? other : seat }, figure(percent(win)));
    cell.style.setProperty("--lead", `${Math.abs(win - 0.5) * 80}%`);
    return cell;
  };
  const rows = outcomes.own.map((number, at) =>
    h("tr", {}, bid(seat, "row", number), ...outcomes.wins[at].map(outcome)),
  );
  const mix = outcomes.other_mix.map((share) => h("td", {}, figure(howOften(share))));
  return h(
    "table",
    { class: "outcomes" },
    h("caption", {}, t("board.outcomes", { name: cast.name(other) })),
    h("thead", {}, h("tr", {}, h("td"), ...outcomes.other.map((n) => bid(other, "col", n)))),
    h("tbody", {}, ...rows),
    h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, t("board.outcomes.mix")), ...mix)),
  );
}
