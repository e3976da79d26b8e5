// Why a position, a link or a record is refused, in the player's language.

import { Refusal } from "../api.js";
import { explain } from "../dialogs.js";
import { hasText, language, t } from "../i18n.js";
import { describeFault } from "../pages/my-games.js";

/** @param {import("./server.js").Fault} fault @returns {string | null} */
export function faultInWords({ code, details }) {
  if (code === "impossible_position" && details.reason) {
    const name = details.seat && t(`name.${details.seat}`);
    const step = details.step && t(`board.step.${details.step}`);
    return t(`impossible.${details.reason}`, { ...details, name, step });
  }
  if (details.line || !hasText(`board.fault.${code}`)) return null;
  // The reader of position text names the field that is wrong, but in English alone.
  const cause = language === "en" && details.cause ? ` (${details.cause})` : "";
  return t(`board.fault.${code}`) + cause;
}

/** @param {unknown} error */
export function explainFault(error) {
  return error instanceof Refusal ? (faultInWords(error) ?? describeFault(error)) : explain(error);
}
