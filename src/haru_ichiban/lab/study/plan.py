"""The experiments, and how many games each gets."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from haru_ichiban.lab.games import MAX_ROUNDS
from haru_ichiban.lab.study import styles
from haru_ichiban.lab.study.styles import ENGINE, PLAIN, Style
from haru_ichiban.rules.grid import Cell
from haru_ichiban.rules.layout import read_layout
from haru_ichiban.rules.options import CHOICES, DEFAULT_RULES, Rules

GAMES, SIMULATIONS, SEED = 2400, 12, 1
SKILLS = ("wind", "bloom", "dark", "bid", "frog")
SHAPES = {"square": 1, "line": 2, "diagonal": 3}
FIRST_BIDS = {"lowest": styles.LOWEST, "middle": styles.MIDDLE, "highest": styles.HIGHEST}


class Duel(NamedTuple):
    """Whole games, with the seats swapped in each pair."""

    subject: Style
    rival: Style = ENGINE


class SelfPlay(NamedTuple):
    """Whole games of the engine against itself, each deal twice."""

    option: tuple[str, str] | None = None
    """What is changed from the study's rules. With no change, the games are watched closely."""


class FirstBid(NamedTuple):
    """First rounds alone, in which the subject's first bid is forced."""

    way: int


class FirstBloom(NamedTuple):
    """First rounds alone, in which the senior's bloom in turn 1 is forced."""

    cell: Cell


Experiment = Duel | SelfPlay | FirstBid | FirstBloom

DUELS = {
    **{f"no_{skill}": Duel(ENGINE._replace(**{skill: PLAIN})) for skill in SKILLS},  # type: ignore[arg-type]
    "safe_dark": Duel(Style(dark=styles.SAFE), Style(dark=PLAIN)),
    "push_bids_v_random": Duel(Style(bid=styles.BY_PUSH), Style(bid=PLAIN)),
    "push_bids_v_highest": Duel(Style(bid=styles.BY_PUSH), Style(bid=styles.HIGHEST)),
    "push_bids_v_lowest": Duel(Style(bid=styles.BY_PUSH), Style(bid=styles.LOWEST)),
    "unaimed_frog": Duel(Style(frog=styles.PLAIN_AFTER_BLOOM)),
    "frog_blooms": Duel(Style(bloom=styles.ON_FROG), Style(bloom=styles.OFF_FROG)),
    **{f"only_{shape}": Duel(Style(aim=points)) for shape, points in SHAPES.items()},
    "seek_ties": Duel(Style(bid=styles.FOR_TIE), Style(bid=PLAIN)),
    "tie_blind": Duel(Style(bid=styles.TIE_BLIND)),
    "wins_croaks": Duel(Style(wins_croaks=True)),
}


@dataclass(frozen=True)
class Plan:
    rules: Rules = DEFAULT_RULES
    games: int = GAMES
    simulations: int = SIMULATIONS
    seed: int = SEED
    max_rounds: int = MAX_ROUNDS

    def experiments(self) -> dict[str, Experiment]:
        layout = read_layout(self.rules.layout)
        return {
            "baseline": SelfPlay(),
            **DUELS,
            **{f"{name}={value}": SelfPlay((name, value)) for name, value in self.other_options()},
            **{f"first_bid_{name}": FirstBid(way) for name, way in FIRST_BIDS.items()},
            **{
                f"first_bloom_{cell}": FirstBloom(cell)
                for cell in sorted(layout.pond.lilies - {layout.double})
            },
        }

    def other_options(self) -> list[tuple[str, str]]:
        others = [
            (name, value)
            for name, values in CHOICES.items()
            for value in values
            if value != getattr(self.rules, name)
        ]
        return [*others, ("layout", "random" if self.rules.layout == "classic" else "classic")]

    def pairs(self, experiment: Experiment) -> int:
        """One round varies far less than a game, so each of the many blooms needs fewer."""
        return -(-self.games // (4 if isinstance(experiment, FirstBloom) else 2))

    def rules_for(self, experiment: Experiment, pair: int) -> Rules:
        if not isinstance(experiment, SelfPlay) or not experiment.option:
            return self.rules
        name, value = experiment.option
        return replace(self.rules, **{name: f"random:{pair}" if value == "random" else value})
