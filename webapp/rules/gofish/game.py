"""Solo Go Fish: the shared game with one person seated, against computer players."""

from dataclasses import dataclass, field
from typing import Any, Self

from webapp.rules.errors import for_field
from webapp.rules.game import Game
from webapp.rules.gofish import snapshots
from webapp.rules.gofish.play import Position
from webapp.rules.gofish.shared import SharedGoFish
from webapp.rules.gofish.state import PERSONS_SEAT, GoFishState, solo_players
from webapp.rules.gofish.strategies import parse_level
from webapp.rules.gofish.view import GoFishView
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.text.parsing import parse_whole

MAX_OPPONENTS = 3


def parse_opponents(opponents: object) -> int:
    """Read how many computer players a solo game has."""
    with for_field("opponents"):
        return parse_whole(opponents, 1, MAX_OPPONENTS, "The number of opponents")


@dataclass(frozen=True, slots=True)
class GoFish(Game[GoFishView]):
    """A game of Go Fish, which always rests at the player's turn or at its end.

    The moves are `ask` (with `rank` and `opponent`), `hint`, and `new` (with `opponents` and
    `level`, which stay as they were when left out).
    """

    MOVES = ("ask", "hint", "new")

    _table: SharedGoFish = field(repr=False)
    _hinted: bool = False

    @classmethod
    def start(
        cls, source: DeckSource | None = None, *, opponents: int | str = 1, level: str = "sharp"
    ) -> Self:
        """Deal a game against one to three opponents, who are all `easy` or all `sharp`."""
        return cls._deal(CommittedDeck(source or DeckSource()), opponents, level)

    @property
    def deck(self) -> CommittedDeck:
        """The deck in play. It knows the cards to come, so keep it from players."""
        return self._table.deck

    def view(self) -> GoFishView:
        """Give the table as the player sees it."""
        view = self._table.view(PERSONS_SEAT)
        hint = self._table.hint(PERSONS_SEAT) if self._hinted else None
        return GoFishView(
            hand=view.hand,
            fresh=() if hint else view.fresh,
            you=view.seats[PERSONS_SEAT],
            opponents=view.seats[1:],
            pond=view.pond,
            level=self._level,
            ranks=view.ranks,
            askable=view.askable,
            hint=hint,
            outcome=_outcome(view.winners),
            events=view.events,
            status=hint.reason if hint else view.status,
            legal=self.legal_moves(),
            fairness=view.fairness,
            records=view.records,
        )

    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values, in at most 500 bytes."""
        return snapshots.write_solo(self._table._state, self._hinted)

    @classmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`."""
        state, hinted = snapshots.read_solo(snapshot, source)
        return cls(SharedGoFish(state), hinted)

    @classmethod
    def _deal(cls, deck: CommittedDeck, opponents: int | str, level: str) -> Self:
        players = solo_players(1 + parse_opponents(opponents), parse_level(level))
        return cls(SharedGoFish(GoFishState(Position(deck), players)).deal())

    @property
    def _level(self) -> str:
        return self._table._state.seated[-1].level

    def _refusal(self, move: str) -> str | None:
        if move != "new" and not self._table.in_play:
            return "This game is over. Start a new one."
        return None

    def _play(self, move: str, details: dict[str, Any]) -> Self:
        match move:
            case "ask":
                return type(self)(self._table.apply(PERSONS_SEAT, "ask", **details))
            case "hint":
                return self._hint(**details)
            case "new":
                return self._new(**details)
            case _:
                return Game._play(self, move, details)

    def _hint(self) -> Self:
        return type(self)(self._table, _hinted=True)

    def _new(self, opponents: int | str | None = None, level: str | None = None) -> Self:
        return self._deal(
            self._table.deck.shuffled(),
            len(self._table.seats) - 1 if opponents is None else opponents,
            self._level if level is None else level,
        )


def _outcome(winners: tuple[int, ...]) -> str | None:
    if not winners:
        return None
    return "lost" if PERSONS_SEAT not in winners else "won" if len(winners) == 1 else "tied"
