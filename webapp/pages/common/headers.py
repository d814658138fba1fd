"""Security and caching headers."""

from flask import Flask, Response, request

_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
_ALWAYS = (
    ("Content-Security-Policy", _POLICY),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    # Over HTTPS the CSRF check needs a Referer, so this cannot be no-referrer.
    ("Referrer-Policy", "same-origin"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Permissions-Policy", "camera=(), microphone=(), geolocation=()"),
)


def install(app: Flask) -> None:
    """Add the headers to every response."""

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.extend(_ALWAYS)
        response.headers.setdefault("Cache-Control", _caching(response))
        if request.is_secure:
            response.headers["Strict-Transport-Security"] = "max-age=31536000"
        return response


def _caching(response: Response) -> str:
    # A browser will not repeat a POST for Back. It shows its own error page unless it was allowed
    # to keep the answer, which only its history may then use, as it is stale from the start.
    is_page_from_post = request.method == "POST" and response.status_code in (200, 422)
    return "private, max-age=0" if is_page_from_post else "no-store"
