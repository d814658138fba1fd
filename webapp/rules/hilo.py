"""Hi-Lo: guess whether the second card is higher or lower, five times running."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Self

from webapp.rules.cards.card import NEW_DECK, Card, pack, unpack
from webapp.rules.errors import for_field, require
from webapp.rules.game import Game
from webapp.rules.shuffling.commitments import DeckSource, Fairness, without
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.text.parsing import parse_choice, parse_flag

__all__ = ["HiLo", "HiLoView"]

GOAL = 5
GUESSES = ("higher", "lower")

_NOTICES = {
    "new": "A new game.",
    "shuffle": "The deck is shuffled.",
    "ran out": "The deck ran out and was reshuffled.",
    "options": "Your options are saved.",
}


@dataclass(frozen=True, slots=True)
class HiLoView:
    """The table as the player sees it. A card that has not been dealt is None.

    `right` says whether the guess on the table won. `chances` gives the exact chance of
    `higher`, `lower` and `tie` while a guess is awaited. `fresh` is the card just dealt.
    """

    first: Card | None
    second: Card | None
    fresh: Card | None
    guess: str
    right: bool | None
    streak: int
    goal: int
    wins: int
    carry: bool
    show_chances: bool
    chances: dict[str, Fraction]
    cards_left: int
    legal: tuple[str, ...]
    status: str
    fairness: Fairness

    @property
    def won(self) -> bool:
        """Whether the game has been won."""
        return self.streak == self.goal


@dataclass(frozen=True, slots=True)
class HiLo(Game[HiLoView]):
    """A game of Hi-Lo. Only rank counts, aces are high, and a tie loses.

    The moves are `first`, `second` (with `guess`), `new`, `shuffle`, `exit`, and `options`
    (with `carry` and `show_chances`).
    """

    MOVES = ("first", "second", "new", "shuffle", "exit", "options")

    _stock: CommittedDeck = field(repr=False)
    _cards: tuple[Card, ...] = ()
    _guess: str = ""
    _streak: int = 0
    _wins: int = 0
    _carry: bool = False
    _show_chances: bool = False
    _last: str = ""

    @classmethod
    def start(
        cls, source: DeckSource | None = None, *, carry: bool = False, show_chances: bool = False
    ) -> Self:
        """Begin a game. With `carry`, each second card becomes the next first card."""
        source = DeckSource() if source is None else source
        require(source, "The source", DeckSource)
        return cls(
            CommittedDeck(source), _carry=parse_flag(carry), _show_chances=parse_flag(show_chances)
        )

    def view(self) -> HiLoView:
        """Give the table as the player sees it."""
        first, second, *_ = (*self._cards, None, None)
        dealt = self._last in ("first", "second", "ran out")
        return HiLoView(
            first=first,
            second=second,
            fresh=self._cards[-1] if dealt else None,
            guess=self._guess,
            right=self._streak > 0 if second else None,
            streak=self._streak,
            goal=GOAL,
            wins=self._wins,
            carry=self._carry,
            show_chances=self._show_chances,
            chances=self._chances(),
            cards_left=self._stock.left,
            legal=self.legal_moves(),
            status=f"{_NOTICES.get(self._last, '')} {self._standing()}".strip(),
            fairness=self._stock.fairness(),
        )

    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values."""
        table = [pack(self._cards), self._guess, self._streak, self._wins]
        return [
            self._stock.snapshot(),
            *table,
            int(self._carry),
            int(self._show_chances),
            self._last,
        ]

    @classmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`."""
        packed, cards, guess, streak, wins, carry, show, last = snapshot
        stock = CommittedDeck.restore(packed, source)
        return cls(stock, unpack(cards), guess, streak, wins, bool(carry), bool(show), last)

    def _refusal(self, move: str) -> str | None:
        if move in ("first", "second") and self._streak == GOAL:
            return "You have won this game. Start a new one."
        if move == "first" and len(self._cards) == 1:
            return "The first card is dealt. Guess, then deal the second."
        if move == "second" and len(self._cards) != 1:
            return "Deal the first card before the second."
        return None

    def _play_first(self) -> Self:
        stock, cards = self._stock, self._carried()
        if not cards:
            cards, stock = (stock if stock.left else stock.shuffled()).draw()
        if not stock.left:
            # Shuffling now, not at the second card, lets the chances be shown before the guess.
            stock = stock.shuffled(withheld=cards)
        last = "first" if stock.number == self._stock.number else "ran out"
        return replace(self, _stock=stock, _cards=cards, _guess="", _last=last)

    def _play_second(self, guess: str = "") -> Self:
        with for_field("guess"):
            guess = parse_choice(guess, GUESSES, "Your guess")
        (first,), ((second,), stock) = self._cards, self._stock.draw()
        streak = self._streak + 1 if _relation(second, first) == guess else 0
        return replace(
            self,
            _stock=stock,
            _cards=(first, second),
            _guess=guess,
            _streak=streak,
            _wins=self._wins + (streak == GOAL),
            _last="second",
        )

    def _play_new(self) -> Self:
        stock = self._stock.shuffled()
        return replace(self, _stock=stock, _cards=(), _guess="", _streak=0, _last="new")

    _play_exit = _play_new

    def _play_shuffle(self) -> Self:
        in_play = self._cards if len(self._cards) == 1 else self._carried()
        return replace(self, _stock=self._stock.shuffled(withheld=in_play), _last="shuffle")

    def _play_options(self, carry: bool = False, show_chances: bool = False) -> Self:
        carry, show_chances = parse_flag(carry), parse_flag(show_chances)
        return replace(self, _carry=carry, _show_chances=show_chances, _last="options")

    def _carried(self) -> tuple[Card, ...]:
        """Give the second card, if it is to be the next first and is not back in the deck."""
        second = self._cards[1:]
        return second if self._carry and second and second[0] in self._stock.gone() else ()

    def _chances(self) -> dict[str, Fraction]:
        if len(self._cards) != 1:
            return {}
        # Only a stack longer than the deck can leave no card unseen.
        unseen = without(NEW_DECK, self._stock.gone()) or NEW_DECK
        relations = [_relation(card, self._cards[0]) for card in unseen]
        return {name: Fraction(relations.count(name), len(unseen)) for name in (*GUESSES, "tie")}

    def _standing(self) -> str:
        if not self._cards:
            return f"Deal the first card. {GOAL} right in a row wins."
        if len(self._cards) == 1:
            return f"The first card is {self._cards[0].name}. Higher or lower?"
        first, second = self._cards
        relation = _relation(second, first)
        compared = "ties with" if relation == "tie" else f"is {relation} than"
        cards = f"{second.name} {compared} {first.name}."
        if self._streak == GOAL:
            return f"You won the game, {GOAL} in a row! {cards}"
        if self._streak:
            return f"You won: {cards} That is {self._streak} in a row."
        return f"You lost: {cards} Your streak is back to 0."


def _relation(second: Card, first: Card) -> str:
    return "tie" if second.is_equal(first) else "higher" if second.is_higher(first) else "lower"
