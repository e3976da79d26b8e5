"""`haru serve`"""

from typing import Annotated

import typer

from haru_ichiban.folders import data_dir

DEFAULT_PORT = 8642

Port = Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes any free one.")]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(metavar="URL", help="sqlite:///FILE", show_default="a file in your data folder"),
]


def default_database() -> str:
    return f"sqlite:///{data_dir() / 'haru.sqlite3'}"


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Port = DEFAULT_PORT,
    database: DatabaseUrl = None,
) -> None:
    """Serve the page and the HTTP interface, and open no browser."""
    from haru_ichiban.server.app import create_app, run
    from haru_ichiban.server.guard import is_loopback
    from haru_ichiban.server.listening import listen
    from haru_ichiban.server.settings import Settings

    with listen(host, port) as listener:
        app = create_app(Settings(database or default_database(), any_host=not is_loopback(host)))
        name = f"[{host}]" if ":" in host else host
        print(f"Haru Ichiban is at http://{name}:{listener.getsockname()[1]}/", flush=True)
        run(app, listener)
