// The page of a stored game: joins a table to the server.

import { request } from "../api.js";
import { attempt, confirmed, explain, showNotice } from "../dialogs.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { Coach } from "../learn/coach.js";
import { plainPage } from "../pages/title.js";
import { downloadRecord } from "../player.js";
import { prefs } from "../prefs.js";
import { Cast } from "../table/cast.js";
import { Table } from "../table/table.js";
import { finalScore } from "../table/words.js";
import { otherSeat, SEATS } from "../types.js";
import { Connection } from "./connection.js";
import { nextGames } from "./next-games.js";
import { SidePanel } from "./panel.js";

/** @import { Player } from "../player.js" */
/** @import { Phrase } from "../table/cast.js" */
/** @import { GameFrame, Seat } from "../types.js" */

/** @param {Player} player */
export async function open(player) {
  const id = location.pathname.split("/")[2];
  const tokens = () => new URLSearchParams(location.hash.slice(1));
  const anyToken = () => SEATS.map((seat) => tokens().get(seat)).find(Boolean);
  try {
    if (!anyToken()) history.replaceState(null, "", (await player.reopen(id)).url);
  } catch (error) {
    return showRefusal(error);
  }
  addEventListener("hashchange", () => location.reload());
  const secrets = tokens();
  const token = anyToken() ?? "";
  /** @type {GamePage | undefined} */
  let page;
  const connection = new Connection(id, token, {
    frame(frame) {
      page ??= new GamePage({ id, token, secrets, player, connection }, frame);
      page.receive(frame);
    },
    connection(lost) {
      showNotice(lost ? t("notice.lost") : "");
      page?.table.showUnsent(Boolean(lost));
    },
    refused: showRefusal,
  });
  await connection.follow();
}

/** @param {unknown} error */
function showRefusal(error) {
  showNotice("");
  document.querySelector("main")?.remove();
  plainPage(t("error.title"), h("p", { role: "alert" }, explain(error)));
}

class GamePage {
  #seat;
  #frame;
  #cast;
  #panel;

  /**
   * @param {{id: string, token: string, secrets: URLSearchParams, player: Player, connection: Connection}} seat
   * @param {GameFrame} frame
   */
  constructor(seat, frame) {
    this.#seat = seat;
    this.#frame = frame;
    this.#cast = new Cast(frame.setup);
    const coach = prefs.tipsIn === seat.id ? new Coach() : null;
    /** @type {import("../table/table.js").Host} */
    const host = {
      act: (who, action) => this.#decide(who, "actions", { action }),
      react: (who, ms) => this.#decide(who, "croak", { reaction_ms: ms }),
      fetchHand: async (who) => (await this.#send(who, "internal", "hand")).hand,
      loadRound: (round) =>
        request(`/internal/games/${seat.id}/rounds/${round}`, { secret: seat.token }),
      finale: () => this.#finale(),
      openMenu: () => this.#panel.open(),
      shown: (scene) => coach?.tipFor(scene),
    };
    this.table = new Table(this.#cast, host, frame);
    this.#panel = new SidePanel(this.table, seat.player);
    if (coach) this.table.element.prepend(coach.element);
    document.body.append(this.table.element);
  }

  /** @param {GameFrame} frame */
  receive(frame) {
    this.#frame = frame;
    this.table.receive(frame);
    const { version } = frame;
    const takeBack = () => this.#send(this.#cast.near, "internal", "take-back", { version });
    this.#panel.show(frame, [
      { label: t("menu.takeBack"), disabled: !frame.can_take_back, press: () => attempt(takeBack) },
      frame.ended ? this.#recordButton() : { label: t("menu.resign"), press: () => this.#resign() },
    ]);
  }

  /** @param {Seat} who @param {string} root @param {string} route @param {object} [body] */
  #send(who, root, route, body) {
    const { id, secrets, token, connection } = this.#seat;
    return connection.insist(`/${root}/games/${id}/${route}`, {
      secret: secrets.get(who) ?? token,
      body,
    });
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

  async #resign() {
    const who = this.#cast.you ?? this.#frame.actors[0];
    const question = t(...this.#cast.about("resign.question", who));
    if (await confirmed(t("menu.resign"), question, t("menu.resign"))) {
      await attempt(() => this.#send(who, "api", "resign", {}));
    }
  }

  #recordButton() {
    const press = () => attempt(() => downloadRecord(this.#seat.id, this.#seat.token));
    return { label: t("button.record"), press, guarded: true };
  }

  #finale() {
    const { ended, position, setup, assisted } = this.#frame;
    const { player } = this.#seat;
    const winner = this.#frame.winner ?? this.#cast.near;
    const subject = ended === "resigned" ? otherSeat(winner) : winner;
    const won = winner === this.#cast.you;
    const { say, buttons } = nextGames(player, setup, { won, assisted });
    return {
      say: [this.#cast.about(`end.${ended}`, subject, finalScore(winner, position.score)), ...say],
      // The tray holds three, and the menu has the record too.
      buttons: [this.#recordButton(), ...buttons].slice(-3),
      banner: this.#cast.about("banner.wins", winner),
    };
  }
}
