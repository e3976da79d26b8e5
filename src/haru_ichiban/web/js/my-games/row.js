// Draws one row of My games.

import { h, redraw } from "../core/dom.js";
import { formatDate, t } from "../core/i18n.js";
import { goTo } from "../core/paths.js";
import { downloadRecord, goToGame } from "../core/player.js";
import { Pond } from "../pond/pond.js";
import { DAY, describeLimit, describeSetup } from "../setup/setup-text.js";
import { askToConfirm, button, orShowError } from "../ui/dialogs.js";
import { describeGame, describeResult, isYourMove } from "./live-list.js";

/** @import { ListedGamePayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

/** Shows a game and its buttons. It is updated in place, so it keeps the focus. */
export class GameRow {
  #game = /** @type {ListedGamePayload} */ ({});
  #title = h("h2");
  #status = h("p");
  #setup = h("p", { class: "help-text" });
  #left = h("span", { class: "time-left" });
  #picture = h("div", { class: "small-pond", "aria-hidden": true });
  /** @type {Pond | undefined} */
  #pond;
  #deadline = 0;
  #export;
  #review;
  #open;

  /** @param {Player} player @param {() => Promise<void>} refresh */
  constructor(player, refresh) {
    const reopen = () => player.reopen(this.#game.id);
    const save = async () => downloadRecord(this.#game.id, (await reopen()).token);
    const remove = () => orShowError(() => this.#delete(player).then(refresh));
    this.#export = button(t("games.export"), () => orShowError(save));
    this.#review = button(t("button.review"), () => goTo(`/review/${this.#game.id}`));
    this.#open = button("", () => orShowError(() => reopen().then(goToGame)), "primary");
    const buttons = [button(t("games.delete"), remove, "subtle"), this.#export, this.#review];
    const row = h("div", { class: "row" }, ...buttons, this.#open);
    this.element = h(
      "li",
      { class: "panel" },
      this.#picture,
      this.#title,
      this.#status,
      this.#setup,
      row,
    );
    this.#picture.onclick = () => this.#open.click();
  }

  /** @param {ListedGamePayload} game */
  show(game) {
    const { setup, ended, waiting, updated, left_ms, pond, origin } = game;
    this.#game = game;
    redraw(this.#title, game, () => [describeGame(game)]);
    const when = left_ms === null ? formatDate(updated * 1000) : this.#left;
    redraw(this.#status, game, () => [statusOf(game), " · ", when]);
    redraw(this.#setup, game, () => [describeSetup(setup, game.assisted, origin)]);
    this.#deadline = Date.now() + (left_ms ?? 0);
    this.tick();
    this.#picture.hidden = !pond;
    if (pond) {
      this.#pond ??= new Pond();
      this.#pond.show(pond, {}, false);
      redraw(this.#picture, true, () => [this.#pond?.element]);
    }
    redraw(this.#open, ended, () => [t(ended ? "games.open" : "home.continue")]);
    this.#export.hidden = waiting || ((setup.rated || Boolean(origin.tournament)) && !ended);
    this.#review.hidden = waiting || !(ended || setup.opponent === "local");
  }

  /** Brings the time left up to date. */
  tick() {
    const limit = describeLimit(roundedDown(Math.max(0, this.#deadline - Date.now()) / 1000));
    redraw(this.#left, limit, () => [t("games.left", { limit })]);
  }

  /** @param {Player} player */
  async #delete(player) {
    const label = t("games.delete");
    let question;
    // A friend may join while the dialog is open, and then deleting would resign: ask again.
    while (question !== deleteQuestion(this.#game)) {
      question = deleteQuestion(this.#game);
      const text = t(question, { game: describeGame(this.#game) });
      if (!(await askToConfirm(label, text, label))) return;
    }
    await player.delete(this.#game.id);
  }
}

/**
 * Returns the row of a game that the server cannot read.
 * @param {string} id @param {Player} player @param {() => Promise<void>} refresh
 */
export function damagedRow(id, player, refresh) {
  const [label, game] = [t("games.delete"), t("games.damaged")];
  async function remove() {
    if (!(await askToConfirm(label, t("games.deleteQuestion", { game }), label))) return;
    await player.delete(id);
    await refresh();
  }
  const row = h(
    "div",
    { class: "row" },
    button(label, () => orShowError(remove)),
  );
  return h("li", { class: "panel" }, h("h2", {}, game), h("p", {}, t("games.damaged.why")), row);
}

/** Rounds seconds down to the largest unit of which there are two. @param {number} seconds */
function roundedDown(seconds) {
  const unit = [DAY, 3600, 60].find((each) => seconds >= 2 * each) ?? 1;
  return seconds - (seconds % unit);
}

/** @param {ListedGamePayload} game */
function statusOf(game) {
  if (game.ended) return describeResult(game);
  if (isYourMove(game)) return h("b", { class: "badge" }, t("home.yourMove"));
  return t("games.unfinished", { round: game.round });
}

/** Returns the key of the text that says what deleting would do. @param {ListedGamePayload} game */
function deleteQuestion({ setup, ended, waiting }) {
  if (setup.opponent !== "friend")
    return setup.rated && !ended ? "games.ratedQuestion" : "games.deleteQuestion";
  if (ended) return "games.removeQuestion";
  return waiting ? "cancel.question" : "games.resignQuestion";
}
