"""A room's code in an address."""

from webapp.rooms.codes import parse_code
from webapp.rules import BadInput


class UnreadableCode(LookupError):
    """What stands in a path for a room's code cannot be one. The message is for the visitor."""


def read_code(typed: str) -> str:
    """Read the code in a path."""
    try:
        return parse_code(typed)
    except BadInput as refusal:
        raise UnreadableCode(f"There is no room with that code. {refusal}") from refusal
