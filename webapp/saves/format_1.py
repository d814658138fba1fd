"""The upgrade from format 1, whose row `blackjack` also held the drills and the progress."""

import json
from typing import Any

from webapp.coach.spots import SPOTS
from webapp.saves.save import Row, encode

_AIDS = ("show_feedback", "show_odds", "show_count", "ask_count")
_RECORD = ("results", "net_cents", "mistakes", "rebuys", "stride", "line_cents")
_SKILLS = ("hard", "soft", "pairs", "surrender", "insurance", "running", "true")
_QUESTION = ("cards", "before", "half_decks")


def split_blackjack(row: Row) -> dict[str, Row]:
    """Give the rows `blackjack`, `drills` and `progress` of format 2.

    Open forms carry `turn` at the table and `drill_turn` in the drills, so both carry on.
    """
    game, aids, record, skills, drills, turn, drill_turn, hinted, count_due, feedback, said = (
        json.loads(row.snapshot)
    )
    *switches, system = aids
    table = {
        "game": game,
        "aids": [name for name, on in zip(_AIDS, switches, strict=True) if on],
        "system": system,
        "turn": turn,
        "hinted": bool(hinted),
        "count_due": bool(count_due),
        "feedback": feedback or None,
        "said_count": said,
    }
    return {
        "blackjack": Row(row.step, encode(table), 2),
        "drills": Row(drill_turn, encode(_drills(*drills)), 2),
        "progress": Row(row.step, encode(_progress(record, *skills)), 2),
    }


def _drills(topic: str, number: int, streak: int, miss: Any, asked: list[Any]) -> dict[str, Any]:
    question = _named(_QUESTION, asked)
    return {"topic": topic, "number": number, "streak": streak, "miss": miss, "question": question}


def _progress(
    record: list[Any], right: list[int], tried: list[int], weak: list[int]
) -> dict[str, Any]:
    scores = zip(_SKILLS, right, tried, strict=True)
    return {
        **dict(zip(_RECORD, record, strict=True)),
        "scores": {
            skill: {"right": hits, "tries": tries} for skill, hits, tries in scores if tries
        },
        # From the right: two digits of misses, one of the streak, and the place in SPOTS.
        "weak": [
            {
                **SPOTS[number // 1000]._asdict(),
                "misses": number % 100,
                "streak": number // 100 % 10,
            }
            for number in weak
        ],
    }


def _named(names: tuple[str, ...], values: list[Any]) -> dict[str, Any] | None:
    return dict(zip(names, values, strict=True)) if values else None
