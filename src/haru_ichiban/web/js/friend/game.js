// What a table gains when the other seat is a friend, or when it is only watched.

import "./styles.js";
import { attempt } from "../dialogs.js";
import { h, icon } from "../dom.js";
import { t } from "../i18n.js";
import { otherSeat, SEATS } from "../types.js";
import { Attention } from "./attention.js";
import { hasteWith } from "./clock.js";
import { Bubble, openGreetings } from "./greetings.js";
import { openInvitation } from "./links.js";
import { Rematch } from "./rematch.js";
import { spectatorNote } from "./spectator.js";
import { SeatStatus } from "./status.js";

/** @import { Ticket } from "../game/ticket.js" */
/** @import { Player } from "../player.js" */
/** @import { Cast, Phrase } from "../table/cast.js" */
/** @import { Haste } from "../table/playback.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Prompt } from "../table/tray.js" */
/** @import { FriendFrame, GameFrame, Seat } from "../types.js" */
/** @typedef {(route: string, body: object) => Promise<any>} Post */

/** With more time than this, neither the usual pace nor a short absence costs anything. */
const SHORT_CLOCK_MS = 600_000;
/** @type {Record<string, Haste>} */
const HASTE = {
  race: { withinMs: 2500, roundEndMs: 0 },
  unseen: { withinMs: 0, roundEndMs: 0 },
  watching: { withinMs: 6000, roundEndMs: 4000 },
};

export class FriendGame {
  /** @type {HTMLDialogElement | undefined} */
  #invitation;
  #inviteButton = h(
    "button",
    { class: "corner named", onclick: () => this.#invite() },
    h("span", {}, t("link.button")),
  );
  #greetButton;
  #frame;
  #cast;
  #ticket;
  #seats;
  #attention;
  #rematch;

  /** @param {{table: Table, cast: Cast, ticket: Ticket, player: Player, post: Post}} parts @param {GameFrame} first */
  constructor({ table, cast, ticket, player, post }, first) {
    const frame = /** @type {FriendFrame} */ (first);
    this.#frame = frame;
    this.#cast = cast;
    this.#ticket = ticket;
    this.#attention = new Attention(cast);
    this.#rematch = new Rematch({ cast, player, post }, frame.friend);
    const limit = frame.setup.move_seconds;
    if (limit && limit * 1000 < SHORT_CLOCK_MS) this.#rematch.withdrawOnLeaving(ticket);
    /** @param {Seat} seat */
    const partsOf = (seat) => {
      const status = new SeatStatus(seat, cast, frame.setup.move_seconds, () => table.redraw());
      const bubble = new Bubble(seat, cast);
      table.view.seatElement(seat).append(status.element, bubble.element);
      return { status, bubble };
    };
    this.#seats = { red: partsOf("red"), yellow: partsOf("yellow") };
    const greet = () => openGreetings((greeting) => attempt(() => post("greet", { greeting })));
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
    if (cast.you) table.view.stage.append(this.#inviteButton, this.#greetButton);
    else table.view.tray.controls.prepend(spectatorNote());
    if (cast.you && this.#isOpen) this.#invite();
  }

  /** Whether a friend can still take the second seat. */
  get #isOpen() {
    return this.#frame.friend.free !== null && !this.#frame.ended;
  }

  /** @param {GameFrame} next */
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
    this.#attention.follow(frame);
    this.#rematch.follow(friend);
  }

  /** @param {import("../table/view.js").Scene} scene */
  shown({ mode }) {
    this.#attention.shown(mode);
  }

  /** The server waits for no animation, so the table must not dawdle while time runs. */
  haste() {
    const { you } = this.#cast;
    if (!you) return HASTE.watching;
    const { race, friend } = this.#frame;
    const leftMs = friend.clock?.seats.includes(you) ? friend.clock.left_ms : SHORT_CLOCK_MS;
    if (!race && leftMs >= SHORT_CLOCK_MS) return null;
    return document.hidden ? HASTE.unseen : race ? HASTE.race : hasteWith(leftMs);
  }

  /** @returns {Prompt | null} */
  waiting() {
    const { you } = this.#cast;
    const { race, actors, friend } = this.#frame;
    if (!you) {
      if (friend.free) return { say: [["wait.seatFree"]] };
      if (race) return { say: [["wait.race"]] };
      return actors.length > 1 ? { say: [["wait.bothBid"]] } : null;
    }
    if (friend.free) return { say: [["wait.friend"]], buttons: [this.invitationButton()] };
    const name = this.#cast.name(otherSeat(you));
    if (race) return race.due.length ? null : { say: [["wait.croak", { name }]] };
    if (this.#seats[otherSeat(you)].status.presence !== "away") return null;
    return { say: [[friend.clock ? "wait.awayTimed" : "wait.away", { name }]] };
  }

  /** @param {Phrase} result */
  finale(result) {
    return this.#rematch.prompt(result);
  }

  invitationButton() {
    const label = t(this.#isOpen ? "link.invite.title" : "link.watch.title");
    return { label, press: () => this.#invite(), guarded: true };
  }

  #invite() {
    const wasOpen = this.#isOpen;
    return attempt(async () => {
      const sheet = await openInvitation(this.#ticket, wasOpen ? "invite" : "watch");
      this.#invitation?.close(); // a double tap asks twice
      this.#invitation = sheet;
      if (wasOpen && !this.#isOpen) sheet.close();
    });
  }
}
