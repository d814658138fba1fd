"""How LIN writes seats, vulnerability and calls."""

import re

from webapp.rules.bridge.board import Seat, Vulnerable, clockwise

LIN_SEATS = clockwise(Seat.SOUTH)
"""The order of hands and of players' names. The dealer's digit counts from 1 in it."""

LIN_HAND = re.compile("".join(f"{suit}[AKQJT2-9]{{0,13}}" for suit in "SHDC"), re.IGNORECASE)
"""Finds a hand in text that could not be read."""

LIN_VULNERABILITY = {
    Vulnerable.NONE: "o",
    Vulnerable.NS: "n",
    Vulnerable.EW: "e",
    Vulnerable.ALL: "b",
}

LIN_CALLS = {"Pass": "p", "X": "d", "XX": "r"}
"""The calls that are not bids, by their spelling in PBN."""

PLAIN_ALERT = "Alert"
"""The note for a call that was alerted and not explained."""
