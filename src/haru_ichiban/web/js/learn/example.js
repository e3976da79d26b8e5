// A pond that can be played through, one event at a time.

import { attempt, button } from "../dialogs.js";
import { fill, h, set } from "../dom.js";
import { rich, t } from "../i18n.js";
import { CELLS } from "../pond/geometry.js";
import { describeCell } from "../pond/input.js";
import { Pond } from "../pond/pond.js";
import { Cast } from "../table/cast.js";
import { isQuiet, lilyNamed, tell } from "../table/words.js";
import { practise } from "./practice.js";

/** @import { Phrase } from "../table/cast.js" */
/** @import { Moves, Position } from "../types.js" */
/** @typedef {{position: Position, say: Phrase[], moves: Moves, marks?: import("../pond/pond.js").Marks}} Slide */

const COLOURS = new Cast({ computer: null, names: { red: "", yellow: "" }, open_hands: false });

/** @param {import("./practice.js").Example} example @returns {Promise<Slide[]>} */
async function slidesOf({ id, start, actions, refused }) {
  const [before, after] = await Promise.all([practise(start, []), practise(start, actions)]);
  /** @type {Slide[]} */
  const slides = [{ position: before.position, say: [[`example.${id}`]], moves: {} }];
  if (refused) {
    const { code, cell } = before.refusals[refused];
    const [from, way] = refused.split(" ");
    /** @type {Phrase[]} */
    const say = [
      ["example.tries", { cell: from, direction: t(`direction.${way}`) }],
      [`refused.${code}`, { cell }],
    ];
    slides.push({ position: before.position, say, moves: {}, marks: { selected: from } });
  }
  for (const event of after.events.filter((each) => !isQuiet(each))) {
    const { position, moves, cell, direction } = event;
    const marks = {
      selected: lilyNamed(event),
      gust: cell && direction ? { cell, direction } : null,
    };
    slides.push({ position, say: tell(event, COLOURS), moves, marks });
  }
  return slides;
}

/** It loads when it comes into view. @param {import("./practice.js").Example} example */
export function examplePond(example) {
  const pond = new Pond();
  const caption = h("figcaption", { "aria-live": "polite" });
  /** @type {Slide[]} */
  let slides = [];
  let index = 0;

  /** @param {number} to */
  function go(to) {
    const slide = slides[to];
    if (!slide) return;
    if (to === index + 1) pond.slide(slide.moves);
    const { position, marks } = slide;
    pond.show(position, marks, to === index + 1);
    index = to;
    const cells = CELLS.filter((cell) => position.lilies.includes(cell));
    set(pond.element, {
      role: "img",
      "aria-label": cells.map((c) => `${c} ${describeCell(c, position)}`).join("; "),
    });
    fill(caption, ...slide.say.flatMap((phrase) => [...rich(...phrase), " "]));
    set(back, { "aria-disabled": index === 0 });
    next.textContent = t(index === slides.length - 1 ? "example.again" : "example.next");
  }

  const back = button(t("example.back"), () => go(index - 1));
  const next = button(t("example.next"), () => go((index + 1) % slides.length), "go");
  const controls = h("div", { class: "row" }, back, next);
  const figure = h(
    "figure",
    { class: "example", "data-example": example.id },
    caption,
    h("div", { class: "figure" }, pond.element),
    controls,
  );
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      attempt(async () => {
        slides = await slidesOf(example);
        go(0);
      });
    },
    { rootMargin: "300px" },
  );
  watcher.observe(figure);
  return figure;
}
