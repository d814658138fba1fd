"""Rooms played at random by a crowd that comes, goes and dawdles."""

import json
import random

import pytest

from tests.rooms.tables import Party
from webapp.rooms.state import MAX_TRANSCRIPT_LINES
from webapp.rules import IllegalMove
from webapp.rules.blackjack import Rules
from webapp.saves.room_row import write_room

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
WEIGHTS = {"close": 0, "leave": 0.02, "remove": 0.03, "shuffle": 0.03, "save": 0.01, "lock": 0.01}
WEIGHTS |= {"cut": 0.05, "add_computer": 0.03, "join": 0.1, "sit_out": 0.1, "skip": 0.2, "hit": 3}


def details_for(view, name, move, rng):
    match move:
        case "join":
            return {"name": name}
        case "cut":
            return {"phrase": f"{rng.random()}"}
        case "remove":
            return {"seat": rng.choice([seat.number for seat in view.seats if not seat.is_host])}
        case "save" if view.game == "blackjack" and "shuffle" in view.legal:
            return {"rules": Rules(decks=rng.choice((1, 2)), penetration=0.9)}
        case "bet":
            return {"amount": min(rng.choice((1, 10, 50)), int(view.table.you.money))}
        case "ask":
            return {
                "rank": rng.choice(view.table.ranks),
                "opponent": rng.choice(view.table.askable),
            }
        case "guess":
            return {"guess": rng.choice(("higher", "lower"))}
    return {}


def play_at_random(game, seed, moves):
    rng = random.Random(seed)
    party = Party(game, rules=Rules(decks=1, penetration=0.9), root=b"%d" % seed)
    for _ in range(moves):
        waited_for = party.waited_for
        name = rng.choice(waited_for if waited_for and rng.random() < 0.6 else NAMES)
        view = party.wait(rng.choice((1, 1, 1, 31))).view(name)
        refused = rng.choice(list(view.refusals))
        with pytest.raises(IllegalMove) as refusal:
            party.play(name, refused)
        assert str(refusal.value) == view.refusals[refused]
        last_person = sum(not seat.is_computer for seat in view.seats) == 1
        legal = [move for move in view.legal if not (move == "leave" and last_person)]
        move = rng.choices([None, *legal], [0.3, *[WEIGHTS.get(each, 1) for each in legal]])[0]
        if move:
            party.play(name, move, **details_for(view, name, move, rng))
            assert party.room.version == view.version + 1
            assert move == "join" or party.is_stale(name, move, view.step)
            yield party


def check(party):
    room, view = party.room, party.view()
    assert room.game.seats == tuple(seat.number for seat in room.seats)
    present = [seat for seat in room.seats if seat.is_present]
    assert bool(party.waited_for) == bool(present)
    assert room.seat(room.host) in (present or room.seats)
    assert not room.seat(room.host).is_computer
    assert len(room.transcript) <= MAX_TRANSCRIPT_LINES
    assert len(json.dumps(write_room(room))) < 16_000

    shown = repr(view)
    assert "id-" not in shown
    live = room.kind.deck(room.game)
    assert live.source.seed(live.number).hex() not in shown
    record = room.decks[-1]
    assert sum(map(len, record.rounds)) == 2 * live.position
    for deck in view.retired[:1]:
        assert None not in [card.place for card in deck.dealt()]


@pytest.mark.parametrize(
    ("seed", "moves"), [(0, 400), *[pytest.param(s, 2000, marks=pytest.mark.slow) for s in (1, 2)]]
)
@pytest.mark.parametrize("game", ["blackjack", "gofish", "hilo"])
def test_a_room_never_sticks_leaks_or_grows(game, seed, moves):
    for party in play_at_random(game, seed, moves):
        check(party)
    assert party.room.decks[-1].number > 0
