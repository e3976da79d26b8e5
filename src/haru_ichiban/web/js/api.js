// Requests to the server.

export class Refusal extends Error {
  /** @param {string} code @param {Record<string, any>} [details] */
  constructor(code, details = {}) {
    super(code);
    this.code = code;
    this.details = details;
  }
}

const PATIENCE_MS = 20_000;

/** Whether the same request may work later. @param {unknown} error */
export const isPassing = (error) =>
  error instanceof Refusal && ["offline", "storage_unavailable"].includes(error.code);

/**
 * Answers with JSON if the server does, and with a Blob otherwise.
 * @param {string} path
 * @param {{secret?: string, body?: object, method?: string}} [options]
 * @returns {Promise<any>}
 */
export async function request(path, { secret, body, method = body ? "POST" : "GET" } = {}) {
  const isJson = body && !(body instanceof Blob);
  const headers = new Headers(isJson ? { "Content-Type": "application/json" } : {});
  if (secret) headers.set("Authorization", `Bearer ${encodeURIComponent(secret)}`);
  let response;
  let answer;
  try {
    response = await fetch(path, {
      method,
      headers,
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const type = response.headers.get("Content-Type") ?? "";
    answer = await (type.includes("json") ? response.json() : response.blob());
  } catch {
    throw new Refusal("offline");
  }
  if (!response.ok) throw new Refusal(answer.error ?? "offline", answer.details);
  return answer;
}

/** `crypto.randomUUID` would need a secure origin, which a home network is not. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
