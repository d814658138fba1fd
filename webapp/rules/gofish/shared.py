"""The Go Fish engine: two to six seats, each held by a person or a computer player."""

from dataclasses import dataclass, field
from typing import Any, Self

from webapp.rules.errors import IllegalMove, for_field, require
from webapp.rules.game import SharedGame
from webapp.rules.gofish import messages, snapshots
from webapp.rules.gofish.events import EventLog, seen_by
from webapp.rules.gofish.parsing import read_ask
from webapp.rules.gofish.play import PlayInProgress, Position
from webapp.rules.gofish.state import GoFishPlayer, GoFishState
from webapp.rules.gofish.strategies import LEVELS, Ask, easy, parse_level, sharp
from webapp.rules.gofish.view import Hint, SharedGoFishView, view_of
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.random_stream import Stream


@dataclass(frozen=True, slots=True)
class SharedGoFish(SharedGame[SharedGoFishView]):
    """Go Fish for two to six. Seat the players with `join` or `add_computer`, then `deal`.

    The moves are `ask` (with `rank` and `opponent`) and `cut` (with `phrase`). Computer players
    take their turns at once, so the game rests at a person's turn. A player who leaves during a
    game hands their cards to a computer player.
    """

    MOVES = ("ask", "cut")
    MIN_SEATS = 2
    MAX_SEATS = 6

    _state: GoFishState = field(repr=False)

    @classmethod
    def start(cls, source: DeckSource | None = None) -> Self:
        """Give an empty table."""
        source = DeckSource() if source is None else source
        require(source, "The source", DeckSource)
        return cls(GoFishState(Position(CommittedDeck(source))))

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that are taken, in order."""
        return tuple([player.seat for player in self._state.seated])

    @property
    def round_number(self) -> int:
        """A number that rises with each deal and each shuffle."""
        return 2 * self._state.position.deck.number + bool(self._state.dealt_in)

    @property
    def in_play(self) -> bool:
        """Whether a game has been dealt and is not over."""
        return self._state.in_play

    @property
    def deck(self) -> CommittedDeck:
        """The deck in play. It holds hidden cards, so keep it from players."""
        return self._state.position.deck

    def waiting_for(self) -> tuple[int, ...]:
        """Give the seat of the person whose turn it is, while a game is in play."""
        state = self._state
        return (state.dealt_in[state.turn].seat,) if state.in_play else ()

    def add_computer(self, seat: int, name: str, level: str = "sharp") -> Self:
        """Seat a computer player, `easy` or `sharp`, who is dealt in at the next game."""
        computer = GoFishPlayer(seat, name, parse_level(level))
        seated = self.join(seat, name)._state.seated
        return self._with(
            seated=tuple([computer if each.seat == seat else each for each in seated])
        )

    def deal(self, first: int | None = None) -> Self:
        """Deal a game. The seat `first`, by default the lowest, gets the first card and turn."""
        state = self._state
        if len(state.seated) < self.MIN_SEATS:
            raise IllegalMove(f"Go Fish needs at least {self.MIN_SEATS} players.")
        if first is not None and first not in self.seats:
            raise IllegalMove(f"Seat {first!r} is empty, so it cannot start.")
        if state.dealt_in or state.cuts.pending:
            state = _shuffled(state)
        start = 0 if first is None else self.seats.index(first)
        order = state.seated[start:] + state.seated[:start]
        play = PlayInProgress.deal(state.position.deck, len(order))
        return type(self)(_play_computers(state._replace(dealt_in=order), play))

    def shuffle(self) -> Self:
        """Between games, clear the table and retire the deck, which reveals its seed."""
        if self.in_play:
            raise IllegalMove("The deck is shuffled only between games.")
        return type(self)(_shuffled(self._state))

    def hint(self, seat: int) -> Hint:
        """Give the ask that Sharp would make for the seat in turn, from what that seat knows."""
        if reason := self.refusal(seat, "ask"):
            raise IllegalMove(reason)
        state = self._state
        knowledge = state.position.knowledge(state.turn)
        ask = sharp(knowledge, _random_stream(state, "hint"))
        asked = state.dealt_in[ask.asked]
        return Hint(asked.seat, ask.rank, messages.advice(knowledge, ask, asked.name))

    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values."""
        return snapshots.write_shared(self._state)

    @classmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`."""
        return cls(snapshots.read_shared(snapshot, source))

    def _view(self, seat: int | None) -> SharedGoFishView:
        return view_of(self._state, seat, () if seat is None else self.legal_moves(seat))

    def _refusal(self, seat: int, move: str) -> str | None:
        state = self._state
        if move == "cut" or seat in self.waiting_for():
            return None
        if not state.in_play:
            return "This game is over." if state.dealt_in else "The cards have not been dealt."
        if state.index_of(seat) is None:
            return "You will be dealt in at the next game."
        return f"It is {state.dealt_in[state.turn].name}’s turn."

    def _play(self, seat: int, move: str, details: dict[str, Any]) -> Self:
        match move:
            case "ask":
                return self._ask(**details)
            case _:
                return self._cut(seat, **details)

    def _ask(self, rank: str | None = None, opponent: int | str | None = None) -> Self:
        state = self._state
        knowledge = state.position.knowledge(state.turn)
        return self._after(read_ask(rank, opponent, knowledge, state.dealt_in))

    def _cut(self, seat: int, phrase: str = "") -> Self:
        with for_field("phrase"):
            return self._with(cuts=self._state.cuts.with_phrase(seat, phrase))

    def _skip(self, seat: int) -> Self:
        state = self._state
        return self._after(
            easy(state.position.knowledge(state.turn), _random_stream(state, "skip"))
        )

    def _join(self, seat: int, name: str) -> Self:
        state = self._state
        if state.index_of(seat) is not None:
            raise IllegalMove(f"Seat {seat} is not free until the next deal.")
        return self._with(seated=tuple(sorted([*state.seated, GoFishPlayer(seat, name)])))

    def _leave(self, seat: int) -> Self:
        state = self._state
        state = state._replace(
            seated=tuple([player for player in state.seated if player.seat != seat]),
            dealt_in=tuple(
                [
                    player._replace(level=player.level or "sharp")
                    if player.seat == seat
                    else player
                    for player in state.dealt_in
                ]
            ),
            log=EventLog(),
            cuts=state.cuts.with_phrase(seat, ""),
        )
        if seat in self.waiting_for():
            state = _play_computers(state, PlayInProgress(state.position, state.turn))
        return type(self)(state)

    def _after(self, ask: Ask) -> Self:
        """Play the ask of the person in turn, and the computer players' turns that follow."""
        state = self._state
        play = PlayInProgress(state.position, state.turn)
        play.ask(*ask)
        return type(self)(_play_computers(state, play)._replace(asks=state.asks + 1))

    def _with(self, **changes: Any) -> Self:
        return type(self)(self._state._replace(log=EventLog(), **changes))


def _shuffled(state: GoFishState) -> GoFishState:
    deck = state.position.deck.shuffled(state.cuts.next_phrase)
    return GoFishState(Position(deck), state.seated, cuts=state.cuts.after_shuffle())


def _play_computers(state: GoFishState, play: PlayInProgress) -> GoFishState:
    """Play on until it is a person's turn. With no person in the game, it is played to its end."""
    rng = _random_stream(state, "play")
    while not play.position.over and (level := state.dealt_in[play.turn].level):
        play.ask(*LEVELS[level](play.position.knowledge(play.turn), rng))
    people = [index for index, player in enumerate(state.dealt_in) if not player.level]
    return state._replace(
        position=play.position,
        turn=0 if play.position.over else play.turn,
        log=EventLog.limited([seen_by(event, people) for event in play.events]),
    )


def _random_stream(state: GoFishState, purpose: str) -> Stream:
    deck = state.position.deck
    return deck.source.stream(f"{purpose}:{deck.number}:{state.asks}")
