// Handles the rematch of a game between friends.

import { request } from "../core/http.js";
import { t } from "../core/i18n.js";
import { goTo } from "../core/paths.js";
import { goToGame } from "../core/player.js";
import { otherSeat } from "../core/seats.js";
import { openNewGame } from "../setup/new-game.js";
import { orShowError } from "../ui/dialogs.js";

/** @import { Phrase } from "../core/i18n.js" */
/** @import { FriendPayload, RematchPayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */
/** @import { SeatTokens } from "../game/seat-tokens.js" */
/** @import { PanelButton, Prompt } from "../table/control-panel.js" */
/** @import { Players } from "../table/players.js" */
/** @import { Post } from "./game.js" */

/** @param {string} key @param {() => unknown} press @returns {PanelButton} */
export const panelButton = (key, press, kind = "secondary") => ({
  label: t(key),
  press,
  kind,
  guarded: true,
});

/** Offers, accepts or declines a rematch, and opens it when both agree. */
export class Rematch {
  #friend;
  /** Whether the last offer that this page saw was the player's own. */
  #hasOffered = false;
  #isLeaving = false;
  #players;
  #player;
  #post;

  /** @param {{players: Players, player: Player, post: Post}} parts @param {FriendPayload} friend */
  constructor({ players, player, post }, friend) {
    this.#players = players;
    this.#player = player;
    this.#post = post;
    this.#friend = friend;
  }

  /**
   * Opens the rematch by itself only if both agree while this page is open.
   * @param {FriendPayload} friend
   */
  update(friend) {
    const [before, now] = [this.#friend.rematch.offers, friend.rematch.offers];
    const { you } = this.#players;
    this.#friend = friend;
    if (you && now.length) this.#hasOffered = now.includes(you);
    if (you && now.length === 2 && before.length < 2) this.#answer(true);
  }

  /**
   * Withdraws an offer on leaving, or accepting it would start an absent player's clock.
   * @param {SeatTokens} seatTokens
   */
  withdrawOnLeaving({ id, token }) {
    addEventListener("pagehide", () => {
      const { offers } = this.#friend.rematch;
      if (offers.length !== 1 || offers[0] !== this.#players.you) return;
      const options = { secret: token, body: { wanted: false }, keepalive: true };
      request(`/internal/games/${id}/rematch`, options).catch(() => {});
    });
  }

  /** @param {Phrase} result @returns {Prompt} */
  prompt(result) {
    const { you } = this.#players;
    const { rematch, tally, free } = this.#friend;
    if (!you) return { say: [result], buttons: this.#forSpectator(rematch.next) };
    const start = () =>
      this.#friend.origin.from_challenge ? goTo("/lobby") : openNewGame(this.#player, "friend");
    const newGame = (kind = "secondary") => panelButton("home.newGame", start, kind);
    if (free) return { say: [result], buttons: [newGame("primary")] };
    const name = this.#players.name(otherSeat(you));
    const [yes, no] = [() => this.#answer(true), () => this.#answer(false)];
    if (rematch.offers.length === 2) {
      return { say: [result], buttons: [newGame(), panelButton("rematch.go", yes, "primary")] };
    }
    if (rematch.left.includes(otherSeat(you)))
      return { say: [result, ["rematch.left", { name }]], buttons: [newGame("primary")] };
    if (rematch.offers.includes(you)) {
      return {
        say: [["rematch.offered", { name }]],
        buttons: [newGame(), panelButton("rematch.withdraw", no)],
      };
    }
    if (rematch.offers.length) {
      const buttons = [
        panelButton("rematch.decline", no),
        panelButton("rematch.accept", yes, "primary"),
      ];
      return { say: [result, ["rematch.asked", { name }]], buttons };
    }
    const buttons = [newGame(), panelButton("button.rematch", yes, "primary")];
    if (rematch.cleared_by === otherSeat(you))
      return {
        say: this.#hasOffered
          ? [["rematch.declined", { name }]]
          : [result, ["rematch.no", { name }]],
        buttons,
      };
    const games = { yours: tally[you], theirs: tally[otherSeat(you)] };
    return {
      say: games.yours + games.theirs > 1 ? [result, ["tally.both", games]] : [result],
      buttons,
    };
  }

  /** @param {string | null} next */
  #forSpectator(next) {
    const home = panelButton("menu.home", () => goTo("/"));
    return next
      ? [home, panelButton("rematch.watch", () => goTo(`/game/${next}`), "primary")]
      : [home];
  }

  /** @param {boolean} wanted */
  #answer(wanted) {
    return orShowError(async () => {
      /** @type {RematchPayload} */
      const { admission } = await this.#post("rematch", { wanted });
      // The player who accepts gets here twice: from the tap, and from the next frame.
      if (!admission || !wanted || this.#isLeaving) return;
      this.#isLeaving = true;
      goToGame(admission);
    });
  }
}
