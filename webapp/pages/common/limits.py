"""Limits on the size of a request, and on how many heavy pages are worked on at once."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import Flask, current_app, request
from werkzeug.exceptions import ServiceUnavailable

MAX_BODY = 128 * 1024
MAX_UPLOAD_BODY = 7 * 1024 * 1024
"""Room for a deal file at its limit, even pasted into a form that escapes every byte."""

HEAVY_AT_ONCE = 2

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_UPLOADERS: set[object] = set()


def install(app: Flask) -> None:
    """Put the limits in force."""
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY, MAX_FORM_PARTS=100)
    app.extensions["heavy"] = threading.BoundedSemaphore(HEAVY_AT_ONCE)

    @app.before_request
    def allow_uploads() -> None:
        if app.view_functions.get(request.endpoint or "") in _UPLOADERS:
            request.max_content_length = request.max_form_memory_size = MAX_UPLOAD_BODY


def takes_uploads(view: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Let a view take a body of up to `MAX_UPLOAD_BODY`. It goes directly under the route."""
    _UPLOADERS.add(view)
    return view


def heavy(work: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Answer "busy" instead of doing `work` when enough heavy work is under way.

    It never waits for a place, since waiting would hold a thread that a game could use.
    """

    @wraps(work)
    def limited(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        places = current_app.extensions["heavy"]
        if not places.acquire(blocking=False):
            raise ServiceUnavailable
        try:
            return work(*args, **kwargs)
        finally:
            places.release()

    return limited
