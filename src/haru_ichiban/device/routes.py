"""The routes that need no other person, as in `server/routes/`, and those of the device alone."""

from collections.abc import Mapping
from datetime import date

from haru_ichiban.device import backup, outbox
from haru_ichiban.device.requests import OWNER, Request, Routes
from haru_ichiban.device.storage import needs_server
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.service.analysis import Line
from haru_ichiban.service.practice import practise
from haru_ichiban.service.sketches import Drawing, interpret
from haru_ichiban.service.terms import Terms

ROUTES = Routes()
_Payload = Mapping[str, object]
_PUBLIC, _GAME, _BOARD = "/api/games/{game_id}", "/internal/games/{game_id}", "/internal/board"


@ROUTES.add("POST /api/games")
async def create_game(request: Request) -> _Payload:
    terms = Terms(**{name: v for name, v in request.body.items() if name not in ("player", "key")})
    if terms.opponent == "friend":
        raise needs_server()
    return await request.services.games.start(
        terms, request.body.get("player"), request.body.get("key"), OWNER
    )


@ROUTES.add(f"GET {_PUBLIC}")
async def get_game(request: Request) -> _Payload:
    return await request.services.games.state(await request.visit(), request.number("since"))


@ROUTES.add(f"POST {_PUBLIC}/actions")
async def act(request: Request) -> _Payload:
    body, seated, since = request.body, await request.seated(), request.number("since")
    await request.services.games.act(seated, body["decision"], body["action"], body.get("plan"))
    return await request.services.games.state(seated, since)


@ROUTES.add(f"POST {_PUBLIC}/croak")
async def croak(request: Request) -> _Payload:
    body, seated, since = request.body, await request.seated(), request.number("since")
    await request.services.games.croak(seated, body["decision"], body["reaction_ms"])
    return await request.services.games.state(seated, since)


@ROUTES.add(f"POST {_PUBLIC}/resign")
async def resign(request: Request) -> _Payload:
    await request.services.games.resign(seated := await request.seated())
    return await request.services.games.state(seated, request.number("since"))


@ROUTES.add(f"GET {_GAME}/frame")
async def get_frame(request: Request) -> _Payload:
    return request.services.table.frame(await request.visit(), request.number("since"))


@ROUTES.add(f"GET {_GAME}/rounds/{{number}}")
async def get_round(request: Request) -> _Payload:
    return request.services.table.past_round(await request.visit(), int(request.fields["number"]))


@ROUTES.add(f"GET {_GAME}/hand")
async def get_hand(request: Request) -> _Payload:
    return request.services.table.hand(await request.seated())


@ROUTES.add(f"POST {_GAME}/take-back")
async def take_back(request: Request) -> _Payload:
    return await request.services.table.take_back(await request.seated(), request.body["version"])


@ROUTES.add(f"POST {_GAME}/seat-link")
@ROUTES.add(f"POST {_GAME}/review-link")
async def seat_link(request: Request) -> None:
    raise HaruError("kept_on_device", "a link cannot open a game that is kept on one device")


@ROUTES.add("POST /internal/practice")
async def practice(request: Request) -> _Payload:
    rules, start, actions, _ = _line(request)
    return practise(rules, start, actions, request.body.get("since", 0))


@ROUTES.add(f"POST {_GAME}/hint")
async def hint(request: Request) -> _Payload:
    seated = await request.seated()
    return await request.services.hints.hint(seated, request.body["decision"], OWNER)


@ROUTES.add(f"POST {_GAME}/warning")
async def warning(request: Request) -> _Payload:
    body, seated = request.body, await request.seated()
    return await request.services.hints.warning(seated, body["decision"], body["action"], OWNER)


@ROUTES.add(f"POST {_GAME}/threats")
async def threats(request: Request) -> _Payload:
    return await request.services.hints.threats(await request.seated())


@ROUTES.add(f"POST {_GAME}/review")
async def review(request: Request) -> _Payload:
    body, seated, advance = request.body, await request.seated(), "stored" not in request.fields
    return await request.services.reviews.review(
        seated, body.get("other_token"), OWNER, body.get("known", 0), advance=advance
    )


@ROUTES.add(f"POST {_GAME}/annotated")
async def annotated_record(request: Request) -> str:
    seated, other_token = await request.seated(), request.body.get("other_token")
    return await request.services.reviews.annotated_record(seated, other_token, OWNER)


@ROUTES.add("GET /internal/my-games")
async def my_games(request: Request) -> _Payload:
    return await request.services.history.games(request.token, request.number("offset") or 0)


@ROUTES.add("POST /internal/my-games/{game_id}/reopen")
async def reopen(request: Request) -> _Payload:
    return await request.services.history.reopen(request.fields["game_id"], request.token)


@ROUTES.add("DELETE /internal/my-games/{game_id}")
async def delete(request: Request) -> None:
    await request.services.history.delete(request.fields["game_id"], request.token)


@ROUTES.add(f"POST {_GAME}/adopt")
async def add_to_list(request: Request) -> None:
    await request.services.history.add(await request.seated(), request.body["player"])


@ROUTES.add(f"GET {_GAME}/export")
async def export(request: Request) -> str:
    return await request.services.history.export(await request.seated(), OWNER)


@ROUTES.add("POST /internal/import", needs="records")
async def import_record(request: Request) -> _Payload:
    return await request.services.history.import_record(request.content, request.token, OWNER)


@ROUTES.add(f"POST {_BOARD}/position")
async def position(request: Request) -> _Payload:
    return request.services.analysis.position(_line(request))


@ROUTES.add(f"POST {_BOARD}/advice")
async def advice(request: Request) -> _Payload:
    return await request.services.analysis.advice(_line(request), OWNER)


@ROUTES.add(f"POST {_BOARD}/events")
async def events(request: Request) -> _Payload:
    return request.services.analysis.events(_line(request))


@ROUTES.add(f"POST {_BOARD}/sketch")
async def sketch(request: Request) -> _Payload:
    return interpret(Drawing(**request.body))


@ROUTES.add(f"POST {_BOARD}/paste", needs="records")
async def paste(request: Request) -> _Payload:
    return await request.services.analysis.paste(request.body["text"], OWNER)


@ROUTES.add(f"POST {_BOARD}/record")
async def record(request: Request) -> str:
    return await request.services.analysis.record(_line(request), OWNER)


@ROUTES.add(f"POST {_BOARD}/play-out")
async def play_out(request: Request) -> _Payload:
    body = request.body
    terms = Terms("computer", body.get("level"), body["seat"], body.get("rules"))
    return await request.services.analysis.play_out(
        body["position"], terms, body["player"], body["key"], OWNER
    )


@ROUTES.add("POST /internal/puzzles", needs="puzzles")
async def overview(request: Request) -> _Payload:
    day = date.fromisoformat(request.body["day"])
    return await request.services.puzzles.overview(request.body["player"], day, OWNER)


@ROUTES.add("POST /internal/puzzles/{puzzle_id}", needs="puzzles")
async def attempt(request: Request) -> _Payload:
    body = request.body
    return await request.services.puzzles.attempt(
        request.fields["puzzle_id"],
        body["player"],
        body.get("tries", ()),
        OWNER,
        give_up=body.get("give_up", False),
        next_theme=body.get("theme"),
        follows_rating=body.get("follows_rating", True),
        day=date.fromisoformat(body["day"]) if body.get("day") else None,
    )


@ROUTES.add("GET /api/me")
async def me(request: Request) -> _Payload:
    return await request.services.profiles.me(request.token)


@ROUTES.add("POST /api/me")
async def rename(request: Request) -> _Payload:
    return await request.services.profiles.rename(request.token, request.body["name"].strip())


@ROUTES.add("GET /internal/profile")
async def summary(request: Request) -> _Payload:
    return await request.services.profiles.summary(request.token)


@ROUTES.add("GET /internal/progress")
async def progress(request: Request) -> _Payload:
    return await request.services.profiles.progress(request.token)


@ROUTES.add(f"POST {_GAME}/result")
async def result(request: Request) -> _Payload:
    return await request.services.results.result(await request.seated())


@ROUTES.add("GET /internal/exercises")
async def next_exercise(request: Request) -> _Payload:
    return await request.services.exercises.next(request.token)


@ROUTES.add("POST /internal/exercises/{exercise_id}")
async def answer(request: Request) -> _Payload:
    exercise_id, action = request.fields["exercise_id"], request.body["action"]
    return await request.services.exercises.answer(request.token, exercise_id, action, OWNER)


@ROUTES.add("POST /device/backup")
async def save_backup(request: Request) -> str:
    return await backup.save(request.documents, request.body)


@ROUTES.add("POST /device/restore")
async def restore_backup(request: Request) -> _Payload:
    games, has_server = request.services.games, "no_server" not in request.fields
    return await backup.restore(request.documents, games, request.content, has_server=has_server)


@ROUTES.add("GET /device/outbox")
async def unsent(request: Request) -> _Payload:
    return await outbox.unsent(request.documents, request.services, OWNER)


@ROUTES.add("POST /device/outbox/games/{game_id}")
async def mark_game_sent(request: Request) -> None:
    game_id, version = request.fields["game_id"], request.body["version"]
    await outbox.mark_game_sent(request.documents, game_id, version)


@ROUTES.add("POST /device/outbox/puzzles")
async def mark_results_sent(request: Request) -> None:
    await outbox.mark_results_sent(request.documents, request.body["results"])


def _line(request: Request) -> Line:
    body = request.body
    return Line(body.get("rules", {}), body.get("start"), body.get("actions", ()), body.get("seat"))
