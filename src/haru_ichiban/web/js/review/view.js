// The review's page: the graph, the pond at one decision, its verdict, and the summary.

import { playOut } from "../board/play-out.js";
import { percent } from "../coach/words.js";
import { attempt, button } from "../dialogs.js";
import { h, icon, redraw, set } from "../dom.js";
import { choiceOf } from "../forms.js";
import { rich, t } from "../i18n.js";
import { lastLevel } from "../levels.js";
import { Pond } from "../pond/pond.js";
import { Cast } from "../table/cast.js";
import { spoken } from "../table/words.js";
import { SEATS } from "../types.js";
import { Graph } from "./graph.js";
import { balance, everyDecision, gradeTag, turningPoints } from "./summary.js";
import { gradeInWords, playedInWords, verdictPhrases, whenInWords } from "./verdict.js";

/** @import { Player } from "../player.js" */
/** @import { Seat } from "../types.js" */
/** @import { Decision, Report } from "./types.js" */

export class ReviewView {
  #index = 0;
  #showsBetter = false;
  #isTouched = false;
  #graph = new Graph((index) => this.#goTo(index));
  #pond = new Pond();
  #progress = h("p", { class: "progress", role: "status" });
  #verdict = h("section", { class: "verdict", "aria-live": "polite" });
  #summary = h("section", { class: "summary" });
  #better = button(t("report.showBetter"), () => this.#goTo(this.#index, !this.#showsBetter));
  #nextFault = button(t("report.nextFault"), () => this.#goTo(this.#faultAhead() ?? this.#index));
  #again = button(t("report.again"), () => attempt(() => this.#tryAgain()), "go");
  #analyse = h("a", {}, t("report.analyse"));
  #steps = [-1, 1].map((way) => {
    const label = t(way < 0 ? "review.back" : "review.forward");
    const onclick = () => this.#goTo(this.#index + way);
    const attributes = { class: "plain square", "aria-label": label, onclick };
    return h("button", attributes, icon(way < 0 ? "back" : "forward"));
  });
  #report;
  #cast;
  #seat;
  #player;
  #save;

  /** @param {Report} report @param {{player: Player, save: () => Promise<void>, gameUrl: string}} host */
  constructor(report, { player, save, gameUrl }) {
    this.#report = report;
    this.#player = player;
    this.#cast = new Cast(report.setup, report.seat);
    this.#seat = this.#cast.near;
    this.#save = button(t("report.export"), () => attempt(save));
    const sides = choiceOf(
      t("report.follow"),
      SEATS.map((seat) => [seat, icon(seat), h("bdi", {}, this.#cast.name(seat))]),
      this.#seat,
      (seat) => {
        this.#seat = /** @type {Seat} */ (seat);
        this.#draw();
      },
    );
    const back = { href: gameUrl, class: "way-home", "aria-label": t("review.leave") };
    const [earlier, later] = this.#steps;
    document.title = `${t("lamp.review")} · Haru Ichiban`;
    document.body.append(
      h(
        "main",
        { class: "report" },
        h("header", {}, h("a", back, icon("back")), h("h1", {}, t("lamp.review")), sides),
        h("div", { class: "chart" }, this.#graph.element, this.#progress),
        h("div", { class: "stage" }, this.#pond.element),
        h(
          "div",
          { class: "judgement panel" },
          this.#verdict,
          h("div", { class: "row" }, earlier, this.#better, this.#nextFault, later),
        ),
        h("div", { class: "onwards" }, this.#again, this.#analyse),
        this.#summary,
        h("div", { class: "onwards last" }, this.#save, h("a", { href: "/" }, t("menu.home"))),
      ),
    );
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** When all is judged, it turns to the followed seat's worst moment. @param {Report} report */
  receive(report) {
    this.#report = report;
    if (this.#isDone && !this.#isTouched) {
      const own = report.decisions.filter((each) => each.seat === this.#seat && each.verdict.grade);
      const [worst] = own.sort((a, b) => b.verdict.loss - a.verdict.loss);
      this.#index = worst ? report.decisions.indexOf(worst) : 0;
    }
    this.#draw();
  }

  get #isDone() {
    return this.#report.decisions.length === this.#report.total;
  }

  /** Once all is judged, the game's end follows its last decision. */
  get #lastIndex() {
    return Math.max(this.#report.decisions.length - Number(!this.#isDone), 0);
  }

  /** @param {KeyboardEvent} event */
  #onKey({ key, target, altKey, metaKey }) {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const isTaken = altKey || metaKey || target instanceof HTMLInputElement;
    if (way && !isTaken && !document.querySelector("dialog[open]")) this.#goTo(this.#index + way);
  }

  /** @param {number} index */
  #goTo(index, showsBetter = false) {
    this.#isTouched = true;
    this.#index = Math.min(Math.max(index, 0), this.#lastIndex);
    this.#showsBetter = showsBetter;
    this.#draw();
  }

  /** The followed seat's next, going round. */
  #faultAhead() {
    const faults = this.#report.decisions.flatMap(({ seat, verdict }, index) =>
      seat === this.#seat && verdict.grade ? [index] : [],
    );
    return faults.find((index) => index > this.#index) ?? faults.at(0);
  }

  #tryAgain() {
    const { text, seat } = this.#report.decisions[this.#index];
    const { rules, level } = this.#report.setup;
    const rival = level ?? lastLevel(this.#player.welcome.levels);
    return playOut(this.#player, { position: text, rules, seat, level: rival });
  }

  #draw() {
    const [report, index, seat, cast] = [this.#report, this.#index, this.#seat, this.#cast];
    /** @type {Decision | undefined} */
    const decision = report.decisions[index];
    const counts = { done: report.decisions.length, total: report.total };
    this.#progress.textContent = this.#isDone ? "" : t("report.progress", counts);
    this.#showPond(decision);
    this.#graph.show(report, seat, index, this.#showVerdict(decision));
    this.#showButtons(decision);
    const goTo = (/** @type {number} */ to) => {
      this.#goTo(to);
      scrollTo({ top: 0 });
    };
    const sheet = { report, seat, cast, goTo };
    redraw(this.#summary, [seat, counts.done], () =>
      counts.done
        ? [
            ...balance(sheet),
            ...turningPoints(sheet),
            ...(this.#isDone ? everyDecision(sheet) : []),
          ]
        : [],
    );
  }

  /** @param {Decision | undefined} decision */
  #showPond(decision) {
    if (!decision) return this.#pond.show(this.#report.last, {}, false);
    const { position, displaced, seat } = decision;
    const choice = (this.#showsBetter && decision.better) || decision.played;
    const preview = choice && {
      ...choice,
      kind: position.step,
      seat: displaced ?? seat,
      sure: false,
    };
    const gust = choice?.cell &&
      choice.direction && { cell: choice.cell, direction: choice.direction };
    this.#pond.show(position, { preview, gust: gust || null }, false);
  }

  /** Answers with the gist, for a screen reader. @param {Decision | undefined} decision */
  #showVerdict(decision) {
    const [report, seat, cast] = [this.#report, this.#seat, this.#cast];
    const { score } = decision?.position ?? report;
    const when = decision ? whenInWords(decision) : t("report.end");
    const moment = report.accounts[seat].moments.find((m) => m.decisions.includes(this.#index));
    const chance = percent(moment?.chance ?? report.accounts[seat].end);
    const say = decision ? verdictPhrases(report, this.#index, seat, cast) : [];
    const ending = report.winner ? t(...cast.about("games.won", report.winner)) : "";
    const what = decision ? playedInWords(decision, cast) : ending;
    const tally = SEATS.map((each) => h("b", { class: each }, `${score[each]}`));
    redraw(this.#verdict, [this.#index, this.#isDone && !decision, say], () =>
      decision || this.#isDone
        ? [
            h("p", { class: "when" }, when, h("span", {}, t("report.score"), ...tally)),
            h(
              "h2",
              {},
              h("span", {}, what || t("report.unfinished")),
              decision && gradeTag(decision),
            ),
            h("p", {}, ...say.flatMap((phrase) => [...rich(...phrase), " "])),
          ]
        : [h("p", {}, t("hint.thinking"))],
    );
    const gist = spoken([["report.chance", { from: chance }]]);
    return [when, what, decision && gradeInWords(decision), gist].filter(Boolean).join(". ");
  }

  /** @param {Decision | undefined} decision */
  #showButtons(decision) {
    const [earlier, later] = this.#steps;
    set(earlier, { "aria-disabled": this.#index === 0 });
    set(later, { "aria-disabled": this.#index === this.#lastIndex });
    set(this.#better, { disabled: !decision?.better, "aria-pressed": this.#showsBetter });
    set(this.#nextFault, { disabled: this.#faultAhead() === undefined });
    set(this.#again, { disabled: !decision });
    set(this.#save, { disabled: !this.#isDone });
    const address = decision && {
      position: decision.text,
      rules: JSON.stringify(this.#report.setup.rules),
      seat: decision.seat,
    };
    set(this.#analyse, { href: address && `/board#${new URLSearchParams(address)}` });
  }
}
