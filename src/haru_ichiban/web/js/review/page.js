// The review of a game: fetches the coach's verdicts as they come.

import { request } from "../api.js";
import { patiently } from "../coach/asking.js";
import { explain, showNotice } from "../dialogs.js";
import { loadStyles } from "../dom.js";
import { Ticket } from "../game/ticket.js";
import { loadTexts } from "../i18n.js";
import { refusalPage } from "../pages/title.js";
import { saveFile } from "../player.js";
import { ReviewView } from "./view.js";

/** @import { Player } from "../player.js" */
/** @import { Report } from "./types.js" */

/** @param {Player} player */
export async function open(player) {
  try {
    await Promise.all([loadTexts("coach"), loadTexts("review"), loadStyles("review")]);
    await follow(await Ticket.find(location.pathname.split("/")[2], player), player);
  } catch (error) {
    refusalPage(error);
  }
  showNotice("");
}

/** @param {Ticket} ticket @param {Player} player */
async function follow(ticket, player) {
  ticket.leaveAddress();
  const other_token = ticket.tokens.red && ticket.tokens.yellow;
  const post = (/** @type {string} */ route, /** @type {number} */ known) =>
    request(`/internal/games/${ticket.id}/${route}`, {
      secret: ticket.token,
      body: { known, other_token },
    });
  const save = async () =>
    saveFile(await post("annotated", 0), `haru-ichiban-${ticket.id}-review.haru`);
  /** @type {ReviewView | undefined} */
  let view;
  /** @type {Report | undefined} */
  let report;
  do {
    const decisions = report?.decisions ?? [];
    /** @type {Report} */
    const more = await patiently(
      // The first answer has only what is stored, so that the page is there at once.
      () => post(report ? "review" : "review?stored=true", decisions.length),
      () => true,
      (refusal) => showNotice(explain(refusal)),
    );
    if (report && more.course !== report.course) return location.reload();
    showNotice("");
    report = { ...more, decisions: [...decisions, ...more.decisions] };
    view ??= new ReviewView(report, { player, save, gameUrl: ticket.address("game") });
    view.receive(report);
  } while (report.decisions.length < report.total);
}
