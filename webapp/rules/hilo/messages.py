"""The game in sentences, made from its event records."""

from webapp.rules.hilo.events import HiLoEvent, HiLoEventKind
from webapp.rules.hilo.state import NO_GUESS, WINNING_STREAK, HiLoPlayer, HiLoState, relation
from webapp.rules.text.sentences import listed_briefly

_NOTICE_BY_KIND = {
    HiLoEventKind.NEW_GAME: "A new game.",
    HiLoEventKind.SHUFFLED: "The deck is shuffled.",
    HiLoEventKind.FIRST_CARD_AFTER_RESHUFFLE: "The deck ran out and was reshuffled.",
    HiLoEventKind.OPTIONS_SAVED: "Your options are saved.",
}


def sentence(event: HiLoEvent, state: HiLoState) -> str:
    """Describe, for the whole table, one of the events that led to a state."""
    if event.kind is HiLoEventKind.SECOND_CARD:
        return _table_result(state)
    card = f"The first card is {event.card.name}." if event.card else ""
    return _joined(_NOTICE_BY_KIND.get(event.kind, ""), card)


def status(state: HiLoState, reader: HiLoPlayer | None) -> str:
    """Say what just happened and what comes next, to a player or to a watcher."""
    notices = [_NOTICE_BY_KIND.get(event.kind, "") for event in state.events]
    # The last result stays up until the reader guesses again, whatever the others do.
    result = _result(state, reader) if state.last_pair and not (reader and reader.guess) else ""
    if state.first:
        card = f"The first card is {state.first.name}."
        return _joined(result, *notices, card, _prompt(state, reader))
    return _joined(
        *notices, result or f"Deal the first card. {WINNING_STREAK} right in a row wins."
    )


def _prompt(state: HiLoState, reader: HiLoPlayer | None) -> str:
    if reader in state.still_to_guess:
        return "Higher or lower?"
    waiting = f"Waiting for {listed_briefly([player.name for player in state.still_to_guess])}."
    if reader is None:
        return waiting
    if not reader.dealt_in:
        return f"You play from the next card. {waiting}"
    own = "You were skipped." if reader.guess == NO_GUESS else f"You guessed {reader.guess}."
    return f"{own} {waiting}"


def _result(state: HiLoState, reader: HiLoPlayer | None) -> str:
    if reader is None or not reader.last_guess:
        return _table_result(state)
    cards = _comparison(state)
    if reader in state.winners:
        others = [player.name for player in state.winners if player != reader]
        shared = f" You share it with {listed_briefly(others)}." if others else ""
        return f"You won the game, {WINNING_STREAK} in a row! {cards}{shared}"
    if state.winners:
        return _table_result(state)
    if reader.streak:
        return f"You won: {cards} That is {reader.streak} in a row."
    return f"You lost: {cards} Your streak is back to 0."


def _table_result(state: HiLoState) -> str:
    if winners := [player.name for player in state.winners]:
        verb = "wins" if len(winners) == 1 else "share"
        who = listed_briefly(winners, most=8)
        return f"{_comparison(state)} {who} {verb} the game, {WINNING_STREAK} in a row!"
    right = [player.name for player in state.players if player.streak]
    who = listed_briefly(right) or "Nobody"
    return f"{_comparison(state)} {who} {'were' if len(right) > 1 else 'was'} right."


def _comparison(state: HiLoState) -> str:
    first, second = state.last_pair
    found = relation(second, first)
    compared = "ties with" if found == "tie" else f"is {found} than"
    return f"{second.name} {compared} {first.name}."


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
