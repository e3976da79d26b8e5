// Loads and describes the player's games, for Home and My games.

import { GameMemory } from "../core/game-memory.js";
import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { otherSeat } from "../core/seats.js";
import { Subscription } from "../core/subscription.js";
import { describeLevel } from "../setup/levels.js";
import { Players } from "../table/players.js";

/** @import { AgendaPayload, ListedGamePayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

const POLL_MS = 15_000;

/** Keeps the list up to date while the page is open. */
export class LiveGameList {
  /** @type {AgendaPayload} */
  agenda = { made: [], received: [], tournaments: [] };
  #hasMetPeople = prefs.isExpected;
  #pages = 1;
  #latestRequest = 0;
  #player;
  #show;

  /** @param {Player} player @param {(games: ListedGamePayload[], more: boolean, damaged: string[]) => void} show */
  constructor(player, show) {
    this.#player = player;
    this.#show = show;
  }

  /** Loads the list, and again after every change. @param {(error: unknown) => void} onError */
  follow(onError) {
    /** @type {Subscription} */
    const subscription = new Subscription({
      path: "/internal/my-games/socket",
      pollMs: POLL_MS,
      fetch: () => this.refresh(),
      hello: () => ({ player: this.#player.key }),
      onMessage: () => this.refresh().catch(() => subscription.reconnect()),
      onLost: onError,
    });
    subscription.run().catch(onError);
  }

  loadMore() {
    this.#pages++;
    return this.refresh();
  }

  /** Fetches every page that has been loaded. An overtaken answer is dropped. */
  async refresh() {
    const requestId = ++this.#latestRequest;
    /** @type {ListedGamePayload[]} */
    const games = [];
    /** @type {string[]} */
    const damaged = [];
    let { agenda } = this;
    let more = true;
    for (let page = 0; more && page < this.#pages; page++) {
      const answer = await this.#player.games(games.length + damaged.length);
      damaged.push(...answer.damaged);
      games.push(...answer.games);
      more = answer.more;
      agenda = answer.agenda ?? agenda;
    }
    // A game that moves up between two pages pushes another into both.
    const unique = new Map(games.map((game) => [game.id, game]));
    if (requestId !== this.#latestRequest) return;
    this.agenda = agenda;
    this.#show([...unique.values()], more, [...new Set(damaged)]);
    // Someone who plays only the computer never loads this.
    this.#hasMetPeople ||=
      Object.values(agenda).flat().length > 0 || games.some((g) => g.setup.opponent === "friend");
    if (!this.#hasMetPeople) return;
    const attention = await import("../inbox/attention.js").catch(() => null);
    attention?.attend(games, agenda, this.#player);
  }
}

/** @param {ListedGamePayload} game */
export const isYourMove = ({ setup, your_move, waiting }) =>
  setup.opponent === "friend" && your_move && !waiting;

/** @param {ListedGamePayload} game */
export function describeGame({ setup, seat, score, waiting, ended, origin }) {
  if (waiting) return t(ended ? "games.invitation" : "games.waiting");
  const players = new Players(setup, seat, origin);
  const [near, far] = [players.near, otherSeat(players.near)];
  const rival = setup.level ? describeLevel(setup.level, "opponent") : players.name(far);
  return `${players.name(near)} ${score[near]} – ${score[far]} ${rival}`;
}

/** Says who won a finished game, and why if the score does not. @param {ListedGamePayload} game */
export function describeResult({ setup, seat, winner, ended }) {
  if (!winner) return t("games.noWinner");
  const how = ended === "timeout" ? "games.wonOnTime" : "games.won";
  return t(...new Players(setup, seat).phraseAbout(how, winner));
}

/**
 * Returns the game to go back to: one that waits for the player, one with a friend that ended
 * while they were away, or else the latest that is unfinished.
 * @param {ListedGamePayload[]} games
 */
export function gameToContinue(games) {
  const unfinished = games.find(({ ended }) => !ended);
  if (unfinished && isYourMove(unfinished)) return unfinished;
  /** @param {ListedGamePayload} game */
  const endedUnseen = ({ id, seat, setup, ended, waiting }) =>
    ended && !waiting && setup.opponent === "friend" && new GameMemory(id, seat).get("shown");
  const [latest] = games;
  return latest && endedUnseen(latest) ? latest : (unfinished ?? games.find(endedUnseen));
}
