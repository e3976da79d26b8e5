// Sheets that hand over a link: an invitation, or one's own seat for another device.

import "./styles.js";
import { request } from "../api.js";
import { copyFrom } from "../clipboard.js";
import { button, openSheet } from "../dialogs.js";
import { h } from "../dom.js";
import { rich, t } from "../i18n.js";
import { qrCode } from "../qr.js";

/** @import { Ticket } from "../game/ticket.js" */
/** @import { Link } from "../types.js" */

const COPIED_MS = 2500;

/** @param {Ticket} ticket @param {"invite" | "watch"} purpose */
export async function openInvitation({ id, token }, purpose) {
  const path = `/internal/games/${id}/invitation`;
  return openLink(purpose, await request(path, { secret: token, method: "POST" }));
}

/** @param {Ticket} ticket */
export async function openSeatLink({ id, token, tokens }) {
  const body = tokens.red && tokens.yellow ? { tokens } : {};
  return openLink(
    "seat",
    await request(`/internal/games/${id}/seat-link`, { secret: token, body }),
  );
}

/** @param {"invite" | "watch" | "seat"} purpose @param {Link} link */
function openLink(purpose, { url, qr, reach }) {
  const address = h("input", { value: url, readonly: true, "aria-label": t("link.label") });
  address.addEventListener("focus", () => address.select());
  const told = h("p", { class: "unseen", role: "status" });
  const copy = button(t("link.copy"), copyAddress, "go");
  async function copyAddress() {
    const copied = await copyFrom(address);
    if (copied) copy.focus();
    copy.textContent = told.textContent = t(copied ? "link.copied" : "link.copyByHand");
    setTimeout(() => {
      [copy.textContent, told.textContent] = [t("link.copy"), ""];
    }, COPIED_MS);
  }
  const travels = reach !== "computer";
  const shared = {
    title: "Haru Ichiban",
    url,
    ...(purpose === "invite" && { text: t("link.message") }),
  };
  // Closing the system's sheet is reported as a failure.
  const share = () => navigator.share(shared).catch(() => {});
  const sheet = openSheet(
    t(`link.${purpose}.title`),
    h(
      "div",
      { class: "link-sheet" },
      (travels || purpose === "seat") && h("p", {}, ...rich(`link.${purpose}`)),
      travels && qrCode(qr, t("link.qr")),
      h("div", { class: "field" }, address),
      h(
        "div",
        { class: "row" },
        travels && "share" in navigator && button(t("link.share"), share),
        copy,
      ),
      reachNote(reach),
      told,
    ),
  );
  copy.focus({ preventScroll: true });
  return sheet;
}

/** Who can open the link, and how to reach further. @param {Link["reach"]} reach */
function reachNote(reach) {
  /** @param {string} key @param {string} command */
  const way = (key, command) => h("p", {}, t(key), " ", h("code", { translate: "no" }, command));
  return h(
    "div",
    { class: "reach", "data-reach": reach },
    h("p", {}, ...rich(`reach.${reach}`)),
    reach === "computer" && way("reach.lan", "haru play --lan"),
    reach !== "anywhere" && way("reach.public", "haru play --public-url URL"),
  );
}
