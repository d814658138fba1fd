"""The Hi-Lo engine: one card is up for all, and every seat guesses in secret."""

from dataclasses import dataclass, field
from typing import Any, Self

from webapp.rules.errors import IllegalMove, for_field, require
from webapp.rules.game import SharedGame
from webapp.rules.hilo import snapshots
from webapp.rules.hilo.state import GUESSES, NO_GUESS, HiLoPlayer, HiLoState
from webapp.rules.hilo.view import SharedHiLoView, view_of
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.text.parsing import parse_choice, parse_flag


def parse_guess(guess: object) -> str:
    """Read `higher` or `lower`."""
    with for_field("guess"):
        return parse_choice(guess, GUESSES, "Your guess")


@dataclass(frozen=True, slots=True)
class SharedHiLo(SharedGame[SharedHiLoView]):
    """Hi-Lo for one to forty. Seat the players with `join`, then `deal`.

    The moves are `guess` (with `guess`) and `cut` (with `phrase`). The second card turns when the
    last seat has guessed, and the next round opens at once. The first to five in a row wins, and
    those who get there together share the win.
    """

    MOVES = ("guess", "cut")
    MAX_SEATS = 40

    _state: HiLoState = field(repr=False)

    @classmethod
    def start(cls, source: DeckSource | None = None, *, carry: bool = True) -> Self:
        """Give an empty table. With `carry`, each second card becomes the next first card."""
        source = DeckSource() if source is None else source
        require(source, "The source", DeckSource)
        return cls(HiLoState(CommittedDeck(source), carry=parse_flag(carry)))

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that are taken, in order."""
        return tuple([player.seat for player in self._state.players])

    @property
    def round_number(self) -> int:
        """A number that rises with each first card."""
        return self._state.rounds

    @property
    def in_play(self) -> bool:
        """Whether a card is up for guesses."""
        return self._state.first is not None

    @property
    def deck(self) -> CommittedDeck:
        """The deck in play. It holds hidden cards, so keep it from players."""
        return self._state.deck

    def waiting_for(self) -> tuple[int, ...]:
        """Give the seats that have yet to guess."""
        return tuple([player.seat for player in self._state.still_to_guess])

    def deal(self) -> Self:
        """Begin a game, with every streak at 0, and deal its first card."""
        state = self._state._replace(events=())
        if not state.players:
            raise IllegalMove("Hi-Lo needs a player.")
        if state.first or state.last_pair or state.cuts.pending:
            state = state.new_game()
        return type(self)(state.deal_first())

    def shuffle(self) -> Self:
        """Retire the deck, which reveals its seed. A card that is up stays, and so do streaks."""
        state = self._state._replace(events=())
        return type(self)(state.shuffle() if state.first else state.new_game())

    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values."""
        return snapshots.write_shared(self._state)

    @classmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`."""
        return cls(snapshots.read_shared(snapshot, source))

    def _view(self, seat: int | None) -> SharedHiLoView:
        return view_of(self._state, seat, () if seat is None else self.legal_moves(seat))

    def _refusal(self, seat: int, move: str) -> str | None:
        if move == "cut" or seat in self.waiting_for():
            return None
        state = self._state
        if not state.first:
            return "This game is over." if state.last_pair else "The first card has not been dealt."
        if state.players[self.seats.index(seat)].dealt_in:
            return "Your guess is in. The card turns when everyone has guessed."
        return "You play from the next card."

    def _play(self, seat: int, move: str, details: dict[str, Any]) -> Self:
        match move:
            case "guess":
                return self._guess(seat, **details)
            case _:
                return self._cut(seat, **details)

    def _guess(self, seat: int, guess: str = "") -> Self:
        return self._with_guess(seat, parse_guess(guess))

    def _cut(self, seat: int, phrase: str = "") -> Self:
        with for_field("phrase"):
            cuts = self._state.cuts.with_phrase(seat, phrase)
        return type(self)(self._state._replace(cuts=cuts, events=()))

    def _skip(self, seat: int) -> Self:
        return self._with_guess(seat, NO_GUESS)

    def _join(self, seat: int, name: str) -> Self:
        newcomer = HiLoPlayer(seat, name, dealt_in=not self.in_play)
        return self._with_players(sorted([*self._state.players, newcomer]))

    def _leave(self, seat: int) -> Self:
        staying = [player for player in self._state.players if player.seat != seat]
        return self._cut(seat, "")._with_players(staying)

    def _with_guess(self, seat: int, guess: str) -> Self:
        players = self._state.players
        return self._with_players(
            [player._replace(guess=guess) if player.seat == seat else player for player in players]
        )

    def _with_players(self, players: list[HiLoPlayer]) -> Self:
        """Change the players, and turn the second card if that leaves nobody to wait for."""
        if not any(player.dealt_in for player in players):
            players = [player._replace(dealt_in=True) for player in players]
        state = self._state._replace(players=tuple(players), events=())
        if state.first and players and not state.still_to_guess:
            state = state.turn_second(state.first)
            if state.auto_deal and not state.winners:
                state = state.deal_first()
        return type(self)(state)
