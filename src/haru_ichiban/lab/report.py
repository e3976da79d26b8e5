"""Collects a match's results, saves them as a checkpoint, and reports them as text or JSON."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from haru_ichiban.lab.arena import Arena, luck_of_a, points_of_a
from haru_ichiban.lab.checkpoints import Engine, check_same, fingerprint, reading, write
from haru_ichiban.lab.games import GameResult
from haru_ichiban.lab.ratings.pairings import Terms
from haru_ichiban.lab.statistics import (
    SPRT_BOUND,
    elo_at,
    estimate,
    estimate_without_luck,
    log_likelihood_ratio,
)
from haru_ichiban.rules.errors import counted
from haru_ichiban.rules.seats import SEATS

CHECKPOINT_FORMAT = 1
_FORFEITS_SHOWN = 5
_KIND = "the checkpoint of a match between two players"


def stored_seed_and_layout(checkpoint: Path) -> tuple[int, str | None]:
    """Returns a checkpoint's seed and layout, which its command may have chosen at random."""
    with reading(checkpoint, CHECKPOINT_FORMAT, _KIND) as stored:
        return int(stored["match"]["seed"]), stored["match"]["rules"].get("layout")


@dataclass
class Report:
    """The results of a match so far. `pairs` holds player A's points in each game."""

    arena: Arena
    engine: Engine
    sprt: tuple[float, float] | None = None
    """The two Elo gains that the sequential probability ratio test (SPRT) decides between."""
    pairs: list[list[float]] = field(default_factory=list)
    lucks: list[float] = field(default_factory=list)
    """Player A's mean luck in each pair."""
    forfeits: list[dict[str, Any]] = field(default_factory=list)

    @property
    def games(self) -> int:
        return sum(map(len, self.pairs))

    @property
    def is_decided(self) -> bool:
        """Whether the SPRT has accepted one of its hypotheses."""
        return bool(self.pairs and (test := self.sprt_result()) and test["accepted"])

    def add(self, pair: list[GameResult]) -> None:
        for leg, played in enumerate(pair):
            if forfeit := played.forfeit:
                player = "A" if forfeit.seat is SEATS[leg] else "B"
                named = {"player": player, "cause": forfeit.cause, "message": forfeit.message}
                self.forfeits.append({"game": 2 * len(self.pairs) + leg + 1, **named})
        self.pairs.append(points_of_a(pair))
        self.lucks.append(luck_of_a(pair))

    def save(self, path: Path) -> None:
        results = {"pairs": self.pairs, "lucks": self.lucks, "forfeits": self.forfeits}
        write(path, CHECKPOINT_FORMAT, match=self._plan | self.engine._asdict(), **results)

    def resume(self, path: Path) -> None:
        """Loads the results and their engine from a checkpoint, which must be of the same match."""
        with reading(path, CHECKPOINT_FORMAT, _KIND) as stored:
            check_same(path, stored["match"], self._plan)
            self.engine = Engine(stored["match"]["version"], stored["match"]["signature"])
            self.pairs = [[float(points) for points in pair] for pair in stored["pairs"]]
            # An older checkpoint has no luck. Zero is its mean, so that adds no bias.
            lucks = [*stored.get("lucks", []), *[0] * len(self.pairs)]
            self.lucks = [*map(float, lucks[: len(self.pairs)])]
            self.forfeits = [dict(forfeit) for forfeit in stored["forfeits"]]

    @cached_property
    def _plan(self) -> dict[str, Any]:
        """Every setting that affects the games or when they stop."""
        weights = self.arena.weights().values()
        return vars(self.arena) | {
            "rules": self.arena.rules.changes(),
            "sprt": self.sprt and list(self.sprt),
            "weights": [fingerprint(content) for content in weights],
        }

    def sprt_result(self) -> dict[str, Any] | None:
        """Returns the state of the SPRT, or None if the match has none."""
        if not self.sprt:
            return None
        ratio = log_likelihood_ratio(self.pairs, *self.sprt)
        accepted = "H1" if ratio >= SPRT_BOUND else "H0" if ratio <= -SPRT_BOUND else None
        elo0, elo1 = self.sprt
        return {"elo0": elo0, "elo1": elo1, "llr": ratio, "bound": SPRT_BOUND, "accepted": accepted}

    def as_json(self) -> dict[str, Any]:
        arena, (score, low, high) = self.arena, estimate(self.pairs)
        tally = Counter(points for pair in self.pairs for points in pair)
        adjusted, gain = estimate_without_luck(self.pairs, self.lucks)
        return {
            "a": arena.a,
            "b": arena.b,
            "games": self.games,
            "wins": tally[1],
            "losses": tally[0],
            "draws": tally[0.5],
            "score": score,
            "interval": [low, high],
            "without_luck": {"score": adjusted.score, "interval": [*adjusted[1:]], "gain": gain},
            "elo": elo_at(score),
            "elo_interval": [elo_at(low), elo_at(high)],
            "sprt": self.sprt_result(),
            "forfeits": self.forfeits,
            "ms": arena.ms,
            "seed": arena.seed,
            "rules": arena.rules.changes(),
            "max_rounds": arena.max_rounds,
            **self.engine._asdict(),
        }

    def __str__(self) -> str:
        facts = self.as_json()
        (low, high), elos = facts["interval"], [facts["elo"], *facts["elo_interval"]]
        elo, elo_low, elo_high = (
            f"{elo:+.0f}" if elo is not None else "+inf" if score else "-inf"
            for elo, score in zip(elos, (facts["score"], low, high), strict=True)
        )
        without_luck = (
            "Without luck {score:.1%} ({interval[0]:.1%} to {interval[1]:.1%}),"
            " as precise as {gain:.1f} times the games".format(**facts["without_luck"])
        )
        lines = [
            "{a} against {b}, {played}: {wins} won, {losses} lost, {draws} drawn".format(
                played=counted(self.games, "game"), **facts
            ),
            f"Score {facts['score']:.1%} (95% interval {low:.1%} to {high:.1%})",
            *([without_luck] if any(self.lucks) else []),
            f"Elo {elo} ({elo_low} to {elo_high})",
            *self._test_lines(),
            *self._forfeit_lines(),
            f"{self.engine}. To play it again:",
            f"  {self._command()}",
        ]
        return "\n".join(lines)

    def _test_lines(self) -> list[str]:
        if not (test := self.sprt_result()):
            return []
        verdict = {
            "H1": "passed: A's lead is nearer {elo1:+g} Elo than {elo0:+g}",
            "H0": "failed: A's lead is nearer {elo0:+g} Elo than {elo1:+g}",
            None: "undecided between {elo0:+g} and {elo1:+g} Elo: it needs more games",
        }[test["accepted"]]
        return [f"SPRT {verdict} (LLR {{llr:.2f}}, bounds ±{{bound:.2f}})".format(**test)]

    def _forfeit_lines(self) -> list[str]:
        names = {"A": self.arena.a, "B": self.arena.b}
        lines = [
            f"Game {f['game']}: {names[f['player']]} forfeits ({f['cause']}): {f['message']}"
            for f in self.forfeits[:_FORFEITS_SHOWN]
        ]
        if more := len(self.forfeits) - len(lines):
            lines.append(f"And {counted(more, 'more forfeit')}; --json lists them all.")
        return lines

    def _command(self) -> str:
        """Returns the command that plays the same match again."""
        arena = self.arena
        terms = Terms(arena.ms, arena.seed, arena.rules, arena.max_rounds)
        return terms.command("arena", arena.a, arena.b, "--games", self.games)
