// A text is looked up by key. `{name}` takes a value, and `*stars*` mark bold.

import { request } from "./api.js";
import { h } from "./dom.js";
import { prefs } from "./prefs.js";

/** @typedef {Record<string, string | number | null | undefined>} Values */

/** @type {Record<string, string>} */
let texts = {};
export let language = "en";

/** @param {string[]} available */
export async function loadLanguage(available) {
  const wanted = [prefs.language, ...navigator.languages].flatMap((tag) => [
    tag,
    tag.split("-")[0],
  ]);
  language = wanted.find((tag) => available.includes(tag)) ?? "en";
  texts = await request(`/internal/web/locales/${language}.json`);
  document.documentElement.lang = language;
}

/** Adds the texts that only one part of the page needs. @param {string} part */
export async function loadTexts(part) {
  Object.assign(texts, await request(`/internal/web/locales/${part}/${language}.json`));
}

/** @param {string} key */
export const hasText = (key) => key in texts;

/** The text's plain and bold parts, in turn. @param {string} key @param {Values} values */
function parts(key, values) {
  if (!hasText(key)) reportError(new Error(`No text for ${key}`));
  // Values go in after the split, so that a star in a name is only a star.
  return (texts[key] ?? key)
    .split("*")
    .map((part) => part.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? "")));
}

/** @param {string} key @param {Values} [values] */
export const t = (key, values = {}) => parts(key, values).join("");

/** @param {string} key @param {Values} [values] @returns {(Node | string)[]} */
export const rich = (key, values = {}) =>
  parts(key, values).map((part, index) => (index % 2 ? h("b", {}, part) : part));
