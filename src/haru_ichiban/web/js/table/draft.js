// Holds the move that a player is choosing. It uses no DOM.

/** @import { Phrase } from "../core/i18n.js" */
/** @import { ChoicePayload, Direction, OptionsPayload, Seat } from "../core/payloads.js" */
/** @import { Preview } from "../pond/pond.js" */

/** Turns taps into a legal action or a reason for refusing. It plays nothing itself. */
export class Draft {
  /** @type {number | null} */
  card = null;
  /** @type {string | null} */
  cell = null;
  /** @type {ChoicePayload | null} */
  choice = null;
  /** @type {Phrase | null} Why the last input was refused. */
  refusal = null;
  sent = false;
  /** Whether a lily is being dragged, and letting go of it will play the push. */
  isHeld = false;

  /** @type {string | null} With a bid: where to bloom if it makes this seat senior. */
  plan = null;

  /** @param {OptionsPayload} options @param {Seat} seat */
  constructor(options, seat, mayPlan = false) {
    this.mayPlan = mayPlan;
    this.options = options;
    this.seat = seat;
  }

  get step() {
    return this.options.position.step;
  }

  get action() {
    return this.card ? `${this.seat} bid ${this.card}` : (this.choice?.action ?? null);
  }

  get calm() {
    return this.options.choices.find((choice) => !choice.cell);
  }

  get targets() {
    return this.options.choices.flatMap((choice) => choice.cell ?? []);
  }

  /** The directions in which the selected lily can be pushed. */
  get arrows() {
    return this.options.choices.flatMap((c) => (c.cell === this.cell && c.direction) || []);
  }

  /** @returns {Preview | null} */
  get preview() {
    const seat = this.options.displaced ?? this.seat;
    if (this.plan)
      return { kind: "bloom", seat, cell: this.plan, moves: {}, shapes: {}, isConfirmed: false };
    return this.choice && { ...this.choice, kind: this.step, seat, isConfirmed: this.sent };
  }

  clear() {
    this.card = this.cell = this.choice = this.refusal = null;
    this.sent = this.isHeld = false;
  }

  /** @param {number} number */
  pickCard(number) {
    this.clear();
    this.card = number;
  }

  /** @param {ChoicePayload} choice */
  pick(choice) {
    this.clear();
    this.choice = choice;
    this.cell = choice.cell;
  }

  /** Picks the choice that plays this action, if there is one. @param {string} action */
  pickAction(action) {
    const choice = this.options.choices.find((each) => each.action === action);
    if (choice) this.pick(choice);
  }

  /** @param {string} cell */
  tap(cell) {
    if (this.step === "bid" && this.mayPlan) return this.#togglePlan(cell);
    const wasSelected = this.cell === cell;
    const choice = this.options.choices.find((each) => each.cell === cell);
    this.clear();
    if (this.step === "bid") this.refusal = ["refused.bidFirst"];
    else if (this.step !== "wind") choice ? this.pick(choice) : this.#refuse(cell);
    else if (choice) this.cell = wasSelected ? null : cell;
    else if (this.options.position.lilies.includes(cell))
      this.refusal = ["refused.stuck", { cell }];
    else this.#refuse(`${cell} up`);
  }

  /** @param {string} cell @param {Direction} direction */
  push(cell, direction) {
    const choice = this.options.choices.find((c) => c.cell === cell && c.direction === direction);
    if (choice) return this.pick(choice);
    this.clear();
    if (this.targets.includes(cell)) this.cell = cell;
    this.#refuse(`${cell} ${direction}`);
  }

  /** @param {string} cell */
  #togglePlan(cell) {
    const { lilies, flowers, dark } = this.options.position;
    const isFree =
      lilies.includes(cell) && ![dark, ...flowers.red, ...flowers.yellow].includes(cell);
    this.refusal = isFree ? null : ["plan.refused"];
    if (isFree) this.plan = this.plan === cell ? null : cell;
  }

  /** @param {string} target */
  #refuse(target) {
    const { code, cell } = this.options.refusals[target];
    this.refusal = [`refused.${code}`, { cell }];
  }
}

/**
 * Checks whether a seat has only one legal action, which the table plays by itself.
 * @param {OptionsPayload} frame @param {Seat} seat
 */
export const isForced = ({ position, choices }, seat) =>
  (position.step === "bid" ? position.hands[seat] : choices).length === 1;
