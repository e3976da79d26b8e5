"""The measured servers: python -m benchmarks.load.servers haru|bare URL [PUSH_HOST]"""

import asyncio
import sys
from collections.abc import Sequence
from random import SystemRandom
from typing import Any

import sqlalchemy as sa
from fastapi import FastAPI

from haru_ichiban.server.app import create_app
from haru_ichiban.server.routes.bodies import Act
from haru_ichiban.server.run.ports import listen
from haru_ichiban.server.run.uvicorn_server import run
from haru_ichiban.server.settings import Settings
from haru_ichiban.storage.database import Database


class Foreseeable(SystemRandom):
    """Every draw is the lowest, so that the load can know its moves without asking."""

    def choice(self, options: Sequence[Any]) -> Any:  # type: ignore[override]
        return options[0]


def bare_app(url: str) -> FastAPI:
    """Routes that only commit one row. Which way is faster depends on the database."""
    app, database = FastAPI(), Database(url)
    table = sa.Table("rows", sa.MetaData(), sa.Column("text", sa.Text))
    with database.writing() as db:
        table.create(db)
    with database.reading() as db:
        database.backend.configure(db)

    def commit(text: str) -> None:
        with database.writing() as db:
            db.execute(table.insert(), {"text": text})

    @app.post("/at-once")
    async def at_once(body: Act) -> dict[str, str]:
        commit(body.action)
        return {}

    @app.post("/in-a-thread")
    async def in_a_thread(body: Act) -> dict[str, str]:
        await asyncio.to_thread(commit, body.action)
        return {}

    return app


if __name__ == "__main__":
    kind, url, *push_hosts = sys.argv[1:]
    settings = Settings(url, rate_limits=False, metrics=True, push_services=tuple(push_hosts))
    with listen("127.0.0.1", 0) as listener:
        app = bare_app(url) if kind == "bare" else create_app(settings, Foreseeable())
        print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
        run(app, listener)
