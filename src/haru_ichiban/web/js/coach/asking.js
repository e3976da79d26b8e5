// Asking a coach that may be busy, or still warming up.

import { isPassing, Refusal } from "../api.js";
import { sleep } from "../dom.js";

const WAITS = ["coach_busy", "coach_warming"];
const RETRY_MS = 1000;

/**
 * Asks again for as long as the answer is wanted, and else answers null.
 * @template T
 * @param {() => Promise<T>} ask @param {() => boolean} isWanted
 * @param {(refusal: Refusal) => void} [waiting] Told why, at each wait.
 * @returns {Promise<T | null>}
 */
export async function patiently(ask, isWanted, waiting) {
  while (isWanted()) {
    try {
      const answer = await ask();
      return isWanted() ? answer : null;
    } catch (error) {
      if (!isWanted()) break;
      const passes = error instanceof Refusal && (WAITS.includes(error.code) || isPassing(error));
      if (!passes) throw error;
      waiting?.(error);
      await sleep(Math.max(RETRY_MS, error.retryMs));
    }
  }
  return null;
}
