"""Limits on the size of a request."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from flask import Flask, request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

MAX_BODY = 128 * 1024
MAX_UPLOAD_BODY = 7 * 1024 * 1024
"""Room for a deal file at its limit, even with the escapes of an urlencoded form."""

MAX_FIELDS = 100
MAX_ESCAPES = 1_000_000
"""Each escaped byte of an urlencoded form takes about 100 bytes of memory to decode."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_UPLOADERS: set[object] = set()
_PLAIN_BYTES = bytes(range(128)).replace(b"%", b"")


def install(app: Flask) -> None:
    """Put the limits in force."""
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
    if request.mimetype == "application/x-www-form-urlencoded":
        if body.count(b"&") >= MAX_FIELDS:
            raise RequestEntityTooLarge(too_many)
        if len(body.translate(None, _PLAIN_BYTES)) > MAX_ESCAPES:
            raise RequestEntityTooLarge(
                f"A form here has a limit of {MAX_ESCAPES:,} escaped bytes. Send a file instead."
            )
    try:
        names = [*request.form, *request.files]
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(too_many) from None
    if not all(isinstance(name, str) for name in names):
        raise BadRequest("A part of the form has no name.")


def takes_uploads(view: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Let a view take a body of up to `MAX_UPLOAD_BODY`. It goes directly under the route."""
    _UPLOADERS.add(view)
    return view
