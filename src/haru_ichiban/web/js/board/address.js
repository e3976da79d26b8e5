// A position as a link: /board#position=TEXT&rules=JSON&seat=SEAT

import { Refusal } from "../api.js";
import { SEATS } from "../types.js";
import { readPasted, standingAfter } from "./server.js";

/** @import { Opening, Standing } from "./server.js" */

/** Signs that mean nothing here stay as they are, so the link can be read. @param {string} text */
const escaped = (text) => encodeURIComponent(text).replace(/%(2F|2C|3D)/g, decodeURIComponent);

/** @param {Standing} standing */
export function linkTo({ text, rules, seat }) {
  const options = Object.keys(rules).length ? `&rules=${escaped(JSON.stringify(rules))}` : "";
  return `${location.origin}/board#position=${escaped(text)}${options}&seat=${seat}`;
}

/** A link, position text or a record. @param {string} text @returns {Promise<Opening>} */
export async function openingIn(text) {
  const fragment = text.match(/^\s*\S*#(\S*position=.*)\s*$/)?.[1];
  if (!fragment) return readPasted(text);
  const link = new URLSearchParams(fragment);
  const { start, seat } = await readPasted(link.get("position") ?? "");
  const { rules } = await standingAfter({ start, rules: rulesIn(link), actions: [] });
  return { start, rules, seat: SEATS.find((each) => each === link.get("seat")) ?? seat };
}

/** @param {URLSearchParams} link */
function rulesIn(link) {
  try {
    return { ...JSON.parse(link.get("rules") || "{}") };
  } catch {
    throw new Refusal("invalid_request");
  }
}
