"""The row `drills`, in the ledger only: the topic and the question on show."""

from typing import Any

from webapp.coach.drills.questions import DrillQuestion
from webapp.coach.drills.state import Drills
from webapp.rules import DeckSource
from webapp.rules.cards.card import pack, unpack
from webapp.saves.slots import Slot


def _write(drills: Drills) -> dict[str, Any]:
    asked = drills.asked
    return {
        "topic": drills.topic,
        "number": drills.number,
        "streak": drills.streak,
        "miss": drills.miss,
        "remark": drills.remark,
        "question": asked
        and {"cards": pack(asked.cards), "before": asked.before, "half_decks": asked.half_decks},
    }


def _read(row: dict[str, Any], source: DeckSource) -> Drills:
    asked = row["question"]
    return Drills(
        topic=row["topic"],
        number=row["number"],
        streak=row["streak"],
        miss=row["miss"],
        remark=row.get("remark", ""),
        asked=asked and DrillQuestion(unpack(asked["cards"]), asked["before"], asked["half_decks"]),
    )


DRILLS = Slot("drills", lambda source, settings: Drills(), _write, _read)
