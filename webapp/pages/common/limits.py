"""Limits on the size of a request."""

import re
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from flask import Flask, request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from webapp.pages.common.large_forms import URLENCODED, LargeFormRequest

MAX_BODY = 128 * 1024
MAX_UPLOAD_BODY = 7 * 1024 * 1024
"""Room for a deal file at its limit, even with the escapes of an urlencoded form."""

MAX_FIELDS = 100
MAX_PART_HEADER_BYTES = 4 * 1024
MAX_ESCAPES = 1_000_000
"""Enough for a deal file at its limit. Each escaped byte is decoded by a step of Python."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_BLANK_LINE = re.compile(rb"\r\n\r\n|\n\n")
_UPLOADERS: set[object] = set()
_PLAIN_BYTES = bytes(range(128)).replace(b"%", b"")


def install(app: Flask) -> None:
    """Put the limits in force."""
    app.request_class = LargeFormRequest
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY, MAX_FORM_PARTS=MAX_FIELDS)

    @app.before_request
    def check_body() -> None:
        if app.view_functions.get(request.endpoint or "") in _UPLOADERS:
            request.max_content_length = request.max_form_memory_size = MAX_UPLOAD_BODY
        if request.url_rule and request.method == "POST":
            _read_form()


def _read_form() -> None:
    """Parse the body now, so that a refusal can name the limit that it passed."""
    size_limit = request.max_content_length or MAX_BODY
    too_large = f"A request here has a limit of {size_limit // 1024:,} KB."
    too_many = f"A form here has a limit of {MAX_FIELDS} fields."
    try:
        body = request.get_data()
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(too_large) from None
    if request.content_length is None and len(body) >= size_limit:
        raise RequestEntityTooLarge(too_large)  # Werkzeug cuts a chunked body off at the limit.
    # Werkzeug counts the parts of a multipart form, but parses an urlencoded one whatever it holds.
    if request.mimetype == URLENCODED:
        if body.count(b"&") >= MAX_FIELDS:
            raise RequestEntityTooLarge(too_many)
        if len(body.translate(None, _PLAIN_BYTES)) > MAX_ESCAPES:
            raise RequestEntityTooLarge(
                f"A form here has a limit of {MAX_ESCAPES:,} escaped bytes. Send a file instead."
            )
    if boundary := request.mimetype_params.get("boundary"):
        parts = body.split(b"--" + boundary.encode(), MAX_FIELDS + 2)[1:]
        if len(parts) > MAX_FIELDS + 1:  # The last is what follows the closing boundary.
            raise RequestEntityTooLarge(too_many)
        if any(map(_has_long_headers, parts)):
            limit = MAX_PART_HEADER_BYTES // 1024
            raise RequestEntityTooLarge(f"A part of a form has a limit of {limit} KB of headers.")
    try:
        names = [*request.form, *request.files]
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(too_many) from None
    if not all(isinstance(name, str) for name in names):
        raise BadRequest("A part of the form has no name.")


def _has_long_headers(part: bytes) -> bool:
    """Werkzeug would read a part's headers however many they were."""
    start = part[:MAX_PART_HEADER_BYTES]
    return len(part) > len(start) and not _BLANK_LINE.search(start.lstrip())


def takes_uploads(view: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Let a view take a body of up to `MAX_UPLOAD_BODY`. It goes directly under the route."""
    _UPLOADERS.add(view)
    return view
