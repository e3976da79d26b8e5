// Knows where this copy of the page lives, and what its addresses look like.
//
// The code names a page by its path on a server, such as /game/ID. A static host cannot answer such
// paths, so there the same page is at ?page=game&id=ID, in whichever folder holds the site.

const hosts = globalThis.document?.documentElement?.dataset.hosts ?? "server";
/** Whether a server may answer. Its name in `index.html` is changed by `haru site`. */
export const hasServer = hosts.includes("server");
/** Whether the services can run in this browser. */
export const hasDevice = hosts.includes("device");

/** Returns the address of one of this release's files. @param {string} path */
export const fileUrl = (path) => new URL(`../../${path}`, import.meta.url).href;

const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("workers", {
  createScriptURL: (/** @type {string} */ url) => url,
});

/** Marks one of our own scripts as safe to run, as the page's policy requires. @param {string} url @returns {string} */
export const scriptUrl = (url) => policy?.createScriptURL(url) ?? url;

/** Returns the address of a page. @param {string} path Such as /puzzles/ID?theme=bid#1. */
export function pageUrl(path) {
  if (hasServer) return path;
  const { pathname, searchParams, hash } = new URL(path, location.href);
  const [, page, id] = pathname.split("/");
  const fields = [["page", page], ["id", id], ...searchParams].filter(([, value]) => value);
  return `${location.pathname}${page ? "?" : ""}${new URLSearchParams(fields)}${hash}`;
}

/** Returns the name of the page that is open, and the id of the game or puzzle on it. */
export function currentPage() {
  const query = new URLSearchParams(location.search);
  const [, page, id] = location.pathname.split("/");
  if (hasServer) return { page, id };
  return { page: query.get("page") ?? "", id: encodeURIComponent(query.get("id") ?? "") };
}

/** @param {string} path As for `pageUrl`. */
export const goTo = (path) => location.assign(pageUrl(path));
