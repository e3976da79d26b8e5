// A position as it is being drawn. It may be anything: the server says what it amounts to.

import { CELLS, ROWS } from "../pond/geometry.js";
import { otherSeat, SEATS } from "../types.js";

/** @import { PondPicture, Seat } from "../types.js" */
/** @import { Standing } from "./server.js" */

/** Each is named as a cell's description is. */
export const TOOLS = /** @type {const} */ ([
  "water",
  "flower.red",
  "flower.yellow",
  "dark",
  "frog.red",
  "frog.yellow",
  "eggs.red",
  "eggs.yellow",
  "double",
]);
/** @typedef {typeof TOOLS[number]} Tool */

/** @type {Tool[]} */
const RIMS = ["eggs.red", "eggs.yellow", "double"];
export const WATERS = 9;

/** @template T @param {(seat: Seat) => T} value @returns {Record<Seat, T>} */
const bySeat = (value) => ({ red: value("red"), yellow: value("yellow") });

/** @template T @param {T[]} list @param {T} item */
const toggled = (list, item) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

export class Sketch {
  /** @type {Record<string, string[]>} The cells of each tool. */
  cells = {};
  /** @type {Seat} */
  seat = "red";
  /** @type {Record<string, string>} */
  rules = {};
  /** @type {string | null} */
  moment = null;
  round = 1;
  score = bySeat(() => 0);
  hands = bySeat(() => /** @type {number[]} */ ([]));
  spent = bySeat(() => /** @type {number[]} */ ([]));

  /** @param {Standing} [standing] What to start from, or else a pond that is all lilies. */
  constructor(standing) {
    this.clearPond();
    if (standing) this.#copy(standing);
  }

  clearPond() {
    this.cells = Object.fromEntries(TOOLS.map((tool) => [tool, []]));
  }

  /** A second tap takes a thing away again. @param {Tool} tool @param {string} cell */
  paint(tool, cell) {
    const isMany = tool === "water" || tool.startsWith("flower");
    const kept = this.cells[tool].filter((each) => isMany || each === cell);
    for (const rival of rivalsOf(tool)) {
      this.cells[rival] = this.cells[rival].filter((each) => each !== cell);
    }
    this.cells[tool] = toggled(kept, cell);
  }

  /** A flower is in one place. @param {"hands" | "spent"} place @param {Seat} seat @param {number} number */
  toggleNumber(place, seat, number) {
    const elsewhere = this[place === "hands" ? "spent" : "hands"];
    elsewhere[seat] = elsewhere[seat].filter((each) => each !== number);
    this[place][seat] = toggled(this[place][seat], number);
  }

  /** The one hand that was given stays with whoever gave it. */
  followSeat() {
    const [seat, other] = [this.seat, otherSeat(this.seat)];
    if (!this.hands[seat].length)
      Object.assign(this.hands, { [seat]: this.hands[other], [other]: [] });
  }

  /** @returns {PondPicture} */
  get picture() {
    const { cells } = this;
    return {
      lilies: CELLS.filter((cell) => !cells.water.includes(cell)),
      flowers: bySeat((seat) => cells[`flower.${seat}`]),
      dark: cells.dark[0],
      double: cells.double[0],
      eggs: bySeat((seat) => cells[`eggs.${seat}`][0]),
      frogs: bySeat((seat) => cells[`frog.${seat}`][0]),
      shapes: {},
    };
  }

  /** What the server takes. */
  toJSON() {
    const { lilies, flowers, dark, double, eggs, frogs } = this.picture;
    const { rules, moment, round, score, hands, spent } = this;
    /** @param {string} cell */
    const sign = (cell) =>
      SEATS.find((seat) => flowers[seat].includes(cell))?.[0].toUpperCase() ??
      (lilies.includes(cell) ? "o" : ".");
    const pond = ROWS.map((row) => row.map(sign).join("")).join("/");
    return { pond, dark, double, eggs, frogs, rules, moment, round, score, hands, spent };
  }

  /** @param {Standing} standing */
  #copy({ position, rules, seat, actors }) {
    const { lilies, flowers, dark, double, eggs, frogs, hands, bids, spent } = position;
    /** @param {(number | null)[]} numbers */
    const known = (numbers) => numbers.flatMap((number) => number || []);
    this.cells.water = CELLS.filter((cell) => !lilies.includes(cell));
    this.cells.dark = dark ? [dark] : [];
    this.cells.double = [double];
    for (const each of SEATS) {
      this.cells[`flower.${each}`] = flowers[each];
      this.cells[`eggs.${each}`] = [eggs[each]];
      this.cells[`frog.${each}`] = frogs ? [frogs[each]] : [];
      this.hands[each] = known([...hands[each], bids[each]]);
      this.spent[each] = known(spent[each]);
    }
    this.seat = seat;
    this.rules = { ...rules };
    this.round = position.round;
    this.score = { ...position.score };
    this.moment = [position.step, ...actors].join(" ");
  }
}

/** What cannot share a cell with this tool's piece. @param {Tool} tool @returns {readonly Tool[]} */
function rivalsOf(tool) {
  if (tool === "water") return TOOLS;
  if (RIMS.includes(tool)) return ["water", ...RIMS];
  const kind = tool.split(".")[0];
  return ["water", ...TOOLS.filter((each) => each.startsWith(kind))];
}
