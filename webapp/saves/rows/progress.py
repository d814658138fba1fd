"""The row `progress`, in the ledger only: what the report card is made from."""

from typing import Any

from webapp.coach.progress.record import Record
from webapp.coach.progress.skills import Score, Skills, Weakness
from webapp.coach.progress.state import Progress
from webapp.coach.spots import Spot
from webapp.rules import DeckSource
from webapp.saves.slots import Slot


def _write(progress: Progress) -> dict[str, Any]:
    record, skills = progress.record, progress.skills
    return {
        "results": record.results,
        "net_cents": record.net_cents,
        "mistakes": record.mistakes,
        "rebuys": record.rebuys,
        "stride": record.stride,
        "line_cents": record.line_cents,
        "scores": {skill: score._asdict() for skill, score in skills.tried.items()},
        "weak": [
            {**each.spot._asdict(), "misses": each.misses, "streak": each.streak}
            for each in skills.weak
        ],
    }


def _read(row: dict[str, Any], source: DeckSource) -> Progress:
    record = Record(
        results=tuple(row["results"]),
        net_cents=row["net_cents"],
        mistakes=row["mistakes"],
        rebuys=row["rebuys"],
        stride=row["stride"],
        line_cents=tuple(row["line_cents"]),
    )
    weak = [
        Weakness(Spot(each["hand"], each["upcard"], each["long"]), each["misses"], each["streak"])
        for each in row["weak"]
    ]
    tried = {skill: Score(**score) for skill, score in row["scores"].items()}
    return Progress(record, Skills(tried, tuple(weak)))


PROGRESS = Slot("progress", lambda source, settings: Progress(), _write, _read)
