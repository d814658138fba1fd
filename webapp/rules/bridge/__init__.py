"""Practice deals for bridge, and deal files in PBN and in Bridge Base Online's LIN."""

from webapp.rules.bridge.board import Board, Seat, Tag, Vulnerable
from webapp.rules.bridge.dealing.conditions import Conditions, Shape
from webapp.rules.bridge.dealing.lesson import GaveUp, Lesson, LessonSeat
from webapp.rules.bridge.files.lin.writing import handviewer_link, write_lin
from webapp.rules.bridge.files.pbn.writing import write_pbn
from webapp.rules.bridge.files.reading import read_pbn
from webapp.rules.bridge.files.results import Export, Reading
from webapp.rules.bridge.hands import high_card_points

__all__ = [
    "Board",
    "Conditions",
    "Export",
    "GaveUp",
    "Lesson",
    "LessonSeat",
    "Reading",
    "Seat",
    "Shape",
    "Tag",
    "Vulnerable",
    "handviewer_link",
    "high_card_points",
    "read_pbn",
    "write_lin",
    "write_pbn",
]
