// Draws the lobby's list of past opponents and blocked players.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/dialogs.js";
import { busyButton, nameOf, rowCells, section, showRows } from "../ui/lists.js";
import { askToBlock, openChallenge } from "./dialogs.js";

/** @import { ContactsPayload } from "../core/payloads.js" */
/** @import { LobbyApi } from "./api.js" */

/** @param {LobbyApi} api @param {ContactsPayload} first @param {() => Promise<unknown>} changed */
export function contactsSection(api, first, changed) {
  const rows = h("ul", { class: "rows" });
  const element = section("lobby.opponents", rows);
  /** @param {ContactsPayload} contacts */
  function show({ opponents, blocked }) {
    const people = [
      ...opponents.map((each) => ({ ...each, isBlocked: false })),
      ...blocked.map((each) => ({ ...each, isBlocked: true })),
    ];
    element.hidden = !people.length;
    showRows(
      rows,
      people,
      ({ id }) => id,
      ({ id, is_bot, isBlocked, ...person }) => {
        const name = nameOf(person.name, is_bot);
        if (isBlocked) {
          const unblock = busyButton(t("lobby.unblock"), () => api.block(id, false).then(changed));
          return rowCells(name, t("lobby.blocked"), unblock);
        }
        return rowCells(
          name,
          null,
          busyButton(t("lobby.block"), () => askToBlock(api, id, name).then(changed), "subtle"),
          !is_bot && button(t("lobby.challenge"), () => openChallenge(api, changed, { id, name })),
        );
      },
    );
  }
  show(first);
  return { element, refresh: () => api.contacts().then(show) };
}
