// The tab's title and a sound, for when the game needs someone who may be looking elsewhere.
// Both follow frames, since a hidden tab's timers and animations cannot be relied on.

import { t } from "../i18n.js";
import { playSound } from "../sound.js";
import { otherSeat } from "../types.js";

/** @import { Cast } from "../table/cast.js" */
/** @import { FriendFrame, Seat } from "../types.js" */

/** What is wanted of this seat, as the key of a title. @param {FriendFrame} frame @param {Seat} seat */
function callFor({ ended, friend, race, actors, position, choices }, seat) {
  const { offers } = friend.rematch;
  if (ended) return offers.length === 1 && offers[0] !== seat ? "title.rematch" : null;
  if (friend.free) return null;
  if (race) return race.due.includes(seat) ? "title.race" : null;
  const playsItself = (position.step === "bid" ? position.hands[seat] : choices).length === 1;
  return actors.includes(seat) && !playsItself ? "title.move" : null;
}

export class Attention {
  /** @type {{call: string | null, frame: FriendFrame} | undefined} */
  #before;
  #owesSound = false;
  #cast;

  /** @param {Cast} cast */
  constructor(cast) {
    this.#cast = cast;
  }

  /** @param {FriendFrame} frame */
  follow(frame) {
    const { you } = this.#cast;
    const call = you && callFor(frame, you);
    const before = this.#before ?? { call, frame };
    this.#before = { call, frame };
    document.title = `${call ? `● ${t(call)}` : this.#quietTitle(frame)} · Haru Ichiban`;
    if (!you) return;
    const joined = before.frame.friend.free && !frame.friend.free;
    const ended = frame.ended && !before.frame.ended;
    const isNew = call && (call !== before.call || frame.decision !== before.frame.decision);
    if (joined || (document.hidden && (isNew || ended))) playSound("call");
    // The table has a tune of its own only for a game that ends on the pond.
    else if (ended && ["resigned", "timeout"].includes(frame.ended ?? ""))
      playSound(frame.winner === you ? "won" : "lost");
    // Someone who has only just moved is watching already.
    else if (isNew && !before.call) this.#owesSound = true;
    if (!call) this.#owesSound = false;
  }

  /** In view, the sound waits until the table has told what happened. @param {string} mode */
  shown(mode) {
    if (!this.#owesSound || !["choosing", "review", "over"].includes(mode)) return;
    this.#owesSound = false;
    playSound("call");
  }

  /** @param {FriendFrame} frame */
  #quietTitle({ ended, friend }) {
    const cast = this.#cast;
    if (ended) return t("title.over");
    if (!cast.you)
      return t("title.watching", { red: cast.name("red"), yellow: cast.name("yellow") });
    if (friend.free) return t("games.waiting");
    return t("title.waiting", { name: cast.name(otherSeat(cast.you)) });
  }
}
