"""What the base classes promise, whatever the game."""

from dataclasses import dataclass

import pytest

from webapp.rules import Game, IllegalMove
from webapp.rules.gofish import GoFish, SharedGoFish
from webapp.rules.hilo import HiLo


@dataclass(frozen=True)
class Tally(Game[int]):
    """A game from outside the project, with a method for each move."""

    MOVES = ("add",)

    total: int = 0

    def _refusal(self, move):
        return None

    def _play_add(self, amount):
        return Tally(self.total + amount)

    def view(self):
        return self.total

    def snapshot(self):
        return [self.total]

    @classmethod
    def restore(cls, snapshot, source):
        return cls(*snapshot)


def test_a_game_may_write_a_method_for_each_move():
    assert Tally().apply("add", amount=2).apply("add", amount=3).view() == 5


@pytest.mark.parametrize("kind", [HiLo, GoFish])
def test_a_subclass_of_a_game_may_add_a_move_with_a_method(kind):
    class Restartable(kind):
        MOVES = (*kind.MOVES, "restart")

        def _play_restart(self):
            return opening

    opening = Restartable.start()
    assert opening.apply("new").apply("restart") is opening


def full_table():
    table = SharedGoFish.start()
    for seat in range(1, 7):
        table = table.join(seat, f"Player {seat}")
    return table


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (lambda table: table.join(0, "North"), "Seats are numbered from 1."),
        (lambda table: table.join(6, "North"), "Seat 6 is taken."),
        (lambda table: table.join(7, "North"), "All 6 seats are taken."),
        (lambda table: table.view(7), "Nobody sits in seat 7."),
        (lambda table: table.leave(7), "Nobody sits in seat 7."),
        (lambda table: table.apply(7, "cut"), "Nobody sits in seat 7."),
        (lambda table: table.skip(1), "The game is not waiting for seat 1."),
    ],
)
def test_a_shared_game_refuses_a_wrong_seat_with_the_reason(action, reason):
    with pytest.raises(IllegalMove) as refusal:
        action(full_table())
    assert str(refusal.value) == reason


def test_an_empty_seat_has_no_moves():
    assert full_table().legal_moves(7) == ()
