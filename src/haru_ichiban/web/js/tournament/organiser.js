// Draws the organiser's panel: the invitation, the next step, and the other commands.

import { h } from "../core/dom.js";
import { loadTexts, t } from "../core/i18n.js";
import { goTo, pageUrl } from "../core/paths.js";
import { saveFile } from "../core/player.js";
import { openLink } from "../friend/link-dialogs.js";
import { askToChoose, askToConfirm, button, openDialog } from "../ui/dialogs.js";
import { busyButton } from "../ui/lists.js";
import { qrCode } from "../ui/qr.js";
import { openNameList } from "./name-list.js";
import { openTournamentSettings } from "./organiser-dialogs.js";
import { joinForm } from "./own-place.js";

/** @import { Child } from "../core/dom.js" */
/** @import { LinkPayload, NewTournamentPayload, TournamentPayload } from "../core/payloads.js" */
/** @import { TournamentApi } from "./api.js" */

await loadTexts("friend");

/**
 * Returns what the panel depends on, and a function that draws it.
 * @param {TournamentPayload} tournament As of its latest round. @param {TournamentApi} api
 * @param {LinkPayload} invitation @returns {[unknown, () => Child[]]}
 */
export function organiserPanel(tournament, api, invitation) {
  const { finished, rounds_started, round, you, next, settings } = tournament;
  const isDraft = round?.elapsed_s === null;
  const missing = isDraft ? 0 : (round?.tables.filter(({ ended }) => !ended).length ?? 0);
  const isTooFew =
    tournament.entrants.filter((each) => each.status === "in" && !each.level).length < 2;
  const number = rounds_started + 1;
  function nextStep() {
    if (finished) return [!next && busyButton(t("event.again"), () => startAgain(api), "primary")];
    if (missing) return [h("p", { role: "status" }, t("event.missing", { count: missing }))];
    if (isTooFew) return [h("p", { role: "status" }, t("error.too_few_entrants"))];
    return [
      isDraft && h("p", {}, t("event.draft")),
      busyButton(
        t("event.start", { round: number }),
        () => pair(api, { round: number, as_drafted: isDraft }),
        "primary",
      ),
      !isDraft &&
        busyButton(t("event.preview"), () => pair(api, { round: number, start: false }), "subtle"),
    ];
  }
  const draw = () => [
    h("h2", {}, t("event.running")),
    ...(rounds_started || finished || isDraft ? [] : invitationParts(invitation)),
    ...nextStep(),
    h("div", { class: "tools" }, ...tools(tournament, api, invitation)),
  ];
  return [[finished, number, isDraft, missing, isTooFew, you, next, settings], draw];
}

/** @param {LinkPayload} invitation */
const invitationParts = ({ qr, reach }) =>
  reach === "computer"
    ? [
        h(
          "p",
          { class: "form-error" },
          t("event.onlyHere"),
          " ",
          h("code", { translate: "no" }, "haru play --lan"),
        ),
      ]
    : [h("p", {}, t("event.scan")), qrCode(qr, t("link.qr"))];

/** @param {TournamentPayload} tournament @param {TournamentApi} api @param {LinkPayload} invitation */
function tools(tournament, api, invitation) {
  const { id, finished, rounds_started, you } = tournament;
  /** @param {"standings" | "records"} kind @param {string} suffix */
  const download = (kind, suffix) =>
    busyButton(t(`event.save.${kind}`), async () =>
      saveFile(await api.file(kind), `haru-ichiban-${kind}-${id}.${suffix}`),
    );
  const share = async () => openLink("organiser", await api.post("link", { entrant: null }));
  const joinToo = () => openDialog(t("event.playToo"), joinForm(api)).classList.add("until-joined");
  const wall = { class: "link-button secondary", href: pageUrl(`/wall/${id}`), target: "_blank" };
  return [
    !finished && button(t("event.invite"), () => openLink("event", invitation)),
    !finished && button(t("event.addNames"), () => openNameList(api)),
    h("a", wall, t("event.wall")),
    !(finished || you) && button(t("event.playToo"), joinToo),
    button(t("event.print"), () => print()),
    rounds_started > 0 && download("standings", "csv"),
    rounds_started > 0 && download("records", "zip"),
    busyButton(t("event.share"), share),
    !finished && button(t("settings.title"), () => openTournamentSettings(tournament, api)),
    !finished && busyButton(t("event.finish"), () => finish(api)),
  ];
}

/** Pairs a round. If none is left, it offers to finish. @param {TournamentApi} api @param {object} request */
async function pair(api, request) {
  try {
    await api.post("pair", request);
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code !== "no_pairing") throw error;
    const [anyway, end] = [t("event.pairAnyway"), t("event.finish")];
    const answer = await askToChoose(t("event.noPairing"), t("event.noPairing.why"), anyway, end);
    if (answer === anyway) await api.post("pair", { ...request, anyway: true });
    if (answer === end) await api.post("settings", { was_ended: true });
  }
}

/** @param {TournamentApi} api */
async function finish(api) {
  const label = t("event.finish");
  if (await askToConfirm(label, t("event.finish.question"), label))
    await api.post("settings", { was_ended: true });
}

/** @param {TournamentApi} api */
async function startAgain(api) {
  /** @type {NewTournamentPayload} */
  const { url } = await api.post("again");
  goTo(url);
}
