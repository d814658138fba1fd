"""Forms gather what was typed and bound its size. What it means is for the rules to say."""

from collections.abc import Collection
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from wtforms import Field

from webapp.rules import BadInput, IllegalMove
from webapp.rules.errors import for_field, quoted
from webapp.rules.text.parsing import parse_flag

MAX_FIELD_LENGTH = 200


class Text(Field):
    """Text of at most `limit` characters. Its data is None when the field was not sent."""

    def __init__(self, limit: int = MAX_FIELD_LENGTH, **options: Any) -> None:
        super().__init__(**options)
        self.limit = limit

    def pre_validate(self, form: Any) -> None:
        """Refuse text past the limit."""
        if self.data and len(self.data) > self.limit:
            raise BadInput(f"That is too long: the limit here is {self.limit:,} characters.")


class Tick(Field):
    """A checkbox, which a browser sends only when it is ticked."""

    def pre_validate(self, form: Any) -> None:
        """Turn what was sent into true or false."""
        self.data = bool(self.data) and parse_flag(self.data, "A checkbox")


class Form(FlaskForm):
    """The base of every form, sent by POST or in a query string."""

    class Meta:
        """CSRFProtect has checked every POST before a form is built."""

        csrf = False

    @classmethod
    def read(cls) -> dict[str, Any]:
        """Give the values that this request sent, by name, or raise `BadInput`."""
        form = cls(formdata=request.form if request.method == "POST" else request.args)
        for field in form:
            with for_field(field.name):
                field.validate(form)
        return {field.name: field.data for field in form if field.data is not None}


def check_move(move: str, offered: Collection[str]) -> None:
    """Raise `IllegalMove` unless the move that was sent is one that the page takes."""
    if move not in offered:
        raise IllegalMove(f"{quoted(move)} is not a move here." if move else "Choose a move.")
