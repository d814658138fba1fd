"""Seeds, commitments and phrases: what lets a player check a shuffle."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from webapp.rules.cards.card import NEW_DECK, Card, parse_cards
from webapp.rules.cards.deck import parse_decks
from webapp.rules.errors import BadInput, for_field, quoted, require
from webapp.rules.shuffling.algorithms import fisher_yates
from webapp.rules.shuffling.random_stream import Stream
from webapp.rules.text.parsing import tidy

MAX_PHRASE_BYTES = 64
SEED_BYTES = 32


@dataclass(frozen=True)
class DeckSource:
    """Where a game's decks come from: a secret root, and the game's name.

    Every deck deals the `stacked` cards first, or only deck 0 does if `stacked_once`.
    """

    root: bytes = field(default_factory=lambda: secrets.token_bytes(SEED_BYTES), repr=False)
    name: str = ""
    stacked: tuple[Card, ...] = field(default=(), repr=False)
    stacked_once: bool = False

    def __post_init__(self) -> None:
        require(self.root, "The root", bytes)
        object.__setattr__(self, "stacked", parse_cards(self.stacked))

    def seed(self, number: int) -> bytes:
        """Give the seed of the deck with this number."""
        return hmac.digest(self.root, f"deck:{self.name}:{number}".encode(), "sha256")

    def stream(self, label: str) -> Stream:
        """Give random numbers for something other than a deck. No seed reveals them."""
        return Stream(hmac.digest(self.root, f"chance:{self.name}:{label}".encode(), "sha256"))

    def stack(self, number: int) -> tuple[Card, ...]:
        """Give the cards that the deck with this number deals first."""
        return () if self.stacked_once and number else self.stacked


@dataclass(frozen=True, slots=True)
class RetiredDeck:
    """All it takes to work out the order of a deck that is out of play. `seed` is in hex."""

    seed: str
    phrase: str
    decks: int


@dataclass(frozen=True, slots=True)
class Fairness:
    """What a player may know about a game's decks. A stacked deck has no commitment."""

    commitment: str | None
    next_commitment: str | None
    phrase: str
    retired: RetiredDeck | None


def commitment(seed: bytes) -> str:
    """Give the SHA-256 of a seed in hex, which fixes the seed without revealing it."""
    require(seed, "The seed", bytes)
    return hashlib.sha256(seed).hexdigest()


def deck_order(seed: bytes, phrase: str = "", decks: int = 1) -> list[Card]:
    """Give the cards that a seed and a phrase lead to, in the order they are dealt."""
    require(seed, "The seed", bytes)
    stream = Stream(seed + parse_phrase(phrase).encode())
    return fisher_yates(NEW_DECK * parse_decks(decks), stream)


def read_deck(seed: str, phrase: str = "", decks: str = "") -> tuple[bytes, str, int]:
    """Read the arguments of `deck_order` as they were typed."""
    with for_field("seed"):
        secret = _parse_hex(seed, "A seed")
    with for_field("phrase"):
        phrase = parse_phrase(phrase)
    with for_field("decks"):
        return secret, phrase, parse_decks(decks.strip() or 1)


def parse_commitment(text: str) -> str:
    """Read a commitment as it was pasted, and give it as `commitment` does."""
    return _parse_hex(text, "A commitment").hex()


def _parse_hex(text: str, subject: str) -> bytes:
    """Read 64 hex digits, in either case and with any spaces."""
    digits = tidy(text).replace(" ", "").lower().removeprefix("0x")
    if stray := re.search("[^0-9a-f]", digits):
        raise BadInput(f"{subject} holds only 0 to 9 and a to f, not {quoted(stray[0])}.")
    if len(digits) != 2 * SEED_BYTES:
        raise BadInput(f"{subject} has {2 * SEED_BYTES} hex digits, and this has {len(digits)}.")
    return bytes.fromhex(digits)


def parse_phrase(text: str) -> str:
    """Give a phrase in NFC. Spaces are kept, because they change the order."""
    require(text, "The phrase", str)
    phrase = unicodedata.normalize("NFC", text)
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in phrase):
        raise BadInput("A phrase is one line of text, without tabs or control characters.")
    if (size := len(phrase.encode())) > MAX_PHRASE_BYTES:
        raise BadInput(f"A phrase has at most {MAX_PHRASE_BYTES} bytes, and this has {size:,}.")
    return phrase


def without(cards: Iterable[Card], skipped: Iterable[Card]) -> list[Card]:
    """Give `cards` in order, less the first copy to come up of each skipped card."""
    to_skip, kept = Counter(skipped), []
    for card in cards:
        if to_skip[card]:
            to_skip[card] -= 1
        else:
            kept.append(card)
    return kept


def stacked_on(cards: list[Card], stack: tuple[Card, ...]) -> list[Card]:
    """Bring `stack` to the top. Copies that `cards` lacks push others out at the bottom."""
    if not stack:
        return cards
    return [*stack, *without(cards, stack)][: max(len(cards), len(stack))]
