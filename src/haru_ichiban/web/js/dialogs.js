// Sheets, questions and notices.

import { Refusal } from "./api.js";
import { fill, h, icon } from "./dom.js";
import { hasText, t } from "./i18n.js";

/** @import { Child } from "./dom.js" */

/** A modal sheet, which leaves the document when it closes. @param {string} title @param {...Child} content */
export function openSheet(title, ...content) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: (/** @type {Event} */ event) => event.target === dialog && close(),
    },
    h(
      "div",
      { class: "sheet-head" },
      h("h2", {}, title),
      h("button", { "aria-label": t("close"), onclick: close }, icon("close")),
    ),
    h("div", { class: "sheet-body" }, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} label @param {(event: MouseEvent) => unknown} onclick */
export const button = (label, onclick, kind = "plain") =>
  h("button", { type: "button", class: kind, onclick }, label);

/**
 * A folded section. What it unfolds comes into view, or on a phone it would open unseen.
 * @param {string} title @param {...Child} content
 */
export function fold(title, ...content) {
  const reveal = () =>
    requestAnimationFrame(() => details.open && details.scrollIntoView({ block: "nearest" }));
  /** @type {HTMLDetailsElement} */
  const details = h("details", {}, h("summary", { onclick: reveal }, title), ...content);
  return details;
}

/** @param {string} title @param {string} text @param {string} yes @returns {Promise<boolean>} */
export function confirmed(title, text, yes) {
  return new Promise((resolve) => {
    const dialog = openSheet(
      title,
      h("p", {}, text),
      h(
        "div",
        { class: "row" },
        button(t("cancel"), () => dialog.close()),
        button(yes, () => dialog.close("yes"), "go"),
      ),
    );
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) reportError(error);
  const key = `error.${error instanceof Refusal && error.code}`;
  return t(hasText(key) ? key : "error.other");
}

/** Runs what a button asks for, and says why if it fails. @param {() => Promise<unknown>} task */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    openSheet(t("error.title"), h("p", { role: "alert" }, explain(error)));
  }
}

const notice = h("p", { class: "notice", role: "status" });

/** A calm line over the page, or with "" none. @param {string} text */
export function showNotice(text) {
  if (!notice.isConnected) document.body.append(notice);
  if (notice.textContent !== text) fill(notice, text || null);
}
