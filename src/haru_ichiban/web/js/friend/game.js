// Adds play between friends to a game's table. It is loaded on demand.

import "./styles.js";
import { h, icon } from "../core/dom.js";
import { GameMemory } from "../core/game-memory.js";
import { t } from "../core/i18n.js";
import { otherSeat, SEATS } from "../core/seats.js";
import { describeClocks, shortestLimit } from "../setup/setup-text.js";
import { openDialog, orShowError } from "../ui/dialogs.js";
import { playbackLimitFor } from "./clock.js";
import { GreetingBubble, openGreetings } from "./greetings.js";
import { openInvitation } from "./link-dialogs.js";
import { Onward, standingsButton } from "./onward.js";
import { Rematch } from "./rematch.js";
import { SeatStatus } from "./seat-status.js";
import { reportLateJoin, spectatorNote } from "./spectator.js";
import { TurnNotifier } from "./turn-notifier.js";

/** @import { Phrase } from "../core/i18n.js" */
/** @import { FramePayload, FriendPayload, Seat, VersionPayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */
/** @import { SeatTokens } from "../game/seat-tokens.js" */
/** @import { Prompt } from "../table/control-panel.js" */
/** @import { PlaybackLimit } from "../table/playback.js" */
/** @import { Players } from "../table/players.js" */
/** @import { Scene } from "../table/scene.js" */
/** @import { Table } from "../table/table.js" */

/** @typedef {FramePayload & {friend: FriendPayload}} FriendFrame */
/** @typedef {<T extends VersionPayload>(route: string, body: object) => Promise<T>} Post */

/** With more time than this left, neither playback nor a short absence matters. */
const SHORT_CLOCK_MS = 600_000;
/** @type {Record<string, PlaybackLimit>} */
const PLAYBACK_LIMITS = {
  race: { withinMs: 2500, roundEndMs: 0 },
  unseen: { withinMs: 0, roundEndMs: 0 },
  watching: { withinMs: 6000, roundEndMs: 4000 },
};

/** Manages the invitation, presence, clocks, greetings and rematch, also for spectators. */
export class FriendGame {
  /** @type {HTMLDialogElement | undefined} */
  #invitation;
  #inviteButton = h(
    "button",
    { class: "corner labelled", onclick: () => this.#invite() },
    h("span", {}, t("link.button")),
  );
  #greetButton;
  #frame;
  #players;
  #seatTokens;
  #seats;
  #notifier;
  #rematch;
  #onward;
  #memory;
  #reseatingsTold;

  /**
   * @param {{table: Table, players: Players, seatTokens: SeatTokens, player: Player, post: Post}} parts
   * @param {FramePayload} first
   */
  constructor({ table, players, seatTokens, player, post }, first) {
    const frame = /** @type {FriendFrame} */ (first);
    this.#frame = frame;
    this.#players = players;
    this.#seatTokens = seatTokens;
    this.#memory = new GameMemory(seatTokens.id, frame.seat);
    this.#reseatingsTold = this.#memory.get("reseatings")?.count ?? 0;
    this.#notifier = new TurnNotifier(players);
    this.#rematch = new Rematch({ players, player, post }, frame.friend);
    this.#onward = new Onward({ id: seatTokens.id, player, players }, () => table.state.update());
    const limit = shortestLimit(frame.setup);
    if (frame.friend.origin.is_quick) this.#rematch.withdrawOnLeaving(seatTokens);
    /** @param {Seat} seat */
    const partsOf = (seat) => {
      const status = new SeatStatus(seat, players, limit, () => table.state.update());
      const bubble = new GreetingBubble(seat, players);
      table.view.seatElement(seat).append(status.element, bubble.element);
      return { status, bubble };
    };
    this.#seats = { red: partsOf("red"), yellow: partsOf("yellow") };
    const greet = () => openGreetings((greeting) => orShowError(() => post("greet", { greeting })));
    this.#greetButton = h(
      "button",
      {
        class: "corner greet",
        "aria-label": t("greet.title"),
        title: t("greet.title"),
        onclick: greet,
      },
      h("span", {}, icon("greet")),
    );
    table.element.classList.add("between-friends");
    if (players.you) table.view.stage.append(this.#inviteButton, this.#greetButton);
    else table.view.controlPanel.controls.prepend(spectatorNote());
    if (players.you && this.#isOpen) this.#invite();
    reportLateJoin(frame);
  }

  /** Whether a friend can still take the second seat. */
  get #isOpen() {
    return this.#frame.friend.free !== null && !this.#frame.ended;
  }

  /** @param {FramePayload} next */
  receive(next) {
    const frame = /** @type {FriendFrame} */ (next);
    const { friend } = frame;
    const wasOpen = this.#isOpen;
    this.#frame = frame;
    if (wasOpen && !this.#isOpen) this.#invitation?.close();
    this.#inviteButton.hidden = !this.#isOpen;
    this.#greetButton.hidden = friend.free !== null;
    for (const seat of SEATS) {
      this.#seats[seat].status.show(friend);
      this.#seats[seat].bubble.show(frame);
    }
    this.#notifier.update(frame);
    this.#rematch.update(friend);
    this.#onward.update(frame);
    this.#reportReseating();
  }

  /** Returns a sentence for each seat that has been given out again. */
  notes() {
    const { reseatings } = this.#frame.friend;
    return SEATS.filter((seat) => reseatings[seat]).map((seat) => {
      const by = this.#players.name(otherSeat(seat));
      const form =
        otherSeat(seat) === this.#players.you
          ? "byYou"
          : seat === this.#players.you
            ? "you"
            : "they";
      const times = reseatings[seat] > 1 ? ` (×${reseatings[seat]})` : "";
      return t(`reseated.${form}`, { name: this.#players.name(seat), by }) + times;
    });
  }

  /** Tells each player once, since whoever used the link now sees that seat's hand. */
  #reportReseating() {
    const { red, yellow } = this.#frame.friend.reseatings;
    if (!this.#players.you || red + yellow <= this.#reseatingsTold) return;
    this.#reseatingsTold = red + yellow;
    this.#memory.set("reseatings", { count: red + yellow });
    this.#invitation?.close();
    const sentences = [...this.notes(), t("reseated.means")];
    openDialog(t("reseated.title"), ...sentences.map((text) => h("p", {}, text)));
  }

  /** @param {Scene} scene */
  onRender({ mode }) {
    this.#notifier.onRender(mode);
  }

  /** Limits playback while a clock or race runs, since the server does not wait for it. */
  playbackLimit() {
    const { you } = this.#players;
    if (!you) return PLAYBACK_LIMITS.watching;
    const { race, friend, setup } = this.#frame;
    const leftMs = friend.clocks[you]?.is_running ? friend.clocks[you].left_ms : SHORT_CLOCK_MS;
    // Time on a game clock does not come back, so even a long one limits playback.
    const isSpending =
      friend.origin.is_quick && setup.game_seconds && friend.clocks[you]?.is_running;
    if (!race && leftMs >= SHORT_CLOCK_MS && !isSpending) return null;
    return document.hidden
      ? PLAYBACK_LIMITS.unseen
      : race
        ? PLAYBACK_LIMITS.race
        : playbackLimitFor(leftMs);
  }

  /** @returns {Prompt | null} */
  waiting() {
    const { you } = this.#players;
    const { race, actors, friend, plan, position } = this.#frame;
    if (!you) {
      if (friend.free) return { say: [["wait.seatFree"]] };
      if (race) return { say: [["wait.race"]] };
      return actors.length > 1 ? { say: [["wait.bothBid"]] } : null;
    }
    const waiting = shortestLimit(this.#frame.setup) ? "wait.friendTimed" : "wait.friend";
    if (friend.free) return { say: [[waiting]], buttons: [this.invitationButton()] };
    const name = this.#players.name(otherSeat(you));
    if (race) return race.due.length ? null : { say: [["wait.croak", { name }]] };
    const isAway = this.#seats[otherSeat(you)].status.presence === "away";
    const away = friend.clocks[otherSeat(you)]?.is_running ? "wait.awayTimed" : "wait.away";
    const key = plan ? "plan.waiting" : isAway ? away : `wait.${position.step}`;
    return { say: [[key, { name, cell: plan }]], buttons: this.#onward.whileWaiting() };
  }

  /** @param {Phrase} result */
  endPrompt(result) {
    const { may_rematch } = this.#frame.friend.origin;
    const { say, buttons = [] } = may_rematch ? this.#rematch.prompt(result) : { say: [result] };
    return { say, buttons: this.#onward.atTheEnd(buttons) };
  }

  invitationButton() {
    const { tournament } = this.#frame.friend.origin;
    if (tournament) return standingsButton(tournament);
    const label = t(this.#isOpen ? "link.invite.title" : "link.watch.title");
    return { label, press: () => this.#invite(), guarded: true };
  }

  reseatingButton() {
    const button = { label: t("link.reseat.title"), press: () => this.#invite("reseat") };
    const { free, origin } = this.#frame.friend;
    return free || !origin.may_reseat ? null : button;
  }

  /** @param {"invite" | "watch" | "reseat"} purpose */
  #invite(purpose = this.#isOpen ? "invite" : "watch") {
    const wasOpen = this.#isOpen;
    const limit = describeClocks(this.#frame.setup).join(" · ");
    /** @type {Phrase | null} */
    const warning = wasOpen && limit ? ["link.clock", { limit }] : null;
    return orShowError(async () => {
      const dialog = await openInvitation(this.#seatTokens, purpose, warning);
      this.#invitation?.close(); // a double tap opens two
      this.#invitation = dialog;
      if (wasOpen && !this.#isOpen) dialog.close();
    });
  }
}
