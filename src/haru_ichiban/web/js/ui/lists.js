// Builds the sections and rows of pages that list people.

import { h, redraw } from "../core/dom.js";
import { isolate, t } from "../core/i18n.js";
import { pageUrl } from "../core/paths.js";
import { button, orShowError } from "./dialogs.js";

/** @import { Child } from "../core/dom.js" */

/** @param {string} key The heading's. @param {...Child} content */
export const section = (key, ...content) =>
  h("section", { class: "panel section" }, h("h2", {}, t(key)), ...content);

/** @param {string} label @param {string} path */
export const linkButton = (label, path, kind = "secondary") =>
  h("a", { class: `link-button ${kind}`, href: pageUrl(path) }, label);

/**
 * Returns a button that ignores taps while its task runs, and reports the task's failure.
 * @param {string} label @param {() => Promise<unknown>} task @param {string} [kind]
 */
export function busyButton(label, task, kind) {
  let isBusy = false;
  async function press() {
    if (isBusy) return;
    isBusy = true;
    await orShowError(task);
    isBusy = false;
  }
  return button(label, press, kind);
}

/** Returns what to call another player. @param {string} name @param {boolean} isBot */
export function nameOf(name, isBot) {
  const shown = isolate(name.trim()) || t("name.guest");
  return isBot ? t("name.bot", { name: shown }) : shown;
}

/** Returns the cells of a row: two lines of text, and controls. @param {Child} title @param {Child} detail @param {...Child} controls */
export const rowCells = (title, detail, ...controls) => [
  h("div", {}, h("b", {}, title), detail && h("small", {}, detail)),
  ...controls,
];

/** @type {WeakMap<Element, Map<string, Element>>} */
const rowsOf = new WeakMap();

/**
 * Shows a row for each item. A row that has not changed is left alone, with any press on it.
 * @template T
 * @param {Element} list @param {T[]} items @param {(item: T) => string} keyOf
 * @param {(item: T) => Child[]} draw @param {"li" | "tr"} [tag]
 */
export function showRows(list, items, keyOf, draw, tag = "li") {
  const rows = new Map(items.map(keyOf).map((key) => [key, rowsOf.get(list)?.get(key) ?? h(tag)]));
  rowsOf.set(list, rows);
  for (const item of items) redraw(rows.get(keyOf(item)) ?? h(tag), item, () => draw(item));
  redraw(list, [...rows.keys()], () => [...rows.values()]);
}
