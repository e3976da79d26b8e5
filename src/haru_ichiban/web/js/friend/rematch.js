// After a game between friends: a rematch that both accept, and the way to it.

import { request } from "../api.js";
import { attempt } from "../dialogs.js";
import { t } from "../i18n.js";
import { openNewGame } from "../pages/setups.js";
import { sitDown } from "../player.js";
import { otherSeat } from "../types.js";

/** @import { Ticket } from "../game/ticket.js" */
/** @import { Player } from "../player.js" */
/** @import { Cast, Phrase } from "../table/cast.js" */
/** @import { Prompt, TrayButton } from "../table/tray.js" */
/** @import { Company } from "../types.js" */
/** @import { Post } from "./game.js" */

/** @param {string} key @param {() => unknown} press @returns {TrayButton} */
const offer = (key, press, kind = "plain") => ({ label: t(key), press, kind, guarded: true });

export class Rematch {
  #company;
  #wasDeclined = false;
  #isWithdrawing = false;
  #isLeaving = false;
  #cast;
  #player;
  #post;

  /** @param {{cast: Cast, player: Player, post: Post}} parts @param {Company} company */
  constructor({ cast, player, post }, company) {
    this.#cast = cast;
    this.#player = player;
    this.#post = post;
    this.#company = company;
  }

  /** Only an agreement that happens in view leads on by itself. @param {Company} company */
  follow(company) {
    const [before, now] = [this.#company.rematch.offers, company.rematch.offers];
    const { you } = this.#cast;
    this.#company = company;
    if (!you) return;
    if (now.length) this.#wasDeclined = false;
    else if (before.includes(you)) this.#wasDeclined = !this.#isWithdrawing;
    if (now.length === 2 && before.length < 2) this.#answer(true);
  }

  /** An offer that was left behind would start a clock with nobody there. @param {Ticket} ticket */
  withdrawOnLeaving({ id, token }) {
    addEventListener("pagehide", () => {
      const { offers } = this.#company.rematch;
      if (offers.length !== 1 || offers[0] !== this.#cast.you) return;
      const options = { secret: token, body: { wanted: false }, keepalive: true };
      request(`/internal/games/${id}/rematch`, options).catch(() => {});
    });
  }

  /** @param {Phrase} result @returns {Prompt} */
  prompt(result) {
    const { you } = this.#cast;
    const { rematch, tally, free } = this.#company;
    if (!you) return { say: [result], buttons: this.#forSpectator(rematch.next) };
    const newGame = (kind = "plain") =>
      offer("home.newGame", () => openNewGame(this.#player, "friend"), kind);
    if (free) return { say: [result], buttons: [newGame("go")] };
    const name = this.#cast.name(otherSeat(you));
    const [yes, no] = [() => this.#answer(true), () => this.#answer(false)];
    if (rematch.offers.length === 2) {
      return { say: [result], buttons: [newGame(), offer("rematch.go", yes, "go")] };
    }
    if (rematch.offers.includes(you)) {
      return {
        say: [["rematch.offered", { name }]],
        buttons: [newGame(), offer("rematch.withdraw", no)],
      };
    }
    if (rematch.offers.length) {
      const buttons = [offer("rematch.decline", no), offer("rematch.accept", yes, "go")];
      return { say: [result, ["rematch.asked", { name }]], buttons };
    }
    const buttons = [newGame(), offer("button.rematch", yes, "go")];
    if (this.#wasDeclined) return { say: [["rematch.declined", { name }]], buttons };
    const games = { yours: tally[you], theirs: tally[otherSeat(you)] };
    return {
      say: games.yours + games.theirs > 1 ? [result, ["tally.both", games]] : [result],
      buttons,
    };
  }

  /** @param {string | null} next */
  #forSpectator(next) {
    const home = offer("menu.home", () => location.assign("/"));
    return next
      ? [home, offer("rematch.watch", () => location.assign(`/game/${next}`), "go")]
      : [home];
  }

  /** @param {boolean} wanted */
  #answer(wanted) {
    this.#isWithdrawing = !wanted;
    return attempt(async () => {
      const { admission } = await this.#post("rematch", { wanted });
      // Whoever accepts hears of it twice: in this answer, and in a frame.
      if (!admission || !wanted || this.#isLeaving) return;
      this.#isLeaving = true;
      sitDown(admission);
    });
  }
}
