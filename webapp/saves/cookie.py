"""The cookie: Flask's signed session, holding the CSRF token and the sealed save."""

import time

from flask import Flask, Request, Response, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData, URLSafeTimedSerializer

from webapp.saves.save import COOKIE_LIFETIME, Save
from webapp.saves.seal import Seal
from webapp.settings import Settings


class SaveCookie(SecureCookieSessionInterface):
    """An app's session. Its cookie follows the request's scheme and prefix."""

    def __init__(self, app: Flask, key: str | bytes, settings: Settings, seal: Seal) -> None:
        self._seal, fallbacks = seal, settings.secret_key_fallbacks
        app.session_interface = self
        app.config.update(
            SECRET_KEY=key,
            SECRET_KEY_FALLBACKS=list(fallbacks),
            # Flask-WTF ignores the fallbacks, but signs with the last key of a list.
            WTF_CSRF_SECRET_KEY=[*fallbacks, key],
            WTF_CSRF_TIME_LIMIT=None,
            SESSION_COOKIE_NAME=settings.cookie_name,
            SESSION_COOKIE_SAMESITE="Lax",
            PERMANENT_SESSION_LIFETIME=COOKIE_LIFETIME,
            # Otherwise any slow GET would write an old cookie over a newer one.
            SESSION_REFRESH_EACH_REQUEST=False,
        )
        self._signer = super().get_signing_serializer(app)

    def read(self) -> Save | None:
        """Give the save that this request brought, if it brought a sound one."""
        packed = self._seal.open(session.get("save"))
        return Save.from_bytes(packed) if packed else None

    def write(self, packed: bytes) -> None:
        """Send a packed save with this request's response."""
        session.permanent = True
        session["save"] = self._seal.close(packed)

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        """Give one signer for the app's life. Flask would build three for each move."""
        return self._signer

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Open a cookie of up to a year old, or one dated in the future.

        Flask drops those, so a server whose clock is a second behind would wipe a player's games.
        """
        signed = request.cookies.get(self.get_cookie_name(app))
        serializer = self.get_signing_serializer(app)
        if not (signed and serializer):
            return self.session_class()
        try:
            data, written = serializer.loads(signed, return_timestamp=True)
        except BadData:
            return self.session_class()
        expired = time.time() - written.timestamp() > COOKIE_LIFETIME.total_seconds()
        return self.session_class(None if expired else data)

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """Put a save in the very first cookie, even off a game's page, so no later GET sets one."""
        if session.modified and "save" not in session:
            self.write(Save().to_bytes())
        super().save_session(app, session, response)

    def get_cookie_secure(self, app: Flask) -> bool:
        """Keep the cookie to HTTPS if it was set over HTTPS."""
        return request.is_secure or super().get_cookie_secure(app)

    def get_cookie_path(self, app: Flask) -> str:
        """Keep the cookie to the prefix that the site is served under."""
        return request.script_root or "/"
