// Both seats' threats, drawn over a pond: a flower where one would score, an arrow for a push.

import { h, redraw, svg, use } from "../dom.js";
import { t } from "../i18n.js";
import { place, VIEW_BOX, WAYS } from "../pond/geometry.js";
import { whereTo } from "../table/words.js";

/** @import { Direction, Seat } from "../types.js" */
/** @typedef {{seat: Seat, cell: string, direction: Direction | null, shape: string, points: number}} Threat */

export class ThreatLayer {
  #marks = svg("svg", { viewBox: VIEW_BOX, "aria-hidden": true });
  #spoken = h("p", { class: "unseen" });
  /** Its styles are in `coach.css`. */
  element = h("div", { class: "threats" }, this.#marks, this.#spoken);

  /** @param {Threat[] | null} threats */
  show(threats) {
    redraw(this.#marks, threats, () => threats?.map(markOf) ?? []);
    redraw(this.#spoken, threats, () => [threats?.map(inWords).join(" ")]);
  }
}

/** Each seat has a side of the lily, so that two marks on one never hide each other. @param {Threat} threat */
function markOf({ seat, cell, direction, points }) {
  const side = seat === "red" ? -1 : 1;
  const way = direction && WAYS[direction];
  const [x, y] = way
    ? [way.x * 42 + Math.abs(way.y) * side * 19, way.y * 42 + Math.abs(way.x) * side * 19]
    : [side * 24, -20];
  const sign = way
    ? svg("path", { d: "M-13-15H6L23 0 6 15H-13Z", transform: `rotate(${way.degrees})` })
    : svg("rect", { x: -20, y: -14, width: 40, height: 28, rx: 14 });
  const badge = svg(
    "g",
    { class: `threat ${seat}`, transform: `translate(${x} ${y}) scale(1.2)` },
    sign,
    !way && use(`icon-${seat}`, { x: -18, y: -10, width: 20, height: 20 }),
    svg("text", { x: way ? 0 : 9, y: 7 }, `${points}`),
  );
  return place(svg("g", {}, badge), cell);
}

/** @param {Threat} threat */
function inWords(threat) {
  const values = { name: t(`name.${threat.seat}`), shape: t(`shape.${threat.shape}`) };
  return t(threat.direction ? "threat.push" : "threat.flower", { ...values, ...whereTo(threat) });
}
