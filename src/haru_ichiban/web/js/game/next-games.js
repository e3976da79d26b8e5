// What a game's end offers: a rematch and, against the computer, the level to try next.

import { attempt } from "../dialogs.js";
import { t } from "../i18n.js";
import { adviceAfter, rememberLevel } from "../levels.js";
import { openNewGame, rematchOf } from "../pages/setups.js";
import { sitDown } from "../player.js";

/** @import { Player } from "../player.js" */
/** @import { Phrase } from "../table/cast.js" */
/** @import { TrayButton } from "../table/tray.js" */
/** @import { Setup } from "../types.js" */

/**
 * The last button is the one that is suggested.
 * @param {Player} player @param {Setup} setup @param {{won: boolean, assisted: boolean}} result
 * @returns {{say: Phrase[], buttons: TrayButton[]}}
 */
export function nextGames(player, setup, result) {
  const { levels } = player.welcome;
  const played = levels.find((level) => level === setup.level);
  const advice = played ? adviceAfter(levels, played, result) : null;
  /** @param {string | undefined} level */
  const starter = (level) => () =>
    attempt(async () => {
      if (level) rememberLevel(level);
      sitDown(await player.create(rematchOf({ ...setup, level: level ?? setup.level })));
    });
  /** @param {string | undefined} level */
  const offer = (level) =>
    level
      ? [
          {
            label: t("level.number", { number: level }),
            detail: t(`level.${level}`),
            press: starter(level),
          },
        ]
      : [];
  const buttons = [
    { label: t("home.newGame"), press: () => openNewGame(player) },
    ...offer(advice?.down),
    { label: t("button.rematch"), press: starter(played) },
    ...offer(advice?.up),
  ];
  return {
    say: advice ? [advice.say] : result.assisted ? [["end.assisted"]] : [],
    buttons: buttons.map((each) => ({
      ...each,
      kind: each === buttons.at(-1) ? "go" : "plain",
      guarded: true,
    })),
  };
}
