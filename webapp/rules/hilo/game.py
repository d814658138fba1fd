"""Solo Hi-Lo: the shared game with one person seated, who deals each first card."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from webapp.rules.game import Game
from webapp.rules.hilo import snapshots
from webapp.rules.hilo.events import HiLoEvent, HiLoEventKind
from webapp.rules.hilo.shared import SharedHiLo
from webapp.rules.hilo.snapshots import SOLO_PLAYER
from webapp.rules.hilo.state import HiLoState
from webapp.rules.hilo.view import HiLoView
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.text.parsing import parse_flag


@dataclass(frozen=True, slots=True)
class HiLo(Game[HiLoView]):
    """A game of Hi-Lo. Only rank counts, aces are high, and a tie loses.

    The moves are `first`, `second` (with `guess`), `new`, `shuffle`, `exit`, and `options`
    (with `carry` and `show_chances`).
    """

    MOVES = ("first", "second", "new", "shuffle", "exit", "options")

    _state: HiLoState = field(repr=False)
    _show_chances: bool = False

    @classmethod
    def start(
        cls, source: DeckSource | None = None, *, carry: bool = False, show_chances: bool = False
    ) -> Self:
        """Begin a game. With `carry`, each second card becomes the next first card."""
        empty = SharedHiLo.start(source, carry=carry)._state
        return cls(
            empty._replace(players=(SOLO_PLAYER,), auto_deal=False), parse_flag(show_chances)
        )

    @property
    def deck(self) -> CommittedDeck:
        """The deck in play. It knows the cards to come, so keep it from players."""
        return self._state.deck

    def view(self) -> HiLoView:
        """Give the table as the player sees it."""
        view = SharedHiLo(self._state).view(SOLO_PLAYER.seat)
        (you,) = view.seats
        first, second = view.last_pair or (view.first, None)
        return HiLoView(
            first=first,
            second=second,
            fresh=view.records[-1].card if view.records else None,
            guess=you.last_guess,
            right=you.right,
            streak=you.streak,
            goal=view.goal,
            wins=you.wins,
            carry=self._state.carry,
            show_chances=self._show_chances,
            chances=view.chances,
            cards_left=view.cards_left,
            legal=self.legal_moves(),
            status=view.status,
            fairness=view.fairness,
            records=view.records,
        )

    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values."""
        return snapshots.write_solo(self._state, self._show_chances)

    @classmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`."""
        return cls(*snapshots.read_solo(snapshot, source))

    def _refusal(self, move: str) -> str | None:
        if move in ("first", "second") and self._state.winners:
            return "You have won this game. Start a new one."
        if move == "first" and self._state.first:
            return "The first card is dealt. Guess, then deal the second."
        if move == "second" and not self._state.first:
            return "Deal the first card before the second."
        return None

    def _play(self, move: str, details: dict[str, Any]) -> Self:
        state = self._state._replace(events=())
        match move:
            case "first":
                state = _without_last_round(state.deal_first(**details))
            case "second":
                state = SharedHiLo(state).apply(SOLO_PLAYER.seat, "guess", **details)._state
            case "new" | "exit":
                state = state.new_game(**details)
            case "shuffle":
                state = state.shuffle(**details)
            case "options":
                return self._with_options(**details)
            case _:
                return Game._play(self, move, details)
        return replace(self, _state=state)

    def _with_options(self, carry: bool = False, show_chances: bool = False) -> Self:
        saved = HiLoEvent(HiLoEventKind.OPTIONS_SAVED)
        state = self._state._replace(carry=parse_flag(carry), events=(saved,))
        return replace(self, _state=state, _show_chances=parse_flag(show_chances))


def _without_last_round(state: HiLoState) -> HiLoState:
    """Take the last pair off the table: the solo game shows, and saves, one round at a time."""
    (player,) = state.players
    return state._replace(last_pair=(), players=(player._replace(last_guess=""),), rounds=0)
