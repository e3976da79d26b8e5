// The page that an invitation opens. Only a tap takes the seat, so a chat app's preview cannot.

import "./styles.js";
import { randomKey } from "../api.js";
import { attempt, button } from "../dialogs.js";
import { h, icon } from "../dom.js";
import { rich, t } from "../i18n.js";
import { ownNameField } from "../pages/friend-fields.js";
import { describeLimit, describeRules } from "../pages/setups.js";
import { refusalPage, titleBlock } from "../pages/title.js";
import { prefs } from "../prefs.js";
import { otherSeat } from "../types.js";

/** @import { Child } from "../dom.js" */
/** @import { Player } from "../player.js" */
/** @import { Seat, Setup } from "../types.js" */
/** @typedef {{setup: Setup, free: Seat | null, yours: Seat | null}} Invited */

/** @param {Player} player */
export async function open(player) {
  const id = location.pathname.split("/")[2];
  const invite = location.hash.slice(1);
  addEventListener("hashchange", () => location.reload());
  /** @type {Invited | undefined} */
  const invited = await player.ask(`/internal/games/${id}/invited`, { invite }).catch(refusalPage);
  if (!invited) return;
  const { setup, free, yours } = invited;
  const toTable = () => location.replace(`/game/${id}`);
  if (!free) return toTable();
  const key = randomKey();
  /** @param {object} who */
  const join = (who) =>
    attempt(async () => {
      const { url } = await player.ask(`/api/games/${id}/join`, { invite, key, ...who });
      location.replace(url);
    });
  if (!yours) return showInvitation(setup, free, () => join({ name: prefs.name }));
  const stranger = randomKey();
  showCard(
    h("h2", {}, t("join.own.title")),
    h("p", {}, t("join.own")),
    button(t("join.own.table"), toTable, "go"),
    button(t("join.own.other"), () => join({ player: stranger })),
  );
}

/** @param {Setup} setup @param {Seat} seat @param {() => void} join */
function showInvitation(setup, seat, join) {
  const name = setup.names[otherSeat(seat)];
  const heading = name ? t("join.from", { name }) : t("join.title");
  document.title = `${heading} · Haru Ichiban`;
  const field = ownNameField();
  field.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && !event.isComposing && join(),
  );
  showCard(
    h("h2", {}, heading),
    h("ul", { class: "terms" }, ...termsOf(setup, seat)),
    field,
    button(t("join.button"), join, "go"),
    h("p", { class: "links" }, h("a", { href: "/learn", target: "_blank" }, t("join.learn"))),
  );
}

/** @param {Setup} setup @param {Seat} seat */
function termsOf({ move_seconds, croak, hide_spent, score, rules }, seat) {
  /** @param {string} sign @param {...Child} words */
  const term = (sign, ...words) => h("li", {}, icon(sign), h("span", {}, ...words));
  const limit = move_seconds && describeLimit(move_seconds);
  const start = { yours: score[seat], theirs: score[otherSeat(seat)] };
  const unusual = [
    ...(hide_spent ? [t("games.spentHidden")] : []),
    ...(start.yours || start.theirs ? [t("join.score", start)] : []),
    ...describeRules(rules),
  ];
  return [
    term(seat, ...rich(`join.seat.${seat}`)),
    term("time", ...(limit ? rich("join.limit", { limit }) : rich("join.noLimit"))),
    term(`frog-${seat}`, t(`join.${croak}`)),
    unusual.length > 0 && term("done", unusual.join(" · ")),
  ];
}

/** @param {...Child} content */
function showCard(...content) {
  const card = h("div", { class: "panel invitation" }, ...content);
  document.body.append(h("main", { class: "home joining" }, titleBlock(), card));
}
