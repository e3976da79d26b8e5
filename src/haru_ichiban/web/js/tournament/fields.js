// Builds the form controls that a tournament's pages share.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @import { Attributes } from "../core/dom.js" */

/**
 * Returns a drop-down list in its label.
 * @param {string} label @param {[value: string, text: string][]} options @param {string} chosen
 * @param {(value: string) => void} [choose]
 */
export function selectField(label, options, chosen, choose) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const select = h("select", {}, ...items);
  select.addEventListener("change", () => choose?.(select.value));
  return { select, element: h("label", { class: "field" }, label, select) };
}

/** @param {string} label @param {Attributes} attributes */
export function inputField(label, attributes) {
  const input = h("input", attributes);
  return { input, element: h("label", { class: "field" }, label, input) };
}

/** @param {string} label @param {Attributes} attributes */
export const numberField = (label, attributes) =>
  inputField(label, { type: "number", inputmode: "numeric", required: true, ...attributes });

/** Returns the choice of who plays a person who is left over. @param {string | null} level */
export const oddPlaceField = (level) =>
  selectField(
    t("event.odd"),
    [
      ["", t("event.odd.bye")],
      ...[..."1234567"].map(
        (number) =>
          /** @type {[string, string]} */ ([
            number,
            t("event.odd.computer", { name: t(`level.${number}`), number }),
          ]),
      ),
    ],
    level ?? "",
  );
