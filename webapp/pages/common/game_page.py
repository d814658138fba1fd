"""The one path of every game: load, check the form, apply, save, answer 303."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic

from flask import Blueprint, Response, request

from webapp.pages.common.forms import Form, check_move
from webapp.pages.common.templating import render, see_other
from webapp.rules import BadInput, Refusal
from webapp.saves.store import AnyGame, Slot, store


class GamePage(Generic[AnyGame]):
    """A page that shows a saved game and plays its moves.

    A subclass names its `path`, `slot` and `template`, and in `moves` the form of each move that
    it takes, or None for a move without fields. The template gets `view` and `step`.
    """

    path: ClassVar[str]
    template: ClassVar[str]
    moves: ClassVar[Mapping[str, type[Form] | None]]
    slot: Slot[AnyGame]

    @classmethod
    def serve(cls, blueprint: Blueprint) -> None:
        """Add the page to a blueprint."""
        blueprint.add_url_rule(cls.path, cls.__name__, cls()._respond, methods=["GET", "POST"])

    def context(self, game: AnyGame) -> dict[str, Any]:
        """Give what the template needs. It never gets the game, only what the player may know."""
        return {"view": game.view()}

    def form_step(self, game: AnyGame, step: int) -> int:
        """Give the number that this page's forms carry, which each of its moves must raise."""
        return step

    def opened(self, game: AnyGame) -> AnyGame:
        """Give the game as the query string asks to see it. That is saved only by a move."""
        return game

    def apply(self, game: AnyGame, move: str, details: dict[str, Any]) -> AnyGame:
        """Play a move with the values of its form."""
        return game.apply(move, **details)

    def onward(self, game: AnyGame, move: str, played: bool) -> Response:
        """Redirect after a move, or after a form from another step, which is not `played`."""
        return see_other(self.path)

    def _respond(self) -> Response:
        game, step = store().load(self.slot)
        form_step, refusal = self.form_step(game, step), None
        try:
            game = self.opened(game)
            if request.method == "POST":
                return self._play(game, step, form_step)
        except Refusal as reason:
            refusal = reason
        return render(self.template, refusal, step=form_step, **self.context(game))

    def _play(self, game: AnyGame, step: int, form_step: int) -> Response:
        move = request.form.get("move", "")
        if _sent_step() != form_step:
            return self.onward(game, move, played=False)
        after = self.apply(game, move, self._details(move))
        return self.onward(after, move, played=store().advance(self.slot, after, step))

    def _details(self, move: str) -> dict[str, Any]:
        check_move(move, self.moves)
        form = self.moves[move]
        return form.read() if form else {}


def _sent_step() -> int:
    step = request.form.get("step", type=int)
    if step is None:
        raise BadInput("The form did not say which step of the game it is from. Try again.")
    return step
