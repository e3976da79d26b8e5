// Shows the server's notifications, and opens the page that one is about. It handles no request.

const pushWorker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Returns the open pages that show this path. @param {string} path */
async function pagesAt(path) {
  const all = await pushWorker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter(({ url }) => new URL(url).pathname === path);
}

/** @param {{title: string, body: string, path: string}} message */
async function showNotice({ title, body, path }) {
  const { registration, navigator } = pushWorker;
  // Browsers end the subscription of a worker that shows nothing, so an unneeded one is closed.
  const options = { body, tag: path, renotify: true, icon: "pictures/icon-192.png" };
  await registration.showNotification(title, options);
  if ((await pagesAt(path)).some(({ visibilityState }) => visibilityState === "visible"))
    for (const each of await registration.getNotifications({ tag: path })) each.close();
  await navigator.setAppBadge?.((await registration.getNotifications()).length).catch(() => {});
}

/** A page that comes to the front fetches its present state. @param {string} path */
async function openNoticed(path) {
  const [page] = await pagesAt(path);
  await (page ? page.focus() : pushWorker.clients.openWindow(path));
}

pushWorker.addEventListener("install", () => pushWorker.skipWaiting());
pushWorker.addEventListener("push", (event) => event.waitUntil(showNotice(event.data?.json())));
pushWorker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openNoticed(event.notification.tag));
});
