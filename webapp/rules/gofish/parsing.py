"""Reading an ask as a player gives it."""

from contextlib import suppress

from webapp.rules.cards.card import Rank
from webapp.rules.errors import BadInput, IllegalMove, for_field, quoted
from webapp.rules.gofish.play import Knowledge
from webapp.rules.gofish.state import GoFishPlayer
from webapp.rules.gofish.strategies import Ask
from webapp.rules.text.parsing import fold, parse_number, tidy
from webapp.rules.text.sentences import listed


def read_ask(
    rank: object, opponent: object, knowledge: Knowledge, players: tuple[GoFishPlayer, ...]
) -> Ask:
    """Read and check an ask. The opponent is a seat number, a name or its first letter."""
    with for_field("rank"):
        wanted = _read_rank(_as_text(rank), knowledge)
    with for_field("opponent"):
        return Ask(_read_opponent(_as_text(opponent), knowledge, players), wanted)


def _as_text(value: object) -> str:
    return "" if value is None else tidy(str(value))


def _read_rank(text: str, knowledge: Knowledge) -> Rank:
    if not text:
        raise BadInput("Choose a rank to ask for.")
    rank = Rank.parse(text)
    if rank not in knowledge.ranks():
        raise IllegalMove(f"You have no {rank.label}s. Ask for a rank that you hold.")
    return rank


def _read_opponent(text: str, knowledge: Knowledge, players: tuple[GoFishPlayer, ...]) -> int:
    askable = knowledge.askable()
    choices = listed([players[index].name for index in askable], "or")
    if not text:
        if len(askable) > 1:
            raise BadInput(f"Choose whom to ask: {choices}.")
        return askable[0]
    opponents = {index: each for index, each in enumerate(players) if index != knowledge.seat}
    named = _named(text, opponents)
    if len(named) != 1:
        problem = "could be more than one player" if named else "is not an opponent"
        raise BadInput(f"{quoted(text)} {problem}. Ask {choices}.")
    if named[0] not in askable:
        raise IllegalMove(f"{players[named[0]].name} has no cards. Ask {choices}.")
    return named[0]


def _named(text: str, players: dict[int, GoFishPlayer]) -> list[int]:
    """Give the players whose seat number `text` is, or else whose name or initial."""
    with suppress(BadInput):
        number = parse_number(text)
        return [index for index, player in players.items() if player.seat == number]
    names = {index: fold(player.name) for index, player in players.items()}
    whole = [index for index, name in names.items() if name == fold(text)]
    return whole or [index for index, name in names.items() if name[:1] == fold(text)]
