// Classic, random or hand-made ponds. A pond is edited by moving lilies, so it is always valid.

import { request } from "../api.js";
import { attempt, button } from "../dialogs.js";
import { h } from "../dom.js";
import { choiceOf } from "../forms.js";
import { t } from "../i18n.js";
import { CELLS, ROWS } from "../pond/geometry.js";
import { PondInput } from "../pond/input.js";
import { Pond } from "../pond/pond.js";

/** @param {import("./new-game.js").GameRequest} game */
export function pondChooser(game) {
  /** @type {import("../types.js").PondPicture | undefined} */
  let picture;
  /** @type {string | null} */
  let selected = null;
  const pond = new Pond();
  const input = new PondInput(pond.element, { tap });
  const hint = h("p", { class: "hint", role: "status" });
  const shuffle = button(t("new.shuffle"), () => load("random"));

  function draw() {
    shuffle.hidden = game.pond !== "random";
    hint.textContent = t(`new.pond.${selected ? "place" : game.pond}.hint`, { cell: selected });
    if (!picture) return;
    pond.show(picture, { selected });
    input.show(picture, { selected, targets: game.pond === "own" ? CELLS : [] });
  }

  /** @param {string} layout */
  function load(layout) {
    selected = null;
    return attempt(async () => {
      const made = await request("/internal/practice", { body: { rules: { layout } } });
      picture = made.position;
      game.rules.layout = made.layout;
      draw();
    });
  }

  /** @param {string} cell */
  function tap(cell) {
    if (game.pond !== "own" || !picture) return;
    if (selected && selected !== cell) {
      pond.slide({ [selected]: cell, [cell]: selected });
      load(layoutText(picture, { [selected]: cell, [cell]: selected }));
    } else {
      selected = !selected && picture.lilies.includes(cell) ? cell : null;
      draw();
    }
  }

  const kinds = ["classic", "random", "own"];
  const choice = choiceOf(
    t("new.pondKind"),
    kinds.map((kind) => [kind, t(`new.pond.${kind}`)]),
    game.pond,
    (kind) => {
      game.pond = kind;
      load(kind === "own" ? (game.rules.layout ?? "classic") : kind);
    },
  );
  load(game.rules.layout ?? "classic");
  return h(
    "div",
    { class: "pond-chooser" },
    choice,
    h("div", { class: "advice" }, hint, shuffle),
    h("div", { class: "figure" }, pond.element),
  );
}

/** The pond's rows, with two cells swapped. @param {import("../types.js").PondPicture} picture @param {Record<string, string>} swap */
function layoutText({ lilies, eggs, double }, swap) {
  const marks = { [eggs.red]: "r", [eggs.yellow]: "y", [double]: "D" };
  const sign = (/** @type {string} */ cell) => marks[cell] ?? (lilies.includes(cell) ? "o" : ".");
  return ROWS.map((row) => row.map((cell) => sign(swap[cell] ?? cell)).join("")).join("/");
}
