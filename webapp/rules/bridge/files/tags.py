"""The tags that PBN defines, and the form that their values take in an export."""

import re

from webapp.rules.bridge.board import Seat, Tag
from webapp.rules.errors import BadInput

MAX_LINE = 255

REQUIRED = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)

_SPELLINGS = {name.lower(): name for name in (*REQUIRED, "Auction", "Play", "Note")}
_DATE = re.compile(r"(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)", re.ASCII)
_CONTRACT = re.compile(r"([1-7])(NT?|[SHDC])(X{0,2})")
_FORMS = {"Result": r"\^?(?:1[0-3]|0?[0-9])", "Note": r"[0-9]+:.*"}
_TEN = re.compile(r"(?<=[SHDCshdc])10")
SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC")


def spelling(name: str) -> str:
    """Spell a tag's name as the standard does, if it is one of the common ones."""
    return _SPELLINGS.get(name.lower(), name)


def has_section(name: str) -> bool:
    """Say whether rows of text may follow this tag."""
    return name in ("Auction", "Play") or name.lower().endswith("table")


def standard(tag: Tag) -> Tag:
    """Give a tag as other programs expect it, or raise `BadInput` if they could not read it."""
    rows = tuple(_TEN.sub("T", row) for row in tag.rows) if tag.name == "Play" else tag.rows
    return Tag(tag.name, _value(tag.name, tag.value), rows)


def _value(name: str, value: str) -> str:
    if name == "Date" and (date := _DATE.fullmatch(value)):
        return ".".join(date.groups())
    if name in ("Declarer", "Auction", "Play") and value:
        return "^" * value.startswith("^") + Seat.parse(value.removeprefix("^"))
    if name == "Contract":
        word = value.upper().replace(" ", "").translate(SUIT_LETTERS)
        if call := _CONTRACT.fullmatch(word):
            return call[1] + {"N": "NT"}.get(call[2], call[2]) + call[3]
        if word not in ("P", "PASS", "AP"):
            raise BadInput("That is not a contract.")
        return "Pass"
    if name in _FORMS and not re.fullmatch(_FORMS[name], value):
        raise BadInput(f"That is not a {name.lower()}.")
    return value
