"""Who got which card in a solo game, in the ledger only.

The row `GAME-deck` has the deck in play, and the series `GAME-decks` those that were retired.
"""

from collections.abc import Iterable
from typing import Any

from webapp.rules import DeckSource
from webapp.rules.shuffling.deck_log import Dealing, DeckLog
from webapp.rules.shuffling.deck_records import MAX_RETIRED_DECKS, DeckRecord, NamedPhrase
from webapp.saves.slots import Change, Series, Slot


def read_deck_record(saved: dict[str, Any]) -> DeckRecord:
    """Undo `DeckRecord._asdict`, after JSON."""
    return DeckRecord(
        number=saved["number"],
        decks=saved["decks"],
        phrase=saved["phrase"],
        phrases=tuple([NamedPhrase(*phrase) for phrase in saved["phrases"]]),
        holders=tuple(saved["holders"]),
        rounds=tuple(saved["rounds"]),
        last_round=saved["last_round"],
    )


def deck_log_slot(game: str) -> Slot[DeckLog]:
    """Give the slot of a game's log, by the name of the game's own slot."""
    return Slot(f"{game}-deck", lambda source, settings: DeckLog(), _write_log, _read_log)


def retired_decks(game: str) -> Series[DeckRecord]:
    """Give the series of a game's last played decks."""
    return Series(f"{game}-decks", MAX_RETIRED_DECKS, DeckRecord._asdict, read_deck_record)


def deck_log_changes(game: str, log: DeckLog, dealings: Iterable[Dealing]) -> list[Change]:
    """Give the changes that add to a game's log, and move retired decks to its series."""
    changes = []
    for dealing in dealings:
        first = log.retired + 1
        log, retired = log.after(dealing)
        changes += [retired_decks(game).entry(*entry) for entry in enumerate(retired, first)]
    return [*changes, deck_log_slot(game).change(log)]


def _write_log(log: DeckLog) -> dict[str, Any]:
    records = [record._asdict() for record in log.records]
    return {"records": records, "rounds": log.rounds, "retired": log.retired}


def _read_log(row: dict[str, Any], source: DeckSource) -> DeckLog:
    return DeckLog(tuple(map(read_deck_record, row["records"])), row["rounds"], row["retired"])
