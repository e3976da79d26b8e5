"""A study's results, whole or in part, and the file that holds them."""

import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from haru_ichiban import __version__
from haru_ichiban.files import replace_file
from haru_ichiban.lab.study.claims import effects, verdict_on, verdict_on_all
from haru_ichiban.lab.study.plan import Plan
from haru_ichiban.lab.study.tallies import Figure, Tallies, Tally, add_to
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.options import Rules

FORMAT = 1
SHIPPED = Path(__file__).parents[2] / "web" / "study.json"
_PAIRS_A_JOB = 20


class Job(NamedTuple):
    experiment: str
    pairs: range


@dataclass
class Results:
    plan: Plan
    signature: str
    version: str = __version__
    done: int = 0
    """How many of `jobs` are counted. They are counted in order, so that sums never differ."""
    tallies: dict[str, Tallies] = field(default_factory=dict)

    def jobs(self) -> list[Job]:
        """The experiments take turns, so that all of them advance together."""
        jobs = []
        for name, experiment in self.plan.experiments().items():
            pairs = range(self.plan.pairs(experiment))
            jobs += [Job(name, pairs[at : at + _PAIRS_A_JOB]) for at in pairs[::_PAIRS_A_JOB]]
        return sorted(jobs, key=lambda job: job.pairs.start)

    def add(self, job: Job, tallies: Tallies) -> None:
        add_to(self.tallies.setdefault(job.experiment, {}), tallies)
        self.done += 1

    def figure(self, experiment: str, measure: str = "score") -> Figure:
        return self.tallies.get(experiment, {}).get(measure, Tally()).figure()

    def findings(self) -> dict[str, Any]:
        """All that follows from the tallies."""
        claims = {
            claim: {
                "verdict": verdict_on_all(statements.values()),
                "statements": {
                    name: {"verdict": verdict_on(effect), "effect": _written(effect)}
                    for name, effect in statements.items()
                },
            }
            for claim, statements in effects(self.figure).items()
        }
        figures = {
            experiment: {name: _written(tallies[name].figure()) for name in sorted(tallies)}
            for experiment, tallies in self.tallies.items()
        }
        return {"claims": claims, "figures": figures}

    def as_json(self) -> dict[str, Any]:
        """Findings wait for the last game: to stop at a pleasing one would flatter it."""
        return {
            "format": FORMAT,
            "version": self.version,
            "signature": self.signature,
            "plan": asdict(self.plan) | {"rules": self.plan.rules.changes()},
            "done": self.done,
            **(self.findings() if self.done == len(self.jobs()) else {}),
            "tallies": self.tallies,
        }

    def save(self, path: Path) -> None:
        replace_file(path, f"{json.dumps(self.as_json(), separators=(',', ':'))}\n".encode())

    @classmethod
    def load(cls, path: Path) -> "Results":
        try:
            stored = json.loads(path.read_bytes())
            if (found := stored["format"]) != FORMAT:
                message = f"{path} has format {found}, and this release reads format {FORMAT}"
                raise HaruError("unknown_version", message)
            plan = Plan(**stored["plan"] | {"rules": Rules.from_dict(stored["plan"]["rules"])})
            tallies = {
                experiment: {name: _tally(*sums) for name, sums in each.items()}
                for experiment, each in stored["tallies"].items()
            }
            return cls(plan, stored["signature"], stored["version"], int(stored["done"]), tallies)
        except OSError as error:
            raise HaruError("unreadable_file", f"cannot read {path}: {error.strerror}") from None
        except (ValueError, TypeError, KeyError, AttributeError):
            raise HaruError("damaged_file", f"{path} is damaged, or is not a study") from None


def _written(figure: Figure) -> list[float | None]:
    return [round(number, 5) if math.isfinite(number) else None for number in figure]


def _tally(pairs: int, *sums: float) -> Tally:
    return Tally._make((int(pairs), *map(float, sums)))
