"""The game in sentences."""

from collections.abc import Sequence

from webapp.rules.cards.card import Rank
from webapp.rules.gofish.clues import PLACE
from webapp.rules.gofish.events import PLAYER, Event, Kind
from webapp.rules.gofish.players import Ask, chance, holding, is_secret_pair
from webapp.rules.gofish.table import Sight
from webapp.rules.text.sentences import counted, listed

NAMES = {2: ("You", "North"), 3: ("You", "West", "East"), 4: ("You", "West", "North", "East")}
"""What the seats are called, in the order of play, by how many there are."""

_SENTENCES = {
    Kind.CAUGHT: "{ask} and got {caught}.",
    Kind.FISHED: "{ask}, missed and drew {card}.",
    Kind.LUCKY: "{ask}, missed, then drew and showed {card}.",
    Kind.MISSED: "{ask} and missed, with the pond empty.",
    Kind.DEALT: "The cards are dealt.",
    Kind.BOOK: "{who} laid down the book of {rank}s.",
    Kind.REFILLED: "{who} had no cards and drew {card}.",
    Kind.ALONE: "{who} had nobody to ask and drew {card}.",
    Kind.SKIPPED: "With no cards and no pond, {who_is} skipped from now on.",
}


def sentence(event: Event, names: Sequence[str]) -> str:
    """Tell an event."""
    who, rank = names[event.seat], event.rank.label if event.rank else ""
    whom = names[event.asked] if event.asked else "you"
    return _SENTENCES[event.kind].format(
        who=who,
        who_is="you are" if event.seat == PLAYER else f"{who} is",
        ask=f"{who} asked {whom} for {rank}s",
        rank=rank,
        caught=_spelt(event.caught),
        card=f"the {event.card.name}" if event.card else "a card",
    )


def summary(misses: int) -> str:
    """Tell of the misses that were too many to keep one by one."""
    return f"Along the way, {counted(misses, 'more ask')} missed with the pond empty."


def headline(events: Sequence[Event]) -> str:
    """Say how the player's last ask went and what they have lost since."""
    first = events[0]
    if first.kind is Kind.DEALT:
        return "A new game. Pick a rank from your hand, and ask."
    if first.kind is Kind.CAUGHT and first.rank:
        result = f"You caught {_cards(first.caught, first.rank)}."
    elif first.card:
        result = f"{'Lucky' if first.kind is Kind.LUCKY else 'Go fish'}: the {first.card.name}."
    else:
        result = "No luck."
    taken = [event.rank for event in events if event.caught and event.asked == PLAYER]
    if lost := [f"{rank.label}s" for rank in Rank if rank in taken]:
        result += f" You lost your {listed(lost)}."
    again = all(event.seat == PLAYER for event in events)
    return f"{result} {'Ask again' if again else 'Your turn'}."


def ending(scores: Sequence[int], names: Sequence[str]) -> tuple[str, str]:
    """Give the player's outcome, `won`, `lost` or `tied`, and the sentence for it."""
    most = max(scores)
    winners = [name for name, score in zip(names, scores, strict=True) if score == most]
    who, books = listed(winners), counted(most, "book")
    told = f"{who} won with {books}." if len(winners) == 1 else f"{who} tied with {books} each."
    if scores[PLAYER] < most:
        return "lost", f"Game over. {told} You made {scores[PLAYER] or 'none'}."
    return "won" if len(winners) == 1 else "tied", f"Game over. {told}"


def advice(sight: Sight, ask: Ask, names: Sequence[str]) -> str:
    """Say what Sharp would ask, and why."""
    who, odds = names[ask.asked], chance(sight, ask)
    if known := sight.clues[ask.asked].held[PLACE[ask.rank]]:
        why = f"everyone has seen that {who} holds {_cards(known, ask.rank)}"
    elif odds == 1:
        why = f"the ones you lack cannot all be elsewhere, so {who} must have one"
    elif odds:
        secret = is_secret_pair(sight, ask.rank)
        held = "a secret pair" if secret else _spelt(holding(sight, ask.rank))
        why = f"you hold {held}, and the chance of a catch is about {min(odds, 0.99):.0%}"
    else:
        why = "nobody can have a card that you need, so any ask will miss"
    return f"Ask {who} for {ask.rank.label}s: {why}."


def _spelt(count: int) -> str:
    return ("none", "one", "two", "three")[count]


def _cards(count: int, rank: Rank) -> str:
    return f"{_spelt(count)} {rank.label}{'s' * (count > 1)}"
