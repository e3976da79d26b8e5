// A pond with one decision to get right. The server's rules play it, and nothing is stored.

import { attempt, button } from "../dialogs.js";
import { fill, h, set, sleep } from "../dom.js";
import { rich, t } from "../i18n.js";
import { practise } from "../learn/practice.js";
import { PondInput } from "../pond/input.js";
import { Pond } from "../pond/pond.js";
import { Cast } from "../table/cast.js";
import { Draft } from "../table/draft.js";
import { paced } from "../table/playback.js";
import { isQuiet, lilyNamed, tell } from "../table/words.js";

/** @import { Phrase } from "../table/cast.js" */
/** @import { Position } from "../types.js" */

/**
 * @typedef {object} Task
 * @property {string} start Red's view.
 * @property {string[]} accept
 * @property {string[]} [reply] How the turn goes on, after any right action.
 */

const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8];
const EVENT_MS = 1300;

export class TaskPond {
  #cast = new Cast({
    computer: "yellow",
    names: { red: "", yellow: t("name.yellow") },
    open_hands: false,
  });
  #pond = new Pond();
  #input = new PondInput(this.#pond.element, {
    tap: (cell) => this.#choose((draft) => draft.tap(cell)),
    push: (cell, direction) => this.#choose((draft) => draft.push(cell, direction)),
  });
  #caption = h("p", { class: "told", "aria-live": "polite" });
  #hand = h("div", { class: "row" });
  #help = button(t("guide.showMe"), () => (this.#played ? this.#begin() : this.#showMe()));
  /** @type {Draft | undefined} */
  #draft;
  /** @type {object | null} The right answer that is being played out. */
  #played = null;
  #name;
  #task;

  /** It loads when it comes into view. @param {string} name @param {Task} task */
  constructor(name, task) {
    this.#name = name;
    this.#task = task;
    const controls = h("div", { class: "answers" }, this.#hand, this.#help);
    this.element = h(
      "div",
      { class: "task", role: "group", "aria-label": t("guide.try"), "data-task": name },
      h("p", { class: "asked" }, h("b", {}, `${t("guide.try")}.`), " ", t(`guide.${name}.task`)),
      h("div", { class: "figure" }, this.#pond.element),
      this.#caption,
      controls,
    );
    set(this.#pond.element, {
      onkeydown: ({ key }) => key === "Escape" && this.#choose((draft) => draft.clear()),
    });
    const watcher = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        watcher.disconnect();
        attempt(() => this.#load());
      },
      { rootMargin: "600px" },
    );
    watcher.observe(this.element);
  }

  async #load() {
    this.#draft = new Draft(await practise(this.#task.start, []), "red");
    const { step, hands } = this.#draft.prospects.position;
    const bids = (step === "bid" ? hands.red : []).map((number) =>
      button(t("button.bid", { number }), () => this.#choose((d) => d.pickCard(number)), "go"),
    );
    fill(this.#hand, ...bids);
    this.#begin();
  }

  #begin() {
    this.#played = null;
    this.#choose((draft) => draft.clear());
  }

  #showMe() {
    attempt(() => this.#play(this.#task.accept[0]));
  }

  /** @param {(draft: Draft) => void} change */
  #choose(change) {
    const draft = this.#draft;
    if (!draft || this.#played) return;
    change(draft);
    const { action, cell, arrows, choice, refusal } = draft;
    if (action && this.#task.accept.includes(action)) return attempt(() => this.#play(action));
    const { position } = draft.prospects;
    const isPushing = position.step === "wind" && cell !== null;
    this.#pond.show(position, { preview: draft.preview, selected: isPushing ? cell : null });
    this.#input.show(position, {
      selected: isPushing ? cell : null,
      targets: draft.targets,
      pushing: isPushing, // until then a swipe scrolls the page
      arrows,
      chosen: choice?.direction,
    });
    if (action) this.#say("wrong", [`guide.${this.#name}.wrong`]);
    else this.#say("open", refusal ?? (cell ? ["ask.direction", { cell }] : prompt(position)));
  }

  /** @param {string} action */
  async #play(action) {
    if (!this.#draft) return;
    const played = {};
    this.#played = played;
    const { start, reply = [] } = this.#task;
    const { events } = await practise(start, [action, ...reply]).catch((error) => {
      this.#begin();
      throw error;
    });
    const shown = events.filter((event) => !isQuiet(event) && event.kind !== "new_round");
    for (const event of shown) {
      if (event !== shown[0]) await sleep(paced(EVENT_MS));
      if (this.#played !== played) return;
      const { position, moves, cell, direction } = event;
      const gust = cell && direction ? { cell, direction } : null;
      this.#pond.slide(moves);
      this.#pond.show(position, { selected: lilyNamed(event), gust });
      this.#input.show(position, {});
      this.#say("playing", ...tell(event, this.#cast));
    }
    if (this.#played === played) this.#say("solved", [`guide.${this.#name}.right`]);
  }

  /** @param {"open" | "wrong" | "playing" | "solved"} state @param {...Phrase} phrases */
  #say(state, ...phrases) {
    set(this.element, { "data-state": state });
    fill(this.#caption, ...phrases.flatMap((phrase) => [...rich(...phrase), " "]));
    this.#help.textContent = t(this.#played ? "example.again" : "guide.showMe");
    for (const bid of this.#hand.children) set(bid, { "aria-disabled": Boolean(this.#played) });
  }
}

/** @param {Position} position @returns {Phrase} */
function prompt({ step, spent }) {
  if (step !== "bid") return [step === "frog" ? "ask.frog.red" : `ask.${step}`];
  const numbers = NUMBERS.filter((number) => !spent.yellow.includes(number));
  return ["guide.unspent", { numbers: numbers.join(", ") }];
}
