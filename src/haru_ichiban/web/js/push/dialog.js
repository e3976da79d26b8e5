// Opens the dialog that turns notifications on or off, or says why there can be none.

import { fill, h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { loadTexts, t } from "../core/i18n.js";
import { prefs, savePrefs } from "../core/prefs.js";
import { button, errorMessage, isDialogOpen, openDialog } from "../ui/dialogs.js";
import { obstacle, turnOff, turnOn } from "./subscription.js";

/** @import { Player } from "../core/player.js" */

/** @param {Player} player */
export async function openPushDialog(player) {
  await loadTexts("notices");
  if (isDialogOpen()) return; // a second tap came while it loaded
  // They are offered at a table only once. My games always has the button.
  if (!prefs.push) savePrefs({ push: "off" });
  const status = h("p", { role: "status" });
  const toggle = button("", change, "primary");
  function draw() {
    const cause = obstacle();
    const isOn = !cause && prefs.push === "on" && Notification.permission === "granted";
    fill(status, t(cause ? `push.${cause}` : isOn ? "push.isOn" : "push.about"));
    Object.assign(toggle, { hidden: Boolean(cause), value: isOn ? "off" : "on" });
    fill(toggle, t(isOn ? "push.turnOff" : "push.turnOn"));
  }
  async function change() {
    toggle.disabled = true;
    try {
      await (toggle.value === "on" ? turnOn(player) : turnOff(player));
      draw();
    } catch (error) {
      fill(status, error instanceof ApiError ? errorMessage(error) : t("push.failed"));
    }
    toggle.disabled = false;
  }
  draw();
  openDialog(t("push.title"), status, toggle, h("p", { class: "help-text" }, t("push.where")));
}
