// Draws the review.

import { boardUrl } from "../analysis/link.js";
import { playOut } from "../analysis/play-out.js";
import { percent } from "../coach/advice-text.js";
import { LineViewer } from "../coach/line-viewer.js";
import { h, icon, redraw, set } from "../core/dom.js";
import { setHistory } from "../core/history.js";
import { richPhrases, t } from "../core/i18n.js";
import { pageUrl } from "../core/paths.js";
import { SEATS } from "../core/seats.js";
import { Pond } from "../pond/pond.js";
import { lastLevel } from "../setup/levels.js";
import { plainText } from "../table/event-text.js";
import { Players } from "../table/players.js";
import { button, isDialogOpen, orShowError } from "../ui/dialogs.js";
import { radioGroup } from "../ui/forms.js";
import { setTitle } from "../ui/page-layout.js";
import { Graph } from "./graph.js";
import { performances } from "./performance.js";
import { balance, everyDecision, gradeTag, turningPoints } from "./summary.js";
import { describeGrade, describePlayed, describeWhen, verdictPhrases } from "./verdict-text.js";

/** @import { DecisionPayload, ReviewPayload, Seat } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

/** Shows the graph, the pond at one decision, its verdict, and the summary. */
export class ReviewView {
  #index = 0;
  #showsBetter = false;
  #hasNavigated = false;
  #graph = new Graph((index) => this.#goTo(index));
  #pond = new Pond();
  #lineViewer = new LineViewer(this.#pond.element, () => this.#draw());
  #why = button(t("line.open"), () => this.#lineOffer()?.press());
  #caption = h("p", { class: "line-caption", "aria-live": "polite" });
  #progress = h("p", { class: "progress", role: "status" });
  #verdict = h("section", { class: "verdict", "aria-live": "polite" });
  #summary = h("section", { class: "summary" });
  #better = button(t("review.showBetter"), () => this.#goTo(this.#index, !this.#showsBetter));
  #nextMistake = button(t("review.nextMistake"), () =>
    this.#goTo(this.#findNextMistake() ?? this.#index),
  );
  #again = button(t("review.again"), () => orShowError(() => this.#tryAgain()), "primary");
  #analyse = h("a", { onclick: () => this.#rememberPlace() }, t("review.analyse"));
  #steps = [-1, 1].map((delta) => {
    const label = t(delta < 0 ? "replay.back" : "replay.forward");
    const onclick = () => this.#goTo(this.#index + delta);
    const attributes = { class: "secondary square", "aria-label": label, onclick };
    return h("button", attributes, icon(delta < 0 ? "back" : "forward"));
  });
  #review;
  #players;
  #seat;
  #player;
  #save;

  /**
   * @param {ReviewPayload} review
   * @param {{player: Player, gameUrl: string, save?: () => Promise<void>, share?: () => Promise<void>}} host
   *   Someone who came by a shared link can neither `save` nor `share`.
   */
  constructor(review, { player, save, share, gameUrl }) {
    this.#review = review;
    this.#player = player;
    this.#players = new Players(review.setup, review.seat);
    // The game is somebody else's, so neither seat is "you".
    if (!save) this.#players.you = null;
    // Back, from the analysis board or another try, returns to the decision that was open.
    const { index, seat = this.#players.near } = history.state?.review ?? {};
    this.#seat = /** @type {Seat} */ (seat);
    this.#index = Math.min(index ?? 0, review.total);
    this.#hasNavigated = index !== undefined;
    this.#save = button(t("review.export"), () => save && orShowError(save));
    const sides = radioGroup(
      t("review.follow"),
      SEATS.map((seat) => [seat, icon(seat), h("bdi", {}, this.#players.name(seat))]),
      this.#seat,
      (seat) => {
        this.#seat = /** @type {Seat} */ (seat);
        this.#draw();
      },
    );
    const back = { href: gameUrl, class: "back-link", "aria-label": t("replay.leave") };
    const [earlier, later] = this.#steps;
    setTitle(t("button.review"));
    document.body.append(
      h(
        "main",
        { class: "review" },
        h("header", {}, h("a", back, icon("back")), h("h1", {}, t("button.review")), sides),
        h("div", { class: "chart" }, this.#graph.element, this.#progress),
        h("div", { class: "stage" }, this.#pond.element),
        h(
          "div",
          { class: "verdict-panel panel" },
          // The buttons come first, so that they stay put however long the verdict is.
          h("div", { class: "row" }, earlier, this.#why, this.#better, this.#nextMistake, later),
          this.#verdict,
          this.#caption,
        ),
        h("div", { class: "review-actions" }, this.#again, this.#analyse),
        this.#summary,
        h(
          "div",
          { class: "review-actions last" },
          save && this.#save,
          share && button(t("review.share"), () => orShowError(share)),
          h("a", { href: pageUrl("/") }, t("menu.home")),
        ),
      ),
    );
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * When the review is complete, it jumps to the followed seat's worst mistake.
   * @param {ReviewPayload} review
   */
  receive(review) {
    this.#review = review;
    if (this.#isDone && !this.#hasNavigated) {
      const own = review.decisions.filter((each) => each.seat === this.#seat && each.verdict.grade);
      const [worst] = own.sort((a, b) => b.verdict.loss - a.verdict.loss);
      this.#index = worst ? review.decisions.indexOf(worst) : 0;
      this.#lineViewer.close();
    }
    this.#draw();
  }

  get #isDone() {
    return this.#review.decisions.length === this.#review.total;
  }

  /** A complete review has one more index, for the game's end. */
  get #lastIndex() {
    return Math.max(this.#review.decisions.length - Number(!this.#isDone), 0);
  }

  /** @param {KeyboardEvent} event */
  #onKey({ key, target, altKey, metaKey }) {
    const delta = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const isTaken = altKey || metaKey || target instanceof HTMLInputElement;
    if (delta && !isTaken && !isDialogOpen()) this.#goTo(this.#index + delta);
  }

  /** @param {number} index */
  #goTo(index, showsBetter = false) {
    this.#hasNavigated = true;
    this.#index = Math.min(Math.max(index, 0), this.#lastIndex);
    this.#showsBetter = showsBetter;
    this.#lineViewer.close();
    this.#draw();
  }

  #rememberPlace() {
    const review = { index: this.#index, seat: this.#seat };
    setHistory("replaceState", { ...history.state, review });
  }

  /** Returns the followed seat's next mistake, wrapping around at the end. */
  #findNextMistake() {
    const mistakes = this.#review.decisions.flatMap(({ seat, verdict }, index) =>
      seat === this.#seat && verdict.grade ? [index] : [],
    );
    return mistakes.find((index) => index > this.#index) ?? mistakes.at(0);
  }

  #tryAgain() {
    this.#rememberPlace();
    const { text, seat } = this.#review.decisions[this.#index];
    const { rules, level } = this.#review.setup;
    const opponentLevel = level ?? lastLevel(this.#player.welcome.levels);
    return playOut(this.#player, { position: text, rules, seat, level: opponentLevel });
  }

  #draw() {
    const [review, index, seat, players] = [this.#review, this.#index, this.#seat, this.#players];
    /** @type {DecisionPayload | undefined} */
    const decision = review.decisions[index];
    const counts = { done: review.decisions.length, total: review.total };
    this.#progress.textContent = this.#isDone ? "" : t("review.progress", counts);
    this.#showPond(decision);
    this.#graph.show(review, seat, index, this.#showVerdict(decision));
    this.#showButtons(decision);
    this.#showLine();
    const goTo = (/** @type {number} */ to) => {
      this.#goTo(to);
      scrollTo({ top: 0 });
    };
    const context = { review, seat, players, goTo };
    redraw(this.#summary, [seat, counts.done], () =>
      counts.done
        ? [
            review.setup.round_limit ? h("p", { class: "help-text" }, t("review.short")) : null,
            ...performances(context),
            ...balance(context),
            ...turningPoints(context),
            ...(this.#isDone ? everyDecision(context) : []),
            h(
              "p",
              { class: "help-text" },
              t("review.engine", { names: review.engines.join(", ") }),
            ),
          ]
        : [],
    );
  }

  #lineOffer() {
    const { decisions, setup } = this.#review;
    const decision = decisions.at(this.#index);
    if (!decision) return null;
    const from = { start: decision.text, rules: setup.rules };
    return this.#lineViewer.offer(decision.verdict.reasons, from);
  }

  /** While a line is on the pond, its caption takes the verdict's place. */
  #showLine() {
    const [offer, { caption }] = [this.#lineOffer(), this.#lineViewer];
    const label = offer?.label ?? t("line.open");
    redraw(this.#why, label, () => [label]);
    set(this.#why, { disabled: !offer });
    redraw(this.#caption, caption, () =>
      caption ? [h("small", {}, caption.heading), ...richPhrases(caption.say)] : [],
    );
  }

  /** @param {DecisionPayload | undefined} decision */
  #showPond(decision) {
    if (!decision) return this.#pond.show(this.#review.last, {}, false);
    const { position, displaced, seat } = decision;
    const choice = (this.#showsBetter && decision.better) || decision.played;
    const preview = choice && {
      ...choice,
      kind: position.step,
      seat: displaced ?? seat,
      isConfirmed: false,
    };
    this.#pond.show(position, { preview, gust: choice }, false);
  }

  /**
   * Shows the verdict, and returns a summary for screen readers.
   * @param {DecisionPayload | undefined} decision
   */
  #showVerdict(decision) {
    const [review, seat, players] = [this.#review, this.#seat, this.#players];
    const { score } = decision?.position ?? review;
    const when = decision ? describeWhen(decision) : t("review.end");
    const moment = review.accounts[seat].moments.find((m) => m.decisions.includes(this.#index));
    const chance = percent(moment?.chance ?? review.accounts[seat].end);
    const say = decision ? verdictPhrases(review, this.#index, seat, players) : [];
    const ending = review.winner ? t(...players.phraseAbout("games.won", review.winner)) : "";
    const what = decision ? describePlayed(decision, players) : ending;
    const tally = SEATS.map((each) => h("b", { class: each }, `${score[each]}`));
    redraw(this.#verdict, [this.#index, this.#isDone && !decision, say], () =>
      decision || this.#isDone
        ? [
            h("p", { class: "when" }, when, h("span", {}, t("review.score"), ...tally)),
            h(
              "h2",
              {},
              h("span", {}, what || t("review.unfinished")),
              decision && gradeTag(decision),
            ),
            h("p", {}, ...richPhrases(say)),
          ]
        : [h("p", {}, t("hint.thinking"))],
    );
    const chanceText = plainText([["review.chance", { from: chance }]]);
    return [when, what, decision && describeGrade(decision), chanceText].filter(Boolean).join(". ");
  }

  /** @param {DecisionPayload | undefined} decision */
  #showButtons(decision) {
    const [earlier, later] = this.#steps;
    set(earlier, { "aria-disabled": this.#index === 0 });
    set(later, { "aria-disabled": this.#index === this.#lastIndex });
    set(this.#better, { disabled: !decision?.better, "aria-pressed": this.#showsBetter });
    set(this.#nextMistake, { disabled: this.#findNextMistake() === undefined });
    set(this.#again, { disabled: !decision });
    set(this.#save, { disabled: !this.#isDone });
    const { rules } = this.#review.setup;
    set(this.#analyse, {
      href: decision && boardUrl({ text: decision.text, seat: decision.seat, rules }),
    });
  }
}
