"""The one path of every game: load, check the form, apply, save, answer."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from flask import Response, request, url_for
from flask.views import MethodView

from webapp.pages.common.forms import Form, TextField, check_move
from webapp.pages.common.templating import render, see_other
from webapp.rules import BadInput, Refusal
from webapp.rules.game import Playable
from webapp.rules.shuffling.deck_log import Dealing
from webapp.saves.rows.decks import deck_log_changes, deck_log_slot
from webapp.saves.save import SavesUnavailable
from webapp.saves.slots import Change, Slot
from webapp.saves.store import store

AnyGame = TypeVar("AnyGame", bound=Playable[Any])

SWAP_HEADER = "X-Fairdeal-Swap"
"""Sent by the site's script, to get the next page at once in place of a redirect to it."""

_TRIES = 8
"""How often a move is tried when other tabs keep changing a row that it shares with them."""


class MoveForm(Form):
    """What every move sends: its name, and the step of the game that its page showed."""

    move = TextField()
    step = TextField()


class NotPlayedQuery(Form):
    """In the address after a form from another step: the step that the game was really at."""

    not_played = TextField()


class MoveForms(dict[str, Form]):
    """A page's forms by move. One that was not sent is built, blank, when a template asks."""

    def __init__(self, classes: Mapping[str, type[Form] | None]) -> None:
        self._classes = classes

    def __missing__(self, move: str) -> Form:
        self[move] = (self._classes[move] or Form).blank()
        return self[move]


class GamePage(MethodView, Generic[AnyGame]):
    """A page that shows a saved game and plays its moves.

    A subclass names its `slot` and `template`, and in `moves` the form of each move that it
    takes, or None for a move without fields. The template gets `view`, `step`, `forms` by move,
    and `query`, an instance of `query_form`.
    """

    template: ClassVar[str]
    moves: ClassVar[Mapping[str, type[Form] | None]]
    query_form: ClassVar[type[Form] | None] = None
    checks_step: ClassVar[bool] = True
    slot: Slot[Any]

    def __init__(self) -> None:
        self.forms = MoveForms(self.moves)
        self.query = self.query_form.from_query() if self.query_form else None

    def load(self) -> AnyGame:
        """Give the visitor's game. A subclass may put it together from more rows than its slot."""
        game: AnyGame = store().get(self.slot)
        return game

    def changes(self, game: AnyGame) -> list[Change]:
        """Give all that is stored, in one transaction, after the move that led to `game`."""
        return [self.slot.change(game)]

    def dealings(self, before: AnyGame, after: AnyGame) -> list[Dealing]:
        """Say who got which card in a move, so that /verify can find and mark its decks."""
        return []

    def context(self, game: AnyGame) -> dict[str, Any]:
        """Give what the template needs. It never gets the game, only what the player may know."""
        return {"view": game.view()}

    def form_step(self, game: AnyGame, step: int) -> int:
        """Give the number that this page's forms carry, which each of its moves must raise."""
        return step

    def apply_query(self, game: AnyGame, values: dict[str, Any]) -> AnyGame:
        """Give the game as the query string asks to see it. That is saved only by a move."""
        return game

    def apply(self, game: AnyGame, move: str, values: dict[str, Any]) -> AnyGame:
        """Play a move with the values of its form."""
        return game.apply(move, **values)

    def redirect_after(self, game: AnyGame, move: str) -> str:
        """Give the address to go to after a move: this page's, unless a subclass says otherwise."""
        return self.url()

    def is_repeat(self, game: AnyGame, move: str) -> bool:
        """Say whether a move from another step asks for what is already so, and needs no notice."""
        return False

    def progress_summary(self, game: AnyGame) -> str | None:
        """Say in a few words how a game in progress stands, for the lobby to offer to resume it."""
        return None

    def url(self, **query: Any) -> str:
        """Give this page's address."""
        return url_for(str(request.endpoint), **query)

    def get(self) -> Response:
        """Show the game."""
        game, form_step = self._load_with_step()
        try:
            game = self._with_query(game)
        except Refusal as refusal:
            return self._render(game, form_step, refusal)
        # The notice names its step, so that a reload after later moves does not bring it back.
        not_played = bool(request.args) and (
            NotPlayedQuery.from_query().not_played.typed == str(form_step)
        )
        return self._render(game, form_step, not_played=not_played)

    def post(self) -> Response:
        """Play a move, unless it is refused or its form is from another step."""
        for _ in range(_TRIES):
            game, form_step = self._load_with_step()
            try:
                move, sent_step = read_move()
                if self.checks_step and sent_step != form_step:
                    return self._answer_not_played(move)
                game = self._with_query(game)
                after = self.apply(game, move, self._read_form(move))
            except Refusal as refusal:
                return self._render(game, form_step, refusal)
            if store().commit(self.changes(after) + self._deck_changes(game, after)):
                return self._answer_played(after, move)
        raise SavesUnavailable(f"A move lost {_TRIES} races for its rows.")

    def _load_with_step(self) -> tuple[AnyGame, int]:
        store().player()  # a first visitor's opening must still be theirs at the next request
        game = self.load()
        return game, self.form_step(game, store().step(self.slot))

    def _deck_changes(self, before: AnyGame, after: AnyGame) -> list[Change]:
        dealings = [it for it in self.dealings(before, after) if it.changes_log]
        if not dealings:
            return []
        return deck_log_changes(
            self.slot.name, store().get(deck_log_slot(self.slot.name)), dealings
        )

    def _answer_played(self, game: AnyGame, move: str) -> Response:
        address = self.redirect_after(game, move)
        if SWAP_HEADER in request.headers and address == self.url():
            return self._swap(game, self.form_step(game, store().step(self.slot)), address)
        return see_other(address)

    def _with_query(self, game: AnyGame) -> AnyGame:
        return self.apply_query(game, self.query.read()) if self.query else game

    def _read_form(self, move: str) -> dict[str, Any]:
        check_move(move, self.moves)
        form = self.moves[move]
        if form is None:
            return {}
        self.forms[move] = form.from_post()
        return self.forms[move].read()

    def _answer_not_played(self, move: str) -> Response:
        store().mend_cookie()
        game, form_step = self._load_with_step()
        if self.is_repeat(game, move):
            return see_other(self.redirect_after(game, move))
        if SWAP_HEADER in request.headers:
            return self._swap(game, form_step, self.url(), not_played=True)
        return see_other(self.url(not_played=form_step))

    def _swap(self, game: AnyGame, step: int, address: str, not_played: bool = False) -> Response:
        """Answer with what a GET of `address` would give, and say that it is that page."""
        self.forms = MoveForms(self.moves)
        self.query = self.query_form.blank() if self.query_form else None
        response = self._render(game, step, not_played=not_played)
        response.headers["Content-Location"] = address
        return response

    def _render(
        self, game: AnyGame, step: int, refusal: Refusal | None = None, not_played: bool = False
    ) -> Response:
        context = self.context(game)
        return render(
            self.template,
            refusal,
            step=step,
            forms=self.forms,
            query=self.query,
            not_played=not_played,
            **context,
        )


def read_move() -> tuple[str, int]:
    """Give the name and the step of the move that was sent."""
    sent = MoveForm.from_post().read()
    try:
        return sent.get("move", ""), int(sent["step"])
    except (KeyError, ValueError):
        raise BadInput(
            "The form did not say which step of the game it is from. Try again."
        ) from None
