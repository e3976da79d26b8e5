// Requests to the server.

export class Refusal extends Error {
  /** @param {string} code @param {Record<string, any>} [details] */
  constructor(code, details = {}, retryMs = 0) {
    super(code);
    this.code = code;
    this.details = details;
    this.retryMs = retryMs;
  }
}

const PATIENCE_MS = 20_000;
const PASSING = ["offline", "storage_unavailable", "rate_limited", "computer_busy"];

/** Whether the same request may work later. @param {unknown} error @returns {error is Refusal} */
export const isPassing = (error) => error instanceof Refusal && PASSING.includes(error.code);

/**
 * Answers with JSON if the server does, and with a Blob otherwise.
 * @param {string} path
 * @param {{secret?: string, body?: object, method?: string, keepalive?: boolean}} [options]
 * @returns {Promise<any>}
 */
export async function request(
  path,
  { secret, body, keepalive, method = body ? "POST" : "GET" } = {},
) {
  const isJson = body && !(body instanceof Blob);
  const headers = new Headers(isJson ? { "Content-Type": "application/json" } : {});
  if (secret) headers.set("Authorization", `Bearer ${encodeURIComponent(secret)}`);
  let response;
  let answer;
  try {
    response = await fetch(path, {
      method,
      headers,
      keepalive,
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const type = response.headers.get("Content-Type") ?? "";
    answer = await (type.includes("json") ? response.json() : response.blob());
  } catch {
    throw new Refusal("offline");
  }
  if (response.ok) return answer;
  // These two come from a proxy, in words of its own.
  const code = [502, 504].includes(response.status) ? null : answer.error;
  const retryMs = Number(response.headers.get("Retry-After")) * 1000 || 0;
  throw new Refusal(code ?? "offline", answer.details, retryMs);
}

/** `crypto.randomUUID` would need a secure origin, which a home network is not. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
