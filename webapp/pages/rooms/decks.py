"""/rooms/CODE/decks/COMMITMENT: a retired deck, with who cut it and who got each card."""

from itertools import groupby
from operator import attrgetter

from flask import Response, abort

from webapp.pages.common.templating import render
from webapp.pages.rooms.addresses import read_code
from webapp.rooms.decks import MAX_RETIRED_DECKS
from webapp.rooms.view import view_room
from webapp.saves.rooms import room_store


def show_deck(code: str, commitment: str) -> Response:
    """Set the cards that the room dealt beside the order that the deck's seed gives."""
    rooms = room_store()
    view = view_room(rooms.load(read_code(code)), None, rooms.now())
    retired = next((it for it in view.retired if it.commitment == commitment), None)
    if retired is None:
        abort(
            410, f"A room shows a deck once it is retired, and keeps its last {MAX_RETIRED_DECKS}."
        )
    dealt = retired.dealt()
    return render(
        "rooms/deck.html",
        view=view,
        retired=retired,
        rounds=[list(cards) for _, cards in groupby(dealt, attrgetter("round"))],
        dealt=len(dealt),
        misplaced=sum(card.place is None for card in dealt),
    )
