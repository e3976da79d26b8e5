// The page of a stored game: joins a table to the server.

import { request } from "../api.js";
import { attempt, confirmed, explain, showNotice } from "../dialogs.js";
import { t } from "../i18n.js";
import { Coach } from "../learn/coach.js";
import { refusalPage } from "../pages/title.js";
import { downloadRecord } from "../player.js";
import { prefs } from "../prefs.js";
import { Cast } from "../table/cast.js";
import { Table } from "../table/table.js";
import { finalScore } from "../table/words.js";
import { otherSeat } from "../types.js";
import { Connection } from "./connection.js";
import { Lamp } from "./lamp.js";
import { nextGames } from "./next-games.js";
import { SidePanel } from "./panel.js";
import { Ticket } from "./ticket.js";

/** @import { FriendGame } from "../friend/game.js" */
/** @import { Player } from "../player.js" */
/** @import { Phrase } from "../table/cast.js" */
/** @import { GameFrame, Seat } from "../types.js" */

/** @param {Player} player */
export async function open(player) {
  const ticket = await Ticket.find(location.pathname.split("/")[2], player).catch(refusalPage);
  if (!ticket) return;
  addEventListener("hashchange", () => location.reload());
  /** @type {GamePage | undefined} */
  let page;
  const connection = new Connection(ticket.id, ticket.token, {
    async frame(frame) {
      if (!page) {
        if (frame.friend) ticket.leaveAddress();
        ticket.adopt();
        const friends = frame.friend && (await import("../friend/game.js"));
        page = new GamePage({ ticket, player, connection }, frame, friends?.FriendGame);
      }
      page.receive(frame);
    },
    connection(lost) {
      showNotice(lost ? t(page?.noticeFor(lost.code) ?? "notice.lost") : "");
      page?.table.showUnsent(Boolean(lost));
    },
    refused(error) {
      showNotice("");
      refusalPage(error);
    },
  });
  await connection.follow();
}

class GamePage {
  #ticket;
  #player;
  #connection;
  #frame;
  #cast;
  #panel;
  /** @type {FriendGame | undefined} */
  #friend;
  /** @type {Lamp | undefined} */
  #lamp;

  /**
   * @param {{ticket: Ticket, player: Player, connection: Connection}} seat
   * @param {GameFrame} frame @param {typeof FriendGame} [Friend]
   */
  constructor({ ticket, player, connection }, frame, Friend) {
    this.#ticket = ticket;
    this.#player = player;
    this.#connection = connection;
    this.#frame = frame;
    this.#cast = new Cast(frame.setup, frame.seat);
    const coach = prefs.tipsIn === ticket.id ? new Coach() : null;
    /** @type {import("../table/table.js").Host} */
    const host = {
      act: (who, action) => this.#act(who, action),
      react: (who, ms) => this.#decide(who, "croak", { reaction_ms: ms }),
      fetchHand: async (who) => (await this.#send(who, "internal", "hand")).hand,
      loadRound: (round) =>
        request(`/internal/games/${ticket.id}/rounds/${round}`, { secret: ticket.token }),
      waiting: () => this.#friend?.waiting(),
      finale: () => this.#finale(),
      openMenu: () => this.#panel.open(),
      shown: (scene) => {
        coach?.tipFor(scene);
        this.#friend?.shown(scene);
        this.#lamp?.shown(scene, this.#frame);
      },
    };
    this.table = new Table(this.#cast, host, frame);
    this.#panel = new SidePanel(this.table, player);
    /** @type {import("../friend/game.js").Post} */
    const post = (route, body) => this.#send(this.#cast.near, "internal", route, body);
    this.#friend =
      Friend && new Friend({ table: this.table, cast: this.#cast, ticket, player, post }, frame);
    if (ticket.token) this.#lamp = new Lamp({ table: this.table, cast: this.#cast, ticket });
    if (coach) this.table.element.prepend(coach.element);
    document.body.append(this.table.element);
  }

  /** @param {GameFrame} frame */
  receive(frame) {
    this.#frame = frame;
    this.#cast.names = frame.setup.names;
    this.#friend?.receive(frame);
    this.table.receive(frame, this.#friend?.haste());
    this.#panel.show(frame, this.#ticket.token ? this.#commands() : []);
  }

  /** What to say while the server is out of reach. @param {string} code */
  noticeFor(code) {
    if (code === "rate_limited") return "notice.slow";
    return this.#frame.friend?.clock ? "notice.lostTimed" : "notice.lost";
  }

  #commands() {
    const { version, can_take_back, ended, friend } = this.#frame;
    const takeBack = () => this.#send(this.#cast.near, "internal", "take-back", { version });
    const move = async () => (await import("../friend/links.js")).openSeatLink(this.#ticket);
    const leave = t(friend?.free ? "menu.cancel" : "menu.resign");
    return [
      this.#friend
        ? this.#friend.invitationButton()
        : { label: t("menu.takeBack"), disabled: !can_take_back, press: () => attempt(takeBack) },
      ended ? this.#recordButton() : { label: leave, press: () => this.#resign(leave) },
      { label: t("menu.move"), press: () => attempt(move) },
    ];
  }

  /** @param {Seat} who @param {string} root @param {string} route @param {object} [body] */
  #send(who, root, route, body) {
    const { id, tokens, token } = this.#ticket;
    return this.#connection.insist(`/${root}/games/${id}/${route}`, {
      secret: tokens[who] ?? token,
      body,
    });
  }

  /** The decision may change while a warning is open. @param {Seat} who @param {string} action @returns {Promise<Phrase | null>} */
  async #act(who, action) {
    const { decision } = this.#frame;
    if (await this.#lamp?.holdsBack(who, action)) return ["lamp.again"];
    return this.#decide(who, "actions", { decision, action });
  }

  /** @param {Seat} who @param {string} route @param {object} body @returns {Promise<Phrase | null>} */
  async #decide(who, route, body) {
    const { decision, version } = this.#frame;
    try {
      await this.#send(who, "api", `${route}?since=${version}`, { decision, ...body });
      return null;
    } catch (error) {
      return ["error.plain", { text: explain(error) }];
    }
  }

  /** @param {string} label */
  async #resign(label) {
    const who = this.#cast.you ?? this.#frame.actors[0];
    const waiting = this.#frame.friend?.free;
    const question = waiting
      ? t("cancel.question")
      : t(...this.#cast.about("resign.question", who));
    if (!(await confirmed(label, question, label))) return;
    // A friend may have sat down meanwhile, and then this would lose the game.
    if (waiting !== this.#frame.friend?.free) return;
    await attempt(() => this.#send(who, "api", "resign", {}));
  }

  #recordButton() {
    const press = () => attempt(() => downloadRecord(this.#ticket.id, this.#ticket.token));
    return { label: t("button.record"), press, guarded: true };
  }

  /** @returns {{result: Phrase, banner: Phrase}} */
  #outcome() {
    const { ended, winner, position, friend } = this.#frame;
    if (!winner) {
      const result = friend?.free ? "end.cancelled" : "end.abandoned";
      return { result: [result], banner: ["banner.noWinner"] };
    }
    const subject = ended === "resigned" || ended === "timeout" ? otherSeat(winner) : winner;
    return {
      result: this.#cast.about(`end.${ended}`, subject, finalScore(winner, position.score)),
      banner: this.#cast.about("banner.wins", winner),
    };
  }

  #finale() {
    const { winner, setup, assisted } = this.#frame;
    const { result, banner } = this.#outcome();
    if (this.#friend) return { ...this.#friend.finale(result), banner };
    const won = winner === this.#cast.you;
    const { say, buttons } = nextGames(this.#player, setup, { won, assisted });
    // The tray holds three, and the menu has the record too.
    return { say: [result, ...say], buttons: [this.#recordButton(), ...buttons].slice(-3), banner };
  }
}
