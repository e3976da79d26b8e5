// Runs the table that games, lessons and puzzles are played at.

import { afterPaint } from "../core/dom.js";
import { prefChanges } from "../core/prefs.js";
import { closeDialogs } from "../ui/dialogs.js";
import { playSound, prepareSound } from "../ui/sound.js";
import { scatterPetals } from "./banner.js";
import { describeEvent } from "./event-text.js";
import { HandCover } from "./hand-cover.js";
import { Keyboard } from "./keyboard.js";
import { MoveList } from "./move-list.js";
import { openPeek } from "./peek.js";
import { Race } from "./race.js";
import { sceneOf } from "./scene.js";
import { TableState } from "./state.js";
import { TableView } from "./view.js";

/** @import { Phrase } from "../core/i18n.js" */
/** @import { EventPayload, Seat } from "../core/payloads.js" */
/** @import { Prompt } from "./control-panel.js" */
/** @import { Players } from "./players.js" */
/** @import { RoundLoader } from "./replay.js" */
/** @import { Scene } from "./scene.js" */
/** @import { TableFrame } from "./state.js" */

/**
 * What a table needs from the page that uses it. The table makes no request itself.
 * @typedef {object} TableHost
 * @property {(seat: Seat, action: string, plan?: string) => Promise<Phrase | null>} act Returns why it was refused, or null.
 * @property {() => Prompt & {banner?: Phrase}} endPrompt
 * @property {() => void} openMenu
 * @property {() => Prompt | null | undefined} [waiting] Replaces the default waiting prompt.
 * @property {(scene: Scene) => void} [onRender]
 * @property {(seat: Seat, ms: number | null) => void} [react] Reports a reaction time in a race.
 * @property {(seat: Seat) => Promise<number[]>} [fetchHand]
 * @property {RoundLoader} [loadRound]
 * @property {boolean} [alwaysConfirms] Keeps Confirm for a player who has turned it off.
 */

/** Connects a `TableState` to its view, the keyboard and the sounds. */
export class Table {
  /** @type {Race | null} */
  #race = null;
  #cover;
  #keyboard;

  /** @param {Players} players @param {TableHost} host @param {TableFrame} frame */
  constructor(players, host, frame) {
    /** @type {TableState} */
    const state = new TableState(players, host, frame, {
      changed: (animated) => this.#draw(animated),
      eventShown: (event, skipped) => this.#announce(event, skipped),
      liliesMoved: (moves) => this.view.pond.slide(moves),
      decisionStarted: () => this.#showRace(),
      refused: () => playSound("refused"),
      beforeSend: afterPaint,
    });
    const handlers = {
      tap: state.tap.bind(state),
      push: state.push.bind(state),
      drop: state.drop.bind(state),
      pickCard: state.pickCard.bind(state),
      peek: () => openPeek(players, async (seat) => host.fetchHand?.(seat) ?? []),
      cancel: () => state.edit((draft) => Object.assign(draft, { plan: null }).clear()),
      stepReplay: state.replay.step.bind(state.replay),
      openMenu: host.openMenu,
    };
    this.state = state;
    this.view = new TableView(players, handlers);
    this.element = this.view.element;
    this.moves = new MoveList(players, (round, at) => state.replay.open(round, at));
    this.#keyboard = new Keyboard(this.view, handlers);
    this.#cover = new HandCover(players, (seat) => state.uncoverHand(seat));
    this.view.pond.element.append(this.#cover.element);
    afterPaint().then(prepareSound);
    prefChanges.addEventListener("change", () => state.update());
    document.addEventListener("visibilitychange", () => state.coverHand());
  }

  /** @param {EventPayload} event @param {boolean} skipped */
  #announce(event, skipped) {
    const { players, frame } = this.state;
    this.view.announce(describeEvent(event, players));
    const isLastRound = frame.winner && event.position.round === frame.position.round;
    if (event.kind === "round_end" && isLastRound) {
      const lost = players.you && players.you !== frame.winner;
      playSound(lost ? "lost" : "won");
      if (!lost) scatterPetals(this.view.pond.element);
    } else if (!skipped) playSound(event.kind);
  }

  #draw(animated = true) {
    const { state } = this;
    const scene = sceneOf(state);
    this.view.show(scene, animated);
    this.#cover.show(scene.mode === "cover" ? state.draft?.seat : undefined, state.decisionKey);
    this.#listMoves();
    this.#keyboard.moveFocus(scene, state.decisionKey);
    state.host.onRender?.(scene);
  }

  #listMoves() {
    const { position, past, frame, replay, hiddenRound } = this.state;
    const { round } = position;
    const over = past.at(-1)?.kind === "round_end";
    const ended = frame.rounds.filter((each) => each.round < round + Number(over));
    const replayed = replay.event?.position;
    const events = replayed ? replay.round : past;
    const open = { round: replayed?.round ?? round, events, turn: replayed?.turn ?? null };
    this.moves.show(ended, round, open, hiddenRound);
  }

  #showRace() {
    const { race, players, host } = this.state;
    this.#race?.close();
    this.#race = race && new Race(race, players, (seat, ms) => host.react?.(seat, ms));
    if (!this.#race) return;
    this.view.pond.element.append(this.#race.element);
    // A race does not wait, so nothing may hide it.
    closeDialogs();
    this.#race.element.scrollIntoView({ block: "center" });
  }
}
