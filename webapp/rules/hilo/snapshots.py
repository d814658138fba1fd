"""Writing and reading Hi-Lo snapshots. A row is saved as a list, in the order of its fields."""

from typing import Any, NamedTuple

from webapp.rules.cards.card import Card, pack, unpack
from webapp.rules.hilo.events import HiLoEvent, HiLoEventKind
from webapp.rules.hilo.state import HiLoPlayer, HiLoState
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.cuts import Cuts

SOLO_PLAYER = HiLoPlayer(seat=1, name="You")

_KINDS_WITH_A_CARD = (
    HiLoEventKind.FIRST_CARD,
    HiLoEventKind.FIRST_CARD_AFTER_RESHUFFLE,
    HiLoEventKind.SECOND_CARD,
)


class _SoloHiLoRow(NamedTuple):
    deck: list[Any]
    cards: str
    """None, the first, or the first and the second."""
    guess: str
    streak: int
    wins: int
    carry: int
    show_chances: int
    event: str
    """The kind of the last event, or empty."""


class _SharedHiLoRow(NamedTuple):
    deck: list[Any]
    players: list[list[Any]]
    first: str
    last_pair: str
    carry: bool
    rounds: int
    events: list[list[str]]
    cuts: list[Any]


def write_solo(state: HiLoState, show_chances: bool) -> list[Any]:
    """Write a solo game."""
    (player,) = state.players
    row = _SoloHiLoRow(
        deck=state.deck.snapshot(),
        cards=_write_card(state.first) or pack(state.last_pair),
        guess=player.last_guess,
        streak=player.streak,
        wins=player.wins,
        carry=int(state.carry),
        show_chances=int(show_chances),
        event=state.events[-1].kind.value if state.events else "",
    )
    return list(row)


def read_solo(snapshot: list[Any], source: DeckSource) -> tuple[HiLoState, bool]:
    """Undo `write_solo`."""
    row = _SoloHiLoRow(*snapshot)
    cards = unpack(row.cards)
    dealt = cards[-1] if row.event in _KINDS_WITH_A_CARD else None
    state = HiLoState(
        deck=CommittedDeck.restore(row.deck, source),
        players=(SOLO_PLAYER._replace(streak=row.streak, wins=row.wins, last_guess=row.guess),),
        first=cards[0] if len(cards) == 1 else None,
        last_pair=cards if len(cards) == 2 else (),
        carry=bool(row.carry),
        auto_deal=False,
        events=(HiLoEvent(HiLoEventKind(row.event), dealt),) if row.event else (),
    )
    return state, bool(row.show_chances)


def write_shared(state: HiLoState) -> list[Any]:
    """Write a shared game."""
    row = _SharedHiLoRow(
        deck=state.deck.snapshot(),
        players=[list(player) for player in state.players],
        first=_write_card(state.first),
        last_pair=pack(state.last_pair),
        carry=state.carry,
        rounds=state.rounds,
        events=[[event.kind, _write_card(event.card)] for event in state.events],
        cuts=state.cuts.snapshot(),
    )
    return list(row)


def read_shared(snapshot: list[Any], source: DeckSource) -> HiLoState:
    """Undo `write_shared`."""
    row = _SharedHiLoRow(*snapshot)
    return HiLoState(
        deck=CommittedDeck.restore(row.deck, source),
        players=tuple([HiLoPlayer(*player) for player in row.players]),
        first=_read_card(row.first),
        last_pair=unpack(row.last_pair),
        carry=row.carry,
        rounds=row.rounds,
        events=tuple([HiLoEvent(HiLoEventKind(kind), _read_card(c)) for kind, c in row.events]),
        cuts=Cuts.restore(row.cuts),
    )


def _write_card(card: Card | None) -> str:
    return pack([card]) if card else ""


def _read_card(letter: str) -> Card | None:
    return unpack(letter)[0] if letter else None
