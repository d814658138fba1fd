"""Go Fish tables set up card by card."""

from webapp.rules import DeckSource
from webapp.rules.cards.card import NEW_DECK, parse_cards
from webapp.rules.gofish import GoFish, SharedGoFish
from webapp.rules.gofish.clues import Clues
from webapp.rules.gofish.events import EventLog, GoFishEvent, GoFishEventKind
from webapp.rules.gofish.play import Position
from webapp.rules.gofish.state import GoFishState, solo_players
from webapp.rules.shuffling.committed_deck import CommittedDeck

JUST_DEALT = EventLog((GoFishEvent(GoFishEventKind.DEALT, 0),))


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
    deck = CommittedDeck(source(seed, NEW_DECK[:dealt] + left), position=dealt)
    return Position(deck, held, tuple(Clues.dealt(len(hand)) for hand in held), tuple(books))


def late(*hands, level="sharp", **table):
    return solo(position(*hands, **table), level)


def solo(position, level="sharp", log=JUST_DEALT, asks=0):
    players = solo_players(len(position.hands), level)
    return GoFish(SharedGoFish(GoFishState(position, players, players, log=log, asks=asks)))


def position_of(game):
    return game._table._state.position


def played_out(game, rng):
    """Give every state from this one to the end, with the player asking at random."""
    yield game
    while (view := game.view()).outcome is None:
        game = game.apply("ask", rank=rng.choice(view.ranks), opponent=rng.choice(view.askable))
        yield game
