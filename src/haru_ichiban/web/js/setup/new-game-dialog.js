// Opens the dialog that sets up a new game.

import { h, redraw, set } from "../core/dom.js";
import { transport } from "../core/http.js";
import { t } from "../core/i18n.js";
import { hasServer } from "../core/paths.js";
import { goToGame } from "../core/player.js";
import { prefs, savePrefs } from "../core/prefs.js";
import { SEATS } from "../core/seats.js";
import { button, collapsible, openDialog, orShowError } from "../ui/dialogs.js";
import { checkbox, nameField, radioGroup } from "../ui/forms.js";
import { friendFields } from "./friend-fields.js";
import { levelChooser } from "./level-chooser.js";
import { lengthField } from "./limit-fields.js";
import { pondChooser } from "./pond-chooser.js";
import { RULE_OPTIONS } from "./setup-text.js";
import { chooseSeat, isRated, openingTerms, requestFor, unusualTerms } from "./terms.js";

/** @import { Seat, SetupPayload, SummaryPayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */
/** @import { GameRequest } from "./terms.js" */

/** @param {Player} player @param {SummaryPayload | null} profile @param {SetupPayload["opponent"]} [opponent] */
export function openNewGameDialog(player, profile, opponent) {
  const { levels } = player.welcome;
  const game = openingTerms(levels, opponent);
  if (profile && !prefs.lastGame.level) game.level = profile.even_level;
  const drawnSeat = SEATS[Math.floor(Math.random() * SEATS.length)];
  /** @param {"opponent" | "seat" | "croak"} field @param {string[]} values */
  const choose = (field, values) =>
    radioGroup(
      t(`new.${field}`),
      values.map((value) => [value, t(`new.${value}`)]),
      game[field],
      (value) =>
        field === "seat" ? chooseSeat(game, value) : Object.assign(game, { [field]: value }),
    );
  const seat = choose("seat", ["any", ...SEATS]);
  const croak = choose("croak", ["coin", "race"]);
  const computer = h(
    "div",
    { class: "fields" },
    levelChooser(game, player.welcome, profile?.beaten),
  );
  const canInvite = transport.canReachServer();
  const friend = canInvite
    ? friendFields(game.friend)
    : h("p", {}, t(hasServer ? "error.needs_network" : "error.needs_server"));
  // With no network, a server's app plays on the device, and the server rates only its own games.
  const mayRate = canInvite || !hasServer;
  game.rated &&= mayRate;
  const ratedHint = h("p", { class: "help-text" }, t("new.rated.hint"));
  const rate = checkbox(t("new.rated"), game.rated, (rated) => Object.assign(game, { rated }));
  const rated = h("div", {}, rate, ratedHint);
  const startButton = button("", () => orShowError(start), "primary");
  const local = h(
    "div",
    { class: "fields" },
    h("div", { class: "row" }, ...SEATS.map((seat) => seatName(game, seat))),
    checkbox(t("new.openHands"), game.open_hands, (open) => {
      game.open_hands = open;
    }),
  );
  const scores = h("div", { class: "fields" });
  const pond = pondChooser(game);
  // Fields may be folded or out of sight, so whatever is unusual is also said beside the button.
  const summary = h("p", { class: "chosen-terms", role: "status" });
  const terms = h(
    "div",
    { class: "fields" },
    section("new.headStart", false, scores),
    section("new.length", Boolean(game.round_limit), lengthField(game)),
    section("new.pond", game.pond !== "classic", pond.element),
    section(
      "new.rules",
      Object.entries(RULE_OPTIONS).some(([o, [, other]]) => game.rules[o] === other),
      ...ruleFields(game),
    ),
  );
  const footer = h("div", { class: "dialog-footer" }, summary, startButton);
  function draw() {
    for (const [kind, fields] of Object.entries({ computer, friend, local })) {
      fields.hidden = kind !== game.opponent;
    }
    seat.hidden = !local.hidden;
    croak.hidden = !friend.hidden;
    const isBarred = !friend.hidden && !canInvite;
    seat.hidden ||= isBarred || (!friend.hidden && isRated(game));
    footer.hidden = isBarred;
    rated.hidden = isBarred || !mayRate || !local.hidden;
    ratedHint.hidden = !game.rated;
    terms.hidden = isBarred || isRated(game);
    croak.hidden ||= isRated(game);
    friend.querySelector(".friend-croak")?.toggleAttribute("hidden", isRated(game));
    startButton.textContent = t(friend.hidden ? "new.start" : "new.invite");
    redraw(scores, [game.opponent, game.seat], () => scoreFields(game));
    summary.textContent = unusualTerms(game).join(" · ");
  }
  draw();
  const start = async () => {
    await pond.ready();
    savePrefs({ lastGame: game });
    goToGame(await player.create(requestFor(game, drawnSeat)));
  };
  const dialog = openDialog(
    t("home.newGame"),
    choose("opponent", ["computer", "friend", "local"]),
    computer,
    friend,
    local,
    rated,
    seat,
    croak,
    terms,
    footer,
  );
  set(dialog, { onchange: draw });
  // A field that takes the focus must not be scrolled under the summary.
  const leaveRoom = () => dialog.style.setProperty("--terms-height", `${summary.offsetHeight}px`);
  new ResizeObserver(leaveRoom).observe(summary);
}

/**
 * Returns a collapsible group of fields.
 * @param {string} key @param {boolean} open @param {...Node} content
 */
const section = (key, open, ...content) =>
  Object.assign(collapsible(t(key), h("div", { class: "fields" }, ...content)), { open });

/** @param {GameRequest} game @param {Seat} seat */
function seatName(game, seat) {
  const change = (/** @type {string} */ name) => {
    game.names[seat] = name;
  };
  const attributes = { placeholder: t(`name.${seat}`), autocomplete: "off" };
  return nameField(t(`new.name.${seat}`), game.names[seat], change, attributes);
}

/** @param {GameRequest} game */
function scoreFields(game) {
  /** @type {[string, string][]} */
  const points = [..."01234"].map((n) => [n, n]);
  const hasColours = game.opponent === "local" || game.seat !== "any";
  const owners = hasColours ? SEATS : ["you", "opponent"];
  const fields = SEATS.map((seat, index) =>
    radioGroup(t(`new.score.${owners[index]}`), points, `${game.score[seat]}`, (value) => {
      game.score[seat] = Number(value);
    }),
  );
  return [h("p", { class: "help-text" }, t("new.headStartHint")), ...fields];
}

/** @param {Pick<GameRequest, "rules">} game */
export function ruleFields(game) {
  return Object.entries(RULE_OPTIONS).map(([option, values]) => {
    /** @type {[string, string][]} */
    const choices = values.map((value) => [value, t(`option.${option}.${value}`)]);
    const choose = (/** @type {string} */ value) => {
      game.rules[option] = value;
    };
    return radioGroup(
      t(`option.${option}`),
      choices,
      game.rules[option] ?? values[0],
      choose,
      "stacked",
    );
  });
}
