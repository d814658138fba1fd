"""The row `blackjack`, in the cookie: the solo table and its aids."""

from typing import Any

from webapp.coach.table.aids import Aids
from webapp.coach.table.feedback import BetFeedback, Feedback
from webapp.coach.table.state import CoachedTable
from webapp.rules import DeckSource
from webapp.rules.blackjack import Blackjack, CountingSystem
from webapp.saves.slots import Slot
from webapp.settings import Settings

_SWITCHES = ("show_feedback", "show_odds", "show_count", "ask_count")


def _opening(source: DeckSource, settings: Settings) -> CoachedTable:
    return CoachedTable.start(source, settings.bankroll, settings.blackjack_rules)


def _write(table: CoachedTable) -> dict[str, Any]:
    return {
        "game": table.game.snapshot(),
        "aids": [name for name in _SWITCHES if getattr(table.aids, name)],
        "system": table.aids.system,
        # The step of the table's forms. A row that began in format 1 has a higher step of its
        # own, because that also counted answers in the drills.
        "turn": table.turn,
        "hinted": table.hinted,
        "count_due": table.count_due,
        # In the order of its fields, whose names the cookie has no room for.
        "feedback": table.feedback,
        **({"bet_feedback": table.bet_feedback._asdict()} if table.bet_feedback else {}),
        "said_count": table.said_count,
    }


def _read(row: dict[str, Any], source: DeckSource) -> CoachedTable:
    switches: dict[str, Any] = {name: name in row["aids"] for name in _SWITCHES}
    return CoachedTable(
        game=Blackjack.restore(row["game"], source),
        aids=Aids(**switches, system=CountingSystem(row["system"])),
        turn=row["turn"],
        hinted=row["hinted"],
        count_due=row["count_due"],
        feedback=row["feedback"] and Feedback(*row["feedback"]),
        bet_feedback=BetFeedback(**row["bet_feedback"]) if "bet_feedback" in row else None,
        said_count=row["said_count"],
    )


TABLE = Slot("blackjack", _opening, _write, _read)
