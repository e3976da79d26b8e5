// Home: play in one tap, continue, or learn.

import { request } from "../api.js";
import { attempt, button, openSheet } from "../dialogs.js";
import { h, sleep } from "../dom.js";
import { t } from "../i18n.js";
import { describeLevel } from "../levels.js";
import { sitDown } from "../player.js";
import { describeGame, friendAwaitsYou } from "./my-games.js";
import { openSettings } from "./settings.js";
import { openNewGame, quickGame } from "./setups.js";
import { titleBlock } from "./title.js";

/** @import { Player } from "../player.js" */

/** @param {Player} player */
export async function open(player) {
  const { games } = await player.games().catch(() => ({ games: [] }));
  const unfinished = games.find((game) => !game.ended);
  const awaited = games.filter(friendAwaitsYou);
  const { lan, levels } = player.welcome;
  const quick = quickGame(levels);
  /** @param {string} kind @param {string} label @param {string} detail @param {() => Promise<unknown>} task */
  const door = (kind, label, detail, task) =>
    h(
      "button",
      { class: `door ${kind}`, onclick: () => attempt(task) },
      label,
      h("small", {}, detail),
    );
  const warming = h("p", { class: "warming", role: "status" });
  const menu = h(
    "div",
    { class: "doors" },
    door("go", t("home.play"), describeLevel(quick.level, "computer"), async () =>
      sitDown(await player.create(quick)),
    ),
    unfinished &&
      door(
        "plain",
        t(friendAwaitsYou(unfinished) ? "home.yourMove" : "home.continue"),
        describeGame(unfinished),
        async () => sitDown(await player.reopen(unfinished.id)),
      ),
    h(
      "div",
      { class: "pair" },
      door("plain", t("home.friend"), t("home.friendDetail"), async () =>
        openNewGame(player, "friend"),
      ),
      h(
        "a",
        { class: "door plain", href: "/learn" },
        t("home.learn"),
        h("small", {}, t("home.learnDetail")),
      ),
    ),
    h(
      "div",
      { class: "row" },
      button(t("home.newGame"), () => openNewGame(player)),
      button(t("home.twoPlayers"), () => openNewGame(player, "local")),
    ),
    h(
      "div",
      { class: "row" },
      h("a", { class: "plain", href: "/puzzles" }, t("home.puzzles")),
      h("a", { class: "plain", href: "/board" }, t("home.board")),
    ),
    h(
      "nav",
      { class: "links", "aria-label": t("menu.more") },
      h("a", { href: "/games" }, t("games.title"), awaited.length > 0 && badge(awaited.length)),
      h("a", { href: "/rules" }, t("rules.title")),
      h("a", { href: "/guide" }, t("home.guide")),
      button(t("settings.title"), () => openSettings(player), "link"),
    ),
    lan && button(t("lan.title"), () => showInvitation(lan)),
  );
  const credit = h("p", { class: "credit" }, t("home.credit"));
  document.body.append(
    h(
      "main",
      { class: "home" },
      titleBlock(),
      menu,
      h("div", { class: "small-print" }, warming, credit),
    ),
  );
  if (lan && !sessionStorage.getItem(lan.url)) showInvitation(lan);
  await sayWhileWarming(warming, player.welcome.computer_ready);
}

/** @param {number} count */
const badge = (count) =>
  h("b", { class: "badge", role: "img", "aria-label": t("home.awaited", { count }) }, `${count}`);

/** @param {HTMLElement} line @param {boolean} ready */
async function sayWhileWarming(line, ready) {
  if (!ready) line.textContent = t("home.warming");
  while (!ready) {
    await sleep(1000);
    ready = (await request("/internal/welcome").catch(() => null))?.computer_ready;
  }
  line.textContent = "";
}

/** @param {{url: string, qr: string[]}} lan */
async function showInvitation({ url, qr }) {
  sessionStorage.setItem(url, "shown");
  const { qrCode } = await import("../qr.js");
  openSheet(t("lan.title"), h("p", {}, t("lan.text", { url })), qrCode(qr, url));
}
