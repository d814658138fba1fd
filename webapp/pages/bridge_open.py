"""/bridge/open: the boards of a PBN file, or of pasted text."""

import base64
from typing import Any

from flask import Blueprint, Response, request

from webapp.pages.bridge import DIAGRAMS, PBN_TYPE
from webapp.pages.common.forms import FileField, Form, TextAreaField
from webapp.pages.common.limits import heavy, takes_uploads
from webapp.pages.common.templating import render
from webapp.rules import BadInput, Refusal
from webapp.rules.bridge import read_pbn, write_pbn
from webapp.rules.bridge.files.decoding import plain_text
from webapp.rules.bridge.files.reading import MAX_BYTES, MAX_FILE_BOARDS, NO_BOARDS
from webapp.rules.errors import for_field

blueprint = Blueprint("bridge_open", __name__)


class OpenForm(Form):
    """A file, or pasted text."""

    file = FileField("A PBN file")
    text = TextAreaField(
        "Or paste PBN, or one hand",
        description="A hand can be ♠AKQ2 ♥J93 ♦T8 ♣7654, AKQ2.J93.T8.7654, "
        "or four lines such as S: A K Q 2. A dash is a void.",
    )


@blueprint.route("/bridge/open", methods=["GET", "POST"])
@takes_uploads
def index() -> Response:
    """Ask for a file or text, or show its boards. Nothing is saved."""
    return _opened() if request.method == "POST" else _page()


@heavy
def _opened() -> Response:
    upload, text = request.files.get("file"), request.form.get("text", "")
    data = upload.read(MAX_BYTES + 1) if upload is not None else b""
    field = "file" if upload or data else "text"
    try:
        with for_field(field):
            reading = read_pbn(data if field == "file" else text)
    except Refusal as refusal:
        return _page(refusal)
    notes = list(reading.notes)
    if field == "file" and text.strip():
        notes.insert(0, "The file was read, and the pasted text was not.")
    if not reading.boards:
        reason, *others = reading.problems or [NO_BOARDS]
        return _page(BadInput(reason, field), pasted=plain_text(text), problems=others, notes=notes)
    export = write_pbn(reading.boards)
    return _page(
        pasted=plain_text(text),
        boards=reading.boards,
        problems=reading.problems,
        notes=[*notes, *export.notes],
        # The link holds the file itself, so nothing is kept here or sent a second time.
        export=f"data:{PBN_TYPE};base64,{base64.b64encode(export.data).decode()}",
    )


def _page(refusal: Refusal | None = None, **context: Any) -> Response:
    return render(
        "bridge/open.html",
        refusal,
        form=OpenForm.blank(),
        max_boards=MAX_FILE_BOARDS,
        diagrams=DIAGRAMS,
        **context,
    )
