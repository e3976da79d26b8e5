// The part of the new-game sheet that is about a friend.

import { fill, h } from "../dom.js";
import { choiceOf, nameField, toggle } from "../forms.js";
import { t } from "../i18n.js";
import { prefs, savePrefs } from "../prefs.js";
import { DAY, describeLimit } from "./setups.js";

/** @typedef {Pick<import("../types.js").Setup, "move_seconds" | "croak" | "hide_spent">} Terms */

/** @type {Terms} */
export const USUAL_TERMS = { move_seconds: null, croak: "coin", hide_spent: false };

const LIMITS = [30, 60, 300, DAY];

export const ownNameField = () =>
  nameField(t("new.yourName"), prefs.name, (name) => savePrefs({ name }), {
    autocomplete: "nickname",
  });

/** @param {Terms} terms Changed in place. */
export function friendFields(terms) {
  const croak = h("div");
  const hint = h("p", { class: "hint" });
  function showLimit() {
    hint.textContent = t(terms.move_seconds ? "new.limit.hint" : "new.limit.noneHint");
    /** @type {[string, string][]} */
    const ways = ["coin", "race"].map((way) => [way, t(`new.${way}`)]);
    fill(
      croak,
      choiceOf(t("new.croak"), ways, terms.croak, (way) => Object.assign(terms, { croak: way })),
    );
  }
  /** @param {string} value */
  function chooseLimit(value) {
    const seconds = Number(value);
    terms.move_seconds = seconds || null;
    // A race needs both at the table at once, which only a short limit promises.
    terms.croak = seconds && seconds < DAY ? "race" : "coin";
    showLimit();
  }
  showLimit();
  /** @type {[string, string][]} */
  const limits = LIMITS.map((seconds) => [`${seconds}`, describeLimit(seconds)]);
  const chosen = `${terms.move_seconds ?? 0}`;
  const limit = choiceOf(
    t("new.limit"),
    [["0", t("new.limit.none")], ...limits],
    chosen,
    chooseLimit,
  );
  limit.append(hint);
  return h(
    "div",
    { class: "fields" },
    ownNameField(),
    limit,
    croak,
    toggle(t("new.hideSpent"), terms.hide_spent, (hide) => {
      terms.hide_spent = hide;
    }),
  );
}
