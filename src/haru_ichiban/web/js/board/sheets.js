// The board's sheets: following a new game, pasting, sharing, playing out, and the options.

import { copyFrom } from "../clipboard.js";
import { attempt, button, fold, openSheet } from "../dialogs.js";
import { h } from "../dom.js";
import { choiceOf, toggle } from "../forms.js";
import { t } from "../i18n.js";
import { lastLevel } from "../levels.js";
import { levelChooser } from "../pages/level-chooser.js";
import { ruleFields } from "../pages/new-game.js";
import { openSettings } from "../pages/settings.js";
import { describeRules, OPTIONS } from "../pages/setups.js";
import { saveFile } from "../player.js";
import { SEATS } from "../types.js";
import { linkTo, openingIn } from "./address.js";
import { explainFault } from "./faults.js";
import { playOut } from "./play-out.js";
import { recordOf } from "./server.js";

/** @import { Player } from "../player.js" */
/** @import { Seat } from "../types.js" */
/** @import { Opening, Rules, Standing } from "./server.js" */
/** @import { Board } from "./variations.js" */
/** @import { Walk } from "./walk.js" */

const USUAL = Object.fromEntries(Object.entries(OPTIONS).map(([name, [usual]]) => [name, usual]));

/** @param {{seat: Seat}} holder @param {() => void} [changed] */
export const seatField = (holder, changed) =>
  choiceOf(
    t("new.seat"),
    SEATS.map((seat) => [seat, t(`new.${seat}`)]),
    holder.seat,
    (seat) => Object.assign(holder, { seat }) && changed?.(),
  );

/** @param {{rules: Rules}} holder */
export const rulesFold = (holder) =>
  fold(t("new.rules"), h("div", { class: "fields" }, ...ruleFields(holder)));

/** @param {string} label @param {() => unknown} press */
const foot = (label, press) => h("div", { class: "row foot" }, button(label, press, "go"));

/** @param {(game: {seat: Seat, rules: Rules}) => Promise<void>} follow */
export function openFollowSheet(follow) {
  /** @type {{seat: Seat, rules: Rules}} */
  const game = { seat: "red", rules: {} };
  openSheet(
    t("board.follow"),
    h("p", {}, t("board.follow.hint")),
    seatField(game),
    rulesFold(game),
    foot(t("new.start"), () => attempt(() => follow(game))),
  );
}

/** @param {(opening: Opening) => Promise<void>} open */
export function openPasteSheet(open) {
  const text = h("textarea", { rows: 6, spellcheck: "false", autocapitalize: "off" });
  const fault = h("p", { class: "fault", role: "alert" });
  async function read() {
    try {
      await open(await openingIn(text.value));
    } catch (error) {
      fault.textContent = explainFault(error);
    }
  }
  const field = h("label", { class: "field" }, t("board.paste.label"), text);
  openSheet(t("board.paste"), field, fault, foot(t("games.open"), read));
  text.focus();
}

/** @param {Walk} walk */
export function openShareSheet({ standing, variations }) {
  const told = h("p", { class: "hint", role: "status" });
  /** @param {"link" | "text"} kind @param {string} value */
  function copyable(kind, value) {
    const field = h("input", { value, readonly: true });
    field.addEventListener("focus", () => field.select());
    const copy = async () => {
      told.textContent = t((await copyFrom(field)) ? `board.copied.${kind}` : "link.copyByHand");
    };
    const label = h("label", { class: "field" }, t(`board.share.${kind}`), field);
    return [label, button(t(`board.copy.${kind}`), copy, kind === "link" ? "go" : "plain")];
  }
  async function save() {
    const [first, ...steps] = variations.path(variations.current);
    const actions = [...steps.flatMap((step) => step.actions), ...standing.implied];
    const record = await recordOf({ start: first.reached, rules: standing.rules, actions });
    saveFile(record, "haru-ichiban-board.haru");
  }
  openSheet(
    t("board.share"),
    ...copyable("link", linkTo(standing)),
    ...copyable("text", standing.text),
    Object.keys(standing.rules).length > 0 && h("p", { class: "hint" }, t("board.share.rules")),
    button(t("button.record"), () => attempt(save)),
    told,
  );
}

/** @param {Player} player @param {Standing} standing */
export function openPlaySheet(player, { text, rules, seat }) {
  const { levels } = player.welcome;
  const game = { position: text, rules, seat, level: lastLevel(levels) };
  openSheet(
    t("board.play.title"),
    levelChooser(game, levels),
    seatField(game),
    h("p", { class: "hint" }, t("board.play.hint")),
    foot(t("new.start"), () => attempt(() => playOut(player, game))),
  );
}

/** @param {Player} player @param {Board} board @param {(changes: Partial<Board>) => unknown} change */
export function openOptionsSheet(player, board, change) {
  const side = { seat: board.seat };
  const rules = describeRules({ ...USUAL, ...board.rules });
  const openRules = async () => (await import("../learn/rules.js")).openRulesSheet();
  openSheet(
    t("board.options"),
    seatField(side, () => change(side)),
    toggle(t("board.following"), board.following, (following) => change({ following })),
    toggle(t("board.threats"), board.threats, (threats) => change({ threats })),
    rules.length > 0 && h("p", { class: "hint" }, rules.join(" · ")),
    h("p", { class: "hint keys" }, t("board.keys")),
    h(
      "div",
      { class: "row" },
      button(t("rules.title"), openRules),
      button(t("settings.title"), () => openSettings(player)),
    ),
  );
}
