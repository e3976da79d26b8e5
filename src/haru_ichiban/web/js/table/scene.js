// Turns the table's state into a scene: the position, prompt and buttons to draw.

import { t } from "../core/i18n.js";
import { describeEvent, describeShapes, moveValues } from "./event-text.js";

/** @import { Phrase } from "../core/i18n.js" */
/** @import { EventPayload, PositionPayload, Seat } from "../core/payloads.js" */
/** @import { Hand, PanelButton, Prompt } from "./control-panel.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Players } from "./players.js" */
/** @import { TableFrame, TableState } from "./state.js" */

/**
 * @typedef {object} Scene
 * @property {"choosing" | "sent" | "forced" | "waiting" | "cover" | "race" | "playback" | "replay"
 *   | "round-end" | "over"} mode Styles and tests read it from `data-mode`.
 * @property {PositionPayload} position
 * @property {EventPayload[]} past The round's events up to this position.
 * @property {Prompt} prompt
 * @property {EventPayload | null} [event] The event that is being shown.
 * @property {Draft | null} [draft]
 * @property {Hand | null} [hand]
 * @property {Phrase | null} [banner]
 * @property {Seat | null} [winner] Given only once the result is shown.
 */

/** @param {TableState} state @returns {Scene} */
export function sceneOf(state) {
  const { position, past, draft, replay, playback } = state;
  if (replay.event) {
    const { event, past } = replay;
    const { round, turn } = event.position;
    const prompt = replay.prompt(event, state.players);
    /** @type {Phrase} */
    const banner = ["replay.banner", { round, turn }];
    return { mode: "replay", position: event.position, past, event, prompt, banner };
  }
  const event = playback.playing;
  if (event) {
    const say = describeEvent(event, state.players);
    if (playback.isPaused) return roundEndScene(event, past, say, () => playback.next());
    const buttons = [{ label: t("button.skip"), kind: "subtle", press: () => playback.skip() }];
    const hand = state.hand(null);
    return { mode: "playback", position, past, event, prompt: { say, buttons }, hand };
  }
  if (state.frame.ended) {
    const prompt = state.host.endPrompt();
    return {
      mode: "over",
      position,
      past,
      prompt,
      banner: prompt.banner,
      winner: state.frame.winner,
    };
  }
  const [mode, prompt] = decisionPrompt(state);
  return { mode, position, past, draft, prompt, hand: state.hand(draft) };
}

/**
 * @param {EventPayload} event @param {EventPayload[]} past @param {Phrase[]} say
 * @param {() => void} press Goes on to the next round. @returns {Scene}
 */
export function roundEndScene(event, past, say, press) {
  const { position } = event;
  const buttons = [{ label: t("button.nextRound"), kind: "primary", guarded: true, press }];
  /** @type {Phrase} */
  const banner = ["banner.round", { round: position.round, ...position.score }];
  return { mode: "round-end", position, past, event, prompt: { say, buttons }, banner };
}

/** @param {TableState} state @returns {[Scene["mode"], Prompt]} */
function decisionPrompt(state) {
  const { draft, players, host, frame } = state;
  if (!draft) return [state.race ? "race" : "waiting", host.waiting?.() ?? waiting(frame, players)];
  if (draft.sent) return ["sent", { say: [[state.isOffline ? "wait.unsent" : "wait.sent"]] }];
  if (state.isForced) return ["forced", { say: [["wait.forced"]] }];
  if (draft.step === "bid" && !state.hand(draft)?.active)
    return ["cover", { say: [["ask.pass", { name: players.name(draft.seat) }]] }];
  const press = { confirm: () => state.confirm(), calm: () => state.calm() };
  return ["choosing", draftPrompt(draft, players, press, state.isQuick)];
}

/**
 * Returns the instruction and buttons for a move that is being chosen.
 * @param {Draft} draft @param {Players} players
 * @param {{confirm: () => void, calm: () => void}} press
 * @param {boolean} isQuick Offers Confirm only for a move that is shown unplayed, such as a hint's.
 * @returns {Prompt}
 */
export function draftPrompt(draft, players, press, isQuick = false) {
  const { step, card, calm, action } = draft;
  const label =
    step === "bid" ? t("button.bid", { number: card ?? "" }).trim() : t("button.confirm");
  /** @type {PanelButton[]} */
  const buttons = [];
  if (calm)
    buttons.push({ label: t("button.calm"), press: press.calm, pressed: draft.choice === calm });
  if (!isQuick || (action && !draft.isHeld))
    buttons.push({
      label,
      kind: "primary",
      press: press.confirm,
      disabled: !action,
      guarded: isQuick,
    });
  if (draft.refusal) return { say: [draft.refusal], buttons, refused: true };
  /** @type {Phrase[]} */
  const addressee =
    players.you || draft.choice ? [] : [["ask.address", { name: players.name(draft.seat) }]];
  return { say: [...addressee, ...instruction(draft, players)], buttons };
}

/** @param {Draft} draft @param {Players} players @returns {Phrase[]} */
function instruction({ step, choice, cell, card, options, isHeld, mayPlan, plan }, players) {
  if (choice) {
    const scores = Object.keys(choice.shapes).length > 0;
    const points = scores ? describeShapes(choice.shapes, players, "ask.scores") : [];
    const key = isHeld ? "ask.letGo" : `confirm.${choice.cell ? step : "calm"}`;
    return [[key, moveValues(choice)], ...points];
  }
  if (plan) return [[card ? "plan.confirm" : "plan.chosen", { number: card, cell: plan }]];
  if (card && mayPlan) return [["plan.offer", { number: card }]];
  if (card) return [["confirm.bid", { number: card }]];
  if (cell) return [["ask.direction", { cell }]];
  if (step === "frog") return [[`ask.frog.${options.displaced}`]];
  return [[`ask.${step}`]];
}

/** @param {TableFrame} frame @param {Players} players @returns {Prompt} */
function waiting({ actors, position, computer_ready }, players) {
  if (position.step === "croak") return { say: [["ask.race"]] };
  if (!computer_ready) return { say: [["wait.warming"]] };
  return { say: [[`wait.${position.step}`, { name: players.name(actors[0]) }]] };
}
