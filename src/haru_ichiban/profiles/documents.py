"""Names the JSON documents that are stored for a player, and joins two players' sets of them.

| Name | Document |
|---|---|
| `profile` | a `Profile` |
| `exercises` | `waiting`, a list of `Exercise`, and the number that have been `learned` |
| `result/GAME` | a `Result`; that it is there shows that the profile has counted the game |
| `try/PUZZLE` | a `PuzzleTry`, likewise |
"""

from collections.abc import Mapping, Sequence

from haru_ichiban.match.log import Json
from haru_ichiban.profiles.exercises import Exercise, with_more
from haru_ichiban.profiles.profile import Profile
from haru_ichiban.profiles.results import PEOPLE, PuzzleTry, Result

PROFILE, EXERCISES, RESULT, TRY = "profile", "exercises", "result/", "try/"

Documents = Mapping[str, Json]


def read_exercises(document: Json | None) -> tuple[list[Exercise], int]:
    """Returns those that wait, and the number that have been learned."""
    stored = document or {"waiting": [], "learned": 0}
    return [Exercise(**each) for each in stored["waiting"]], stored["learned"]


def exercises_document(waiting: Sequence[Exercise], learned: int) -> Json:
    return {"waiting": [each._asdict() for each in waiting], "learned": learned}


def joined(own: Documents, other: Documents) -> dict[str, Json]:
    """Returns one player's documents made of two sets, with every result counted once, in order."""
    if not (own and other):
        return {**own, **other}
    first, second = (Profile.from_json(each.get(PROFILE)) for each in (own, other))
    daily, has_history = first.daily.joined_with(second.daily), first.has_history
    profile = Profile(first.name or second.name, daily, has_history and second.has_history)
    (waiting, learned), (more, also) = (
        read_exercises(each.get(EXERCISES)) for each in (own, other)
    )
    documents = {EXERCISES: exercises_document(with_more(waiting, more), max(learned, also))}
    both = {**other, **own}
    for name in own:
        if name.startswith(RESULT) and _is_against_oneself(own[name], other.get(name)):
            del both[name]
    return documents | _counted(profile, both)


def corrected(documents: Documents, game_id: str, won: bool | None) -> Documents:
    """Returns the documents with one game's result changed, or with None made void."""
    if not (stored := documents.get(RESULT + game_id)):
        return documents
    old = Result.from_json(stored)
    new = old._replace(won=old.won if won is None else won, is_void=won is None)
    if new == old:
        return documents
    own = Profile.from_json(documents.get(PROFILE))
    empty = Profile(own.name, own.daily, own.has_history)
    return {**documents, **_counted(empty, {**documents, RESULT + game_id: new.to_json()})}


def _counted(profile: Profile, documents: Documents) -> dict[str, Json]:
    """Counts every result in a profile that has none, in order, and returns them with it."""
    counted, names = {}, (name for name in documents if name.startswith((RESULT, TRY)))
    for name in sorted(names, key=lambda name: (documents[name]["at"], name)):
        if name.startswith(TRY):
            profile.add_puzzle(PuzzleTry(**documents[name]))
            counted[name] = documents[name]
        else:
            result = profile.add_result(Result.from_json(documents[name]))
            if result.grade:
                profile.add_grade(result.grade, result.at)
            counted[name] = result.to_json()
    return counted | {PROFILE: profile.to_json()}


def _is_against_oneself(result: Json, other: Json | None) -> bool:
    return bool(other and result["opponent"] == PEOPLE and result["won"] != other["won"])
