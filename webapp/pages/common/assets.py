"""Static files: cached for a year, under an address that changes when they do."""

import hashlib
from pathlib import Path

from flask import Flask, Response, request, send_from_directory
from werkzeug.http import parse_date

import webapp

_YEAR = 365 * 86_400
# Windows' registry can call these plain text, which a browser told not to sniff would refuse.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def folder(name: str) -> Path:
    """Find `templates` or `static`: inside the package once installed, beside it in a checkout."""
    package = Path(webapp.__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def install(app: Flask) -> None:
    """Serve the static files, and have `url_for` add each one's version."""
    static = folder("static")
    versions = {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest()[:10]
        for path in static.iterdir()
        if path.is_file()
    }

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["v"] = versions[values["filename"]]

    @app.get("/static/<path:filename>", endpoint="static")
    def serve(filename: str) -> Response:
        # While releases overlap, one server may be asked for the other's version of a file.
        current = request.args.get("v") == versions.get(filename)
        _ignore_impossible_dates()
        response = send_from_directory(
            static,
            filename,
            mimetype=_TYPES.get(Path(filename).suffix),
            max_age=_YEAR if current else 0,
        )
        response.cache_control.immutable = current
        return response


def _ignore_impossible_dates() -> None:
    """Werkzeug ignores a date that it cannot read, but raises on one with a huge number in it."""
    for header in ("HTTP_IF_MODIFIED_SINCE", "HTTP_IF_RANGE"):
        try:
            parse_date(request.environ.get(header))
        except OverflowError:
            del request.environ[header]
