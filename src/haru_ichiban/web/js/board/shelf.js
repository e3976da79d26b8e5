// The boards that this browser keeps, the latest first.

/** @import { Board } from "./variations.js" */

const KEY = "haru-ichiban-boards";
const VERSION = 1;
const KEPT = 12;

/** @returns {{version?: number, boards?: unknown}} */
function stored() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {}; // storage is blocked or damaged
  }
}

/** @returns {Board[]} */
export function savedBoards() {
  const { version, boards } = stored();
  if (version !== VERSION || !Array.isArray(boards)) return [];
  return boards.filter((board) => board?.steps?.[0]?.reached);
}

/** A board that follows a table is the last to make room. @param {Board} board */
export function saveBoard(board) {
  if ((stored().version ?? VERSION) > VERSION) return;
  board.saved = Date.now();
  const others = savedBoards().filter((each) => each.id !== board.id);
  if (others.length >= KEPT) {
    const spare = others.findLastIndex((each, at) => !each.following && at >= KEPT / 2);
    others.splice(spare, 1);
  }
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, boards: [board, ...others] }));
  } catch {
    // The address still holds the position.
  }
}
