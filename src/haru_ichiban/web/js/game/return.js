// Tells a player who comes back to a game what happened meanwhile. It is loaded on demand.

import { h } from "../core/dom.js";
import { loadTexts, richPhrases, t } from "../core/i18n.js";
import { shortestLimit } from "../setup/setup-text.js";
import { button, openDialog } from "../ui/dialogs.js";
import { missedEvents, summary } from "./missed.js";

/** @import { GameMemory, Memories } from "../core/game-memory.js" */
/** @import { Phrase } from "../core/i18n.js" */
/** @import { FramePayload, PastRoundPayload } from "../core/payloads.js" */
/** @import { PlaybackLimit } from "../table/playback.js" */
/** @import { TableState } from "../table/state.js" */
/** @import { Recent } from "./missed.js" */

/** @typedef {<T extends object>(route: string) => Promise<T>} Get Fetches one of the game's routes. */

/** Under such a limit a round's end closes by itself, so it may have passed unseen. */
const SHORT_LIMIT_S = 600;

await loadTexts("away");

/** @param {FramePayload} frame A fresh one. @param {Get} get @returns {Promise<Recent>} */
export async function loadRecent({ position, rounds, events }, get) {
  const numbers = [
    ...rounds.map(({ round }) => round).filter((n) => n === position.round - 1),
    position.round,
  ];
  const loaded = await Promise.all(
    numbers.map((number) => /** @type {Promise<PastRoundPayload>} */ (get(`rounds/${number}`))),
  );
  const earlier = loaded.slice(0, -1).flatMap((round) => round.events);
  // The open round may have gone on since the frame, so its events are the frame's own.
  return { events: [...earlier, ...events], forced: loaded.flatMap((round) => round.forced) };
}

/**
 * Gives a table its first frame, and plays back what its player has missed.
 * @param {TableState} state @param {FramePayload} frame @param {Recent} recent
 * @param {Memories["shown"] | null} shown @param {PlaybackLimit | null} limit
 */
export function playMissed(state, frame, recent, shown, limit) {
  const missed = missedEvents(recent, shown, state.players);
  if (!missed.length) return state.receive(frame);
  const seen = recent.events.slice(0, -missed.length);
  state.past = seen.slice(seen.findLastIndex(({ kind }) => kind === "new_round") + 1);
  state.receive({ ...frame, fresh: false, events: missed }, limit);
  report(summary(missed, recent.forced, state.players), Boolean(limit && state.players.you));
}

/**
 * Returns a function to call at each render of a timed game. After a spell hidden or offline, it
 * reports what the clock did not wait for.
 * @param {TableState} state @param {GameMemory} memory @param {Get} get
 */
export function absenceWatcher(state, memory, get) {
  /** @type {Memories["shown"] | null} */
  let leftAt = null;
  /** @param {Memories["shown"]} shown */
  async function reportSince(shown) {
    /** @type {FramePayload} */
    const frame = await get("frame");
    const recent = await loadRecent(frame, get);
    const paragraphs = summary(
      missedEvents(recent, shown, state.players),
      recent.forced,
      state.players,
    );
    if (!frame.race) report(paragraphs, shortestLimit(frame.setup) < SHORT_LIMIT_S);
  }
  return () => {
    if (document.hidden || state.isOffline) leftAt ??= memory.get("shown");
    else if (leftAt) {
      reportSince(leftAt).catch(() => {}); // the table itself reports a game that has gone
      leftAt = null;
    }
  };
}

/**
 * Sends a move that an earlier tab left unsent, and shows it as sent if its decision is open.
 * @param {TableState} state @param {Memories["unsent"]} move
 * @param {() => Promise<Phrase | null>} send Returns why it was refused, or null.
 */
export async function resend(state, { decision, action }, send) {
  const [seat, verb, number] = action.split(" ");
  const isOpen = decision === state.frame.decision && !state.isForced;
  const draft = isOpen && state.draft?.seat === seat ? state.draft : null;
  if (draft) {
    if (verb === "bid") draft.pickCard(Number(number));
    else draft.pickAction(action);
    draft.sent = true;
    state.update();
  }
  const refusal = await send();
  if (!refusal) return;
  draft?.clear();
  state.update();
  openReport([[["away.unsent"], refusal]]);
}

/**
 * Opens the summary, unless playback says all of it.
 * @param {ReturnType<typeof summary>} paragraphs @param {boolean} isHurried
 */
function report(paragraphs, isHurried) {
  if (paragraphs.some(({ isForced }) => isForced || isHurried))
    openReport(paragraphs.map(({ say }) => say));
}

/** @param {Phrase[][]} paragraphs */
function openReport(paragraphs) {
  const close = button(t("away.close"), () => dialog.close(), "primary");
  const texts = paragraphs.map((say) => h("p", {}, ...richPhrases(say)));
  const dialog = openDialog(t("away.title"), ...texts, h("div", { class: "row" }, close));
  close.focus();
}
