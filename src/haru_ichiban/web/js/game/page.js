// Runs the /game page, which connects a table to a stored game.

import { GameMemory } from "../core/game-memory.js";
import { request } from "../core/http.js";
import { loadTexts, t } from "../core/i18n.js";
import { currentPage, hasServer } from "../core/paths.js";
import { downloadRecord } from "../core/player.js";
import { prefs } from "../core/prefs.js";
import { otherSeat } from "../core/seats.js";
import { LessonCard } from "../learn/lesson-card.js";
import { shortestLimit } from "../setup/setup-text.js";
import { finalScore, isSilent } from "../table/event-text.js";
import { Players } from "../table/players.js";
import { askWhoResigns } from "../table/resign-dialog.js";
import { Table } from "../table/table.js";
import { askToConfirm, errorMessage, orShowError, showNotice } from "../ui/dialogs.js";
import { showErrorPage, showPage } from "../ui/page-layout.js";
import { importOrReload } from "../ui/reload.js";
import { Connection } from "./connection.js";
import { HintButton } from "./hint-button.js";
import { GameMenu } from "./menu.js";
import { nextGames } from "./next-games.js";
import { ResultDisplay } from "./result-display.js";
import { SeatTokens } from "./seat-tokens.js";

/** @import { Memories } from "../core/game-memory.js" */
/** @import { Phrase } from "../core/i18n.js" */
/** @import { FramePayload, HandPayload, Seat } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */
/** @import { FriendGame, Post } from "../friend/game.js" */
/** @import { PlaybackLimit } from "../table/playback.js" */
/** @import { Scene } from "../table/scene.js" */
/** @import { TableHost } from "../table/table.js" */
/** @import { Get } from "./return.js" */

/** @param {Player} player */
export async function open(player) {
  const seatTokens = await SeatTokens.find(currentPage().id, player).catch(showErrorPage);
  if (!seatTokens) return;
  addEventListener("hashchange", () => location.reload());
  /** @type {GamePage | undefined} */
  let page;
  /** Offers the way Home while a server's game cannot be reached. @type {Element | undefined} */
  let waiting;
  const connection = new Connection(seatTokens.id, seatTokens.token, {
    async frame(frame) {
      if (page) return page.receive(frame);
      waiting?.remove();
      if (frame.friend) seatTokens.removeFromUrl();
      seatTokens.addToMyGames();
      const [friends] = frame.friend
        ? await Promise.all([import("../friend/game.js"), loadTexts("friend")])
        : [];
      const opened = new GamePage({ seatTokens, player, connection }, frame, friends?.FriendGame);
      await opened.begin();
      page = opened;
      if (prefs.isExpected && !frame.friend && hasServer)
        (await import("../inbox/watch.js").catch(() => null))?.watchInbox(player);
    },
    connection(lost) {
      showNotice(lost ? t(noticeFor(lost.code, page?.isTimed)) : "");
      page?.table.state.setOffline(Boolean(lost));
      if (lost && !page && player.device) waiting ??= showPage(t("error.title"));
    },
  });
  await connection.subscription.run().catch((error) => {
    showNotice("");
    showErrorPage(error);
  });
}

/** Returns the text key to show while requests fail. @param {string} code */
function noticeFor(code, isTimed = false) {
  if (code === "rate_limited") return "notice.slow";
  if (code.startsWith("device_")) return `error.${code}`;
  return isTimed ? "notice.lostTimed" : "notice.lost";
}

/** Acts as the table's host: passes frames in, and sends the player's actions out. */
class GamePage {
  #seatTokens;
  #player;
  #connection;
  #frame;
  #players;
  #menu;
  #memory;
  #result;
  #lastShown = "";
  #watchAbsence = () => {};
  /** @type {FriendGame | undefined} */
  #friend;
  /** @type {HintButton | undefined} */
  #hintButton;

  /**
   * @param {{seatTokens: SeatTokens, player: Player, connection: Connection}} parts
   * @param {FramePayload} frame @param {typeof FriendGame} [Friend]
   */
  constructor({ seatTokens, player, connection }, frame, Friend) {
    this.#seatTokens = seatTokens;
    this.#player = player;
    this.#connection = connection;
    this.#frame = frame;
    this.#memory = new GameMemory(seatTokens.id, frame.seat);
    this.#players = new Players(frame.setup, frame.seat, frame.friend?.origin);
    const tips = prefs.tipsIn === seatTokens.id ? new LessonCard() : null;
    /** @type {TableHost} */
    const host = {
      act: (seat, action, plan) => this.#act(seat, action, plan),
      react: (seat, ms) => this.#decide(seat, "croak", { reaction_ms: ms }),
      fetchHand: async (seat) => {
        /** @type {HandPayload} */
        const { hand } = await this.#send(seat, "internal", "hand");
        return hand;
      },
      loadRound: (round) =>
        request(`/internal/games/${seatTokens.id}/rounds/${round}`, { secret: seatTokens.token }),
      waiting: () => this.#friend?.waiting(),
      endPrompt: () => this.#endPrompt(),
      openMenu: () => this.#menu.open(),
      onRender: (scene) => {
        this.#watchAbsence();
        this.#rememberShown(scene);
        tips?.tipFor(scene);
        this.#friend?.onRender(scene);
        this.#hintButton?.onRender(scene, this.#frame);
        this.#result.onRender(scene, {
          frame: this.#frame,
          players: this.#players,
          seatTokens,
          player,
        });
      },
    };
    this.table = new Table(this.#players, host, frame);
    this.#result = new ResultDisplay(this.table.view.pond.element);
    this.#menu = new GameMenu(this.table, player);
    /** @type {Post} */
    const post = (route, body) => this.#send(this.#players.near, "internal", route, body);
    this.#friend =
      Friend &&
      new Friend({ table: this.table, players: this.#players, seatTokens, player, post }, frame);
    if (seatTokens.token)
      this.#hintButton = new HintButton({ table: this.table, players: this.#players, seatTokens });
    if (tips) this.table.element.prepend(tips.element);
  }

  /** Shows the first frame. Someone who returns sees what they missed, and their unsent move goes. */
  async begin() {
    const [frame, memory, { state }] = [this.#frame, this.#memory, this.table];
    const [shown, unsent] = [memory.get("shown"), memory.get("unsent")];
    const hasNews = frame.rounds.length > 0 || !frame.events.every(isSilent);
    const mayHaveMissed = hasNews && (shown || !frame.ended) && unsent?.decision !== frame.decision;
    const isTimed = frame.friend && shortestLimit(frame.setup) && frame.seat;
    // The game can be played without this, so a failure to load it is passed over.
    const returning =
      mayHaveMissed || unsent || isTimed ? await import("./return.js").catch(() => null) : null;
    const { id, token: secret } = this.#seatTokens;
    /** @type {Get} */
    const get = (route) => request(`/internal/games/${id}/${route}`, { secret });
    const recent = mayHaveMissed && (await returning?.loadRecent(frame, get).catch(() => null));
    document.body.append(this.table.element);
    this.receive(
      frame,
      recent ? (limit) => returning?.playMissed(state, frame, recent, shown, limit) : undefined,
    );
    if (unsent) returning?.resend(state, unsent, () => this.#sendMove(unsent));
    if (isTimed && returning)
      this.#watchAbsence = returning.absenceWatcher(state, memory, (route) =>
        this.#send(this.#players.near, "internal", route),
      );
  }

  /**
   * @param {FramePayload} frame
   * @param {(limit: PlaybackLimit | null) => void} show Gives the frame to the table.
   */
  receive(frame, show = (limit) => this.table.state.receive(frame, limit)) {
    this.#frame = frame;
    this.#players.names = frame.setup.names;
    this.#friend?.receive(frame);
    show(this.#friend?.playbackLimit() ?? null);
    this.#menu.show(frame, this.#seatTokens.token ? this.#commands() : [], this.#friend?.notes());
  }

  /** @param {Scene} scene */
  #rememberShown({ mode, position, past }) {
    if (document.hidden || mode === "replay") return;
    const shown = mode === "over" ? null : { round: position.round, at: past.at(-1)?.at ?? -1 };
    // Only a change is stored, so a tab that waits at a round's end holds no other tab back.
    if (JSON.stringify(shown) !== this.#lastShown) this.#memory.set("shown", shown);
    this.#lastShown = JSON.stringify(shown);
  }

  get isTimed() {
    return Object.values(this.#frame.friend?.clocks ?? {}).some((clock) => clock?.is_running);
  }

  #commands() {
    const { version, can_take_back, ended, winner, friend, setup } = this.#frame;
    const takeBack = () => this.#send(this.#players.near, "internal", "take-back", { version });
    const move = async () =>
      (await importOrReload(import("../friend/link-dialogs.js"))).openSeatLink(this.#seatTokens);
    const leave = t(friend?.free ? "menu.cancel" : "menu.resign");
    return [
      this.#friend
        ? this.#friend.invitationButton()
        : setup.opponent === "friend" || setup.rated
          ? null
          : {
              label: t("menu.takeBack"),
              disabled: !can_take_back,
              press: () => orShowError(takeBack),
            },
      ended ? this.#recordButton() : { label: leave, press: () => this.#resign(leave) },
      ended
        ? winner && { label: t("menu.result"), press: () => this.#result.reopen() }
        : setup.rated || friend?.origin.tournament
          ? null
          : this.#recordButton(),
      { label: t("menu.move"), press: () => orShowError(move) },
      this.#friend?.reseatingButton() ?? null,
    ];
  }

  /**
   * @template {object} T
   * @param {Seat} seat @param {string} root @param {string} route @param {object} [body]
   * @returns {Promise<T>}
   */
  #send(seat, root, route, body) {
    const { id, tokens, token } = this.#seatTokens;
    return this.#connection.requestWithRetry(`/${root}/games/${id}/${route}`, {
      secret: tokens[seat] ?? token,
      body,
    });
  }

  /**
   * Reads the decision first, since it may change while a warning is open.
   * @param {Seat} seat @param {string} action @param {string} [plan]
   * @returns {Promise<Phrase | null>}
   */
  async #act(seat, action, plan) {
    const { decision } = this.#frame;
    if (await this.#hintButton?.warnBefore(seat, action)) return ["ask.again"];
    const { tokens, token = "" } = this.#seatTokens;
    return this.#sendMove({ token: tokens[seat] ?? token, decision: decision ?? "", action, plan });
  }

  /** Keeps a move in storage until it is answered, in case this tab is closed. @param {Memories["unsent"]} move */
  async #sendMove(move) {
    const { decision, action, plan } = move;
    const seat = /** @type {Seat} */ (action.split(" ")[0]);
    this.#memory.set("unsent", move);
    const refusal = await this.#decide(seat, "actions", { decision, action, plan });
    this.#memory.settle(move);
    return refusal;
  }

  /**
   * @param {Seat} seat @param {string} route @param {object} body @returns {Promise<Phrase | null>}
   */
  async #decide(seat, route, body) {
    const { decision, version } = this.#frame;
    try {
      await this.#send(seat, "api", `${route}?since=${version}`, { decision, ...body });
      return null;
    } catch (error) {
      return ["error.plain", { text: errorMessage(error) }];
    }
  }

  /** @param {string} label */
  async #resign(label) {
    const { you } = this.#players;
    const waiting = this.#frame.friend?.free;
    const question = t(waiting ? "cancel.question" : "resign.question");
    const seat = you
      ? (await askToConfirm(label, question, label)) && you
      : await askWhoResigns(this.#players, this.#frame.actors);
    if (!seat) return;
    // A friend may have joined meanwhile, and then this would resign the game.
    if (waiting !== this.#frame.friend?.free) return;
    await orShowError(() => this.#send(seat, "api", "resign", {}));
  }

  #recordButton() {
    const press = () =>
      orShowError(() => downloadRecord(this.#seatTokens.id, this.#seatTokens.token));
    return { label: t("button.record"), press, guarded: true };
  }

  /** @returns {{result: Phrase, banner: Phrase}} */
  #outcome() {
    const { ended, winner, position, friend } = this.#frame;
    if (!winner) {
      const result = friend?.free
        ? "end.cancelled"
        : friend?.origin.tournament
          ? "end.void"
          : "end.abandoned";
      return { result: [result], banner: ["banner.noWinner"] };
    }
    const subject = ended === "resigned" || ended === "timeout" ? otherSeat(winner) : winner;
    return {
      result: this.#players.phraseAbout(
        `end.${ended}`,
        subject,
        finalScore(winner, position.score),
      ),
      banner: this.#players.phraseAbout("banner.wins", winner),
    };
  }

  #endPrompt() {
    const { winner, setup, assisted } = this.#frame;
    const { result, banner } = this.#outcome();
    if (this.#friend) return { ...this.#friend.endPrompt(result), banner };
    const won = winner === this.#players.you;
    const isEven = prefs.evenGame === this.#seatTokens.id;
    const { say, buttons } = nextGames(this.#player, setup, { won, assisted, isEven });
    // The panel fits three buttons, and the menu also offers the record.
    return { say: [result, ...say], buttons: [this.#recordButton(), ...buttons].slice(-3), banner };
  }
}
