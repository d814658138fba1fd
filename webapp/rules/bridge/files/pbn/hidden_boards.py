"""Boards that are in a PBN file but not in its tags. Each is named, so that none is lost."""

import re

from webapp.rules.bridge.files.lin.codes import LIN_HAND
from webapp.rules.bridge.files.lin.links import LINK
from webapp.rules.bridge.files.pbn.scanning import RawTag
from webapp.rules.bridge.files.results import Collector

_DEAL_TAG = re.compile(r"\[ *deal\b", re.IGNORECASE)
_BOARD_OR_DEAL = re.compile(r'\[Board "([1-9][0-9]{0,8})"\]|\[Deal "[NESW]:[^"\[\n]{60}')


def name_hidden_boards(raw: RawTag, collector: Collector) -> None:
    """Add a problem for each board in the comments or the loose text after a tag."""
    for _, text in raw.comments:
        if _DEAL_TAG.search(text):
            what = "A deal inside a comment was not read as a board"
            collector.notes.add(what, f"line {raw.line:,}")
        for number in _board_numbers(text) if _may_lack_a_brace(text) else ():
            reason = "It is inside a comment. Check that each { has its }."
            collector.add_problem(number, raw.line, reason)
    for row in raw.rows:
        if LINK.search(row) or ("|" in row and LIN_HAND.search(row)):
            reason = "It is LIN or a link, in a PBN file. Open it on its own."
            collector.add_problem(None, raw.line, reason)


def _may_lack_a_brace(comment: str) -> bool:
    """Tell a comment that ran on over other games from an example, or a game commented out."""
    if "{" in comment:
        return "\n" in comment
    is_only_tags = comment.startswith("[") and comment.endswith("]")
    has_a_game = "\n[Board " in comment or ("\n[" in comment and not comment.endswith("]"))
    return has_a_game and not is_only_tags


def _board_numbers(text: str) -> list[int | None]:
    """List the boards of some text, with None for a deal that follows no Board tag."""
    numbers: list[int | None] = []
    awaits_deal = False
    for found in _BOARD_OR_DEAL.finditer(text):
        if found[1] or not awaits_deal:
            numbers.append(int(found[1]) if found[1] else None)
        awaits_deal = bool(found[1])
    return numbers
