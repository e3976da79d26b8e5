// The four shapes and their points, at a glance.

import { h, svg, use } from "../dom.js";
import { t } from "../i18n.js";

/** Each is its name, its points, and the columns and rows of an example. @type {[string, number, string][]} */
const SHAPES = [
  ["square", 1, "11 21 12 22"],
  ["line", 2, "02 12 22 32"],
  ["diagonal", 3, "10 21 32 43"],
  ["five", 5, "20 21 22 23 24"],
];

export function shapeKey() {
  const items = SHAPES.map(([name, points, cells]) => {
    const flowers = cells
      .split(" ")
      .map(([x, y]) =>
        use("flower-yellow", { transform: `translate(${+x * 12} ${+y * 12}) scale(.19)` }),
      );
    const plot = svg(
      "svg",
      { viewBox: "-9 -9 66 66", "aria-hidden": true },
      use("plot"),
      ...flowers,
    );
    return h(
      "li",
      {},
      plot,
      t(`shape.${name}.short`),
      h("b", {}, name === "five" ? t("shape.wins") : `+${points}`),
    );
  });
  return h("ul", { class: "shape-key", "aria-label": t("shape.label") }, ...items);
}
