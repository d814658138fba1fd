"""The kinds of row that a player can have, and changes to them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from webapp.rules import DeckSource, Game
from webapp.settings import Settings

Value = TypeVar("Value")
AnyGame = TypeVar("AnyGame", bound=Game[Any])


class Change(NamedTuple):
    """New contents for a row, as JSON values. With no `step`, it takes the row's next one."""

    name: str
    contents: Any
    step: int | None = None


@dataclass(frozen=True)
class Slot(Generic[Value]):
    """A row: its name, its value for a new player, and how that is written as JSON and read.

    The name decides whether the row `is_in_cookie`, and picks its seeds, so it never changes.
    """

    name: str
    opening: Callable[[DeckSource, Settings], Value]
    write: Callable[[Value], Any]
    read: Callable[[Any, DeckSource], Value]

    def change(self, value: Value) -> Change:
        """Give what `Store.commit` needs to store a new value."""
        return Change(self.name, self.write(value))


def game_slot(
    name: str, kind: type[AnyGame], start: Callable[[DeckSource], AnyGame]
) -> Slot[AnyGame]:
    """Give the slot of a game whose row is its own snapshot."""
    return Slot(name, lambda source, _: start(source), lambda game: game.snapshot(), kind.restore)


@dataclass(frozen=True)
class Series(Generic[Value]):
    """The latest `size` values of a kind, in the ledger only. Adding one reads none of them."""

    name: str
    size: int
    write: Callable[[Value], Any]
    read: Callable[[Any], Value]

    def entry(self, number: int, value: Value) -> Change:
        """Give what `Store.commit` needs to add a value, in place of the one `size` before it.

        A number is never used twice, so count them in a row that is in the ledger only.
        """
        return Change(f"/{self.name}/{number % self.size}", self.write(value), number)
