// Keys that work anywhere at the table, and keeping focus on what is to be done next.

/** @import { Scene, TableView } from "./view.js" */

export class Keyboard {
  #inUse = false;
  #followed = "";
  #mode = "";
  #view;

  /**
   * @param {TableView} view
   * @param {{pickCard: (number: number, byKey: boolean) => void, cancel: () => void, stepReview: (way: 1 | -1) => void}} handlers
   */
  constructor(view, handlers) {
    this.#view = view;
    addEventListener("pointerdown", () => {
      this.#inUse = false;
    });
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      this.#inUse = true;
      if (inSheet() || event.altKey || event.ctrlKey || event.metaKey) return;
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (event.key === "Escape") handlers.cancel();
      else if (/^[1-8]$/.test(event.key)) {
        handlers.pickCard(Number(event.key), false);
        focus(view.element.querySelector(".cards [aria-pressed=true]"));
      } else if (way && this.#mode === "review") {
        event.stopPropagation();
        handlers.stepReview(way > 0 ? 1 : -1);
      }
    };
    addEventListener("keydown", onKey, { capture: true });
  }

  /** @param {Scene} scene @param {string} occasion */
  follow({ mode, position }, occasion) {
    this.#mode = mode;
    if (this.#followed === `${mode} ${occasion}`) return;
    this.#followed = `${mode} ${occasion}`;
    if (!this.#inUse || inSheet()) return;
    const view = this.#view;
    if (mode === "cover" || mode === "race") focus(view.element.querySelector(`.${mode} button`));
    else if (["round-end", "over", "review"].includes(mode)) view.tray.focus("button");
    else if (mode === "choosing" && position.step === "bid") view.tray.focus("hand");
    else view.input.focus();
  }
}

const inSheet = () => document.querySelector("dialog[open]") !== null;

/** @param {Element | null} element */
const focus = (element) => element instanceof HTMLElement && element.focus();
