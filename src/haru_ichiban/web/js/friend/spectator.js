// Tells a spectator why there is no hand, since a player in another browser lands here too.

import { openSheet } from "../dialogs.js";
import { h, icon } from "../dom.js";
import { rich, t } from "../i18n.js";

export function spectatorNote() {
  const explain = () =>
    openSheet(t("watch.you"), h("p", {}, t("watch.why")), h("p", {}, ...rich("watch.yours")));
  const note = h("button", { class: "quiet", onclick: explain }, icon("eye"), t("watch.you"));
  return h("div", { class: "watching" }, note);
}
