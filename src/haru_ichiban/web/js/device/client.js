// Makes requests to the services on this device, through a worker that starts when first needed.

import { ApiError } from "../core/http.js";
import { fileUrl, scriptUrl } from "../core/paths.js";
import { errorMessage, showNotice } from "../ui/dialogs.js";
import { whenDownloaded } from "./offline-copy.js";
import { PREPARED, preparedAnswer } from "./prepared.js";
import { showWaitForDownload } from "./wait-dialog.js";

/** @import { RequestOptions, Socket } from "../core/http.js" */
/** @import { Command } from "./worker.js" */

/** Runs one worker. If its Python fails, so does all that waits for it. */
class Client {
  #worker = new Worker(scriptUrl(fileUrl("js/device/worker.js")), { type: "module" });
  /** @type {Map<number, {receive: (text: string) => void, fail: (error: ApiError) => void}>} */
  #waiting = new Map();
  #count = 0;
  /** @type {ApiError | null} */
  failure = null;

  constructor() {
    // A page that the browser keeps for Back would keep Python's memory too.
    addEventListener("pagehide", () => this.#worker.terminate());
    // Only an error that was thrown has a message. The other kind is a script that did not load.
    this.#worker.onerror = ({ message }) =>
      this.#fail(message ? "device_failed" : "device_incomplete");
    this.#worker.onmessage = ({ data: { number, text, fault, failure } }) => {
      if (failure) this.#fail(failure);
      else if (fault) showFault(fault);
      else this.#waiting.get(number)?.receive(text);
    };
  }

  /**
   * Sends a command, and passes on its answers until the returned function is called.
   * @param {(number: number) => Command} command
   * @param {(text: string) => void} receive @param {(error: ApiError) => void} fail
   */
  listen(command, receive, fail) {
    const number = ++this.#count;
    if (this.failure) fail(this.failure);
    this.#waiting.set(number, { receive, fail });
    this.#worker.postMessage(command(number));
    return () => {
      this.#waiting.delete(number);
      if (command(number).kind === "follow") this.#worker.postMessage({ kind: "unfollow", number });
    };
  }

  /** @param {(number: number) => Command} command @returns {Promise<any>} */
  ask(command) {
    return new Promise((resolve, reject) => {
      const receive = (/** @type {string} */ text) => {
        stop();
        resolve(JSON.parse(text));
      };
      const stop = this.listen(command, receive, reject);
    });
  }

  /** @param {string} code */
  #fail(code) {
    this.#worker.terminate();
    this.failure = new ApiError(code);
    for (const { fail } of [...this.#waiting.values()]) fail(this.failure);
  }
}

/** Tells a table why the computer is not moving. @param {string} code */
function showFault(code) {
  if (document.querySelector("main[data-mode]")) showNotice(errorMessage(new ApiError(code)));
}

/** @param {boolean} mayUseSnapshot */
async function start(mayUseSnapshot) {
  const client = new Client();
  await client.ask((number) => ({ kind: "start", number, mayUseSnapshot }));
  return client;
}

/** @type {Promise<Client> | null} */
let starting = null;
let isHeldBack = false;

async function startWhenDownloaded() {
  isHeldBack = true;
  await whenDownloaded();
  isHeldBack = false;
  // Snapshots are not a stable part of Pyodide, so a failure gets a second try without one.
  return start(true).catch(() => start(false));
}

/** Returns the running worker, and starts another if the last has failed. @returns {Promise<Client>} */
export async function running() {
  starting ??= startWhenDownloaded();
  const attempt = starting;
  const forget = () => {
    if (starting === attempt) starting = null;
  };
  attempt.catch(forget);
  const client = await attempt;
  if (!client.failure) return client;
  forget();
  return running();
}

/** Does what `running` does, for a player who is waiting. */
function runningForPlayer() {
  const client = running();
  // A download that is tried again must not cover a game that already runs.
  if (isHeldBack) showWaitForDownload();
  return client;
}

/** Does what `request` does. @param {string} url @param {RequestOptions} [options] @returns {Promise<any>} */
export async function onDevice(url, { secret, body, method = body ? "POST" : "GET" } = {}) {
  const prepared =
    method === "GET" && PREPARED.includes(url) && (await preparedAnswer(url).catch(() => null));
  if (prepared) return prepared;
  const content =
    body instanceof Blob
      ? new Uint8Array(await body.arrayBuffer())
      : new TextEncoder().encode(JSON.stringify(body));
  const token = secret ?? "";
  const client = await runningForPlayer();
  const { payload, text, refusal } = await client.ask((number) => ({
    kind: "request",
    ...{ number, method, url, token, content },
  }));
  if (refusal) throw new ApiError(refusal.error, refusal.details);
  return payload ?? new Blob([text], { type: "text/plain" });
}

/** Follows a game on this device as its WebSocket would. @param {string} id @returns {Socket} */
export function tableSocket(id) {
  let stop = () => {};
  const closed = () => socket.onclose?.(new Event("close"));
  const receive = (/** @type {string} */ data) => {
    socket.onmessage?.({ data });
    if (data.startsWith('{"error"')) closed();
  };
  /** @type {Client} */
  let client;
  /** @type {Socket} */
  const socket = {
    send(hello) {
      stop = client.listen((number) => ({ kind: "follow", number, id, hello }), receive, closed);
    },
    close() {
      socket.onopen = null;
      stop();
    },
  };
  runningForPlayer().then((started) => {
    client = started;
    socket.onopen?.(new Event("open"));
  }, closed);
  return socket;
}
