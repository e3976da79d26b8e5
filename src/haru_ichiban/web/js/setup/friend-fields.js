// Builds the new-game dialog's fields for a game with a friend.

import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs, savePrefs } from "../core/prefs.js";
import { checkbox, nameField, radioGroup } from "../ui/forms.js";
import { clockFields } from "./limit-fields.js";
import { DAY, shortestLimit } from "./setup-text.js";

/** @import { FriendOptions } from "./terms.js" */

export const ownNameField = () =>
  nameField(t("new.yourName"), prefs.name, (name) => savePrefs({ name }), {
    autocomplete: "nickname",
  });

/** @param {FriendOptions} options Changed in place. */
export function friendFields(options) {
  const croak = h("div", { class: "friend-croak" });
  const hint = h("p", { class: "help-text" });
  function showLimit() {
    hint.textContent = t(shortestLimit(options) ? "new.limit.hint" : "new.limit.noneHint");
    /** @type {[string, string][]} */
    const methods = ["coin", "race"].map((method) => [method, t(`new.${method}`)]);
    fill(
      croak,
      radioGroup(t("new.croak"), methods, options.croak, (method) =>
        Object.assign(options, { croak: method }),
      ),
    );
  }
  showLimit();
  const limit = clockFields(options, () => {
    const seconds = shortestLimit(options);
    // A race needs both players present, which is likely only with a short limit.
    options.croak = seconds && seconds < DAY ? "race" : "coin";
    showLimit();
  });
  limit.append(hint);
  return h(
    "div",
    { class: "fields" },
    ownNameField(),
    limit,
    croak,
    checkbox(t("new.hideSpent"), options.hide_spent, (hide) => {
      options.hide_spent = hide;
    }),
  );
}
