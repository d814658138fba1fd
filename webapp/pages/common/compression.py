"""Compression of pages, where it cannot give a secret away."""

import gzip

from flask import Flask, Response, request


def install(app: Flask) -> None:
    """Compress each page that was asked for by a plain address.

    The compressed length of a page that repeats someone else's text can reveal its CSRF token
    (the BREACH attack). So the answer to a form, a query or a room's address is sent as it is.
    """

    @app.after_request
    def compress(response: Response) -> Response:
        is_plain = request.method == "GET" and not request.query_string and not request.view_args
        if is_plain and response.status_code == 200 and response.mimetype == "text/html":
            response.vary.add("Accept-Encoding")
            if request.accept_encodings["gzip"]:
                response.data = gzip.compress(response.data, compresslevel=1)
                response.content_encoding = "gzip"
        return response
