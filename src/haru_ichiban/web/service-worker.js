// Keeps one release in the browser's cache, so that the game opens with no network.
//
// `haru site` puts the line that defines RELEASE above this. Files are cached under the hash of their
// content. So an update downloads only what has changed, resumes where it was cut off, and touches
// nothing that the running release needs.

/**
 * @typedef {object} ReleaseFile
 * @property {string} hash Of the gzipped copy that is downloaded, as for subresource integrity.
 * @property {number} size
 * @property {string} type
 */
/** @type {{folder: string, files: Record<string, ReleaseFile>}} */
// @ts-expect-error: the build defines it
const { folder, files } = RELEASE;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const BASE = new URL(folder, scope).href;
const CACHE = `haru-ichiban ${scope}`;
const HAS_SERVER = location.search === "?server";
const PAGE =
  /^\/($|(board|games?|guide|join|learn|lobby|mistakes|players|profile|progress|puzzles|review|rules|tournaments?|wall)(\/|$))/;
const SERVER_WAIT_MS = 3000;
const DOWNLOADS_AT_ONCE = 4;

/** @param {ReleaseFile} file */
const keyOf = ({ hash }) => `${scope}cached/${encodeURIComponent(hash)}`;

/** @param {object} message */
async function tellPages(message) {
  for (const page of await pages()) page.postMessage(message);
}

async function pages() {
  const all = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter(({ url }) => isPage(new URL(url)));
}

/** @param {URL} url */
function isPage({ origin, pathname }) {
  return HAS_SERVER
    ? PAGE.test(pathname)
    : [scope, `${scope}index.html`].includes(origin + pathname);
}

/** @param {URL} url */
const isHome = (url) => (HAS_SERVER ? url.pathname === "/" : !url.searchParams.get("page"));

/**
 * Downloads a file and checks it.
 * @param {string} path @param {(bytes: number) => void} [onProgress] @returns {Promise<Response>}
 */
async function downloaded(path, onProgress) {
  const { hash, type } = files[path];
  const { ok, body } = await fetch(`${BASE}${path}.packed`);
  if (!ok || !body) throw new Error(`${path} is missing`);
  // The `integrity` option would hold every byte back until the last, and so show no progress.
  const parts = [];
  for (
    let reader = body.getReader(), part = await reader.read();
    !part.done;
    part = await reader.read()
  ) {
    parts.push(part.value);
    onProgress?.(part.value.length);
  }
  const blob = new Blob(parts);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  if (btoa(String.fromCharCode(...digest)) !== hash) throw new Error(`${path} is damaged`);
  const content = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(content, { headers: { "Content-Type": type } });
}

async function install() {
  const cache = await caches.open(CACHE);
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  let [done, told] = [0, 0];
  /** @param {number} bytes */
  const count = (bytes) => {
    done += bytes;
    const percent = Math.floor((100 * done) / total);
    if (percent > told) tellPages({ percent });
    told = percent;
  };
  const due = Object.keys(files);
  const work = async () => {
    for (let path = due.pop(); path; path = due.pop()) {
      if (await cache.match(keyOf(files[path]))) count(files[path].size);
      else await cache.put(keyOf(files[path]), await downloaded(path, count));
    }
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, work));
}

async function activate() {
  await worker.clients.claim();
  await tellPages({ release: BASE });
  // A still newer release may be downloading into the same cache.
  if (worker.registration.installing || worker.registration.waiting) return;
  const [cache, kept] = [await caches.open(CACHE), new Set(Object.values(files).map(keyOf))];
  for (const old of await cache.keys()) if (!kept.has(old.url)) await cache.delete(old);
}

/** Returns a file from the cache, or fetches it again if the browser has dropped it. @param {string} path */
async function cached(path) {
  const cache = await caches.open(CACHE);
  const found = await cache.match(keyOf(files[path]));
  if (found) return found;
  const response = await downloaded(path);
  cache.put(keyOf(files[path]), response.clone()).catch(() => {});
  return response;
}

/** Prefers the server's own page, since only that is sure to match its routes. @param {Request} request */
async function serversPage(request) {
  const late = new Promise((resolve) => setTimeout(resolve, SERVER_WAIT_MS));
  const response = await Promise.race([fetch(request).catch(() => null), late]);
  return response instanceof Response && response.status < 500 ? response : cached("server.html");
}

/** Takes over from the old release if no tab is in the middle of anything. */
async function changeOver() {
  if ((await pages()).every(({ url }) => isHome(new URL(url)))) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(changeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [url] = request.url.split("#"); // a portrait's fragment only chooses its mood
  const path = url.startsWith(BASE) ? url.slice(BASE.length) : "";
  if (Object.hasOwn(files, path)) event.respondWith(cached(path));
  // A static page that could not start fetches its own address, to learn whether to reload.
  else if ((request.mode === "navigate" || !HAS_SERVER) && isPage(new URL(request.url)))
    event.respondWith(
      HAS_SERVER ? serversPage(request) : cached("site.html").catch(() => fetch(request)),
    );
});
