"""A board's number, dealer and vulnerability as people write them, such as "Board 7, W/All"."""

import re

SEAT_NAME = "NORTH|EAST|SOUTH|WEST"
"""A pattern for a seat's full name in capitals."""

_SEAT = f"{SEAT_NAME}|[NESW]"
_SIDES = r"NONE|NIL|LOVE|NEITHER|BOTH|ALL|N\W?S|E\W?W|NORTH\WSOUTH|EAST\WWEST"
_VUL = r"VUL(?:NERABLE|NERABILITY)?\b\.?"
_FORMS = [
    re.compile(rf"\(?{form}\)?[ ,.:;/]*")
    for form in (
        r"(?:BOARD|DEAL|HAND) ?(?:NO\.? ?|#|: ?)?(?P<number>[1-9][0-9]{0,8})\b",
        r"(?P<number>[1-9][0-9]{0,8})[.)] (?=[NESW][: ])",
        rf"(?:DEALER|DLR)[ :]+(?P<dealer>{_SEAT})\b",
        rf"(?P<dealer>{_SEAT}) (?:DEALS|DEALER)\b",
        rf"{_VUL}[ :]+(?P<vulnerable>(?:{_SIDES})\b|-)",
        rf"(?P<vulnerable>{_SIDES}) (?:{_VUL}|GAME\b)",
        r"(?P<vulnerable>LOVE) ALL\b",
        r"GAME (?P<vulnerable>ALL)\b",
        rf"(?P<dealer>{_SEAT}) ?/ ?(?P<vulnerable>{_SIDES})\b",
    )
]


def split_heading(text: str) -> tuple[list[tuple[str, str]], str]:
    """Give the `number`, `dealer` and `vulnerable` that start a line in capitals, and its rest."""
    facts: list[tuple[str, str]] = []
    while found := next(filter(None, (form.match(text) for form in _FORMS)), None):
        facts += found.groupdict().items()
        text = text[found.end() :]
    return facts, text
