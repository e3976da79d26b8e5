// Draws a pond, and moves its pieces from one picture to the next. It knows no rules.

import { animate, h, redraw, set, svg, use } from "../dom.js";
import { SEATS } from "../types.js";
import { CELLS, place, VIEW_BOX, WAYS } from "./geometry.js";
import { pointsLabels, ribbons } from "./shapes.js";

/** @import { Direction, Moves, PondPicture, Seat, Shapes } from "../types.js" */

/**
 * A move that is drawn but not yet played. Dashes say so, until it is `sure`.
 * @typedef {object} Preview
 * @property {string} kind "bloom", "frog", "dark" or "wind"
 * @property {Seat} seat Whose flower or frog.
 * @property {string | null} cell
 * @property {Moves} moves
 * @property {Shapes} shapes
 * @property {boolean} sure
 */

/**
 * @typedef {object} Marks
 * @property {Preview | null} [preview]
 * @property {string[]} [targets] Cells that may be chosen.
 * @property {string | null} [selected]
 * @property {string[]} [crowded] Cells that no label should cover.
 * @property {{cell: string, direction: Direction} | null} [gust] Where the last push began.
 */

// Pieces are HTML images, which a browser moves without repainting anything.

/** @param {string} name */
const piece = (name) =>
  h("img", {
    src: `/internal/web/pieces/${name}.svg`,
    alt: "",
    class: name.replace(/-(red|yellow)/, ""),
  });

/** @param {import("../dom.js").Child[]} children */
const layer = (...children) => svg("svg", { viewBox: VIEW_BOX, "aria-hidden": true }, ...children);

class Lily {
  #flower = h("div");
  #rim = svg("svg", { viewBox: "-50 -50 100 100" });

  /** @param {number} index */
  constructor(index) {
    const leaf = h("div", {}, piece("lily-bare"), piece("lily-dark"));
    leaf.style.rotate = `${((index * 57) % 200) - 100}deg`;
    this.element = h("div", { class: "lily" }, leaf, this.#flower, this.#rim);
  }

  /** @param {{flower?: Seat, rim?: string, dark: boolean, ring?: string}} look @param {boolean} lively */
  show({ flower, rim, dark, ring }, lively) {
    set(this.element, { "data-dark": dark, "data-ring": ring, "data-flower": flower });
    redraw(this.#rim, [rim, Boolean(ring)], () => [
      rim && use(rim),
      ring && svg("circle", { class: "ring", r: 46 }),
    ]);
    redraw(this.#flower, flower, () => {
      const opening = { transform: ["scale(.2) rotate(-70deg)", "none"], opacity: [0, 1] };
      if (flower && lively) animate(this.#flower, opening, 320);
      return [flower && piece(`flower-${flower}`)];
    });
  }
}

export class Pond {
  /** @type {Map<string, Lily>} Each lily by its cell in the picture. */
  #lilies = new Map();
  /** @type {PondPicture | undefined} */
  #picture;
  #water = layer();
  #ribbons = layer();
  #labels = layer();
  #frogs = SEATS.map((seat) => ({
    seat,
    lily: /** @type {HTMLElement | undefined} */ (undefined),
    element: h("div", { class: "hopper", "data-away": true }, piece(`frog-${seat}`)),
  }));
  #pieces = h(
    "div",
    { class: "pieces", "aria-hidden": true },
    ...this.#frogs.map((frog) => frog.element),
  );
  element = h(
    "div",
    { class: "pond" },
    layer(use("scenery")),
    this.#water,
    this.#ribbons,
    this.#pieces,
    this.#labels,
  );

  /** Tells which lily goes where, before the picture after a wind. @param {Moves} moves */
  slide(moves) {
    this.#lilies = new Map([...this.#lilies].map(([cell, lily]) => [moves[cell] ?? cell, lily]));
  }

  /** @param {PondPicture} picture @param {Marks} [marks] */
  show(picture, marks = {}, lively = true) {
    lively &&= this.#picture !== undefined;
    this.#picture = picture;
    set(this.#pieces, { "data-lively": lively });
    this.#match(picture.lilies);
    const { preview } = marks;
    const moved = (/** @type {string} */ cell) => preview?.moves[cell] ?? cell;
    for (const [cell, lily] of this.#lilies) {
      place(lily.element, moved(cell));
      lily.show(lookOf(cell, picture, marks), lively);
    }
    this.#showFrogs(picture, preview, lively);
    const water = CELLS.filter((cell) => !picture.lilies.some((lily) => moved(lily) === cell));
    this.#showWater(water, marks.gust);
    const shapes = preview?.shapes ?? picture.shapes;
    redraw(this.#ribbons, shapes, () => {
      if (lively && Object.keys(shapes).length) animate(this.#ribbons, { opacity: [0, 1] }, 600);
      return ribbons(shapes);
    });
    const free = water.filter((cell) => !marks.crowded?.includes(cell));
    redraw(this.#labels, [shapes, free], () => pointsLabels(shapes, free));
  }

  /** Lilies that are no longer at their cell take the cells that lack one. @param {string[]} cells */
  #match(cells) {
    const strays = [...this.#lilies].filter(([cell]) => !cells.includes(cell));
    for (const cell of cells.filter((each) => !this.#lilies.has(each))) {
      const [from, lily] = strays.pop() ?? ["", new Lily(this.#lilies.size)];
      this.#lilies.delete(from);
      this.#lilies.set(cell, lily);
      if (!from) this.#pieces.prepend(lily.element);
    }
    for (const [cell, lily] of strays) {
      this.#lilies.delete(cell);
      lily.element.remove();
    }
  }

  /** @param {PondPicture} picture @param {Marks["preview"]} preview @param {boolean} lively */
  #showFrogs(picture, preview, lively) {
    for (const frog of this.#frogs) {
      const sent = preview?.kind === "frog" && preview.seat === frog.seat && preview.cell;
      const cell = sent || picture.frogs?.[frog.seat];
      set(frog.element, { "data-away": !cell });
      if (!cell) continue;
      const lily = this.#lilies.get(cell)?.element;
      // A frog that rides its lily does not hop.
      if (lively && lily !== frog.lily) {
        animate(frog.element.children[0], { transform: ["none", "scale(1.55)", "none"] }, 360);
      }
      frog.lily = lily;
      set(frog.element, { "data-crowded": lily?.hasAttribute("data-flower") });
      place(frog.element, preview?.moves[cell] ?? cell);
    }
  }

  /** @param {string[]} cells @param {Marks["gust"]} gust */
  #showWater(cells, gust) {
    const mark = (/** @type {string} */ cell) =>
      gust?.cell === cell
        ? use("gust", { transform: `rotate(${WAYS[gust.direction].degrees})` })
        : use("ripple");
    redraw(this.#water, [cells, gust], () => cells.map((c) => place(svg("g", {}, mark(c)), c)));
  }
}

/** @param {string} cell @param {PondPicture} picture @param {Marks} marks */
function lookOf(cell, picture, { preview, targets, selected }) {
  const chosenFor = preview?.cell === cell ? preview.kind : null;
  const eggs = SEATS.find((seat) => picture.eggs[seat] === cell);
  const grown = SEATS.find((seat) => picture.flowers[seat].includes(cell));
  let ring = targets?.includes(cell) ? "target" : undefined;
  if (selected === cell) ring = "selected";
  if (preview && (chosenFor || cell in preview.moves)) ring = preview.sure ? undefined : "dashed";
  return {
    flower: chosenFor === "bloom" ? preview?.seat : grown,
    rim: eggs ? `eggs-${eggs}` : picture.double === cell ? "double" : undefined,
    dark: picture.dark === cell || chosenFor === "dark",
    ring,
  };
}
