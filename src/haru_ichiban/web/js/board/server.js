// What the board asks of the server, and its answers. `server/board.py` makes them.

import { request } from "../api.js";

/** @import { Threat } from "../coach/threats.js" */
/** @import { Advice } from "../coach/words.js" */
/** @import { Prospects, Seat, Step } from "../types.js" */
/** @typedef {Record<string, string>} Rules */
/** @typedef {{start?: string, rules: Rules, actions: string[], seat?: Seat | null}} Line */
/** @typedef {{seat: Seat, numbers: number[], count: number}} Ask So many of these numbers. */

/**
 * @typedef {Prospects & {
 *   seat: Seat, rules: Rules, reached: string, implied: string[], text: string, asks: Ask[],
 *   advised: Seat | null, threats: Threat[],
 * }} Standing
 */

/** @typedef {{actions: string[], round: number, turn: number, reached?: string}} Entered */
/** @typedef {{start: string, rules: Rules, seat: Seat, steps?: Entered[]}} Opening */
/** @typedef {{code: string, details: Record<string, any>}} Fault */
/** @typedef {{name: string, step: Step, actors: Seat[], turn: number, held: number, spent: number}} Moment */
/** @typedef {{moments: Moment[], moment: string | null, text: string | null, fault: Fault | null}} Inference */

/** @param {string} route @param {object} body */
const ask = (route, body) => request(`/internal/board/${route}`, { body });

/** @param {Line} line @returns {Promise<Standing>} */
export const standingAfter = (line) => ask("position", line);

/** @param {Line} line @returns {Promise<Advice>} */
export const adviceAfter = (line) => ask("advice", line);

/** @param {object} sketch @returns {Promise<Inference>} */
export const infer = (sketch) => ask("sketch", sketch);

/** @param {string} text @returns {Promise<Opening>} */
export const readPasted = (text) => ask("paste", { text });

/** @param {Omit<Line, "seat">} line @returns {Promise<Blob>} */
export const recordOf = (line) => ask("record", line);
