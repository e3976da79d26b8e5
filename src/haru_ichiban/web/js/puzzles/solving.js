// One puzzle at the real table. The server answers each choice, and alone knows which are right.

import { attempt, explain } from "../dialogs.js";
import { t } from "../i18n.js";
import { playSound } from "../sound.js";
import { scatterPetals } from "../table/banner.js";
import { Cast } from "../table/cast.js";
import { Table } from "../table/table.js";
import { GoalCard } from "./card.js";
import { PuzzleMenu } from "./menu.js";
import { addressOf, missOf, THEMES } from "./puzzle.js";

/** @import { Player } from "../player.js" */
/** @import { Phrase } from "../table/cast.js" */
/** @import { Scene } from "../table/view.js" */
/** @import { Frame } from "../types.js" */
/** @import { Attempt } from "./puzzle.js" */
/** @typedef {(body: {tries: string[], give_up?: boolean}) => Promise<Attempt>} Ask */

/** @param {Player} player @param {string} id */
export async function show(player, id) {
  const asked = new URLSearchParams(location.search).get("theme");
  const theme = THEMES.find((each) => each === asked) ?? null;
  /** @type {Ask} */
  const ask = (body) => player.ask(`/internal/puzzles/${id}`, { theme, ...body });
  document.title = `${t("home.puzzles")} · Haru Ichiban`;
  new Solving(player, theme, ask, await ask({ tries: [] }));
}

class PuzzleCast extends Cast {
  /** While a line is shown, red's moves are told as slowly as anyone's. */
  isWatching = false;

  constructor() {
    super({ computer: "yellow", names: { red: "", yellow: t("name.yellow") }, open_hands: false });
    this.needsSpent = true;
  }

  /** @param {import("../types.js").Seat} seat */
  playsHere(seat) {
    return !this.isWatching && super.playsHere(seat);
  }
}

class Solving {
  #cast = new PuzzleCast();
  #version = 0;
  #cheered = 0;
  /** The player's right choices so far, and where they have led. */
  #right;
  #opening;
  #shown;
  #theme;
  #ask;
  #card;
  #menu;
  #table;

  /** @param {Player} player @param {string | null} theme @param {Ask} ask @param {Attempt} opening */
  constructor(player, theme, ask, opening) {
    this.#theme = theme;
    this.#ask = ask;
    this.#shown = opening;
    this.#right = this.#opening = { tries: /** @type {string[]} */ ([]), attempt: opening };
    const giveUp = () => attempt(() => this.#giveUp());
    this.#card = new GoalCard(theme, giveUp);
    this.#menu = new PuzzleMenu(player, opening.puzzle, this.#cast, {
      lookBack: (at) => this.#table.lookBack(1, at),
      restart: () => this.#returnTo(this.#opening),
      skip: () => this.#next(),
    });
    const frame = this.#frameOf(opening, true);
    /** @type {import("../table/table.js").Host} */
    const host = {
      act: (_, action) => this.#act(action),
      finale: () => this.#finale(giveUp),
      openMenu: () => this.#menu.open(),
      shown: (scene) => this.#accompany(scene),
      loadRound: async () => ({ start: opening.puzzle.start, events: this.#shown.events }),
    };
    this.#table = new Table(this.#cast, host, frame);
    this.#table.element.prepend(this.#card.element);
    this.#table.element.append(this.#menu.element);
    document.body.append(this.#table.element);
    this.#table.receive(frame);
  }

  /** @param {string} action @returns {Promise<Phrase | null>} */
  async #act(action) {
    const [tries, version] = [[...this.#right.tries, action], this.#version];
    try {
      const answer = await this.#ask({ tries });
      if (version !== this.#version) return null; // the puzzle has begun again meanwhile
      if (!answer.outcome) this.#right = { tries, attempt: answer };
      this.#playOut(answer);
      return null;
    } catch (error) {
      return ["error.plain", { text: explain(error) }];
    }
  }

  async #giveUp() {
    const right = this.#right;
    const answer = await this.#ask({ tries: right.tries, give_up: true });
    this.#returnTo(right);
    this.#playOut(answer);
  }

  /** @param {{tries: string[], attempt: Attempt}} point */
  #returnTo(point) {
    this.#right = point;
    this.#cast.isWatching = false;
    this.#shown = point.attempt;
    this.#table.receive(this.#frameOf(point.attempt, true));
  }

  /** @param {Attempt} answer */
  #playOut(answer) {
    const events = answer.events.slice(this.#shown.events.length);
    this.#cast.isWatching = answer.outcome === "failed" || answer.outcome === "shown";
    this.#shown = answer;
    this.#table.receive({ ...this.#frameOf(answer, false), events });
  }

  /** @param {Attempt} shown @param {boolean} fresh @returns {Frame} */
  #frameOf(shown, fresh) {
    const version = ++this.#version;
    const rest = { rounds: [], race: null, winner: null, computer_ready: true };
    return { ...shown, ...rest, version, decision: `${version}`, fresh, ended: shown.outcome };
  }

  /** @param {Scene} scene */
  #accompany(scene) {
    this.#card.show(this.#shown, scene);
    this.#menu.show(scene);
    if (scene.mode !== "over" || this.#shown.outcome !== "solved") return;
    if (this.#cheered === this.#version) return;
    this.#cheered = this.#version;
    playSound("won");
    scatterPetals(this.#table.view.pond.element);
  }

  #next() {
    location.assign(addressOf(this.#shown.next, this.#theme));
  }

  /** @param {() => unknown} giveUp @returns {import("../table/tray.js").Prompt & {banner?: Phrase}} */
  #finale(giveUp) {
    const { outcome, puzzle, position } = this.#shown;
    /** @param {string} name @param {() => unknown} press */
    const offer = (name, press, kind = "plain") => ({
      label: t(`puzzles.${name}`),
      press,
      kind,
      guarded: true,
    });
    const firstNew = (this.#right.attempt.events.at(-1)?.at ?? -1) + 1;
    const steps = offer("steps", () =>
      this.#table.lookBack(1, outcome === "solved" ? 0 : firstNew),
    );
    if (outcome === "failed") {
      const retry = offer("retry", () => this.#returnTo(this.#right), "go");
      return { say: [missOf(this.#shown)], buttons: [steps, offer("answer", giveUp), retry] };
    }
    const { red } = position.shapes;
    /** @type {Phrase} */
    const result = red
      ? ["tell.shape.you", { shape: t(`shape.${red.name}`), points: red.points }]
      : ["puzzles.held"];
    const again = offer("again", () => this.#returnTo(this.#opening));
    const buttons = [steps, again, offer("next", () => this.#next(), "go")];
    if (outcome === "shown") return { say: [result], buttons };
    const banner = puzzle.first_try ? "puzzles.solved.first" : "puzzles.solved";
    return { say: [result], buttons, banner: [banner] };
  }
}
