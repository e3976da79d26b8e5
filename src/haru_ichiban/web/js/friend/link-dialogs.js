// Opens the dialogs that share a link, such as an invitation or a way to another device.

import "./styles.js";
import { h } from "../core/dom.js";
import { request } from "../core/http.js";
import { loadTexts, richText, t } from "../core/i18n.js";
import { copyFrom } from "../ui/clipboard.js";
import { button, openDialog } from "../ui/dialogs.js";
import { qrCode } from "../ui/qr.js";

/** @import { Phrase } from "../core/i18n.js" */
/** @import { LinkPayload } from "../core/payloads.js" */
/** @import { SeatTokens } from "../game/seat-tokens.js" */

const COPIED_MS = 2500;

/**
 * @param {SeatTokens} seatTokens @param {"invite" | "watch" | "reseat"} purpose
 * @param {Phrase | null} [warning]
 */
export async function openInvitation({ id, token }, purpose, warning) {
  const path = `/internal/games/${id}/${purpose === "reseat" ? "reseating-link" : "invitation"}`;
  return openLink(purpose, await request(path, { secret: token, method: "POST" }), warning);
}

/** @param {SeatTokens} seatTokens */
export async function openSeatLink({ id, token, tokens }) {
  const body = tokens.red && tokens.yellow ? { tokens } : {};
  await loadTexts("friend"); // any game has this link
  return openLink(
    "seat",
    await request(`/internal/games/${id}/seat-link`, { secret: token, body }),
  );
}

/**
 * @param {"invite" | "watch" | "reseat" | "seat" | "profile" | "review" | "event" | "place" | "organiser"} purpose @param {LinkPayload} link
 * @param {Phrase | null} [warning]
 */
export function openLink(purpose, { url, qr, reach }, warning) {
  const address = h("input", { value: url, readonly: true, "aria-label": t("link.label") });
  address.addEventListener("focus", () => address.select());
  const status = h("p", { class: "visually-hidden", role: "status" });
  const copy = button(t("link.copy"), copyAddress, "primary");
  async function copyAddress() {
    const copied = await copyFrom(address);
    if (copied) copy.focus();
    copy.textContent = status.textContent = t(copied ? "link.copied" : "link.copyByHand");
    setTimeout(() => {
      [copy.textContent, status.textContent] = [t("link.copy"), ""];
    }, COPIED_MS);
  }
  const isShareable = reach !== "computer";
  const shared = {
    title: "Haru Ichiban",
    url,
    ...(purpose === "invite" && { text: t("link.message") }),
  };
  // The promise is also rejected when the user just closes the share sheet.
  const share = () => navigator.share(shared).catch(() => {});
  const dialog = openDialog(
    t(`link.${purpose}.title`),
    h(
      "div",
      { class: "link-dialog" },
      (isShareable || !["invite", "watch"].includes(purpose)) &&
        h("p", {}, ...richText(`link.${purpose}`)),
      warning && h("p", { class: "warning" }, ...richText(...warning)),
      isShareable && qrCode(qr, t("link.qr")),
      h("div", { class: "field" }, address),
      h(
        "div",
        { class: "row" },
        isShareable && "share" in navigator && button(t("link.share"), share),
        copy,
      ),
      reachNote(reach),
      status,
    ),
  );
  copy.focus({ preventScroll: true });
  return dialog;
}

/**
 * Says who can open the link, and how to make it work for more people.
 * @param {LinkPayload["reach"]} reach
 */
function reachNote(reach) {
  /** @param {string} key @param {string} command */
  const tip = (key, command) => h("p", {}, t(key), " ", h("code", { translate: "no" }, command));
  return h(
    "div",
    { class: "reach", "data-reach": reach },
    h("p", {}, ...richText(`reach.${reach}`)),
    reach === "computer" && tip("reach.lan", "haru play --lan"),
    reach !== "anywhere" && tip("reach.public", "haru play --public-url URL"),
  );
}
