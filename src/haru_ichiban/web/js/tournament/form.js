// Builds a form that sends once at a time, and shows why it failed.

import { fill, h } from "../core/dom.js";
import { errorMessage } from "../ui/dialogs.js";

/** @import { Child } from "../core/dom.js" */

/** @param {string} label The button's. @param {() => Promise<unknown>} send @param {...Child} fields */
export function form(label, send, ...fields) {
  const alert = h("p", { class: "form-error", role: "alert" });
  let isSending = false;
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    fill(alert);
    await send().catch((error) => fill(alert, errorMessage(error)));
    isSending = false;
  }
  const submit = h("button", { class: "primary" }, label);
  return h("form", { class: "fields", onsubmit }, ...fields, alert, submit);
}
