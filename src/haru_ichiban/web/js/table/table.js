// Runs a table: plays out the frames that it is given, and hands a person's choices to its host.
// The host is a stored game or a lesson, so nothing here knows the network.

import { afterPaint } from "../dom.js";
import { t } from "../i18n.js";
import { prefChanges } from "../prefs.js";
import { playSound, prepareSound } from "../sound.js";
import { scatterPetals } from "./banner.js";
import { Cover } from "./cover.js";
import { Draft } from "./draft.js";
import { Keyboard } from "./keyboard.js";
import { MoveList } from "./moves.js";
import { openPeek } from "./peek.js";
import { Playback, paced } from "./playback.js";
import { choosing, waiting } from "./prompts.js";
import { Race } from "./race.js";
import { Review } from "./review.js";
import { TableView } from "./view.js";
import { isQuiet, tell } from "./words.js";

/** @import { Cast, Phrase } from "./cast.js" */
/** @import { Hand, Prompt } from "./tray.js" */
/** @import { Scene } from "./view.js" */
/** @import { Direction, Frame, GameEvent, Seat } from "../types.js" */

/**
 * @typedef {object} Host
 * @property {(seat: Seat, action: string) => Promise<Phrase | null>} act Answers with a refusal, or null.
 * @property {() => Prompt & {banner?: Phrase}} finale
 * @property {() => void} openMenu
 * @property {() => Prompt | null | undefined} [waiting] In place of the usual words.
 * @property {(scene: Scene) => void} [shown]
 * @property {(seat: Seat, ms: number | null) => void} [react]
 * @property {(seat: Seat) => Promise<number[]>} [fetchHand]
 * @property {import("./review.js").RoundLoader} [loadRound]
 */

const CHOSEN = ["bloom", "frog", "wind", "calm", "dark"];
const FORCED_MOVE_MS = 700;

export class Table {
  /** @type {GameEvent[]} This round's events, as far as they have been shown. */
  #past = [];
  /** @type {Draft | null} */
  #draft = null;
  /** @type {Race | null} */
  #race = null;
  /** The decision and seat that the draft or race is for. */
  #occasion = "";
  #forcedFor = "";
  #unsent = false;
  #frame;
  #position;
  #cast;
  #host;
  #view;
  #playback;
  #review;
  #cover;
  #keyboard;

  /** @param {Cast} cast @param {Host} host @param {Frame} frame A fresh one. */
  constructor(cast, host, frame) {
    this.#cast = cast;
    this.#host = host;
    this.#frame = frame;
    this.#position = frame.position;
    const fetchHand = async (/** @type {Seat} */ seat) => host.fetchHand?.(seat) ?? [];
    const handlers = {
      tap: this.#tap.bind(this),
      push: this.#push.bind(this),
      pickCard: this.#pickCard.bind(this),
      peek: () => openPeek(cast, fetchHand),
      cancel: this.#cancel.bind(this),
      stepReview: (/** @type {1 | -1} */ way) => this.#review.step(way),
      openMenu: host.openMenu,
    };
    this.#view = new TableView(cast, handlers);
    this.element = this.#view.element;
    this.#keyboard = new Keyboard(this.#view, handlers);
    this.#playback = new Playback({
      show: (event, skipped) => this.#showEvent(event, skipped),
      isOwn: (e) => cast.playsHere(e.by) && CHOSEN.includes(e.verb) && e.seat !== null,
      changed: () => this.#draw(),
    });
    this.#review = new Review(
      async (round) => host.loadRound?.(round) ?? { start: this.#position, events: [] },
      () => this.#shownSoFar(),
      (moves) => {
        this.#view.pond.slide(moves ?? {});
        this.#draw(moves !== undefined);
      },
    );
    this.moves = new MoveList(cast, (round, at) => this.#review.open(round, at));
    this.#cover = new Cover(cast, fetchHand, () => this.#draw());
    this.#view.pond.element.append(this.#cover.element);
    afterPaint().then(prepareSound);
    prefChanges.addEventListener("change", () => this.#draw());
  }

  /** For a host that adds parts of its own. */
  get view() {
    return this.#view;
  }

  /** @param {Frame} frame @param {import("./playback.js").Haste | null} [haste] */
  receive(frame, haste = null) {
    this.#frame = frame;
    if (!frame.fresh) return this.#playback.add(frame.events, haste);
    this.#playback.clear();
    this.#past = frame.events;
    this.#position = frame.position;
    this.#review.close();
  }

  /** Starts stepping through a round. @param {number} round @param {number} at A place in the history. */
  lookBack(round, at) {
    return this.#review.open(round, at);
  }

  redraw() {
    this.#draw();
  }

  /** Draws an action on the pond, as if the person had chosen it. @param {string} action */
  suggest(action) {
    this.#edit((draft) => {
      const choice = draft.prospects.choices.find((each) => each.action === action);
      if (choice) draft.pick(choice);
    });
  }

  /** Whether a move is held up by a lost connection. @param {boolean} unsent */
  showUnsent(unsent) {
    this.#unsent = unsent;
    this.#draw();
  }

  /** @param {GameEvent} event @param {boolean} skipped */
  #showEvent(event, skipped) {
    this.#past = event.kind === "new_round" ? [] : [...this.#past, event];
    this.#position = event.position;
    if (isQuiet(event)) return;
    this.#draft = null;
    if (!this.#review.event) this.#view.pond.slide(event.moves);
    this.#view.announce(tell(event, this.#cast));
    const { winner, position } = this.#frame;
    if (event.kind === "round_end" && winner && event.position.round === position.round) {
      const lost = this.#cast.you && this.#cast.you !== winner;
      playSound(lost ? "lost" : "won");
      if (!lost) scatterPetals(this.#view.pond.element);
    } else if (!skipped) playSound(event.kind);
  }

  #shownSoFar() {
    const { round } = this.#position;
    const first = this.#frame.rounds[0]?.round ?? round;
    return {
      first,
      last: round === this.#sealedRound() ? round - 1 : round,
      shownUpTo: this.#playback.telling?.at ?? Number.POSITIVE_INFINITY,
    };
  }

  /** Where spent numbers are hidden for both, the move list must not give them away. */
  #sealedRound() {
    const { ended, position } = this.#frame;
    return this.#cast.hidesSpent && !ended ? position.round : null;
  }

  #draw(lively = true) {
    const scene = this.#scene();
    this.#view.show(scene, lively);
    this.#cover.show(scene.mode === "cover" ? (this.#draft?.seat ?? null) : null, this.#occasion);
    this.#listMoves();
    this.#keyboard.follow(scene, this.#occasion);
    this.#host.shown?.(scene);
  }

  #listMoves() {
    const { round } = this.#position;
    const over = this.#past.at(-1)?.kind === "round_end";
    const ended = this.#frame.rounds.filter((each) => each.round < round + Number(over));
    const reviewed = this.#review.event?.position;
    const events = reviewed ? this.#review.round : this.#past;
    const open = { round: reviewed?.round ?? round, events, turn: reviewed?.turn ?? null };
    this.moves.show(ended, round, open, this.#sealedRound());
  }

  /** @returns {Scene} */
  #scene() {
    const event = this.#playback.telling;
    if (!event) this.#catchUp();
    const reviewed = this.#review.event;
    if (reviewed) {
      const { position } = reviewed;
      const prompt = this.#review.prompt(reviewed, this.#cast);
      /** @type {Phrase} */
      const banner = ["review.banner", { round: position.round, turn: position.turn }];
      return { mode: "review", position, past: this.#review.past, event: reviewed, prompt, banner };
    }
    const shown = { position: this.#position, past: this.#past };
    if (event) return { ...shown, event, ...this.#telling(event) };
    if (this.#frame.ended) {
      const prompt = this.#host.finale();
      return { ...shown, mode: "over", prompt, banner: prompt.banner };
    }
    return { ...shown, draft: this.#draft, ...this.#deciding() };
  }

  /** @param {GameEvent} event @returns {Omit<Scene, "position" | "past">} */
  #telling(event) {
    const say = tell(event, this.#cast);
    if (this.#playback.halted) {
      const next = {
        label: t("button.nextRound"),
        kind: "go",
        guarded: true,
        press: () => this.#playback.next(),
      };
      const { round, score } = event.position;
      return {
        mode: "round-end",
        prompt: { say, buttons: [next] },
        banner: ["banner.round", { round, ...score }],
      };
    }
    const skip = { label: t("button.skip"), kind: "quiet", press: () => this.#playback.skip() };
    return { mode: "telling", prompt: { say, buttons: [skip] }, hand: this.#hand(null) };
  }

  /** @returns {Omit<Scene, "position" | "past">} */
  #deciding() {
    const draft = this.#draft;
    const hand = this.#hand(draft);
    if (!draft)
      return {
        mode: this.#race ? "race" : "waiting",
        prompt: this.#host.waiting?.() ?? waiting(this.#frame, this.#cast),
        hand,
      };
    if (draft.sent)
      return {
        mode: "sent",
        prompt: { say: [[this.#unsent ? "wait.unsent" : "wait.sent"]] },
        hand,
      };
    if (this.#forcedFor === this.#occasion)
      return { mode: "forced", prompt: { say: [["wait.forced"]] }, hand };
    if (draft.step === "bid" && !hand?.active) {
      return {
        mode: "cover",
        prompt: { say: [["ask.pass", { name: this.#cast.name(draft.seat) }]] },
        hand,
      };
    }
    const press = {
      confirm: () => this.#confirm(),
      calm: () => this.#edit((d) => (d.calm && d.choice !== d.calm ? d.pick(d.calm) : d.clear())),
    };
    return { mode: "choosing", prompt: choosing(draft, this.#cast, press), hand };
  }

  /** @param {Draft | null} draft @returns {Hand | null} */
  #hand(draft) {
    const seat = this.#cast.you ?? draft?.seat;
    if (!seat) return null;
    const bidding = draft?.step === "bid" && !draft.sent;
    const held = (bidding && this.#cover.hand(this.#occasion)) || this.#position.hands[seat];
    const numbers = held.filter((number) => !(draft?.sent && number === draft.card));
    const hidden = numbers.includes(0);
    const mayPeek = hidden && draft?.step !== "bid";
    return { seat, numbers, active: bidding && !hidden, mayPeek, chosen: draft?.card };
  }

  /** Every event has been shown: stand at the latest frame, ready for what it awaits. */
  #catchUp() {
    const frame = this.#frame;
    this.#position = frame.position;
    const seat = this.#nextToChoose();
    const occasion = `${frame.decision} ${seat}`;
    if (occasion === this.#occasion && (this.#draft || !seat)) return;
    this.#occasion = occasion;
    this.#forcedFor = "";
    this.#draft = seat && new Draft(frame, seat);
    this.#race?.close();
    this.#race = null;
    if (frame.race?.due.length) this.#startRace(frame.race);
    if (this.#draft) this.#playIfForced(this.#draft);
  }

  /** A race does not wait, so whatever covers the pond makes way. @param {NonNullable<Frame["race"]>} race */
  #startRace(race) {
    this.#race = new Race(race, this.#cast, (seat, ms) => this.#host.react?.(seat, ms));
    this.#view.pond.element.append(this.#race.element);
    for (const sheet of document.querySelectorAll("dialog")) sheet.close();
    if (this.#review.event) this.#review.close();
  }

  /** At a bid for two, whoever moved last has the device, and so goes first. */
  #nextToChoose() {
    const { actors, position, ended } = this.#frame;
    if (ended || position.step === "croak" || position.step === "draw") return null;
    const people = actors.filter((seat) => this.#cast.playsHere(seat));
    const last = this.#past.findLast((event) => CHOSEN.includes(event.verb))?.by;
    return people.find((seat) => seat === last) ?? people[0] ?? null;
  }

  /** @param {Draft} draft */
  #playIfForced(draft) {
    const { choices, position } = draft.prospects;
    const { hands } = position;
    if ((draft.step === "bid" ? hands[draft.seat] : choices).length !== 1) return;
    this.#forcedFor = this.#occasion;
    setTimeout(async () => {
      const known = draft.step !== "bid" || hands[draft.seat][0] > 0;
      const [card] = (!known && (await this.#host.fetchHand?.(draft.seat))) || hands[draft.seat];
      if (this.#draft !== draft) return;
      if (draft.step === "bid") draft.pickCard(card);
      else draft.pick(choices[0]);
      this.#confirm();
    }, paced(FORCED_MOVE_MS));
  }

  /** Any input first brings the table up to date, so animation never holds a person up. @param {(draft: Draft) => void} change */
  #edit(change) {
    if (this.#review.event) return this.#review.close();
    this.#playback.skip();
    const draft = this.#draft;
    if (!draft || draft.sent || this.#playback.halted || this.#forcedFor) return;
    change(draft);
    if (draft.refusal) playSound("refused");
    this.#draw();
  }

  /** By keyboard, choosing the same thing again confirms it. @param {string} cell @param {boolean} byKey */
  #tap(cell, byKey) {
    if (byKey && this.#draft?.choice?.cell === cell) return this.#confirm();
    // A tap that only skips is not told off for where it landed.
    const skipping = this.#playback.telling !== null;
    this.#edit((draft) => (skipping && !draft.targets.includes(cell)) || draft.tap(cell));
  }

  /** @param {string} cell @param {Direction} direction */
  #push(cell, direction) {
    this.#edit((draft) => draft.step === "wind" && draft.push(cell, direction));
  }

  /** @param {number} number @param {boolean} byKey */
  #pickCard(number, byKey) {
    if (byKey && this.#draft?.card === number) return this.#confirm();
    this.#edit((draft) => {
      const hand = this.#hand(draft);
      if (hand?.active && hand.numbers.includes(number)) draft.pickCard(number);
    });
  }

  #cancel() {
    this.#edit((draft) => draft.clear());
  }

  async #confirm() {
    const draft = this.#draft;
    if (!draft?.action || draft.sent) return;
    draft.sent = true;
    this.#draw();
    await afterPaint();
    if (this.#draft !== draft) return;
    const refusal = await this.#host.act(draft.seat, draft.action);
    if (!refusal) return;
    draft.clear();
    this.#forcedFor = "";
    this.#edit((current) => Object.assign(current, { refusal }));
  }
}
