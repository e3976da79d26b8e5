// What to say, and which buttons to offer, while a seat is choosing or being waited for.

import { t } from "../i18n.js";
import { tellShapes, whereTo } from "./words.js";

/** @import { Cast, Phrase } from "./cast.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Prompt } from "./tray.js" */
/** @import { Frame } from "../types.js" */

/**
 * @param {Draft} draft @param {Cast} cast
 * @param {{confirm: () => void, calm: () => void}} press @returns {Prompt}
 */
export function choosing(draft, cast, press) {
  const { step, card, calm } = draft;
  const ready =
    step === "bid" ? t("button.bid", { number: card ?? "" }).trim() : t("button.confirm");
  const go = { label: ready, kind: "go", press: press.confirm, disabled: !draft.action };
  const calmButton = calm && {
    label: t("button.calm"),
    press: press.calm,
    pressed: draft.choice === calm,
  };
  const buttons = calmButton ? [calmButton, go] : [go];
  if (draft.refusal) return { say: [draft.refusal], buttons, refused: true };
  /** @type {Phrase[]} */
  const address =
    cast.you || draft.choice ? [] : [["ask.address", { name: cast.name(draft.seat) }]];
  return { say: [...address, ...instruction(draft, cast)], buttons };
}

/** @param {Draft} draft @param {Cast} cast @returns {Phrase[]} */
function instruction({ step, choice, cell, card, prospects }, cast) {
  if (choice) {
    const scores = Object.keys(choice.shapes).length > 0;
    const points = scores ? tellShapes(choice.shapes, cast, "ask.scores") : [];
    return [[`confirm.${choice.cell ? step : "calm"}`, whereTo(choice)], ...points];
  }
  if (card) return [["confirm.bid", { number: card }]];
  if (cell) return [["ask.direction", { cell }]];
  if (step === "frog") return [[`ask.frog.${prospects.displaced}`]];
  return [[`ask.${step}`]];
}

/** @param {Frame} frame @param {Cast} cast @returns {Prompt} */
export function waiting({ actors, position, computer_ready }, cast) {
  if (position.step === "croak") return { say: [["ask.race"]] };
  if (!computer_ready) return { say: [["wait.warming"]] };
  return { say: [[`wait.${position.step}`, { name: cast.name(actors[0]) }]] };
}
