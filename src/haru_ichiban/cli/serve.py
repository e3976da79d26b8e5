"""`haru serve`: runs a public server."""

from pathlib import Path
from typing import Annotated

import typer

from haru_ichiban.folders import data_dir

DEFAULT_PORT = 8642
DATABASE_HELP = "sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME"
USUAL_DATABASE = "a file in your data folder"
PORT_HELP = "The port; 0 takes any free one."
PUBLIC_URL_HELP = "The address at which a tunnel or proxy offers this server."
SITE_HELP = "What `haru site` wrote. Players can then install the game, and play offline."
LOBBY_HELP = "Offer open challenges, public pages and a table of ratings."

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL", help=DATABASE_HELP, show_default=USUAL_DATABASE, envvar="HARU_DATABASE"
    ),
]


def default_database() -> str:
    return f"sqlite:///{data_dir() / 'haru.sqlite3'}"


def serve(
    *,
    host: Annotated[
        str, typer.Option(help="The address to listen on.", envvar="HARU_HOST")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help=PORT_HELP, envvar="HARU_PORT")
    ] = DEFAULT_PORT,
    database: DatabaseUrl = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help=PUBLIC_URL_HELP, envvar="HARU_PUBLIC_URL")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS",
            help="Believe X-Forwarded-For from this address or range; may be repeated.",
            envvar="HARU_TRUSTED_PROXY",
        ),
    ] = None,
    rate_limits: Annotated[
        bool, typer.Option(help="Limit what each client may ask.", envvar="HARU_RATE_LIMITS")
    ] = True,
    metrics: Annotated[
        bool, typer.Option(help="Offer /metrics for Prometheus.", envvar="HARU_METRICS")
    ] = True,
    access_log: Annotated[
        bool, typer.Option(help="Log a line for each request.", envvar="HARU_ACCESS_LOG")
    ] = False,
    site: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help=SITE_HELP, envvar="HARU_SITE")
    ] = None,
    lobby: Annotated[bool, typer.Option(help=LOBBY_HELP, envvar="HARU_LOBBY")] = True,
    push_service: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HOST",
            help="Send notifications only to this host; may be repeated.",
            show_default="the browsers' own",
            envvar="HARU_PUSH_SERVICE",
        ),
    ] = None,
) -> None:
    """Serve the page and the HTTP interface, and open no browser."""
    from haru_ichiban.server.app import create_app
    from haru_ichiban.server.bundle import release_in
    from haru_ichiban.server.protection.addresses import is_loopback
    from haru_ichiban.server.run.ports import listen
    from haru_ichiban.server.run.uvicorn_server import run
    from haru_ichiban.server.settings import Settings, networks_of, origin_of

    settings = Settings(
        database or default_database(),
        any_host=not is_loopback(host) and not public_url,
        public_url=origin_of(public_url) if public_url else None,
        trusted_proxies=networks_of(trusted_proxy or []),
        rate_limits=rate_limits,
        metrics=metrics,
        access_log=access_log,
        release=release_in(site) if site else None,
        lobby=lobby,
        push_services=tuple(push_service or Settings.push_services),
    )
    with listen(host, port) as listener:
        app = create_app(settings)
        name = f"[{host}]" if ":" in host else host
        print(f"Haru Ichiban is at http://{name}:{listener.getsockname()[1]}/", flush=True)
        run(app, listener)
