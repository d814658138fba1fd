"""Common lessons, as the fields of an address, so that a link outlives any change to this list."""

from functools import cache

from webapp.rules.bridge.dealing.lesson import Lesson

_NOTRUMP = {"min_hcp": "15", "max_hcp": "17", "shape": "balanced"}
_WEAK = {"min_hcp": "5", "max_hcp": "10", "diamonds": "0-4", "clubs": "0-4"}

PRESETS: dict[str, dict[str, str]] = {
    "Any deal": {},
    "1NT opening": _NOTRUMP,
    "Weak 2♥": _WEAK | {"spades": "0-3", "hearts": "6"},
    "Weak 2♠": _WEAK | {"spades": "6", "hearts": "0-3"},
    "Strong 2♣": {"min_hcp": "22"},
    "Slam values": {"min_hcp": "16", "min_total_hcp": "33"},
    "Stayman": _NOTRUMP | {"partner_min_hcp": "8", "partner_spades": "0-4", "partner_hearts": "4"},
    "Transfer": _NOTRUMP | {"partner_spades": "0-3", "partner_hearts": "5+"},
}


def preset_name(lesson: Lesson) -> str | None:
    """Name the preset that asks the same of the hands as this lesson, at whichever seat."""
    return _names().get(_asked(lesson))


@cache
def _names() -> dict[object, str]:
    return {_asked(Lesson.parse(fields)): name for name, fields in PRESETS.items()}


def _asked(lesson: Lesson) -> object:
    return lesson.hand, lesson.partner, lesson.min_total_hcp, lesson.max_total_hcp
