"""Go Fish tables set up card by card."""

from webapp.rules import DeckSource
from webapp.rules.cards.card import NEW_DECK, parse_cards
from webapp.rules.gofish import GoFish
from webapp.rules.gofish.clues import Clues
from webapp.rules.gofish.events import Event, Kind
from webapp.rules.gofish.table import Position
from webapp.rules.shuffling.committed_deck import CommittedDeck


def source(seed=0, stack=()):
    return DeckSource(str(seed).encode(), "gofish", parse_cards(stack))


def stack_for(*hands, pond=""):
    """Give the stack that deals these hands, the player's first, and then the pond."""
    rounds = zip(*map(str.split, hands), strict=True)
    return " ".join([card for cards in rounds for card in cards] + pond.split())


def position(*hands, pond="", books=(), seed=0):
    """Give a table late in a game, at which nothing is known of any hand."""
    held, left = tuple(map(parse_cards, hands)), parse_cards(pond)
    dealt = len(NEW_DECK) - len(left)
    stock = CommittedDeck(source(seed, NEW_DECK[:dealt] + left), position=dealt)
    return Position(stock, held, tuple(Clues.dealt(len(hand)) for hand in held), tuple(books))


def late(*hands, level="sharp", **table):
    return GoFish(position(*hands, **table), level, (Event(Kind.DEALT, 0),))


def played_out(game, luck):
    """Give every state from this one to the end, with the player asking at random."""
    yield game
    while (view := game.view()).outcome is None:
        game = game.apply("ask", rank=luck.choice(view.ranks), opponent=luck.choice(view.askable))
        yield game
