// Opens the lobby's dialogs: a challenge's terms, and the question before a block.

import { h, set } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs, savePrefs } from "../core/prefs.js";
import { clockFields, lengthField } from "../setup/limit-fields.js";
import { DAY } from "../setup/setup-text.js";
import { askToConfirm, openDialog } from "../ui/dialogs.js";
import { checkbox } from "../ui/forms.js";
import { busyButton } from "../ui/lists.js";

/** @import { LobbyApi } from "./api.js" */

/** Returns the box that makes the player's challenges rated. */
export const ratedField = () =>
  checkbox(t("lobby.rated"), prefs.ratedChallenges, (on) => savePrefs({ ratedChallenges: on }));

/**
 * Asks for a challenge's terms, and makes it.
 * @param {LobbyApi} api @param {() => unknown} made @param {{id: string, name: string}} [to]
 */
export function openChallenge(api, made, to) {
  const terms = { move_seconds: 3 * DAY, round_limit: null, rated: prefs.ratedChallenges };
  const length = lengthField(terms);
  async function send() {
    await api.offer({ ...terms, ...(terms.rated && { round_limit: null }), to: to?.id });
    dialog.close();
    await made();
  }
  const dialog = openDialog(
    to ? t("lobby.challengeName", { name: to.name }) : t("lobby.other"),
    clockFields(terms),
    checkbox(t("lobby.rated"), terms.rated, (rated) => Object.assign(terms, { rated })),
    length,
    h("div", { class: "dialog-footer" }, busyButton(t("lobby.send"), send, "primary")),
  );
  const draw = () => set(length, { hidden: terms.rated });
  set(dialog, { onchange: draw });
  draw();
}

/** Blocks a player, if that is confirmed. @param {LobbyApi} api @param {string} id @param {string} name */
export async function askToBlock(api, id, name) {
  const label = t("lobby.block");
  if (await askToConfirm(label, t("lobby.block.question", { name }), label))
    await api.block(id, true);
}
