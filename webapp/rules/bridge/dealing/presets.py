"""Common lessons, as the fields of an address, so that a link outlives any change to this list."""

from collections.abc import Mapping
from functools import cache

from webapp.rules.bridge.dealing.lesson import LessonSeat, parse_hand

_UNOPPOSED = {"dealer": "hand", "quiet": "yes"}
_NOTRUMP = {"min_hcp": "15", "max_hcp": "17", "shape": "balanced", **_UNOPPOSED}
_WEAK_TWO = {"min_hcp": "5", "max_hcp": "10", "diamonds": "1-4", "clubs": "1-4", **_UNOPPOSED}
# With up to 14 points the opponent opens one of a suit, even when balanced.
_RIGHT_OPENS = {"dealer": "right", "right_min_hcp": "12", "right_max_hcp": "14"}

LESSON_PRESETS: dict[str, dict[str, str]] = {
    "Any deal": {},
    "Major raise": {
        # Unbalanced, since a balanced hand of 15 to 17 points opens 1NT.
        **{"min_hcp": "12", "max_hcp": "19", "shape": "unbalanced"},
        **{"major": "5-6", "other_major": "0-4", "diamonds": "0-5", "clubs": "0-5"},
        **{"partner_min_hcp": "6", "partner_max_hcp": "12", "partner_major": "3-4"},
        "partner_other_major": "0-5",
        **_UNOPPOSED,
    },
    "1NT opening": _NOTRUMP,
    "Stayman": {
        **_NOTRUMP,
        **{"partner_min_hcp": "8", "partner_major": "4", "partner_other_major": "0-4"},
        # With 4333 there is nothing to ruff, and many teach a direct raise in notrump.
        "partner_shape": "not 4333",
    },
    "Transfer": {**_NOTRUMP, "partner_major": "5-7", "partner_other_major": "0-3"},
    "Weak 2♥": {**_WEAK_TWO, "spades": "0-3", "hearts": "6", "heart_honours": "2 of the top 3"},
    "Weak 2♠": {**_WEAK_TWO, "spades": "6", "hearts": "0-3", "spade_honours": "2 of the top 3"},
    "Strong 2♣": {"min_hcp": "22", **_UNOPPOSED},
    "Slam values": {"min_hcp": "16", "min_total_hcp": "33", **_UNOPPOSED},
    "Overcall": {
        **{"min_hcp": "9", "max_hcp": "14", "diamonds": "0-4", "clubs": "0-4"},
        **{"major": "5", "major_honours": "2 of the top 3", "other_major": "0-4"},
        **_RIGHT_OPENS,
        **{"right_spades": "0-4", "right_hearts": "0-4", "right_minor": "4-6"},
    },
    "Takeout double": {
        **{"min_hcp": "12", "max_hcp": "14", "diamonds": "3-5", "clubs": "3-5"},
        **{"major": "0-2", "other_major": "4"},
        **_RIGHT_OPENS,
        **{"right_major": "5-6", "right_other_major": "0-4"},
        **{"right_diamonds": "0-5", "right_clubs": "0-5"},
    },
}


def preset_name(fields: Mapping[str, str]) -> str | None:
    """Name the preset that these readable fields describe, at whichever seat."""
    return _names().get(_asked(fields))


@cache
def _names() -> dict[object, str]:
    return {_asked(fields): name for name, fields in LESSON_PRESETS.items()}


def _asked(fields: Mapping[str, str]) -> object:
    hands = [parse_hand(fields, seat) for seat in LessonSeat]
    return *hands, fields.get("min_total_hcp"), fields.get("max_total_hcp")
