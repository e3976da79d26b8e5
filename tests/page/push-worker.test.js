import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = readFileSync(
  new URL("../../src/haru_ichiban/web/push-worker.js", import.meta.url),
  "utf8",
);
const MESSAGE = { title: "Your move", body: "<b>Ben</b>", path: "/game/1" };

/** Runs the worker with pages open at these paths, each "visible" or "hidden". */
function workerWith(pages) {
  const [listeners, shown, done] = [{}, new Map(), []];
  const clients = Object.entries(pages).map(([path, visibilityState]) => ({
    url: `https://haru.example${path}`,
    visibilityState,
    focus: () => done.push(`focus ${path}`),
  }));
  const self = {
    addEventListener: (name, listener) => Object.assign(listeners, { [name]: listener }),
    clients: { matchAll: async () => clients, openWindow: (path) => done.push(`open ${path}`) },
    navigator: { setAppBadge: async (count) => done.push(`badge ${count}`) },
    registration: {
      showNotification: (title, { tag, body }) =>
        shown.set(tag, { title, body, tag, close: () => shown.delete(tag) }),
      getNotifications: async (only) =>
        [...shown.values()].filter(({ tag }) => !only || only.tag === tag),
    },
  };
  runInNewContext(SOURCE, { self, URL });
  const send = (name, event) =>
    new Promise((waitUntil) => listeners[name]({ ...event, waitUntil }));
  const push = (message) => send("push", { data: { json: () => message } });
  return {
    shown,
    done,
    push,
    tap: (tag) => send("notificationclick", { notification: shown.get(tag) }),
  };
}

test("a later notice for a game replaces the earlier, and a tap opens the game", async () => {
  const { shown, done, push, tap } = workerWith({ "/": "visible" });
  await push(MESSAGE);
  await push({ ...MESSAGE, title: "You won" });
  assert.deepEqual(
    [...shown.values()].map(({ title, body }) => [title, body]),
    [["You won", MESSAGE.body]],
  );
  await tap("/game/1");
  assert.deepEqual([shown.size, done], [0, ["badge 1", "badge 1", "open /game/1"]]);
});

test("a tap brings an open table to the front", async () => {
  const { done, push, tap } = workerWith({ "/game/1": "hidden" });
  await push(MESSAGE);
  await tap("/game/1");
  assert.equal(done.at(-1), "focus /game/1");
});

test("a notice for a game that is in view is withdrawn", async () => {
  const { shown, push } = workerWith({ "/game/1": "visible" });
  await push(MESSAGE);
  assert.equal(shown.size, 0);
});
