"""/saved-games: carrying a player's games to another device, and erasing them."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, url_for
from flask.views import MethodView

from webapp.pages.common.forms import Form, TextField, check_move
from webapp.pages.common.qr import qr_svg
from webapp.pages.common.templating import render, see_other
from webapp.rules import BadInput, IllegalMove, Refusal
from webapp.saves.rooms import NoSuchRoom, StaleMove, room_store
from webapp.saves.rows.progress import PROGRESS
from webapp.saves.store import store
from webapp.saves.transfer import LINK_LIFETIME, make_link, read_link, use_link

blueprint = Blueprint("saved_games", __name__, url_prefix="/saved-games")

_MINUTES = LINK_LIFETIME.seconds // 60
_DEAD_LINK = (
    f"This link does not work. A link lasts {_MINUTES} minutes and works once, and a newer one "
    "replaces it. Make another on the device that has your games."
)


class LinkForm(Form):
    """A link's token, in an address or a form, and the button that was pressed."""

    link = TextField(parse=str.strip)
    move = TextField()


class DoneQuery(Form):
    """In the address after a move: `erased` or `received`."""

    done = TextField()


class SavedGamesPage(MethodView):
    """What is stored, with the buttons that carry it elsewhere and erase it."""

    def get(self) -> Response:
        """Show the page, with the link in the address if it is this player's and still works."""
        token = LinkForm.from_query().link.typed or ""
        save = read_link(store().ledger, token)
        if save and save.player == store().known_player():
            address = url_for(".receive", link=token, _external=True)
            return self._render(address=address, qr=qr_svg(address))
        return self._render(link_is_dead=bool(token), done=DoneQuery.from_query().done.typed)

    def post(self) -> Response:
        """Make a link, or erase everything."""
        try:
            move = LinkForm.from_post().read().get("move", "")
            check_move(move, ("link", "erase"))
        except Refusal as refusal:
            return self._render(refusal)
        if move == "link":
            return see_other(url_for(".index", link=make_link(store().ledger, store().export())))
        _leave_rooms(store().player())
        store().erase()
        return see_other(url_for(".index", done="erased"))

    def _render(self, refusal: Refusal | None = None, **context: Any) -> Response:
        return render("saved_games/index.html", refusal, minutes=_MINUTES, **context)


class ReceivePage(MethodView):
    """Where a link leads. It asks first, so that a preview of the link does not use it up."""

    def get(self) -> Response:
        """Ask whether to take the games, and say what they would replace."""
        token = (LinkForm.from_query().link.typed or "").strip()
        save = read_link(store().ledger, token)
        if save is None:
            return render("saved_games/receive.html", BadInput(_DEAD_LINK))
        return render(
            "saved_games/receive.html",
            token=token,
            is_same_player=save.player == store().known_player(),
            has_played=store().has_played(),
            rounds=store().get(PROGRESS).record.rounds,
        )

    def post(self) -> Response:
        """Become the player that the link is for."""
        save = use_link(store().ledger, (LinkForm.from_post().link.typed or "").strip())
        if save is None:
            return render("saved_games/receive.html", BadInput(_DEAD_LINK))
        store().become(save)
        return see_other(url_for(".index", done="received"))


def _leave_rooms(player: str) -> None:
    for room in room_store().rooms_of(player):
        seat = room.seat_of(player)
        with suppress(IllegalMove, NoSuchRoom, StaleMove):  # it closed, or they left, just now
            room_store().move(room.code, player, "leave", seat and seat.step)


blueprint.add_url_rule("", view_func=SavedGamesPage.as_view("index"))
blueprint.add_url_rule("/receive", view_func=ReceivePage.as_view("receive"))
