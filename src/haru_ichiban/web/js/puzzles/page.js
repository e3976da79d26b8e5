// /puzzles is the overview, and /puzzles/ID one puzzle at the table.

import { loadStyles } from "../dom.js";
import { loadTexts } from "../i18n.js";
import { refusalPage } from "../pages/title.js";

/** @param {import("../player.js").Player} player */
export async function open(player) {
  const id = location.pathname.split("/")[2];
  try {
    const [{ show }] = await Promise.all([
      id ? import("./solving.js") : import("./overview.js"),
      loadTexts("puzzles"),
      loadStyles("puzzles"),
    ]);
    await show(player, id);
  } catch (error) {
    refusalPage(error);
  }
}
