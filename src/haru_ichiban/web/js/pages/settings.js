// The settings sheet.

import { openSheet } from "../dialogs.js";
import { h } from "../dom.js";
import { choiceOf, toggle } from "../forms.js";
import { language, t } from "../i18n.js";
import { prefs, savePrefs } from "../prefs.js";
import { playSound } from "../sound.js";

/** @param {import("../player.js").Player} player */
export function openSettings(player) {
  /** @param {"theme" | "pace"} name @param {string[]} values */
  const setting = (name, values) =>
    choiceOf(
      t(`settings.${name}`),
      values.map((value) => [value, t(`settings.${name}.${value}`)]),
      prefs[name],
      (value) => savePrefs({ [name]: value }),
    );
  openSheet(
    t("settings.title"),
    choiceOf(t("settings.language"), Object.entries(player.welcome.languages), language, (tag) => {
      savePrefs({ language: tag });
      location.reload();
    }),
    setting("theme", ["auto", "light", "dark"]),
    setting("pace", ["easy", "brisk", "instant"]),
    toggle(t("settings.sound"), prefs.sound, (sound) => {
      savePrefs({ sound });
      playSound("flower");
    }),
    toggle(t("settings.spent"), prefs.showSpent, (showSpent) => savePrefs({ showSpent })),
    toggle(t("settings.greetings"), prefs.greetings, (greetings) => savePrefs({ greetings })),
    toggle(t("settings.threats"), prefs.threats, (threats) => savePrefs({ threats })),
    toggle(t("settings.warnings"), prefs.warnings, (warnings) => savePrefs({ warnings })),
    h("p", { class: "hint" }, t("settings.help")),
  );
}
