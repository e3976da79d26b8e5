// The analysis board's page: its lobby, its editor, and a board at the table.

import { randomKey } from "../api.js";
import { attempt } from "../dialogs.js";
import { loadStyles } from "../dom.js";
import { loadTexts, t } from "../i18n.js";
import { refusalPage } from "../pages/title.js";
import { linkTo, openingIn } from "./address.js";
import { BoardTable } from "./board-table.js";
import { Editor } from "./editor.js";
import { explainFault } from "./faults.js";
import { showLobby } from "./lobby.js";
import { standingAfter } from "./server.js";
import * as sheets from "./sheets.js";
import { saveBoard, savedBoards } from "./shelf.js";
import { Sketch } from "./sketch.js";
import { Variations } from "./variations.js";

/** @import { Player } from "../player.js" */
/** @import { Opening, Standing } from "./server.js" */
/** @import { Board } from "./variations.js" */

/** @param {Player} player */
export async function open(player) {
  try {
    await Promise.all([
      ...["coach", "board"].map(loadTexts),
      ...["coach", "board", "editor"].map(loadStyles),
    ]);
  } catch (error) {
    return refusalPage(error);
  }
  addEventListener("popstate", () => location.reload());
  await new BoardPage(player).begin();
}

class BoardPage {
  /** @type {BoardTable | undefined} */
  #table;
  #asked = 0;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** The address holds the position on show, and its history entry names the whole board. */
  async begin() {
    const kept = savedBoards().find((board) => board.id === history.state?.board);
    try {
      if (kept) await this.#resume(kept);
      else if (!location.hash) this.#showLobby();
      else await this.#resume(await boardFrom(await openingIn(location.hash), false));
    } catch (error) {
      this.#showLobby(explainFault(error));
    }
  }

  #clear() {
    this.#table?.stop();
    document.querySelector("main")?.remove();
    scrollTo(0, 0);
  }

  #showLobby(fault = "") {
    this.#clear();
    const doors = {
      copy: () => this.#edit(new Sketch(), true, () => this.#showLobby()),
      follow: () => sheets.openFollowSheet((game) => this.#create(game, true)),
      explore: () => attempt(() => this.#create({ seat: "red", rules: {} }, false)),
      paste: () => sheets.openPasteSheet((opening) => this.#create(opening, false)),
    };
    showLobby(doors, (board) => attempt(() => this.#resume(board)), fault);
  }

  /** @param {Sketch} sketch @param {boolean} following @param {() => void} cancel */
  #edit(sketch, following, cancel) {
    this.#clear();
    const editor = new Editor(sketch, following, { done: this.#create.bind(this), cancel });
    document.body.append(editor.element);
  }

  /** @param {Omit<Opening, "start"> & {start?: string}} opening @param {boolean} following */
  async #create(opening, following) {
    const asked = ++this.#asked;
    const board = await boardFrom(opening, following);
    if (asked !== this.#asked) return; // a double tap makes one board
    await this.#resume(board);
    for (const sheet of document.querySelectorAll("dialog")) sheet.close();
    if (opening.start || following) saveBoard(board);
  }

  /** @param {Board} board */
  async #resume(board) {
    const variations = new Variations(board);
    this.#show(board, await standingAfter(variations.question(variations.current)));
  }

  /** @param {Board} board @param {Standing} standing */
  #show(board, standing) {
    const player = this.#player;
    /** @param {Partial<Board>} changes */
    const change = (changes) => {
      saveBoard(Object.assign(board, changes));
      return attempt(() => this.#resume(board));
    };
    const commands = {
      edit: () => {
        const now = table.walk.standing;
        this.#edit(new Sketch(now), board.following, () => this.#show(board, now));
      },
      share: () => sheets.openShareSheet(table.walk),
      play: () => sheets.openPlaySheet(player, table.walk.standing),
      options: () => sheets.openOptionsSheet(player, board, change),
    };
    /** @type {BoardTable} */
    const table = new BoardTable(board, standing, commands, (isNew) => {
      // A position that is only looked at takes no room on the shelf.
      if (isNew || board.saved) saveBoard(board);
      showInAddress(board, table.walk.standing);
    });
    this.#clear();
    this.#table = table;
    document.title = `${t("home.board")} · Haru Ichiban`;
    document.body.append(table.element);
    table.start();
    showInAddress(board, standing);
  }
}

/** @param {Omit<Opening, "start"> & {start?: string}} opening @param {boolean} following @returns {Promise<Board>} */
async function boardFrom({ start, rules, seat, steps = [] }, following) {
  const first = await standingAfter({ start, rules, seat, actions: [] });
  const { round, turn } = first.position;
  const line = [{ actions: [], round, turn, reached: first.reached }, ...steps];
  return {
    id: randomKey(),
    rules: first.rules,
    seat,
    following,
    threats: false,
    steps: line.map((step, id) => ({ ...step, id, parent: id - 1, next: steps[id] && id + 1 })),
    at: steps.length,
  };
}

/** Back leads from a board to the lobby. @param {Board} board @param {Standing} standing */
function showInAddress({ id }, standing) {
  try {
    history[location.hash ? "replaceState" : "pushState"]({ board: id }, "", linkTo(standing));
  } catch {
    // Safari refuses when steps come very fast.
  }
}
