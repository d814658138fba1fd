"""Single-use links that carry a player's id, root and games to another device.

A link's token is a locator, which names its row, and a secret. The row is sealed under the secret,
which is stored nowhere, so neither the ledger nor the site's key opens it. A player has one
locator, so a new link replaces the last.
"""

import hashlib
import json
import re
import secrets
from datetime import timedelta

from webapp.saves.ledger import Ledger
from webapp.saves.save import Row, Save, SavesUnavailable, encode
from webapp.saves.seal import Seal
from webapp.saves.upgrades import upgraded

LINK_LIFETIME = timedelta(minutes=10)

_ROW = "link"
_LOCATOR_DIGITS = 16
_SECRET_BYTES = 16
_TOKEN = re.compile(f"([0-9a-f]{{{_LOCATOR_DIGITS}}})([0-9a-f]{{{2 * _SECRET_BYTES}}})")


def make_link(ledger: Ledger, save: Save) -> str:
    """Store what a player's cookie holds, and give the token that opens it."""
    locator, secret = _locator(save.player), secrets.token_hex(_SECRET_BYTES)
    cancel_link(ledger, save.player)
    row = Row(1, encode({"save": Seal([secret]).close(save.to_bytes())}))
    if not ledger.advance(_owner(locator), {_ROW: row}, int(LINK_LIFETIME.total_seconds())):
        raise SavesUnavailable("Two links were made for one player at once.")
    return locator + secret


def read_link(ledger: Ledger, token: str) -> Save | None:
    """Give the save behind a token, or None if it is wrong, used, replaced or too old."""
    parts = _TOKEN.fullmatch(token)
    row = ledger.read(_owner(parts[1])).get(_ROW) if parts else None
    if not (parts and row):
        return None
    packed = Seal([parts[2]]).open(json.loads(upgraded(_ROW, row)[_ROW].snapshot)["save"])
    return Save.from_bytes(packed) if packed else None


def use_link(ledger: Ledger, token: str) -> Save | None:
    """Answer as `read_link` does, but only once, even to callers that race."""
    save = read_link(ledger, token)
    return save if save and cancel_link(ledger, save.player) else None


def cancel_link(ledger: Ledger, player: str) -> bool:
    """Make a player's link useless, and say whether they had one."""
    return ledger.delete(_owner(_locator(player)))


def _locator(player: str) -> str:
    return hashlib.sha256(player.encode()).hexdigest()[:_LOCATOR_DIGITS]


def _owner(locator: str) -> str:
    return f"link:{locator}"
