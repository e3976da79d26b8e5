// Draws the standings and the podium.

import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { showRows } from "../ui/lists.js";
import { namer } from "./wording.js";

/** @import { Child } from "../core/dom.js" */
/** @import { EntrantPayload, StandingPayload, TournamentPayload } from "../core/payloads.js" */

/** @type {Record<StandingPayload["marks"][number], string>} */
const SIGNS = {
  won: "1",
  lost: "0",
  bye: "+",
  won_by_forfeit: "+",
  forfeited: "×",
  no_result: "0",
  playing: "…",
  rested: "–",
  missed: "–",
};

/** Shows a line for each person. Before the first round it is just the list of who has come. */
export class Standings {
  #body = h("tbody");
  element = h(
    "table",
    { class: "standings" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ...["rank", "who", "points", "tieBreaks"].map((key) =>
          h("th", { scope: "col", class: key }, t(`event.${key}`)),
        ),
      ),
    ),
    this.#body,
  );

  /**
   * @param {TournamentPayload} tournament @param {StandingPayload[]} lines
   * @param {((entrant: EntrantPayload) => void) | null} [edit] Makes each name a button.
   */
  show(tournament, lines, edit = null) {
    const [nameOf, hasBegun] = [namer(tournament), tournament.rounds_started > 0];
    const entrants = new Map(tournament.entrants.map((each) => [each.id, each]));
    this.element.toggleAttribute("data-begun", hasBegun);
    this.element.hidden = !lines.length;
    const rows = lines.map((line) => ({
      ...line,
      person: /** @type {EntrantPayload} */ (entrants.get(line.entrant)),
      isYou: line.entrant === tournament.you,
      isEditable: Boolean(edit),
    }));
    showRows(
      this.#body,
      rows,
      ({ entrant }) => entrant,
      ({ person, isYou, ...line }) => {
        const notes = [
          isYou && t("event.you"),
          person.status !== "in" && t("event.withdrawn"),
          person.head_start > 0 && t("event.startsWith", { points: person.head_start }),
          edit && !person.has_device && t("event.noDevice"),
        ].filter(Boolean);
        /** @type {Child[]} */
        const label = [
          h("b", {}, nameOf(person.id)),
          " ",
          h("small", {}, notes.join(" · ")),
          marks(line.marks),
        ];
        const name = edit
          ? h("button", { onclick: () => edit(person) }, ...label)
          : h("div", {}, ...label);
        return [
          h("td", { class: "rank" }, `${line.rank}`),
          h("th", { scope: "row", "data-you": isYou }, name),
          h("td", { class: "points" }, `${line.points}`),
          h("td", { class: "tieBreaks" }, `${line.opponents_points} · ${line.beaten_points}`),
        ];
      },
      "tr",
    );
  }
}

/** @param {StandingPayload["marks"]} rounds */
const marks = (rounds) =>
  h(
    "span",
    { class: "marks" },
    ...rounds.map((mark) => {
      const words = t(`event.mark.${mark}`);
      return h(
        "span",
        { role: "img", "aria-label": words, title: words, "data-mark": mark },
        SIGNS[mark],
      );
    }),
  );

/** Returns the first three ranks, which people may share. @param {TournamentPayload} tournament */
export function podium(tournament) {
  const nameOf = namer(tournament);
  const steps = [1, 2, 3].flatMap((rank) => {
    const lines = tournament.standings.filter((line) => line.rank === rank && line.points);
    const names = lines.map(({ entrant }) => h("b", {}, nameOf(entrant)));
    const block = h(
      "span",
      { class: "block" },
      `${rank}`,
      h("small", {}, t("event.pointsOf", { points: lines[0]?.points })),
    );
    return lines.length
      ? [
          h(
            "li",
            { "data-rank": rank },
            icon(rank === 1 ? "frog-yellow" : rank === 2 ? "red" : "yellow"),
            ...names,
            block,
          ),
        ]
      : [];
  });
  return steps.length
    ? h("ol", { class: "podium", "aria-label": t("event.podium") }, ...steps)
    : null;
}
