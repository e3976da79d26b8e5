// Lays out the table's parts.

import { h, icon, redraw, set } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { otherSeat } from "../core/seats.js";
import { neighbour } from "../pond/geometry.js";
import { PondInput } from "../pond/input.js";
import { Pond } from "../pond/pond.js";
import { titleBlock } from "../ui/page-layout.js";
import { Banner } from "./banner.js";
import { ControlPanel } from "./control-panel.js";
import { mentionedLily, plainText } from "./event-text.js";
import { SeatPanel } from "./seat-panel.js";
import { TurnSteps } from "./turn-steps.js";

/** @import { Phrase } from "../core/i18n.js" */
/** @import { Seat } from "../core/payloads.js" */
/** @import { Handlers } from "../pond/input.js" */
/** @import { HandHandlers } from "./control-panel.js" */
/** @import { Players } from "./players.js" */
/** @import { Scene } from "./scene.js" */

const ANNOUNCEMENTS_KEPT = 12;

/** Draws a scene on the pond, seats and controls. It makes no decisions. */
export class TableView {
  pond = new Pond({ stirs: true });
  #banner = new Banner();
  #announcer = h("div", { class: "visually-hidden", role: "log" });
  #announced = "";
  #menuButton;
  #turnSteps;
  #seats;

  /**
   * @param {Players} players
   * @param {Handlers & HandHandlers & {openMenu: () => void}} handlers
   */
  constructor(players, handlers) {
    this.input = new PondInput(this.pond.element, handlers);
    this.#turnSteps = new TurnSteps(players);
    this.#menuButton = h("button", { class: "menu", onclick: handlers.openMenu });
    this.controlPanel = new ControlPanel(handlers, this.#turnSteps.element, this.#menuButton);
    this.#seats = [otherSeat(players.near), players.near].map((seat) => ({
      seat,
      panel: new SeatPanel(seat, players),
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
      this.controlPanel.element,
      this.#announcer,
    );
  }

  /** @param {Seat} seat */
  seatElement(seat) {
    return this.#seats[Number(this.#seats[1].seat === seat)].panel.element;
  }

  /** @param {Scene} scene @param {boolean} animated */
  show(scene, animated) {
    const { position, past, prompt, event = null, draft } = scene;
    set(this.element, { "data-mode": scene.mode, "data-step": position.step });
    this.#showPond(scene, animated);
    const lastSenior = past.findLast((each) => each.kind === "reveal")?.position.senior ?? null;
    for (const { seat, panel } of this.#seats) {
      const previewed = draft?.choice?.shapes[seat]?.points ?? 0;
      const bidSent = Boolean(draft?.sent && draft.card && draft.seat === seat);
      panel.show(position, {
        lastSenior,
        previewed,
        animated,
        bidSent,
        winner: scene.winner ?? null,
      });
    }
    this.#turnSteps.show(position, event);
    this.controlPanel.show(prompt, scene.hand ?? null);
    this.#banner.show(scene.banner ?? null);
    const { round, turn } = position;
    redraw(this.#menuButton, [round, turn], () => [
      icon("menu"),
      t("menu.turn", { turn }),
      h("span", { class: "visually-hidden" }, t("menu.open", { round })),
    ]);
    this.announce(prompt.say, Boolean(draft?.card || draft?.plan));
  }

  /**
   * Tells screen readers of an event, even one that was skipped.
   * @param {Phrase[]} phrases
   * @param {boolean} secret It names a face-down bid, so the next announcement removes it.
   */
  announce(phrases, secret = false) {
    const text = plainText(phrases);
    if (!text || text === this.#announced) return;
    this.#announced = text;
    this.#announcer.querySelector("[data-secret]")?.remove();
    this.#announcer.append(h("p", { "data-secret": secret }, text));
    if (this.#announcer.children.length > ANNOUNCEMENTS_KEPT) this.#announcer.firstChild?.remove();
  }

  /** @param {Scene} scene @param {boolean} animated */
  #showPond({ mode, position, past, draft, event }, animated) {
    const open = draft?.sent ? null : draft;
    const { cell: selected = null, targets = [], arrows = [] } = open ?? {};
    const pushing = open?.step === "wind";
    const lastWind = past.findLast((each) => each.kind === "wind" || each.kind === "calm");
    // While a push is being chosen, only that push leaves a wake.
    const wind = draft?.step === "wind" && (selected || draft.choice) ? draft.choice : lastWind;
    const marks = {
      preview: draft?.preview,
      selected: selected ?? mentionedLily(event),
      targets: selected || pushing ? [] : targets,
      crowded: selected
        ? [selected, ...arrows.flatMap((direction) => neighbour(selected, direction) ?? [])]
        : [],
      gust: wind,
    };
    this.pond.show(position, marks, animated);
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
