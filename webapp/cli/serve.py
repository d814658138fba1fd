"""`fairdeal serve`: the site under waitress."""

import logging
import os
import signal
import sys
import time
import webbrowser
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import click

from webapp import create_app

THREADS = 8
CONNECTIONS = 500
IDLE_SECONDS = 30
MAX_HEADER_BYTES = 64 * 1024

_log = logging.getLogger("fairdeal.requests")


def serve_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that `fairdeal` and `fairdeal serve` share."""
    host = click.option(
        "--host", default="127.0.0.1", show_default=True, help="Address to listen on."
    )
    port = click.option(
        "--port",
        default=8000,
        show_default=True,
        type=click.IntRange(0, 65535),
        help="0 picks a free one.",
    )
    opening = click.option(
        "--open", "open_browser", is_flag=True, help="Open the site in a browser."
    )
    return host(port(opening(command)))


@click.command()
@serve_options
def serve(host: str, port: int, open_browser: bool) -> None:
    """Serve the site until Ctrl-C."""
    # The odds' matrices are small: more BLAS threads only take a core from the games.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        app = create_app()
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    server = _listen(_logged(app), host, port)
    port = (
        server.effective_listen[0][1]
        if hasattr(server, "effective_listen")
        else server.effective_port
    )
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://[{shown}]:{port}/" if ":" in shown else f"http://{shown}:{port}/"
    # waitress takes SystemExit as the sign to finish the requests under way and stop.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    click.echo(f"Fair Deal is open at {url} (Ctrl-C stops it)")
    if open_browser:
        webbrowser.open(url)
    server.run()
    click.echo("Fair Deal is closed.")


def _listen(app: WSGIApplication, host: str, port: int) -> Any:
    from waitress.server import create_server

    from webapp.pages.kit.limits import MAX_UPLOAD_BODY

    try:
        return create_server(
            app,
            host=host,
            port=port,
            ident="fairdeal",
            threads=THREADS,
            connection_limit=CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            asyncore_use_poll=True,
            max_request_header_size=MAX_HEADER_BYTES,
            # Above the site's own limit, so that a near miss gets the site's own page.
            max_request_body_size=2 * MAX_UPLOAD_BODY,
            # The PROXY_HOPS setting decides whether these are trusted.
            clear_untrusted_proxy_headers=False,
        )
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "That is not an address of this machine"
        raise click.ClickException(f"Cannot listen on {host} port {port}: {reason}.") from None


def _logged(app: WSGIApplication) -> WSGIApplication:
    """Log the method, path, status and time of each request, but no query: it can hold a seed."""

    def logged(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()

        def start(status: str, *rest: Any) -> Callable[[bytes], object]:
            path = quote(environ["PATH_INFO"][:200], encoding="latin-1")
            spent = 1000 * (time.perf_counter() - began)
            _log.info("%s %s %s %.1f ms", environ["REQUEST_METHOD"][:20], path, status[:3], spent)
            return start_response(status, *rest)

        return app(environ, start)

    return logged
