"""What a visitor chooses in the shuffle lab. It needs no NumPy, so a form can read it cheaply."""

from dataclasses import dataclass

from webapp.rules.cards.card import NEW_DECK
from webapp.rules.shuffling.algorithms import SHUFFLES
from webapp.rules.text.parsing import parse_choice, parse_whole

SHUFFLE_NAMES = {"fisher-yates": "Fisher-Yates", "swap": "Swap shuffle", "riffle": "Riffle"}
LIMITS = {"passes": (1, 12), "cards": (3, len(NEW_DECK)), "sample": (1, 9999)}


@dataclass(frozen=True)
class Setup:
    """A shuffle, how many passes of it over how many cards, and the number of the sample."""

    shuffle: str = "swap"
    passes: int = 1
    cards: int = len(NEW_DECK)
    sample: int = 1

    @property
    def next_sample(self) -> int:
        """The number of another sample, going round after the last."""
        return self.sample % LIMITS["sample"][1] + 1

    @property
    def passes_in_words(self) -> str:
        """The number of passes, as `1 pass` or `7 passes`."""
        return "1 pass" if self.passes == 1 else f"{self.passes} passes"


def parse_shuffle(text: str) -> str:
    """Read the name of a shuffle."""
    return parse_choice(text, SHUFFLES, "The shuffle")


def parse_passes(text: str) -> int:
    """Read a number of passes."""
    return parse_whole(text, *LIMITS["passes"], "The number of passes")


def parse_card_count(text: str) -> int:
    """Read a number of cards."""
    return parse_whole(text, *LIMITS["cards"], "The number of cards")


def parse_sample(text: str) -> int:
    """Read the number of a sample."""
    return parse_whole(text, *LIMITS["sample"], "The sample number")
