// What lets this tab into a game: a token for each seat that it plays, or none, to watch.

import { isPassing, Refusal } from "../api.js";
import { sleep } from "../dom.js";
import { SEATS } from "../types.js";

/** @import { Player } from "../player.js" */
/** @import { Seat } from "../types.js" */
/** @typedef {Partial<Record<Seat, string>>} Tokens */

const RETRY_MS = 3000;

/** @returns {Tokens | null} */
function tokensInAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const seats = SEATS.filter((seat) => fragment.get(seat));
  return seats.length ? Object.fromEntries(seats.map((seat) => [seat, fragment.get(seat)])) : null;
}

export class Ticket {
  #player;
  #isNewHere;

  /** @param {string} id @param {Player} player */
  static async find(id, player) {
    const linked = tokensInAddress();
    const known = linked ?? history.state?.tokens;
    if (known) return new Ticket(id, player, known, Boolean(linked));
    try {
      const { hash } = new URL((await player.reopen(id)).url, location.href);
      history.replaceState(null, "", hash);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "no_such_game")) throw error;
    }
    return new Ticket(id, player, tokensInAddress() ?? {}, false);
  }

  /** @param {string} id @param {Player} player @param {Tokens} tokens @param {boolean} isNewHere */
  constructor(id, player, tokens, isNewHere) {
    this.id = id;
    this.tokens = tokens;
    this.token = tokens.red ?? tokens.yellow;
    this.#player = player;
    this.#isNewHere = isNewHere;
  }

  /** @param {"game" | "review"} page */
  address(page) {
    return `/${page}/${this.id}#${new URLSearchParams(Object.entries(this.tokens))}`;
  }

  openReview() {
    location.assign(this.address("review"));
  }

  /** People send a friend whatever the address bar holds. The history entry survives a reload. */
  leaveAddress() {
    if (this.token) history.replaceState({ tokens: this.tokens }, "", location.pathname);
  }

  /** A game that came by link joins My games. Play does not depend on it. */
  async adopt() {
    if (!this.#isNewHere) return;
    try {
      for (const token of Object.values(this.tokens)) await this.#player.adopt(this.id, token);
    } catch (error) {
      if (isPassing(error)) sleep(RETRY_MS).then(() => this.adopt());
    }
  }
}
