// Holds the table's state and input logic. It uses no DOM, so Node can test it.

import { sleep } from "../core/dom.js";
import { prefs } from "../core/prefs.js";
import { Draft, isForced } from "./draft.js";
import { isSilent } from "./event-text.js";
import { Playback, paced } from "./playback.js";
import { Replay } from "./replay.js";

/** @import { Direction, EventPayload, FramePayload, ScenePayload, Seat } from "../core/payloads.js" */
/** @import { Moves } from "../pond/pond.js" */
/** @import { Hand } from "./control-panel.js" */
/** @import { PlaybackLimit } from "./playback.js" */
/** @import { Players } from "./players.js" */
/** @import { TableHost } from "./table.js" */

/**
 * The part of a frame that a table needs. Lessons and puzzles make their own.
 * @typedef {ScenePayload & {ended: string | null} & Pick<FramePayload,
 *   "decision" | "fresh" | "winner" | "rounds" | "race" | "computer_ready">} TableFrame
 */

/**
 * @typedef {object} StateListener
 * @property {(animated?: boolean) => void} changed
 * @property {(event: EventPayload, skipped: boolean) => void} eventShown
 * @property {(moves: Moves) => void} liliesMoved
 * @property {() => void} decisionStarted
 * @property {() => void} refused
 * @property {() => Promise<void>} beforeSend
 */

const CHOSEN_VERBS = ["bloom", "frog", "wind", "calm", "dark"];
const FORCED_MOVE_MS = 700;
/** A tap that comes this soon after a choice appears was aimed at what stood there before. */
const TOO_SOON_MS = 300;

/** Tracks how far the game has been shown, and the move that the player is choosing. */
export class TableState {
  /** @type {EventPayload[]} This round's events that have been shown. */
  past = [];
  /** @type {Draft | null} */
  draft = null;
  /** @type {TableFrame["race"]} */
  race = null;
  /** Identifies the decision and seat that the draft or race is for. */
  decisionKey = "";
  isForced = false;
  isOffline = false;
  /** @type {{decisionKey: string, numbers?: number[]} | null} */
  #uncovered = null;
  #isTooSoon = false;
  #tooSoonTimer = 0;
  #listener;

  /**
   * @param {Players} players @param {TableHost} host @param {TableFrame} frame
   * @param {StateListener} listener
   */
  constructor(players, host, frame, listener) {
    this.players = players;
    this.host = host;
    this.frame = frame;
    this.position = frame.position;
    this.#listener = listener;
    this.playback = new Playback({
      show: (event, skipped) => this.#showEvent(event, skipped),
      isOwn: (e) => players.playsHere(e.by) && CHOSEN_VERBS.includes(e.verb) && e.seat !== null,
      changed: () => this.update(),
    });
    this.replay = new Replay(
      async (round) => host.loadRound?.(round) ?? { start: this.position, events: [] },
      () => this.#replayBounds(),
      (moves) => {
        listener.liliesMoved(moves ?? {});
        this.#holdOffTaps();
        this.update(moves !== undefined);
      },
    );
  }

  /**
   * Queues a frame's events, or jumps straight to a `fresh` frame.
   * @param {TableFrame} frame @param {PlaybackLimit | null} [limit]
   */
  receive(frame, limit = null) {
    this.frame = frame;
    if (!frame.fresh) return this.playback.add(frame.events, limit);
    this.playback.clear();
    this.past = frame.events;
    this.position = frame.position;
    this.replay.close();
  }

  /** Starts the next decision if playback has ended, and notifies the listener. */
  update(animated = true) {
    if (this.replay.event) this.#uncovered = null; // both players may be looking at a replay
    if (!this.playback.playing) this.#catchUp();
    this.#listener.changed(animated);
  }

  /** Whether a move is played as soon as it is chosen, with no Confirm. */
  get isQuick() {
    return !prefs.confirm && !this.host.alwaysConfirms;
  }

  /** The round whose bids may not be looked up, in a game that hides spent numbers. */
  get hiddenRound() {
    const { ended, position } = this.frame;
    return this.players.hidesSpent && !ended ? position.round : null;
  }

  /**
   * Returns the hand to show, where 0 is a face-down flower.
   * @param {Draft | null} draft @returns {Hand | null}
   */
  hand(draft) {
    const seat = this.players.you ?? draft?.seat;
    if (!seat) return null;
    const bidding = draft?.step === "bid" && !draft.sent;
    const uncovered = this.#uncovered?.decisionKey === this.decisionKey && this.#uncovered.numbers;
    const held = (bidding && uncovered) || this.position.hands[seat];
    const numbers = held.filter((number) => !(draft?.sent && number === draft.card));
    const hidden = numbers.includes(0);
    const mayPeek = hidden && draft?.step !== "bid";
    return { seat, numbers, active: bidding && !hidden, mayPeek, chosen: draft?.card };
  }

  /** Fetches a hand and shows it for the current bid only. @param {Seat} seat */
  async uncoverHand(seat) {
    /** @type {{decisionKey: string, numbers?: number[]}} */
    const asked = { decisionKey: this.decisionKey };
    this.#uncovered = asked; // if the hand is covered again meanwhile, the answer is dropped
    asked.numbers = (await this.host.fetchHand?.(seat)) ?? [];
    this.update();
  }

  /** @param {boolean} isOffline */
  setOffline(isOffline) {
    this.isOffline = isOffline;
    this.update();
  }

  coverHand() {
    this.#uncovered = null;
    this.update();
  }

  /**
   * Changes the draft. It first skips playback, so that animation never blocks input.
   * @param {(draft: Draft) => void} change
   * @param {boolean} plays Whether to play the move, if the change completes one.
   */
  edit(change, plays = false) {
    if (this.replay.event) return this.replay.close();
    this.playback.skip();
    const { draft } = this;
    if (!draft || draft.sent || this.playback.isPaused || this.isForced) return;
    change(draft);
    if (draft.refusal) this.#listener.refused();
    if (plays && draft.action && !draft.isHeld) this.confirm();
    else this.update();
  }

  /**
   * By keyboard, choosing the same cell again confirms it.
   * @param {string} cell @param {boolean} byKey
   */
  tap(cell, byKey) {
    const isStray = this.playback.playing !== null || (this.isQuick && this.#isTooSoon);
    if (byKey && !isStray && this.draft?.choice?.cell === cell) return this.confirm();
    // A tap that was not meant for this decision gets no error message.
    this.#choose((draft) => (isStray && !draft.targets.includes(cell)) || draft.tap(cell));
  }

  /** @param {number} number @param {boolean} byKey */
  pickCard(number, byKey) {
    if (byKey && !this.isQuick && this.draft?.card === number) return this.confirm();
    this.#choose((draft) => {
      const hand = this.hand(draft);
      if (hand?.active && hand.numbers.includes(number)) draft.pickCard(number);
      else if (this.isQuick) draft.clear(); // or a wrong key would play the move that is shown
    });
  }

  /** @param {string} cell @param {Direction} direction @param {boolean} [byDrag] */
  push(cell, direction, byDrag = false) {
    if (this.draft?.step !== "wind") return;
    this.#choose((draft) => {
      draft.push(cell, direction);
      draft.isHeld = byDrag && this.isQuick;
    });
  }

  /** Lets go of a dragged lily. @param {boolean} isBack Whether it was dragged back to its place. */
  drop(isBack) {
    if (!this.draft?.isHeld) return;
    this.#choose((draft) => (isBack ? draft.clear() : Object.assign(draft, { isHeld: false })));
  }

  /** Chooses to push nothing. Where Confirm is needed, doing so again undoes that. */
  calm() {
    this.#choose((draft) => {
      const isUndone = draft.choice === draft.calm && !this.isQuick;
      if (draft.calm && !isUndone) draft.pick(draft.calm);
      else draft.clear();
    });
  }

  /** Sends the draft to the host, and reopens it if the host refuses. */
  async confirm() {
    const { draft } = this;
    if (!draft?.action || draft.sent) return;
    draft.sent = true;
    this.#uncovered = null; // the device may have been passed on by the time a refusal comes
    this.update();
    await this.#listener.beforeSend();
    if (this.draft !== draft) return;
    const plan = draft.plan ? `${draft.seat} bloom ${draft.plan}` : undefined;
    const refusal = await this.host.act(draft.seat, draft.action, plan);
    if (!refusal) return;
    draft.clear();
    this.isForced = false;
    this.#holdOffTaps(); // a warning's button may have been tapped twice
    this.edit((current) => Object.assign(current, { refusal }));
  }

  /**
   * Makes the player's own change to the draft, which in quick play also plays the move. There, an
   * input during playback only skips it, and one that comes too soon only shows its move.
   * @param {(draft: Draft) => void} change
   */
  #choose(change) {
    if (!this.isQuick) return this.edit(change);
    if (this.playback.playing) return this.edit(() => {});
    if (!this.#isTooSoon) return this.edit(change, true);
    this.#holdOffTaps();
    this.edit(change);
  }

  #holdOffTaps() {
    clearTimeout(this.#tooSoonTimer);
    this.#isTooSoon = true;
    this.#tooSoonTimer = setTimeout(() => {
      this.#isTooSoon = false;
    }, TOO_SOON_MS);
  }

  /** @param {EventPayload} event @param {boolean} skipped */
  #showEvent(event, skipped) {
    this.past = event.kind === "new_round" ? [] : [...this.past, event];
    this.position = event.position;
    if (isSilent(event)) return;
    this.draft = null;
    if (!this.replay.event) this.#listener.liliesMoved(event.moves);
    this.#listener.eventShown(event, skipped);
  }

  #replayBounds() {
    const { round } = this.position;
    return {
      first: this.frame.rounds[0]?.round ?? round,
      last: round === this.hiddenRound ? round - 1 : round,
      shownUpTo: this.playback.playing?.at ?? Number.POSITIVE_INFINITY,
    };
  }

  #catchUp() {
    const { frame } = this;
    this.position = frame.position;
    const seat = this.#nextToChoose();
    const decisionKey = `${frame.decision} ${seat}`;
    if (decisionKey === this.decisionKey && (this.draft || !seat)) return;
    this.decisionKey = decisionKey;
    this.isForced = seat !== null && isForced(frame, seat);
    this.draft = seat && new Draft(frame, seat, this.players.mayPlan);
    this.race = frame.race?.due.length ? frame.race : null;
    this.#holdOffTaps();
    this.#listener.decisionStarted();
    if (this.race && this.replay.event) this.replay.close();
    if (this.draft && this.isForced) this.#playForced(this.draft);
  }

  /** When two share a device, whoever moved last is holding it, and so bids first. */
  #nextToChoose() {
    const { actors, position, ended } = this.frame;
    if (ended || position.step === "croak" || position.step === "draw") return null;
    const local = actors.filter((seat) => this.players.playsHere(seat));
    const last = this.past.findLast((event) => CHOSEN_VERBS.includes(event.verb))?.by;
    return local.find((seat) => seat === last) ?? local[0] ?? null;
  }

  /** @param {Draft} draft */
  async #playForced(draft) {
    const { choices, position } = draft.options;
    const hand = position.hands[draft.seat];
    await sleep(paced(FORCED_MOVE_MS));
    const known = draft.step !== "bid" || hand[0] > 0;
    const [card] = (!known && (await this.host.fetchHand?.(draft.seat))) || hand;
    if (this.draft !== draft) return;
    if (draft.step === "bid") draft.pickCard(card);
    else draft.pick(choices[0]);
    this.confirm();
  }
}
