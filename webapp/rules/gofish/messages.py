"""The game in sentences, made from its event records. Players are given by index."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.rules.cards.card import Rank
from webapp.rules.gofish.clues import RANK_INDEX
from webapp.rules.gofish.events import GoFishEvent, GoFishEventKind
from webapp.rules.gofish.play import Knowledge
from webapp.rules.gofish.strategies import Ask, chance, holding, is_secret_pair
from webapp.rules.text.sentences import counted, listed

_TEMPLATE_BY_KIND = {
    GoFishEventKind.CAUGHT: "{ask} and got {caught}.",
    GoFishEventKind.FISHED: "{ask}, missed and drew {card}.",
    GoFishEventKind.LUCKY: "{ask}, missed, then drew and showed {card}.",
    GoFishEventKind.MISSED: "{ask} and missed, with the pond empty.",
    GoFishEventKind.DEALT: "The cards are dealt.",
    GoFishEventKind.BOOK: "{who} laid down the book of {rank}s.",
    GoFishEventKind.REFILLED: "{who} had no cards and drew {card}.",
    GoFishEventKind.ALONE: "{who} had nobody to ask and drew {card}.",
    GoFishEventKind.SKIPPED: "With no cards and no pond, {who_is} skipped from now on.",
}


class Names(NamedTuple):
    """The players' names, and which of them is reading, if any."""

    names: tuple[str, ...]
    reader: int | None

    def of(self, index: int, you: str = "You") -> str:
        """Give a player's name, or `you` for the reader."""
        return you if index == self.reader else self.names[index]


def sentence(event: GoFishEvent, names: Names) -> str:
    """Describe an event."""
    who, rank = names.of(event.seat), event.rank.label if event.rank else ""
    whom = "" if event.asked is None else names.of(event.asked, "you")
    return _TEMPLATE_BY_KIND[event.kind].format(
        who=who,
        who_is="you are" if event.seat == names.reader else f"{who} is",
        ask=f"{who} asked {whom} for {rank}s",
        rank=rank,
        caught=_in_words(event.caught),
        card=f"the {event.card.name}" if event.card else "a card",
    )


def omitted_misses(count: int) -> str:
    """Sum up the misses that were too many to keep one by one."""
    return f"Along the way, {counted(count, 'more ask')} missed with the pond empty."


def headline(events: Sequence[GoFishEvent], names: Names, turn: int) -> str:
    """Say how the last move went for the reader, and whose turn it is."""
    reader = names.reader
    prompt = "Your turn." if turn == reader else f"It is {names.of(turn)}’s turn."
    if not events:
        return prompt
    first = events[0]
    if first.kind is GoFishEventKind.DEALT:
        if turn == reader:
            whom = " and a player" if len(names.names) > 2 else ""
            prompt = f"Pick a rank from your hand{whom}, and ask."
        return f"A new game. {prompt}"
    own = [event for event in events if event.seat == reader]
    books = {event.rank for event in own if event.kind is GoFishEventKind.BOOK}
    lost = {event.rank for event in events if event.caught and event.asked == reader}
    parts = [
        f"You made the book of {_ranks(books)}!" if books else "",
        _own_result(first) if first.seat == reader else sentence(first, names),
        f"You lost your {_ranks(lost)}." if lost else "",
        "Ask again." if turn == reader and len(own) == len(events) else prompt,
    ]
    return " ".join(filter(None, parts))


def ending(scores: Sequence[int], winners: Sequence[int], names: Names) -> str:
    """Say who won, given each player's number of books."""
    who = listed([names.of(index, "you" if at else "You") for at, index in enumerate(winners)])
    books = counted(scores[winners[0]], "book")
    result = f"won with {books}" if len(winners) == 1 else f"tied with {books} each"
    if names.reader is None or names.reader in winners:
        return f"Game over. {who} {result}."
    return f"Game over. {who} {result}. You made {scores[names.reader] or 'none'}."


def advice(knowledge: Knowledge, ask: Ask, who: str) -> str:
    """Say why Sharp would make an ask of the player called `who`."""
    odds = chance(knowledge, ask)
    if known := knowledge.clues[ask.asked].held[RANK_INDEX[ask.rank]]:
        why = f"everyone has seen that {who} holds {_cards(known, ask.rank)}"
    elif odds == 1:
        why = f"the ones you lack cannot all be elsewhere, so {who} must have one"
    elif odds:
        secret = is_secret_pair(knowledge, ask.rank)
        held = "a secret pair" if secret else _in_words(holding(knowledge, ask.rank))
        why = f"you hold {held}, and the chance of a catch is about {min(odds, 0.99):.0%}"
    else:
        why = "nobody can have a card that you need, so any ask will miss"
    return f"Ask {who} for {ask.rank.label}s: {why}."


def _own_result(ask: GoFishEvent) -> str:
    if ask.caught and ask.rank:
        return f"You caught {_cards(ask.caught, ask.rank)}."
    if ask.card:
        return (
            f"{'Lucky' if ask.kind is GoFishEventKind.LUCKY else 'Go fish'}: the {ask.card.name}."
        )
    return "No luck."


def _ranks(ranks: set[Rank | None]) -> str:
    return listed([f"{rank.label}s" for rank in Rank if rank in ranks])


def _in_words(count: int) -> str:
    return ("none", "one", "two", "three")[count]


def _cards(count: int, rank: Rank) -> str:
    return f"{_in_words(count)} {rank.label}{'s' * (count > 1)}"
