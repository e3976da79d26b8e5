// The band across the pond's edge that marks the end of a round or a game.

import { animate, h, redraw, reducedMotion, svg, use } from "../dom.js";
import { t } from "../i18n.js";
import { VIEW_BOX } from "../pond/geometry.js";

/** @import { Phrase } from "./cast.js" */

const PETALS = 28;

export class Banner {
  element = h("p", { class: "banner", "aria-hidden": true });

  /** @param {Phrase | null} phrase */
  show(phrase) {
    redraw(this.element, phrase, () => {
      if (phrase) animate(this.element, { opacity: [0, 1] }, 400);
      return [phrase && t(...phrase)];
    });
  }
}

/** One gust of cherry petals, for a win. @param {Element} pond */
export function scatterPetals(pond) {
  if (reducedMotion.matches) return;
  const sky = svg("svg", { viewBox: VIEW_BOX, class: "petals", "aria-hidden": true });
  const flights = Array.from({ length: PETALS }, () => {
    const [x, spin] = [Math.random() * 600 - 260, Math.random() * 720 - 360];
    const transform = [
      `translate(${x}px, -90px) scale(2)`,
      `translate(${x + 240}px, 520px) rotate(${spin}deg) scale(2)`,
    ];
    const timing = { duration: 2200 + Math.random() * 1200, delay: Math.random() * 1200 };
    return sky
      .appendChild(use("petal", { opacity: 0 }))
      .animate({ transform, opacity: [1, 1, 1, 0] }, timing);
  });
  pond.append(sky);
  Promise.allSettled(flights.map((flight) => flight.finished)).then(() => sky.remove());
}
