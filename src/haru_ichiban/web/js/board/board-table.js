// A board at the table: joins the walk through its variations, the entry of a step, and the coach.

import { ThreatLayer } from "../coach/threats.js";
import { openSheet } from "../dialogs.js";
import { h, icon, redraw, set } from "../dom.js";
import { t } from "../i18n.js";
import { prefChanges } from "../prefs.js";
import { Cast } from "../table/cast.js";
import { TableView } from "../table/view.js";
import { finalScore, tell, tellShapes } from "../table/words.js";
import { AdviceBar, AdviceList } from "./advice.js";
import { Adviser } from "./adviser.js";
import { Entry } from "./entry.js";
import { listenForKeys } from "./keys.js";
import { NumberPad } from "./pad.js";
import { BoardPanel } from "./panel.js";
import { stepButton } from "./step-list.js";
import { Walk } from "./walk.js";

/** @import { Scene } from "../table/view.js" */
/** @import { GameEvent, Moves } from "../types.js" */
/** @import { Counsel } from "./advice.js" */
/** @import { Commands } from "./panel.js" */
/** @import { Standing } from "./server.js" */
/** @import { Board } from "./variations.js" */

const HAND = 3;

export class BoardTable {
  /** @type {GameEvent | undefined} A round's end stays on show until it is dismissed. */
  #roundEnd;
  #listening = new AbortController();
  #adviser = new Adviser(() => this.#draw());
  #threats = new ThreatLayer();
  #pad = new NumberPad((number) => this.#edit((entry) => entry.pickNumber(number)));
  #back = h("button", { class: "plain square back", onclick: () => this.#goBack() });
  #forward = h("button", { class: "plain square forward", onclick: () => this.#goForward() });
  /** @type {HTMLDialogElement | undefined} */
  #sheet;
  #board;
  #cast;
  #entry;
  #view;
  #panel;
  #advice;
  #keys;
  #moved;

  /**
   * @param {Board} board @param {Standing} standing @param {Commands} commands
   * @param {(isNew: boolean) => void} moved After each step, with whether it was a new one.
   */
  constructor(board, standing, commands, moved) {
    this.#board = board;
    this.#moved = moved;
    this.#cast = castOf(board);
    this.walk = new Walk(board, standing, {
      arrived: (moves, isNew) => this.#arrive(moves, isNew),
      changed: () => this.#draw(),
    });
    this.#entry = this.#newEntry();
    const handlers = {
      /** @param {string} cell @param {boolean} byKey */
      tap: (cell, byKey) => this.#edit((entry) => entry.tap(cell, byKey)),
      /** @param {string} cell @param {import("../types.js").Direction} way */
      push: (cell, way) =>
        this.#edit(({ draft }) => draft?.step === "wind" && draft.push(cell, way)),
      pickCard: (/** @type {number} */ number) => this.#edit((entry) => entry.pickNumber(number)),
      cancel: () => this.#edit((entry) => entry.clear()),
      step: (/** @type {number} */ way) =>
        this.walk.goTo(way > 0 ? this.walk.next : this.walk.previous),
      peek() {},
      openMenu: () => this.#panel.open(),
    };
    this.#view = new TableView(this.#cast, handlers);
    this.element = this.#view.element;
    this.element.classList.add("board");
    const pick = (/** @type {string} */ action) => {
      this.#sheet?.close();
      this.#edit((entry) => entry.pickAction(action));
    };
    this.#advice = {
      bar: new AdviceBar(this.#cast, pick, () => this.#openAdvice()),
      beside: new AdviceList(this.#cast, pick),
      inSheet: new AdviceList(this.#cast, pick),
    };
    this.#panel = new BoardPanel(this.#cast, this.walk, this.#advice.beside.element, commands);
    this.#view.pond.element.querySelector(".arrows")?.before(this.#threats.element);
    this.#view.tray.controls.prepend(this.#back, this.#forward, this.#pad.element);
    this.element.prepend(this.#advice.bar.element);
    this.element.append(this.#panel.element);
    const { signal } = this.#listening;
    this.#keys = listenForKeys(handlers, signal);
    prefChanges.addEventListener("change", () => this.#draw(), { signal });
  }

  /** Once it is in the document. */
  start() {
    this.#stand();
  }

  stop() {
    this.#listening.abort();
    this.#adviser.want(null);
  }

  #newEntry() {
    return new Entry(this.walk.standing, (actions) => this.walk.enter(actions));
  }

  /** @param {Moves} moves @param {boolean} isNew */
  #arrive(moves, isNew) {
    if (this.#listening.signal.aborted) return;
    const hadFocus = document.activeElement?.closest(".pond, .controls > :not(.square)");
    this.#view.pond.slide(moves);
    // Here no coin or race is known to have settled a croak.
    for (const event of this.walk.events) this.#view.announce(tell(event, this.#cast).slice(0, 1));
    this.#entry = this.#newEntry();
    this.#stand();
    this.#moved(isNew);
    if (hadFocus) this.#focusEntry();
  }

  #stand() {
    const { standing, events, variations } = this.walk;
    const { advised, winner, seat } = standing;
    const isWanted = advised && (advised === seat || !this.#board.following);
    this.#roundEnd = winner ? undefined : events.find((event) => event.kind === "round_end");
    this.#adviser.want(isWanted ? variations.question(variations.current) : null);
    this.#draw();
  }

  #focusEntry() {
    if (!this.#keys.inUse) return;
    if (this.#roundEnd || !(this.#entry.draft || this.#entry.ask)) this.#view.tray.focus("button");
    else if (this.#entry.draft) this.#view.input.focus();
    else this.#pad.focus();
  }

  /** @param {(entry: Entry) => void} change */
  #edit(change) {
    if (this.walk.awaited || this.#roundEnd) return;
    const { ask } = this.#entry;
    this.walk.trouble = "";
    change(this.#entry);
    this.#draw();
    if (ask !== this.#entry.ask) this.#focusEntry();
  }

  /** At a real table, going back from the latest step means that it was entered by mistake. */
  get #undoes() {
    return this.#entry.isHalfway || (this.#board.following && !this.walk.next);
  }

  #goBack() {
    if (this.#entry.isHalfway) this.#edit((entry) => entry.clear());
    else if (this.#undoes) this.walk.undo();
    else this.walk.goTo(this.walk.previous);
  }

  #goForward() {
    const { variations, next } = this.walk;
    const branches = variations.children(variations.current);
    if (branches.length < 2) return this.walk.goTo(next);
    const choices = branches.map((step) =>
      stepButton(step, this.#cast, () => {
        sheet.close();
        this.walk.goTo(step);
      }),
    );
    const sheet = openSheet(t("board.branches"), h("div", { class: "branches" }, ...choices));
  }

  #openAdvice() {
    this.#sheet = openSheet(t("board.advice"), this.#advice.inSheet.element);
  }

  #draw() {
    const scene = this.#scene();
    const counsel = this.#counsel(scene.mode);
    this.#view.show(scene, true);
    this.#showPad(scene.mode);
    this.#showWays();
    this.#threats.show(this.#board.threats && this.#isPlain() ? this.walk.standing.threats : null);
    for (const part of Object.values(this.#advice)) part.show(counsel);
    this.#panel.show();
  }

  /** Whether the pond on show is the position's own. */
  #isPlain() {
    return !this.#roundEnd && !this.#entry.draft?.choice;
  }

  /** @returns {Scene} */
  #scene() {
    const { standing, trouble, awaited } = this.walk;
    const { events, position, winner } = standing;
    const cast = this.#cast;
    if (this.#roundEnd) return { ...this.#endOfRound(this.#roundEnd), past: events };
    const past = events.slice(events.findLastIndex(({ kind }) => kind === "new_round") + 1);
    if (winner) {
      const how = position.shapes[winner]?.name === "five" ? "five" : "points";
      const say = [cast.about(`end.${how}`, winner, finalScore(winner, position.score))];
      const banner = cast.about("banner.wins", winner);
      return { mode: "over", position, past, prompt: { say }, banner };
    }
    const entry = this.#entry;
    const prompt = entry.prompt(cast, (change) => this.#edit(change));
    if (trouble)
      Object.assign(prompt, { say: [["error.plain", { text: trouble }]], refused: true });
    const bids = { ...position.bids };
    for (const { seat } of position.step === "bid" ? standing.asks : []) {
      bids[seat] = entry.picked(seat)[0] ?? bids[seat];
    }
    const mode = awaited ? "sent" : "choosing";
    return { mode, position: { ...position, bids }, past, prompt, draft: entry.draft };
  }

  /** @param {GameEvent} event @returns {Omit<Scene, "past">} */
  #endOfRound(event) {
    const { position } = event;
    const press = () => {
      this.#roundEnd = undefined;
      this.#draw();
      this.#focusEntry();
    };
    const buttons = [{ label: t("button.nextRound"), kind: "go", guarded: true, press }];
    const prompt = { say: tellShapes(position.shapes, this.#cast), buttons };
    const { round, score } = position;
    return {
      mode: "round-end",
      position,
      event,
      prompt,
      banner: ["banner.round", { round, ...score }],
    };
  }

  /** @param {string} mode @returns {Counsel} */
  #counsel(mode) {
    const { advised, seat, position } = this.walk.standing;
    const { following } = this.#board;
    const forgotten = Object.values(position.spent).flat().includes(0);
    const none = { advice: null, picked: null, offer: null, forgotten };
    if (mode === "over" || mode === "round-end")
      return { ...none, status: t(`board.idle.${mode}`) };
    if (advised && (advised === seat || !following)) {
      const { advice, status } = this.#adviser;
      return { ...none, advice, status, picked: this.#entry.action };
    }
    if (following) return { ...none, status: t("board.idle.following") };
    const press = () => this.#edit((entry) => entry.drawAtRandom());
    const offer = position.step === "draw" ? { label: t("board.drawAny"), press } : null;
    return { ...none, status: t("board.idle.chance"), offer };
  }

  /** @param {string} mode */
  #showPad(mode) {
    const { ask } = this.#entry;
    this.#pad.element.hidden = !ask || mode === "round-end";
    if (!ask) return;
    const { seat, numbers } = ask;
    const [chosen, label] = [this.#entry.picked(seat), t(`board.flowers.${seat}`)];
    this.#pad.show({ seat, label, chosen, open: numbers, alone: numbers.length <= HAND });
  }

  #showWays() {
    const { previous, next, variations } = this.walk;
    const undoes = this.#undoes;
    const branches = variations.children(variations.current).length;
    set(this.#back, {
      "aria-label": t(undoes ? "board.undo" : "review.back"),
      "aria-disabled": !previous && !this.#entry.isHalfway,
    });
    redraw(this.#back, undoes, () => [icon("back"), undoes && h("small", {}, t("board.undo"))]);
    set(this.#forward, {
      "aria-label": branches > 1 ? t("board.forks", { count: branches }) : t("review.forward"),
      "aria-disabled": !next,
    });
    redraw(this.#forward, branches, () => [
      icon("forward"),
      branches > 1 && h("small", {}, `${branches}`),
    ]);
  }
}

/** Whoever follows a table is "you"; whoever analyses plays both seats. @param {Board} board */
function castOf({ seat, following }) {
  const setup = { computer: null, names: { red: "", yellow: "" }, open_hands: true };
  const cast = new Cast({ ...setup, opponent: following ? "friend" : "local" }, seat);
  cast.near = seat;
  return cast;
}
