"""Practice deals for bridge, and deal files in Portable Bridge Notation (PBN)."""

from webapp.rules.bridge.board import Board, Seat, Tag, Vulnerable
from webapp.rules.bridge.dealing.conditions import Conditions, Shape
from webapp.rules.bridge.dealing.lesson import GaveUp, Lesson
from webapp.rules.bridge.files.reading import Reading, read_pbn
from webapp.rules.bridge.files.writing import Export, write_pbn
from webapp.rules.bridge.hands import high_card_points

__all__ = [
    "Board",
    "Conditions",
    "Export",
    "GaveUp",
    "Lesson",
    "Reading",
    "Seat",
    "Shape",
    "Tag",
    "Vulnerable",
    "high_card_points",
    "read_pbn",
    "write_pbn",
]
