"""When the parts of a move come, counted in the beats of static/play.css."""

LAST_BEAT = 24


def deal_beats(cards: int) -> list[int]:
    """Give the beat of each card of a deal. A long one lands several cards at a time."""
    cards_a_beat = 1 + cards // (LAST_BEAT + 1)
    return [place // cards_a_beat for place in range(cards)]
