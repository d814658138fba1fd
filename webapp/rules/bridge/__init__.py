"""Practice deals for bridge, and deal files in Portable Bridge Notation (PBN)."""

from webapp.rules.bridge.conditions import Conditions, Shape
from webapp.rules.bridge.hands import high_card_points

__all__ = ["Conditions", "Shape", "high_card_points"]
