// Adds people from a pasted list, which is shown for checking first.

import { fill, h } from "../core/dom.js";
import { ApiError, randomKey } from "../core/http.js";
import { t } from "../core/i18n.js";
import { askToChoose, openDialog } from "../ui/dialogs.js";
import { form } from "./form.js";

/** @import { NameListPayload } from "../core/payloads.js" */
/** @import { TournamentApi } from "./api.js" */

const LONGEST_NAME = 40;

/** @param {TournamentApi} api */
export function openNameList(api) {
  const text = h("textarea", { rows: 8, required: true, maxlength: 40_000 });
  const status = h("p", { role: "status" });
  /** The text that the organiser has seen as a plain list, and its retry key. */
  let checked = { text: "", key: "" };

  async function submit() {
    if (text.value !== checked.text) {
      const isPlain = await check();
      if (!isPlain) return;
    }
    await api.post("entrants", { names: checked.text.split("\n"), key: checked.key }, "api");
    dialog.close();
  }
  /** Rewrites the text as one name a line, and returns whether it was that already. */
  async function check() {
    /** @type {NameListPayload} */
    const list = await api.post("names", { text: text.value });
    if (!list.names.length) throw new ApiError("no_names");
    const names = await withoutRepeats(list);
    if (!names) return false;
    const isPlain = text.value.trim() === names.join("\n");
    text.value = names.join("\n");
    checked = { text: text.value, key: randomKey() };
    fill(status, t("event.checkNames", { count: names.length }));
    return isPlain;
  }
  const field = h("label", { class: "field" }, t("event.paste"), text);
  const dialog = openDialog(t("event.addNames"), form(t("event.add"), submit, field, status));
}

/** Asks about each name that repeats one. Returns null if a question is left open. @param {NameListPayload} list */
async function withoutRepeats({ names, repeated }) {
  const [kept, taken] = [[...names], new Map()];
  // From the end, since the first of two equal names stays as it is.
  for (const name of [...repeated].reverse()) {
    const [one, two] = [t("event.samePerson"), t("event.twoPeople")];
    const answer = await askToChoose(
      t("event.sameName"),
      t("event.sameName.question", { name }),
      one,
      two,
    );
    if (!answer) return null;
    taken.set(name, (taken.get(name) ?? 1) + 1);
    const numbered = `${[...name].slice(0, LONGEST_NAME - 4).join("")} ${taken.get(name)}`;
    kept.splice(kept.lastIndexOf(name), 1, ...(answer === two ? [numbered] : []));
  }
  return kept;
}
