// The table's parts, laid out and drawn from one scene. It decides nothing.

import { h, icon, redraw, set } from "../dom.js";
import { t } from "../i18n.js";
import { titleBlock } from "../pages/title.js";
import { neighbour } from "../pond/geometry.js";
import { PondInput } from "../pond/input.js";
import { Pond } from "../pond/pond.js";
import { otherSeat } from "../types.js";
import { Banner } from "./banner.js";
import { SeatPanel } from "./seat.js";
import { Strip } from "./strip.js";
import { Tray } from "./tray.js";
import { lilyNamed, spoken } from "./words.js";

/** @import { Cast, Phrase } from "./cast.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Hand, Prompt } from "./tray.js" */
/** @import { GameEvent, Position, Seat } from "../types.js" */

/**
 * @typedef {object} Scene
 * @property {string} mode What the table is doing, for styles.
 * @property {Position} position
 * @property {GameEvent[]} past The round's events up to this position.
 * @property {Prompt} prompt
 * @property {GameEvent | null} [event] The event that is being told.
 * @property {Draft | null} [draft]
 * @property {Hand | null} [hand]
 * @property {Phrase | null} [banner]
 */

const ANNOUNCEMENTS_KEPT = 12;

export class TableView {
  pond = new Pond();
  #banner = new Banner();
  #announcer = h("div", { class: "unseen", role: "log" });
  #announced = "";
  #menuButton;
  #strip;
  #seats;

  /**
   * @param {Cast} cast
   * @param {import("../pond/input.js").Handlers & import("./tray.js").HandHandlers & {openMenu: () => void}} handlers
   */
  constructor(cast, handlers) {
    this.input = new PondInput(this.pond.element, handlers);
    this.#strip = new Strip(cast);
    this.#menuButton = h("button", { class: "menu", onclick: handlers.openMenu });
    this.tray = new Tray(handlers, this.#strip.element, this.#menuButton);
    this.#seats = [otherSeat(cast.near), cast.near].map((seat) => ({
      seat,
      panel: new SeatPanel(seat, cast),
    }));
    const [far, near] = this.#seats.map(({ panel }) => panel.element);
    this.pond.element.append(this.#banner.element);
    this.stage = h("div", { class: "stage" }, this.pond.element);
    this.element = h(
      "main",
      { class: "table" },
      titleBlock(),
      far,
      this.stage,
      near,
      this.tray.element,
      this.#announcer,
    );
  }

  /** @param {Seat} seat */
  seatElement(seat) {
    return this.#seats[Number(this.#seats[1].seat === seat)].panel.element;
  }

  /** @param {Scene} scene @param {boolean} lively */
  show(scene, lively) {
    const { position, past, prompt, event = null, draft } = scene;
    set(this.element, { "data-mode": scene.mode, "data-step": position.step });
    this.#showPond(scene, lively);
    const lastSenior = past.findLast((each) => each.kind === "reveal")?.position.senior ?? null;
    for (const { seat, panel } of this.#seats) {
      const due = draft?.choice?.shapes[seat]?.points ?? 0;
      const bidSent = Boolean(draft?.sent && draft.card && draft.seat === seat);
      panel.show(position, { lastSenior, due, lively, bidSent });
    }
    this.#strip.show(position, event);
    this.tray.show(prompt, scene.hand ?? null);
    this.#banner.show(scene.banner ?? null);
    const { round, turn } = position;
    redraw(this.#menuButton, [round, turn], () => [
      icon("menu"),
      t("menu.turn", { turn }),
      h("span", { class: "unseen" }, t("menu.open", { round })),
    ]);
    this.announce(prompt.say, Boolean(draft?.card));
  }

  /**
   * A screen reader hears every event, even one that was skipped.
   * @param {Phrase[]} phrases
   * @param {boolean} secret It names a face-down bid, so it must not stay for the next person.
   */
  announce(phrases, secret = false) {
    const text = spoken(phrases);
    if (!text || text === this.#announced) return;
    this.#announced = text;
    this.#announcer.querySelector("[data-secret]")?.remove();
    this.#announcer.append(h("p", { "data-secret": secret }, text));
    if (this.#announcer.children.length > ANNOUNCEMENTS_KEPT) this.#announcer.firstChild?.remove();
  }

  /** @param {Scene} scene @param {boolean} lively */
  #showPond({ mode, position, past, draft, event }, lively) {
    const open = draft?.sent ? null : draft;
    const { cell: selected = null, targets = [], arrows = [] } = open ?? {};
    const pushing = open?.step === "wind";
    const winds = pushing && selected ? [] : past; // the last gust would be mistaken for an arrow
    const wind = winds.findLast((each) => each.kind === "wind" || each.kind === "calm");
    const marks = {
      preview: draft?.preview,
      selected: selected ?? lilyNamed(event),
      targets: selected || pushing ? [] : targets,
      crowded: selected
        ? [selected, ...arrows.flatMap((way) => neighbour(selected, way) ?? [])]
        : [],
      gust: wind?.cell && wind.direction ? { cell: wind.cell, direction: wind.direction } : null,
    };
    this.pond.show(position, marks, lively);
    this.input.show(position, {
      selected,
      targets,
      pushing,
      covered: mode === "cover" || mode === "race",
      arrows,
      chosen: open?.choice?.direction,
    });
  }
}
