import pytest

from tests.rules.bridge.samples import DEAL
from webapp.rules import BadInput
from webapp.rules.bridge import Seat, Vulnerable, read_pbn

(BOARD,) = read_pbn(DEAL).boards


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("s", "S"), (Seat.WEST, "W"), ("EAST", "E"), ("n-s", "NS"), ("EW", "EW"), ("all", "NESW")],
)
def test_a_board_shows_only_the_hands_asked_for(typed, shown):
    board = BOARD.showing(typed)
    assert {seat: board.hand(seat) for seat in Seat if board.hand(seat)} == {
        seat: BOARD.hand(seat) for seat in shown
    }


def test_a_board_refuses_to_show_what_is_no_seat():
    with pytest.raises(BadInput, match="hands shown"):
        BOARD.showing("NOBODY")


@pytest.mark.parametrize(
    ("side", "seats"), [("None", ""), ("NS", "NS"), ("EW", "EW"), ("All", "NESW")]
)
def test_vulnerability_covers_its_seats(side, seats):
    assert "".join(filter(Vulnerable(side).includes, Seat)) == seats
