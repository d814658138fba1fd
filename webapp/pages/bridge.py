"""/bridge and /bridge.pbn: practice deals that follow from their address."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any

from flask import Blueprint, Response, request, url_for

from webapp.pages.common.forms import Form, SelectField, TextField
from webapp.pages.common.limits import heavy
from webapp.pages.common.templating import render, see_other
from webapp.rules import Refusal
from webapp.rules.bridge import Board, GaveUp, Lesson, Seat, Shape, Vulnerable, write_pbn
from webapp.rules.bridge.board import VIEWS, parse_view
from webapp.rules.bridge.dealing.conditions import ALL_HANDS
from webapp.rules.bridge.dealing.lesson import DEFAULT_BOARDS, FIELDS, MAX_BOARDS
from webapp.rules.bridge.dealing.presets import PRESETS, preset_name
from webapp.rules.bridge.hands import SUITS, high_card_points, holdings
from webapp.rules.errors import for_field

blueprint = Blueprint("bridge", __name__)

DIAGRAMS = {"seats": tuple(Seat), "holdings": holdings, "points": high_card_points}
"""What templates/bridge/boards.html draws with."""

PBN_TYPE = "application/x-pbn"
MAX_SEED_LENGTH = 2_000

_KEPT_BY_PRESETS = ("boards", "seat", "dealer", "vulnerable", "show")
_SEATS = {seat: seat.label for seat in Seat}
_SHAPES = {shape: shape.capitalize() for shape in Shape}
_CHOICES: dict[str, Mapping[Any, str]] = {
    "seat": _SEATS,
    "dealer": {"": "By board", **_SEATS},
    "vulnerable": {"": "By board", **{side: side.label for side in Vulnerable}},
    "shape": _SHAPES,
    "partner_shape": _SHAPES,
}


class LessonForm(Form):
    """A seed, how many of its boards to deal, the hands to show, and the fields of a lesson."""

    seed = TextField(limit=MAX_SEED_LENGTH)
    boards = TextField(inputmode="numeric")
    show = SelectField(choices=VIEWS)


for _name in FIELDS:
    setattr(
        LessonForm,
        _name,
        SelectField(choices=_CHOICES[_name])
        if _name in _CHOICES
        else TextField(inputmode="numeric" if _name.endswith("hcp") else "text"),
    )


@blueprint.get("/bridge")
def index() -> Response:
    """Show the boards."""
    return _deal(_page)


@blueprint.get("/bridge.pbn")
def download() -> Response:
    """Give the same boards as a file."""
    return _deal(
        lambda _, boards, **__: Response(
            write_pbn(boards).data,
            content_type=f"{PBN_TYPE}; charset=ISO-8859-1",
            headers={"Content-Disposition": "attachment; filename=boards.pbn"},
        )
    )


@heavy
def _deal(answer: Callable[..., Response]) -> Response:
    form: dict[str, str] = {}
    try:
        form = {name: text for name, text in LessonForm.from_query().read().items() if text.strip()}
        if "seed" not in form:
            return see_other(_url(str(request.endpoint), {"seed": secrets.token_hex(5), **form}))
        with for_field("show"):
            show = parse_view(form.get("show", "all"))
        lesson = Lesson.parse(form)
        boards = lesson.boards(form["seed"], form.get("boards", DEFAULT_BOARDS))
    except GaveUp as gave_up:
        found = [board.showing(show) for board in gave_up.found]
        return _page(form, found, lesson=lesson, show=show, refusal=gave_up)
    except Refusal as refusal:
        return _page(form, [], refusal=refusal)
    return answer(form, [board.showing(show) for board in boards], lesson=lesson, show=show)


def _url(endpoint: str, query: Mapping[str, Any]) -> str:
    return url_for(endpoint, **query)


def _page(form: Mapping[str, str], boards: list[Board], **context: Any) -> Response:
    def link(endpoint: str = "bridge.index", **changes: object) -> str:
        return _url(endpoint, {name: it for name, it in {**form, **changes}.items() if it})

    kept = {name: form[name] for name in _KEPT_BY_PRESETS if name in form}
    return render(
        "bridge/index.html",
        boards=boards,
        link=link,
        presets={
            name: _url("bridge.index", {**fields, **kept}) for name, fields in PRESETS.items()
        },
        preset_name=preset_name,
        form=LessonForm.from_query(),
        blank=LessonForm.blank(),
        suits=SUITS,
        limits={"boards": MAX_BOARDS, "usual": DEFAULT_BOARDS, "hands": ALL_HANDS},
        diagrams=DIAGRAMS,
        **context,
    )
