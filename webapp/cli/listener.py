"""waitress, set up for this site."""

from typing import Any
from wsgiref.types import WSGIApplication

from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from webapp.pages.common.limits import MAX_UPLOAD_BODY

THREADS = 8
CONNECTIONS = 500
IDLE_SECONDS = 30
MAX_HEADER_BYTES = 64 * 1024


class _Channel(HTTPChannel):
    def writable(self) -> bool:
        # A worker sends its own reply. waitress's loop would spin meanwhile, polling for a lock
        # that the worker cannot give up until it gets the interpreter back from that very loop.
        if self.requests and self.total_outbufs_len < self.adj.outbuf_high_watermark:
            return self.will_close
        return bool(super().writable())


def listen(app: WSGIApplication, host: str, port: int) -> tuple[Any, int]:
    """Give a server that is ready to `run`, and its port. Raise `OSError` or `ValueError`."""
    sockets: dict[int, Any] = {}
    server = create_server(
        app,
        map=sockets,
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
    # A name such as localhost can have several addresses.
    listeners = [each for each in sockets.values() if isinstance(each, BaseWSGIServer)]
    for listener in listeners:
        listener.channel_class = _Channel
    return server, int(listeners[0].getsockname()[1])
