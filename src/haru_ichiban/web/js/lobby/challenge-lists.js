// Draws the lobby's three lists: challenges to the player, their own, and the open ones.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { otherSeat } from "../core/seats.js";
import { ratingText } from "../profile/figures.js";
import { describeTerms, shortestLimit } from "../setup/setup-text.js";
import { busyButton, nameOf, rowCells, section, showRows } from "../ui/lists.js";
import { askToBlock } from "./dialogs.js";

/** @import { AgendaPayload, ChallengePayload } from "../core/payloads.js" */
/** @import { LobbyApi } from "./api.js" */

/** @param {{id: string}} challenge */
const idOf = ({ id }) => id;

/** Says what the game would be. @param {ChallengePayload} challenge @param {boolean} isOwn */
function termsText(challenge, isOwn) {
  const { seat, score, croak } = challenge;
  return [
    ...describeTerms(challenge),
    ...(shortestLimit(challenge) ? [] : [t(challenge.rated ? "lobby.week" : "lobby.noClock")]),
    ...(seat ? [t(`terms.seat.${isOwn ? seat : otherSeat(seat)}`)] : []),
    ...(score.red || score.yellow ? [t("terms.score", { ...score })] : []),
    ...(croak === "race" ? [t("terms.race")] : []),
  ].join(" · ");
}

/** Keeps the lists' rows in step with the server. */
export class ChallengeLists {
  #receivedRows = h("ul", { class: "rows" });
  #madeRows = h("ul", { class: "rows" });
  #openRows = h("ul", { class: "rows" });
  #waiting = h("p", { role: "status" });
  #empty;
  #api;
  #ownId;
  #refresh;
  #offers;

  /**
   * @param {LobbyApi} api @param {string} ownId @param {() => Promise<unknown>} refresh
   * @param {Record<"quick" | "slow" | "empty", HTMLElement>} offers What to do while waiting.
   */
  constructor(api, ownId, refresh, offers) {
    this.#api = api;
    this.#ownId = ownId;
    this.#refresh = refresh;
    this.#offers = offers;
    this.#empty = h("div", { class: "fields" }, h("p", {}, t("lobby.empty")), offers.empty);
    this.received = section("lobby.received", this.#receivedRows);
    this.made = section("lobby.made", this.#waiting, this.#madeRows, offers.quick, offers.slow);
    this.open = section("lobby.open", this.#openRows, this.#empty);
    this.received.hidden = this.made.hidden = true;
  }

  /** @param {ChallengePayload[]} challenges */
  showOpen(challenges) {
    const others = challenges.filter(({ player }) => player !== this.#ownId);
    this.#empty.hidden = others.length > 0;
    showRows(this.#openRows, others, idOf, (each) => this.#offer(each));
  }

  /** @param {AgendaPayload} agenda */
  showOwn({ made, received }) {
    const isQuick = made.some(({ needs_presence }) => needs_presence);
    this.received.hidden = !received.length;
    this.made.hidden = !made.length;
    this.#waiting.textContent = t(isQuick ? "lobby.waitQuick" : "lobby.waitSlow");
    this.#offers.quick.hidden = !isQuick;
    this.#offers.slow.hidden = isQuick || prefs.push === "on";
    showRows(this.#receivedRows, received, idOf, (each) =>
      this.#offer(each, this.#remover(each, "lobby.decline")),
    );
    showRows(this.#madeRows, made, idOf, (each) => {
      const to = each.to_name === null ? t("lobby.anyone") : nameOf(each.to_name, false);
      return rowCells(to, termsText(each, true), this.#remover(each, "lobby.withdraw"));
    });
  }

  /** @param {ChallengePayload} challenge @param {HTMLElement} [decline] */
  #offer(challenge, decline) {
    const { id, player, rating: value, provisional } = challenge;
    const name = nameOf(challenge.name, challenge.bot);
    const block = () => askToBlock(this.#api, player, name).then(this.#refresh);
    const accept = busyButton(t("home.play"), () => this.#api.accept(id), "primary");
    accept.ariaLabel = t("lobby.playName", { name });
    return rowCells(
      `${name} · ${ratingText({ value, provisional })}`,
      termsText(challenge, false),
      decline ?? busyButton(t("lobby.block"), block, "subtle"),
      accept,
    );
  }

  /** @param {ChallengePayload} challenge @param {string} key */
  #remover({ id }, key) {
    const remove = () =>
      this.#api.withdraw(id).catch((error) => {
        if (error.code !== "no_such_challenge") throw error; // another tab was first
      });
    return busyButton(t(key), () => remove().then(this.#refresh), "subtle");
  }
}
