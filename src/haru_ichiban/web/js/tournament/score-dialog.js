// Asks for a table's score, from its organiser or from one of its players.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { SEATS } from "../core/seats.js";
import { askToChoose } from "../ui/dialogs.js";
import { numberField } from "./fields.js";
import { form } from "./form.js";

/** @import { Seat, TablePayload } from "../core/payloads.js" */

/**
 * Returns a form for the score. One that cannot end a game gets the question of who won.
 * @param {TablePayload} table @param {(id: string | null) => string} nameOf
 * @param {(result: {score: Record<Seat, number>, winner?: Seat}) => Promise<unknown>} send
 * @param {TablePayload["score"]} [known] What the fields begin with.
 */
export function scoreForm(table, nameOf, send, known) {
  const [red, yellow] = SEATS.map((seat) =>
    numberField(`${nameOf(table[seat])} (${t(`name.${seat}`)})`, {
      min: 0,
      max: 99,
      value: known?.[seat],
    }),
  );
  async function submit() {
    const score = { red: red.input.valueAsNumber, yellow: yellow.input.valueAsNumber };
    try {
      await send({ score });
    } catch (error) {
      if (/** @type {{code?: string}} */ (error).code !== "impossible_score") throw error;
      const answers = SEATS.map((seat) =>
        t("event.wonAs", { name: nameOf(table[seat]), colour: t(`name.${seat}`) }),
      );
      const answer = await askToChoose(
        t("event.whoWon"),
        t("event.impossible", score),
        answers[0],
        answers[1],
      );
      if (answer) await send({ score, winner: SEATS[answers.indexOf(answer)] });
    }
  }
  return form(
    t("event.saveScore"),
    submit,
    h("div", { class: "row score-fields" }, red.element, yellow.element),
  );
}
