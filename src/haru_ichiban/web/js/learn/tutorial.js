// The tutorial: short lessons at the real table, and then a first game with tips.

import { attempt, button, explain, openSheet } from "../dialogs.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { openSettings } from "../pages/settings.js";
import { sitDown } from "../player.js";
import { savePrefs } from "../prefs.js";
import { Cast } from "../table/cast.js";
import { Table } from "../table/table.js";
import { Coach } from "./coach.js";
import { loadLessons, practise } from "./practice.js";
import { shapeKey } from "./shape-key.js";

/** @import { Player } from "../player.js" */
/** @import { Phrase } from "../table/cast.js" */
/** @import { Frame, Prospects } from "../types.js" */
/** @import { Lesson } from "./practice.js" */

/** @param {Player} player */
export function open(player) {
  document.title = `${t("home.learn")} · Haru Ichiban`;
  return attempt(async () => {
    const tutorial = new Tutorial(player, (await loadLessons()).tutorial);
    // The lesson is in the address, so Back and a reload do what one expects.
    addEventListener("hashchange", () => attempt(() => tutorial.begin()));
    await tutorial.begin();
  });
}

class Tutorial {
  #coach = new Coach();
  #cast = new Cast({
    computer: "yellow",
    names: { red: "", yellow: t("learn.teacher") },
    open_hands: false,
  });
  /** @type {Table | undefined} */
  #table;
  /** @type {string[]} */
  #actions = [];
  #index = 0;
  #step = 0;
  #version = 0;
  #player;
  #lessons;

  /** @param {Player} player @param {Lesson[]} lessons */
  constructor(player, lessons) {
    this.#player = player;
    this.#lessons = lessons;
  }

  get #lesson() {
    return this.#lessons[this.#index];
  }

  async begin() {
    const asked = Number(location.hash.slice(1)) - 1;
    const index = this.#lessons[asked] ? asked : 0;
    const prospects = await practise(this.#lessons[index].start, []);
    [this.#index, this.#step, this.#actions] = [index, 0, []];
    const frame = this.#frameOf(prospects, true);
    this.#table ??= this.#layTable(frame);
    this.#table.receive(frame);
  }

  /** @param {Frame} frame */
  #layTable(frame) {
    /** @type {import("../table/table.js").Host} */
    const host = {
      act: (_, action) => this.#act(action),
      finale: () => this.#finale(),
      openMenu: () => openSheet(t("menu.title"), this.#menu()),
      shown: ({ mode }) => this.#instruct(mode),
    };
    const table = new Table(this.#cast, host, frame);
    table.element.prepend(this.#coach.element);
    table.element.append(
      h("section", { class: "side panel", "aria-label": t("menu.title") }, this.#menu()),
    );
    document.body.append(table.element);
    return table;
  }

  #menu() {
    const leave = (/** @type {Event} */ { target }) =>
      target instanceof Element && target.closest("dialog")?.close();
    const lessons = this.#lessons.map(({ id }, index) =>
      h(
        "li",
        {},
        h("a", { href: `#${index + 1}`, onclick: leave }, `${index + 1}. ${t(`learn.${id}`)}`),
      ),
    );
    return h(
      "div",
      { class: "side-content" },
      h("h2", {}, t("learn.lessons")),
      h("ol", { class: "moves lessons" }, ...lessons),
      shapeKey(),
      h(
        "div",
        { class: "links" },
        h("a", { href: "/" }, t("menu.home")),
        button(t("settings.title"), () => openSettings(this.#player), "link"),
      ),
    );
  }

  /** @param {string} mode */
  #instruct(mode) {
    const { id, steps } = this.#lesson;
    const heading = t("learn.heading", {
      number: this.#index + 1,
      total: this.#lessons.length,
      title: t(`learn.${id}`),
    });
    if (mode === "choosing") this.#coach.say(heading, `learn.${steps[this.#step].id}.task`);
    if (mode === "over") this.#coach.say(heading, `learn.${id}.moral`);
  }

  /** @param {string} action @returns {Promise<Phrase | null>} */
  async #act(action) {
    const { start, steps } = this.#lesson;
    const { id, accept, reject, reply = [] } = steps[this.#step];
    if (accept?.includes(action) === false || reject?.includes(action))
      return [`learn.${id}.wrong`];
    const [actions, version] = [[...this.#actions, action], this.#version];
    try {
      for (const answer of reply) {
        actions.push(answer === "*" ? (await practise(start, actions)).choices[0].action : answer);
      }
      const prospects = await practise(start, actions, this.#actions.length);
      if (version !== this.#version) return null; // another lesson has begun meanwhile
      this.#actions = actions;
      this.#step++;
      this.#table?.receive(this.#frameOf(prospects, false));
      return null;
    } catch (error) {
      return ["error.plain", { text: explain(error) }];
    }
  }

  /** A lesson stops at its shape, before the pond is cleared. @param {Prospects} prospects @param {boolean} fresh @returns {Frame} */
  #frameOf(prospects, fresh) {
    const done = this.#step === this.#lesson.steps.length;
    const events = prospects.events.filter((event) => event.kind !== "new_round");
    const position = (done && events.at(-1)?.position) || prospects.position;
    const version = ++this.#version;
    const rest = { rounds: [], race: null, computer_ready: true, decision: `${version}` };
    return {
      ...prospects,
      ...rest,
      events,
      position,
      version,
      fresh,
      ended: done ? "lesson" : null,
    };
  }

  /** @returns {import("../table/tray.js").Prompt} */
  #finale() {
    const isLast = this.#index === this.#lessons.length - 1;
    const press = isLast
      ? () => attempt(() => this.#firstGame())
      : () => location.assign(`#${this.#index + 2}`);
    const label = t(isLast ? "learn.firstGame" : "learn.next");
    return {
      say: [[isLast ? "learn.finished" : "learn.done"]],
      buttons: [{ label, kind: "go", press, guarded: true }],
    };
  }

  async #firstGame() {
    const game = await this.#player.create({
      opponent: "computer",
      seat: "red",
      level: this.#player.welcome.levels[0],
    });
    savePrefs({ tipsIn: game.id });
    sitDown(game);
  }
}
