// Lessons and examples run on the server's real rules, and nothing is stored.

import { request } from "../api.js";

/** @import { Prospects } from "../types.js" */

/**
 * @typedef {object} LessonStep
 * @property {string} id
 * @property {string[]} [accept] The right actions; with none, any legal one is right.
 * @property {string[]} [reject]
 * @property {string[]} [reply] What the teacher plays then; "*" is its first legal choice.
 */

/** @typedef {{id: string, start: string, steps: LessonStep[]}} Lesson */
/** @typedef {{id: string, start: string, actions: string[], refused?: string, ruling?: boolean}} Example */

/** @returns {Promise<{tutorial: Lesson[], diagrams: Example[], questions: Example[]}>} */
export const loadLessons = () => request("/internal/web/lessons.json");

/** @param {string} start @param {string[]} actions @returns {Promise<Prospects>} */
export const practise = (start, actions, since = 0) =>
  request("/internal/practice", { body: { start, actions, since } });
