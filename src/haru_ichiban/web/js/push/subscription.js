// Subscribes this browser to the server's notifications.

import { request } from "../core/http.js";
import { language, today } from "../core/i18n.js";
import { scriptUrl } from "../core/paths.js";
import { prefs, savePrefs } from "../core/prefs.js";

/** @import { PushKeyPayload } from "../core/payloads.js" */
/** @import { Player } from "../core/player.js" */

/** Its scope holds no page, so it leaves the offline copy's worker alone. */
const SCOPE = "/internal/web/";

/** Returns why this browser cannot have notifications, as the end of a text's key, or null. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window)) return "unsupported";
  return Notification.permission === "denied" ? "denied" : null;
}

/** Asks for permission, which must follow a tap, and returns whether it was given. @param {Player} player */
export async function turnOn(player) {
  if ((await Notification.requestPermission()) !== "granted") return false;
  await subscribe(player);
  savePrefs({ push: "on" });
  return true;
}

/** @param {Player} player */
export async function turnOff({ key }) {
  await request("/internal/push", { secret: key, method: "DELETE" });
  savePrefs({ push: "off" });
  await (await (await registration()).pushManager.getSubscription())?.unsubscribe();
}

/**
 * Withdraws the notifications that no longer hold, and renews the subscription once a day.
 * @param {Player} player @param {string[]} waiting The paths of the pages that still wait.
 */
export async function tidyUp(player, waiting) {
  if (obstacle() || document.hidden) return;
  for (const shown of await (await registration()).getNotifications())
    if (!waiting.includes(shown.tag) || shown.tag === location.pathname) shown.close();
  if (prefs.pushSent !== stamp() && Notification.permission === "granted") await subscribe(player);
}

const stamp = () => `${today()} ${language}`;

async function registration() {
  const script = scriptUrl(`${SCOPE}push-worker.js`);
  const found = await navigator.serviceWorker.register(script, { scope: SCOPE });
  // `serviceWorker.ready` is only for a worker whose scope holds the page.
  const worker = found.installing ?? found.waiting;
  while (worker && !found.active && worker.state !== "redundant")
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  return found;
}

/** @param {Player} player */
async function subscribe({ key: secret }) {
  const [{ pushManager }, { key }] = await Promise.all([
    registration(),
    /** @type {Promise<PushKeyPayload>} */ (request("/internal/push")),
  ]);
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await pushManager.subscribe(options).catch(async (error) => {
    // The server has a new key, as it does with a new database.
    if (!(await (await pushManager.getSubscription())?.unsubscribe())) throw error;
    return pushManager.subscribe(options);
  });
  const { endpoint, keys } = subscription.toJSON();
  await request("/internal/push", { secret, body: { endpoint, ...keys, language } });
  savePrefs({ pushSent: stamp() });
}
