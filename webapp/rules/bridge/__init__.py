"""Practice deals for bridge, and deal files in Portable Bridge Notation (PBN)."""

from webapp.rules.bridge.board import Board, Seat, Tag, Vulnerable
from webapp.rules.bridge.conditions import Conditions, Shape
from webapp.rules.bridge.hands import high_card_points
from webapp.rules.bridge.lesson import GaveUp, Lesson
from webapp.rules.bridge.reading import Reading, read_pbn
from webapp.rules.bridge.writing import Export, write_pbn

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
