// Draws a round's tables.

import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { pageUrl } from "../core/paths.js";
import { SEATS } from "../core/seats.js";
import { tableNote } from "./wording.js";

/** @import { TablePayload } from "../core/payloads.js" */

/**
 * Returns a table's number, and a line for each seat with its name and score.
 * @param {TablePayload} table @param {(id: string | null) => string} nameOf
 */
export function tableCells(table, nameOf) {
  const score = table.score ?? table.live?.score;
  const lines = SEATS.filter((seat) => table[seat]).map((seat) =>
    h(
      "p",
      { class: "side-line", "data-won": table.winner === seat },
      table.yellow && icon(seat),
      table.yellow && h("span", { class: "visually-hidden" }, `${t(`name.${seat}`)}: `),
      h("span", { class: "who-plays" }, nameOf(table[seat])),
      table.winner === seat && icon("done"),
      table.winner === seat && h("span", { class: "visually-hidden" }, t("event.mark.won")),
      table.yellow && h("span", { class: "points" }, `${score?.[seat] ?? ""}`),
    ),
  );
  const number = h("b", { class: "table-number" }, table.yellow && `${table.table}`);
  return [number, h("div", {}, ...lines, h("small", {}, tableNote(table, nameOf)))];
}

/** Returns the link that shows a table's game. @param {TablePayload} table */
export function watchLink({ game, table }) {
  const label = t("event.watch", { table });
  const href = pageUrl(`/game/${game}`);
  return h(
    "a",
    { class: "link-button watch", href, "aria-label": label, title: label },
    icon("eye"),
  );
}
