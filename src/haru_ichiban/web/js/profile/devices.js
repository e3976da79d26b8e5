// Draws the parts of the profile's page for its devices and its recovery code.

import { retryWhileBusy } from "../coach/retry.js";
import { h, sleep } from "../core/dom.js";
import { formatDate, loadTexts, t } from "../core/i18n.js";
import { openLink } from "../friend/link-dialogs.js";
import { copyButton } from "../ui/clipboard.js";
import { askToConfirm, openDialog } from "../ui/dialogs.js";
import { busyButton } from "../ui/lists.js";
import { describeProfile, POLL_MS, useCode } from "./use-code.js";

/** @import { DevicePayload, DevicesPayload } from "../core/payloads.js" */
/** @import { Account } from "./account.js" */

/** @param {DevicesPayload} state @param {Account} account */
export function devicesPart({ devices }, account) {
  return [
    h("p", {}, t("profile.devices.about")),
    devices.length > 1 && h("ul", {}, ...devices.map((each) => deviceRow(each, account))),
    busyButton(t("profile.add"), () => addDevice(account), "primary"),
  ];
}

/** @param {DevicePayload} device @param {Account} account */
function deviceRow({ id, label, added, is_this_one }, account) {
  const name = is_this_one ? t("profile.thisDevice") : label || t("profile.otherDevice");
  async function signOut() {
    const title = t("profile.signOut");
    if (!(await askToConfirm(title, t("profile.signOut.question", { name }), title))) return;
    await account.signOut(id);
    location.reload();
  }
  const since = h("small", {}, t("profile.since", { date: formatDate(added * 1000) }));
  return h(
    "li",
    {},
    h("span", {}, name, since),
    busyButton(t("profile.signOut"), signOut, "subtle"),
  );
}

/** Shows a link until it has been used, and asks if the other device has a profile too. @param {Account} account */
async function addDevice(account) {
  await loadTexts("friend");
  const dialog = openLink("profile", await account.newLink());
  let status = null;
  try {
    // The link outlasts the dialog, since it may have been copied to send.
    while (dialog.open && (status?.state ?? "offered") === "offered") {
      await sleep(POLL_MS);
      status = await retryWhileBusy(
        () => account.linkStatus(false),
        () => dialog.open,
      );
    }
  } finally {
    dialog.close();
  }
  if (status?.state === "asked") {
    const question = t("profile.join.asked", { profile: describeProfile(status) });
    const agreed = await askToConfirm(t("profile.join"), question, t("profile.join.yes"));
    if (!agreed) return account.withdrawLink();
    status = await account.linkStatus(true).catch(async (error) => {
      if (error.code === "code_opposed") await account.withdrawLink();
      throw error;
    });
  }
  if (status?.state === "done") location.reload();
}

/** @param {DevicesPayload} state @param {Account} account */
export function recoveryPart({ has_recovery_code }, account) {
  const about = h(
    "p",
    {},
    t(has_recovery_code ? "profile.recovery.has" : "profile.recovery.about"),
  );
  async function make() {
    const title = t("profile.recovery.make");
    if (has_recovery_code && !(await askToConfirm(title, t("profile.recovery.replace"), title)))
      return;
    showCode((await account.newRecoveryCode()).code);
    has_recovery_code = true;
    about.textContent = t("profile.recovery.has");
  }
  const typed = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const field = h("input", { ...typed, required: true, maxlength: 100 });
  const use = busyButton(
    t("profile.recovery.use"),
    async () => field.reportValidity() && useCode(field.value, account),
  );
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    use.click();
  };
  const label = h("label", { class: "field" }, t("profile.recovery.enter"), field);
  return [about, busyButton(t("profile.recovery.make"), make), h("form", { onsubmit }, label, use)];
}

/** @param {string} value */
function showCode(value) {
  const title = t("profile.recovery");
  const field = h("input", { class: "recovery-code", value, readonly: true, "aria-label": title });
  openDialog(
    title,
    h("p", {}, t("profile.recovery.keep")),
    h("div", { class: "field" }, field),
    copyButton(field),
  );
}
