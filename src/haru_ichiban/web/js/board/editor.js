// Setting up a position by hand. The tools follow one another, so a table is copied in few taps.

import { button } from "../dialogs.js";
import { h, icon, redraw, reducedMotion, set, svg, use } from "../dom.js";
import { rich, t } from "../i18n.js";
import { CELLS } from "../pond/geometry.js";
import { PondInput } from "../pond/input.js";
import { Pond } from "../pond/pond.js";
import { explainFault, faultInWords } from "./faults.js";
import { infer } from "./server.js";
import { TOOLS, WATERS } from "./sketch.js";
import { momentInWords, SketchFields } from "./sketch-fields.js";

/** @import { Inference, Opening } from "./server.js" */
/** @import { Sketch, Tool } from "./sketch.js" */
/** @typedef {{done: (opening: Opening, following: boolean) => Promise<void>, cancel: () => void}} Exits */

/** @type {Partial<Record<Tool, Tool>>} */
const AFTER = { water: "flower.red", dark: "frog.red", "frog.red": "frog.yellow" };

export class Editor {
  /** @type {Tool} */
  #tool = "water";
  /** @type {Inference | null} */
  #inference = null;
  #inferring = Promise.resolve();
  #asked = 0;
  #trouble = "";
  /** Whether Done has met the fault on show. */
  #insisted = false;
  #pond = new Pond();
  #input = new PondInput(this.#pond.element, { tap: (cell) => this.#paint(cell) });
  #guide = h("p", { class: "guide", role: "status" });
  #verdict = h("p", { class: "verdict", role: "status" });
  #tools = TOOLS.map((tool) => toolButton(tool, () => this.#use(tool)));
  #sketch;
  #fields;

  /** @param {Sketch} sketch @param {boolean} following @param {Exits} exits */
  constructor(sketch, following, { done, cancel }) {
    const purpose = { following };
    this.#sketch = sketch;
    this.#fields = new SketchFields(sketch, purpose, () => this.#changed());
    const clear = () => {
      sketch.clearPond();
      this.#tool = "water";
      this.#changed();
    };
    const finish = () => this.#finish((opening) => done(opening, purpose.following));
    this.element = h(
      "main",
      { class: "editor" },
      h("header", {}, h("h1", {}, t("board.edit.title")), button(t("cancel"), cancel, "quiet")),
      this.#guide,
      h("div", { class: "figure" }, this.#pond.element),
      h(
        "div",
        { class: "tools", role: "group", "aria-label": t("board.tools") },
        ...this.#tools,
        h("button", { onclick: clear }, icon("close"), t("board.clear")),
      ),
      this.#fields.element,
      h("footer", {}, this.#verdict, button(t("board.done"), finish, "go")),
    );
    this.#changed();
  }

  /** @param {Tool} tool */
  #use(tool) {
    this.#tool = tool;
    this.#draw();
  }

  /** @param {string} cell */
  #paint(cell) {
    const [tool, { cells }] = [this.#tool, this.#sketch];
    const wasEmpty = !cells[tool].length;
    this.#sketch.paint(tool, cell);
    const isDone = cells[tool].length === (tool === "water" ? WATERS : 1);
    const next = AFTER[tool];
    if (isDone && next && !cells[next].length) this.#tool = next;
    if (wasEmpty && tool === "frog.yellow") this.#showFields();
    this.#changed();
  }

  #showFields() {
    const behavior = reducedMotion.matches ? "auto" : "smooth";
    this.#fields.element.scrollIntoView({ behavior, block: "nearest" });
  }

  #changed() {
    this.#insisted = false;
    this.#inferring = this.#infer();
    this.#draw();
  }

  async #infer() {
    const asked = ++this.#asked;
    const [inference, trouble] = await infer(this.#sketch).then(
      (answer) => /** @type {const} */ ([answer, ""]),
      (error) => /** @type {const} */ ([null, explainFault(error)]),
    );
    if (asked !== this.#asked) return;
    [this.#inference, this.#trouble] = [inference, trouble];
    this.#draw();
  }

  /** @param {(opening: Opening) => Promise<void>} open */
  async #finish(open) {
    await (this.#trouble ? this.#infer() : this.#inferring);
    const { text, moments = [], fault } = this.#inference ?? {};
    const { rules, seat } = this.#sketch;
    try {
      if (text) return await open({ start: text, rules, seat });
    } catch (error) {
      this.#trouble = explainFault(error);
    }
    if (moments.length > 1 && !fault) this.#showFields();
    this.#insisted = true;
    this.#draw();
  }

  #draw() {
    const { picture, cells } = this.#sketch;
    const tool = this.#tool;
    this.#pond.show(picture);
    this.#input.show(picture, { targets: CELLS });
    this.#tools.forEach((element, at) => {
      set(element, { "aria-pressed": TOOLS[at] === tool });
    });
    const count = cells.water.length;
    redraw(this.#guide, [tool, count], () => rich(`board.guide.${tool}`, { count }));
    this.#fields.show(this.#inference);
    const verdict = this.#trouble || verdictOn(this.#inference);
    redraw(this.#verdict, verdict, () => [verdict]);
    set(this.#verdict, { "data-refused": this.#insisted, "data-text": this.#inference?.text });
  }
}

/** @param {Inference | null} inference */
function verdictOn(inference) {
  if (!inference) return "";
  if (inference.fault) return faultInWords(inference.fault) ?? t("error.other");
  const moment = inference.moments.find(({ name }) => name === inference.moment);
  if (!moment) return t("board.moment.needed");
  return t("board.verdict", { turn: moment.turn, moment: momentInWords(moment) });
}

/** @param {Tool} tool @param {() => void} onclick */
function toolButton(tool, onclick) {
  const [kind, seat] = tool.split(".");
  const sign = kind === "water" ? use("ripple") : kind !== "dark" && use(tool.replace(".", "-"));
  return h(
    "button",
    { "data-tool": tool, onclick },
    svg("svg", { viewBox: "-40 -40 80 80", "aria-hidden": true }, svg("circle", { r: 39 }), sign),
    t(`board.tool.${kind}`),
    seat && h("span", { class: "unseen" }, ` (${t(`name.${seat}`)})`),
  );
}
