"""/bridge and /bridge.pbn: practice deals that follow from their address."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any

from flask import Blueprint, Response, request

from webapp.pages.common.doors import Door
from webapp.pages.common.forms import Form, Text
from webapp.pages.common.limits import heavy
from webapp.pages.common.templating import address, render, see_other
from webapp.rules import Refusal
from webapp.rules.bridge import Board, GaveUp, Lesson, Seat, Shape, Vulnerable, write_pbn
from webapp.rules.bridge.board import VIEWS, parse_view
from webapp.rules.bridge.dealing.conditions import ALL_HANDS
from webapp.rules.bridge.dealing.lesson import DEFAULT_BOARDS, FIELDS, MAX_BOARDS
from webapp.rules.bridge.dealing.presets import PRESETS, preset_name
from webapp.rules.bridge.hands import SUITS, high_card_points, holdings
from webapp.rules.errors import for_field

blueprint = Blueprint("bridge", __name__)

DOORS = (
    Door(
        "Deal",
        "/bridge",
        "Bridge",
        "Bridge deals",
        "Practice boards for any lesson, to send to a class or print.",
        "AS KS QS",
        5,
    ),
)

DIAGRAMS = {"seats": tuple(Seat), "holdings": holdings, "points": high_card_points}
"""What templates/bridge/boards.html draws with."""

PBN_TYPE = "application/x-pbn"
MAX_SEED_LENGTH = 2_000

_KEPT_BY_PRESETS = ("boards", "seat", "dealer", "vulnerable", "show")
_CHOICES = {
    "seat": {seat: seat.label for seat in Seat},
    "side": {side: side.label for side in Vulnerable},
    "shape": {shape: shape.capitalize() for shape in Shape},
    "show": VIEWS,
}


class LessonForm(Form):
    """A seed, how many of its boards to deal, the hands to show, and the fields of a lesson."""

    seed = Text(limit=MAX_SEED_LENGTH)
    boards = Text()
    show = Text()


for _name in FIELDS:
    setattr(LessonForm, _name, Text())


@blueprint.get("/bridge")
def diagrams() -> Response:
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
        form = {name: text for name, text in LessonForm.read().items() if text.strip()}
        if "seed" not in form:
            return see_other(request.path.rstrip("/"), seed=secrets.token_hex(5), **form)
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


def _page(form: Mapping[str, str], boards: list[Board], **context: Any) -> Response:
    def link(path: str = "/bridge", **changes: object) -> str:
        return address(path, **{name: it for name, it in {**form, **changes}.items() if it})

    kept = {name: form[name] for name in _KEPT_BY_PRESETS if name in form}
    return render(
        "bridge/index.html",
        boards=boards,
        link=link,
        presets={name: address("/bridge", **fields, **kept) for name, fields in PRESETS.items()},
        preset_name=preset_name,
        choices=_CHOICES,
        suits=SUITS,
        limits={"boards": MAX_BOARDS, "usual": DEFAULT_BOARDS, "hands": ALL_HANDS},
        diagrams=DIAGRAMS,
        **context,
    )
