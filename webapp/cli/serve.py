"""`fairdeal serve`: the site under waitress."""

import ctypes
import logging
import os
import platform
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import click

from webapp import create_app

_M_ARENA_MAX = -8  # from malloc.h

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
    # Imported here so that the other commands start without a web server.
    from webapp.cli.listener import listen

    _tune_process()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        app = create_app()
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    try:
        server, port = listen(_logged(app), host, port)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "That is not an address of this machine"
        raise click.ClickException(f"Cannot listen on {host} port {port}: {reason}.") from None
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://[{shown}]:{port}/" if ":" in shown else f"http://{shown}:{port}/"
    # waitress takes SystemExit as the sign to finish the requests under way and stop.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    click.echo(f"Fair Deal is open at {url} (Ctrl-C stops it)")
    if open_browser:
        # A browser in the terminal does not return until it has been served and closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    server.run()
    click.echo("Fair Deal is closed.")


def _tune_process() -> None:
    # The odds' matrices are small: more BLAS threads only take a core from the games.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # With a heap for each thread, glibc would keep the odds' scratch arrays once for each.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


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
