// Shows an invitation. Only a tap takes the seat, so a chat app's link preview cannot.

import { currentPage, pageUrl } from "../core/paths.js";
import "./styles.js";
import { h, icon, redraw, sleep } from "../core/dom.js";
import { randomKey } from "../core/http.js";
import { loadTexts, richText, t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { otherSeat } from "../core/seats.js";
import { ownNameField } from "../setup/friend-fields.js";
import {
  DAY,
  describeClocks,
  describeLength,
  describeRules,
  shortestLimit,
} from "../setup/setup-text.js";
import { button, orShowError } from "../ui/dialogs.js";
import { setTitle, showErrorPage, titleBlock } from "../ui/page-layout.js";
import { TOO_LATE } from "./spectator.js";

/** @import { Child } from "../core/dom.js" */
/** @import { AdmissionPayload, InvitationPayload, Seat, SetupPayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

const PRESENCE_EVERY_MS = 5000;

const RATED_LIMIT = 7 * DAY;

/** @param {Player} player */
export async function open(player) {
  const id = currentPage().id;
  const invite = location.hash.slice(1);
  addEventListener("hashchange", () => location.reload());
  /** @type {() => Promise<InvitationPayload>} */
  const preview = () => player.post(`/internal/games/${id}/invited`, { invite });
  const [invited] =
    (await Promise.all([preview(), loadTexts("friend")]).catch(showErrorPage)) ?? [];
  if (!invited) return;
  const { setup, free, yours, reseating } = invited;
  const toTable = () => location.replace(`/game/${id}`);
  if (!free || (reseating && yours)) return toTable();
  const key = randomKey();
  /** @param {object} who */
  const join = (who) =>
    orShowError(async () => {
      /** @type {AdmissionPayload} */
      const { url, seat } = await player.post(`/api/games/${id}/join`, { invite, key, ...who });
      location.replace(seat ? url : `/game/${id}${TOO_LATE}`);
    });
  if (reseating) return showReseating(setup, free, () => join({}));
  if (!yours) {
    const warning = h("p", { class: "warning", role: "status" });
    showInvitation(setup, free, warning, () => join({ name: prefs.name }));
    return shortestLimit(setup) && warnWhileInviterIsAway(warning, invited, preview);
  }
  const otherPlayerKey = randomKey();
  showCard(
    h("h2", {}, t("join.own.title")),
    h("p", {}, t("join.own")),
    button(t("join.own.table"), toTable, "primary"),
    button(t("join.own.other"), () => join({ player: otherPlayerKey })),
  );
}

/**
 * Joining starts both clocks, so the friend can choose to wait for the inviter.
 * @param {Element} warning @param {InvitationPayload} first @param {() => Promise<InvitationPayload>} preview
 */
async function warnWhileInviterIsAway(warning, first, preview) {
  for (let now = first; now.free; now = document.hidden ? now : await preview().catch(() => now)) {
    const seat = otherSeat(now.free);
    const name = now.setup.names[seat] || t(`name.${seat}`);
    const isAway = !now.inviter_present;
    redraw(warning, isAway, () => (isAway ? richText("join.away", { name }) : []));
    await sleep(PRESENCE_EVERY_MS);
  }
  warning.replaceChildren();
}

/** @param {SetupPayload} setup @param {Seat} seat @param {() => void} join */
function showReseating({ names }, seat, join) {
  const [name, by] = [seat, otherSeat(seat)].map((each) => names[each] || t(`name.${each}`));
  setTitle(t("join.again.title"));
  showCard(
    h("h2", {}, t("join.again.title")),
    h("p", {}, ...richText("join.again", { name, by })),
    button(t("join.again.button"), join, "primary"),
  );
}

/** @param {SetupPayload} setup @param {Seat} seat @param {Element} warning @param {() => void} join */
function showInvitation(setup, seat, warning, join) {
  const name = setup.names[otherSeat(seat)];
  const heading = name ? t("join.from", { name }) : t("join.title");
  setTitle(heading);
  const field = ownNameField();
  field.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && !event.isComposing && join(),
  );
  showCard(
    h("h2", {}, heading),
    h("ul", { class: "terms" }, ...termsOf(setup, seat)),
    warning,
    field,
    button(t("join.button"), join, "primary"),
    h(
      "p",
      { class: "links" },
      h("a", { href: pageUrl("/learn"), target: "_blank" }, t("join.learn")),
    ),
  );
}

/** @param {SetupPayload} setup @param {Seat} seat */
function termsOf(setup, seat) {
  const { croak, hide_spent, score, rules, rated } = setup;
  /** @param {string} iconName @param {...Child} words */
  const term = (iconName, ...words) => h("li", {}, icon(iconName), h("span", {}, ...words));
  const clocks = rated && !shortestLimit(setup) ? { move_seconds: RATED_LIMIT } : setup;
  const limit = describeClocks(clocks).join(" · ");
  const start = { yours: score[seat], theirs: score[otherSeat(seat)] };
  const unusual = [
    ...(rated ? [t("join.rated")] : []),
    ...describeLength(setup.round_limit),
    ...(hide_spent ? [t("games.spentHidden")] : []),
    ...(start.yours || start.theirs ? [t("join.score", start)] : []),
    ...describeRules(rules),
  ];
  return [
    term(seat, ...richText(`join.seat.${seat}`)),
    term("time", ...(limit ? richText("join.limit", { limit }) : richText("join.noLimit"))),
    term(`frog-${seat}`, t(`join.${croak}`)),
    unusual.length > 0 && term("done", unusual.join(" · ")),
  ];
}

/** @param {...Child} content */
function showCard(...content) {
  const card = h("div", { class: "panel invitation" }, ...content);
  document.body.append(h("main", { class: "home joining" }, titleBlock(), card));
}
