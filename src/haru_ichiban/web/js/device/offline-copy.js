// Downloads the whole game for use with no network, and changes over to a new release.
// `service-worker.js` does the work, and this is the page's side of it.

import { currentPage, fileUrl, hasServer, scriptUrl } from "../core/paths.js";
import { isDialogOpen } from "../ui/dialogs.js";

/** The folder of the site, which holds `releases/`. */
const SCOPE = fileUrl("../../");
const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [10_000, 600_000];

/** Missing without HTTPS, and in some private windows. */
const container = "serviceWorker" in navigator ? navigator.serviceWorker : null;

/** How the first download is going. It sends "change". */
export const download = Object.assign(new EventTarget(), {
  /** @type {"absent" | "running" | "done" | "failed" | "impossible"} */
  state: container ? "absent" : "impossible",
  percent: 0,
});

/** @param {typeof download.state} state */
function report(state, percent = download.percent) {
  Object.assign(download, { state, percent }).dispatchEvent(new Event("change"));
}

export const isDownloaded = () => download.state === "done";

/** Waits for a running download, since Python would otherwise fetch the same files again. */
export async function whenDownloaded() {
  while (download.state === "running")
    await new Promise((resolve) => download.addEventListener("change", resolve, { once: true }));
}

let [retry, retryMs] = [0, FIRST_RETRY_MS];

/** Starts or resumes the download. A finished one is left as it is. */
export async function startDownload() {
  if (!container || download.state === "running") return;
  clearTimeout(retry);
  if (!isDownloaded()) report("running");
  const script = `${SCOPE}service-worker.js${hasServer ? "?server" : ""}`;
  try {
    follow(await container.register(scriptUrl(script), { updateViaCache: "none" }));
  } catch (error) {
    if (error instanceof TypeError) fail();
    else if (!isDownloaded()) report("impossible"); // the browser's settings forbid it
  }
}

function fail() {
  if (download.state !== "running") return;
  report("failed");
  retry = setTimeout(startDownload, retryMs);
  // On a full device, each try spends megabytes of the player's data for nothing.
  retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
}

addEventListener("online", () => download.state === "failed" && startDownload());

/** @param {ServiceWorkerRegistration} registration */
function follow(registration) {
  const check = () => {
    const { active, installing, waiting } = registration;
    if (active?.state === "activated") report("done");
    // The new worker refuses unless every tab is at Home, so that no game is interrupted.
    // A dialog there may be restoring a copy.
    if (currentPage().page === "" && !isDialogOpen()) waiting?.postMessage("change over");
    if (!(active || installing || waiting)) fail();
    for (const worker of [active, installing, waiting]) if (worker) worker.onstatechange = check;
  };
  registration.onupdatefound = check;
  check();
  // An installed app may stay open for weeks, and never be loaded again.
  document.onvisibilitychange = () => document.hidden || registration.update().then(check, check);
}

/** Picks up what earlier pages began. On a server, the download waits until the player asks. */
export async function resumeDownload() {
  if (!container) return;
  container.onmessage = ({ data: { percent, release } }) => {
    if (percent && download.state === "running") report("running", percent);
    if (release && release !== fileUrl("")) location.reload();
  };
  const registration = await container.getRegistration(SCOPE).catch(() => undefined);
  const isOurs = registration?.scope === SCOPE;
  if (isOurs && registration.active) report("done");
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  return isOurs || isInstalled || !hasServer;
}
