"""Readers for numbers and choices as people type them, shared by every interface."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import TypeVar

from webapp.rules.errors import BadInput, quoted
from webapp.rules.text.sentences import listed

_Choice = TypeVar("_Choice", bound=str)

MAX_NUMBER_LENGTH = 40

_PLAIN_SIGNS = str.maketrans("−–—‐‑－＋，．。٫٬’", "------+,...,'")
_PLAIN = re.compile(r"(?P<whole>\d*)(?:[.,](?P<part>\d*))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<gap>[,. '])\d{3}(?:(?P=gap)\d{3})*)"
    r"(?:(?!(?P=gap))[.,](?P<part>\d*))?"
)
_HALF = re.compile(r"(\d*) ?½|(?:(\d+) )?1/2")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_YES = frozenset({"true", "yes", "y", "on", "1"})
_NO = frozenset({"false", "no", "n", "off", "0"})


def tidy(text: str) -> str:
    """Drop the invisible marks that come along with pasted text, and fold white space."""
    visible = (char for char in text if unicodedata.category(char) != "Cf")
    return " ".join("".join(visible).replace("\ufe0e", "").replace("\ufe0f", "").split())


def fold(text: str) -> str:
    """Give text in a form for comparing, whatever its case, spacing and width of letters."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def parse_number(value: object) -> Decimal:
    """Read a number such as `+3`, `−2`, `12,50`, `1,250.50`, `1 500` or `½`, exactly."""
    typed = tidy(format(value, "f") if _is_short_decimal(value) else str(value))
    if not typed:
        raise BadInput("Enter a number.")
    if len(typed) > MAX_NUMBER_LENGTH:
        raise BadInput(f"A number has at most {MAX_NUMBER_LENGTH} characters.")
    # Not NFKC, which would read 10² as 102.
    text = "".join(str(unicodedata.decimal(char, char)) for char in typed).translate(_PLAIN_SIGNS)
    sign, digits = (text[0], text[1:].lstrip()) if text[0] in "+-" else ("", text)
    if isinstance(value, str) and _AMBIGUOUS.fullmatch(digits):
        raise BadInput(
            f"{quoted(typed)} could mean {Decimal(digits).normalize():f} or "
            f"{digits.replace('.', '')}. Type the one you mean."
        )
    if half := _HALF.fullmatch(digits):
        return Decimal(f"{sign}{half[1] or half[2] or 0}.5")
    match = (isinstance(value, str) and _GROUPED.fullmatch(digits)) or _PLAIN.fullmatch(digits)
    if not match or not (match["whole"] or match["part"]):
        raise BadInput(f"{quoted(typed)} is not a number written in plain digits.")
    whole = re.sub(r"\D", "", match["whole"])
    return Decimal(f"{sign}{whole or 0}.{match['part'] or ''}")


def _is_short_decimal(value: object) -> bool:
    return isinstance(value, Decimal) and abs(value.adjusted()) < MAX_NUMBER_LENGTH


def parse_whole(value: object, low: int, high: int, what: str = "The number") -> int:
    """Read a whole number from `low` to `high`. `what` is the subject of the refusal."""
    try:
        number = parse_number(value)
    except BadInput:
        number = None
    if number is None or not low <= number <= high or number % 1:
        typed = f", not {quoted(value)}" if str(value).strip() else ""
        raise BadInput(f"{what} must be a whole number from {low:,} to {high:,}{typed}.")
    return int(number)


def parse_flag(value: object, what: str = "The answer") -> bool:
    """Read true or false, also written as yes or no, on or off, 1 or 0."""
    word = tidy(str(value)).lower()
    if word not in _YES | _NO:
        raise BadInput(f"{what} must be true or false, not {quoted(value)}.")
    return word in _YES


def parse_choice(value: object, choices: Iterable[_Choice], what: str = "The choice") -> _Choice:
    """Pick the choice that `value` spells, whatever its case and spacing."""
    by_key = {_choice_key(choice): choice for choice in choices}
    key = _choice_key(str(value))
    if key not in by_key:
        typed = f", not {quoted(value)}" if key else ""
        raise BadInput(f"{what} must be {listed(by_key.values(), 'or')}{typed}.")
    return by_key[key]


def _choice_key(text: str) -> str:
    return re.sub(r"[ _-]", "", fold(text).translate(_PLAIN_SIGNS))
