// The question before a blunder.

import { button, openSheet } from "../dialogs.js";
import { h, sleep } from "../dom.js";
import { t } from "../i18n.js";
import { percent } from "./words.js";

/** A busy coach must not hold up the game. */
const PATIENCE_MS = 3000;

/**
 * Whether the person takes the move back.
 * @param {Promise<{blunder: boolean, win: number, loss: number}>} judged @returns {Promise<boolean>}
 */
export async function warnOf(judged) {
  const verdict = await Promise.race([judged.catch(() => {}), sleep(PATIENCE_MS)]);
  if (!verdict?.blunder) return false;
  const chances = { from: percent(verdict.win), to: percent(verdict.win - verdict.loss) };
  return new Promise((resolve) => {
    const sheet = openSheet(
      t("warning.title"),
      h("p", {}, t("warning.text", chances)),
      h(
        "div",
        { class: "row" },
        button(t("warning.play"), () => sheet.close("play")),
        button(t("warning.think"), () => sheet.close(), "go"),
      ),
    );
    sheet.addEventListener("close", () => resolve(sheet.returnValue !== "play"));
  });
}
