// The title picture, and the frame of a page that is not a table.

import { explain } from "../dialogs.js";
import { h, icon, svg, use } from "../dom.js";
import { t } from "../i18n.js";

export const titleBlock = () =>
  h(
    "div",
    { class: "title" },
    svg("svg", { viewBox: "0 0 256 310", "aria-hidden": true }, use("spring")),
    h("h1", {}, "Haru Ichiban"),
    h("p", {}, t("home.tagline")),
  );

/** @param {string} title @param {...import("../dom.js").Child} content */
export function plainPage(title, ...content) {
  document.title = `${title} · Haru Ichiban`;
  const home = h("a", { href: "/", class: "way-home" }, icon("back"), t("menu.home"));
  document.body.append(h("main", { class: "page" }, home, h("h1", {}, title), ...content));
}

/** In place of a page that cannot be shown. @param {unknown} error */
export function refusalPage(error) {
  document.querySelector("main")?.remove();
  plainPage(t("error.title"), h("p", { role: "alert" }, explain(error)));
}
