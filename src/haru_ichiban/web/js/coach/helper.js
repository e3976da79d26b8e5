// The coach at a table: hints, threats and warnings, and two friends' agreement to have them.

import { request } from "../api.js";
import { attempt, button, explain } from "../dialogs.js";
import { fill, h, loadStyles } from "../dom.js";
import { toggle } from "../forms.js";
import { loadTexts, t } from "../i18n.js";
import { prefs, savePrefs } from "../prefs.js";
import { otherSeat } from "../types.js";
import { patiently } from "./asking.js";
import { HintCard } from "./card.js";
import { answer, nudge } from "./hint.js";
import { ThreatLayer } from "./threats.js";
import { warnOf } from "./warning.js";

/** @import { Ticket } from "../game/ticket.js" */
/** @import { Cast } from "../table/cast.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Scene } from "../table/view.js" */
/** @import { GameFrame, Seat } from "../types.js" */
/** @import { Speech } from "./card.js" */
/** @import { Advice } from "./words.js" */
/** @typedef {{table: Table, cast: Cast, ticket: Ticket}} Desk */

/** The modes in which the pond is that of the latest frame. */
const SETTLED = ["choosing", "waiting", "cover", "sent", "forced"];

/** @param {Desk} desk */
export async function helperAt(desk) {
  await Promise.all([loadTexts("coach"), loadStyles("coach")]);
  return new Helper(desk);
}

export class Helper {
  /** @type {{occasion: string, advice?: Advice, trouble?: string, isShown?: boolean} | null} */
  #hint = null;
  /** @type {{decision: string | null, threats?: import("./threats.js").Threat[]} | null} */
  #threats = null;
  #layer = new ThreatLayer();
  #switches = h("div", { class: "switches" });
  #card = new HintCard(this.#switches, () => this.#close());
  #switchedFor = "";
  #votes = 0;
  #wasDeclined = false;
  #scene = /** @type {Scene} */ ({});
  #frame = /** @type {GameFrame} */ ({});
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    desk.table.view.pond.element.querySelector(".pieces")?.after(this.#layer.element);
  }

  get #isAllowed() {
    return !this.#frame.ended && (this.#frame.friend?.hints.length ?? 2) === 2;
  }

  /** The decision that a person is making now, if any. */
  get #occasion() {
    const { mode, draft } = this.#scene;
    return mode === "choosing" && draft ? `${this.#frame.decision} ${draft.seat}` : "";
  }

  /** Until a game is assisted, a stray tap on the lamp must not make it so. */
  press() {
    const mayAsk = this.#card.element.isConnected || this.#frame.assisted;
    this.#open();
    if (mayAsk && this.#isAllowed) this.#speech().offer?.press();
    this.#card.focus();
  }

  /** @param {Scene} scene @param {GameFrame} frame */
  shown(scene, frame) {
    this.#scene = scene;
    this.#frame = frame;
    // A bid's hint names a hand, so it must go before the device changes hands.
    if (this.#hint?.occasion !== this.#occasion || !this.#isAllowed) this.#hint = null;
    this.#followVotes();
    if (frame.ended) this.#card.element.remove();
    this.#showThreats();
    this.#draw();
  }

  /** @param {Seat} seat @param {string} action */
  holdsBack(seat, action) {
    const { decision, choices, position } = this.#frame;
    const isForced = (position.step === "bid" ? position.hands[seat] : choices).length === 1;
    if (!prefs.warnings || !this.#isAllowed || isForced) return false;
    return warnOf(this.#post(seat, "warning", { decision, action }));
  }

  #open() {
    if (!this.#card.element.isConnected) this.#desk.table.element.prepend(this.#card.element);
    this.#draw();
  }

  /** Closing on a friend's question answers it. */
  #close() {
    const { friend, seat } = this.#frame;
    if (friend?.hints.length === 1 && friend.hints[0] !== seat) this.#vote(false);
    this.#card.element.remove();
    this.#desk.table.view.input.focus();
  }

  #draw() {
    this.#card.show(this.#speech());
    const state = `${prefs.threats} ${prefs.warnings}`;
    if (state === this.#switchedFor) return;
    this.#switchedFor = state;
    /** @param {"threats" | "warnings"} name */
    const switchOf = (name) =>
      toggle(t(`hint.${name}`), prefs[name], (on) => {
        const next = { ...prefs, [name]: on };
        this.#switchedFor = `${next.threats} ${next.warnings}`;
        savePrefs({ [name]: on });
      });
    const stop = this.#frame.friend && button(t("hint.stop"), () => this.#vote(false), "quiet");
    fill(this.#switches, switchOf("threats"), switchOf("warnings"), stop);
  }

  /** @returns {Speech} */
  #speech() {
    const [hint, heading] = [this.#hint, t("hint.label")];
    if (!this.#isAllowed) return this.#agreement();
    const ask = { label: t("lamp.hint"), press: () => this.#ask() };
    if (!hint) return { heading: t("hint.marks"), offer: this.#occasion ? ask : null };
    const { advice, trouble } = hint;
    if (!advice)
      return { heading, say: [trouble ? ["error.plain", { text: trouble }] : ["hint.thinking"]] };
    if (hint.isShown) return answer(advice, this.#desk.cast);
    const press = () => {
      hint.isShown = true;
      if (!advice.outcomes) this.#desk.table.suggest(advice.actions[0].action);
      this.#draw();
    };
    return { heading, say: [nudge(advice)], offer: { label: t("hint.show"), press } };
  }

  #ask() {
    const seat = this.#scene.draft?.seat ?? this.#desk.cast.near;
    const body = { decision: this.#frame.decision };
    this.#hint = { occasion: this.#occasion };
    const hint = this.#hint;
    const tell = (/** @type {unknown} */ error) => {
      hint.trouble = explain(error);
      this.#draw();
    };
    this.#draw();
    const isWanted = () => this.#hint === hint;
    patiently(() => this.#post(seat, "hint", body), isWanted, tell).then((advice) => {
      hint.advice = advice;
      this.#draw();
    }, tell);
  }

  /** @returns {Speech} */
  #agreement() {
    const { near } = this.#desk.cast;
    const name = this.#desk.cast.name(otherSeat(near));
    const votes = this.#frame.friend?.hints ?? [];
    /** @param {string} state @param {boolean} wanted @returns {Speech} */
    const speech = (state, wanted) => ({
      heading: t("hint.label"),
      say: [[`agree.${state}`, { name }]],
      offer: { label: t(`agree.${state}.button`), press: () => this.#vote(wanted) },
    });
    if (votes.includes(near)) return speech("waiting", false);
    return speech(votes.length ? "asked" : this.#wasDeclined ? "declined" : "off", true);
  }

  #followVotes() {
    const votes = this.#frame.friend?.hints.length ?? 0;
    if (votes < this.#votes) this.#wasDeclined = true;
    if (votes === 1 && !this.#votes) this.#open();
    this.#votes = votes;
  }

  /** @param {boolean} wanted */
  #vote(wanted) {
    return attempt(() => this.#post(this.#desk.cast.near, "hints-wanted", { wanted }));
  }

  #showThreats() {
    const { mode, draft } = this.#scene;
    const { decision } = this.#frame;
    const isDue = prefs.threats && this.#isAllowed && SETTLED.includes(mode);
    if (isDue && this.#threats?.decision !== decision) {
      this.#threats = { decision };
      const ask = () => this.#post(this.#desk.cast.near, "threats", {});
      patiently(ask, () => this.#threats?.decision === decision).then(
        (found) => {
          if (found?.decision !== decision) return;
          this.#threats = found;
          this.#showThreats();
        },
        () => {}, // the game has ended, or a friend has said no, and a frame will tell of it
      );
    }
    // A push that is being chosen has arrows of its own, and moves the lilies.
    const isCovered = draft?.choice || draft?.cell;
    this.#layer.show((isDue && !isCovered && this.#threats?.threats) || null);
  }

  /** @param {Seat} seat @param {string} route @param {object} body */
  #post(seat, route, body) {
    const { id, tokens, token } = this.#desk.ticket;
    return request(`/internal/games/${id}/${route}`, { secret: tokens[seat] ?? token, body });
  }
}
