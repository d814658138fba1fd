"""What every template can use, and the one way to render a page or go to one."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any
from urllib.parse import quote, urlencode

from flask import Flask, Response, current_app, render_template, request

from webapp import __version__
from webapp.pages.common.doors import WINGS, Door
from webapp.rules import Refusal
from webapp.rules.blackjack.counting import format_count
from webapp.rules.cards.card import parse_cards
from webapp.rules.text.money import format_money
from webapp.rules.text.sentences import counted
from webapp.settings import Settings

DISPLAY_COOKIE = "fairdeal_display"
DISPLAY_CHOICES = ("four-colour", "no-keys")


def install(app: Flask, settings: Settings, doors: Iterable[Door]) -> None:
    """Give templates their filters and constants."""
    doors = sorted(doors, key=lambda door: (WINGS.index(door.wing), door.place, door.label))
    jinja = app.jinja_env
    # A plain dict in place of Jinja's ChainMap, which it would copy slowly for each import.
    jinja.make_globals = lambda d: {**jinja.globals, **(d or {})}  # type: ignore[method-assign]
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(
        cached=cached,
        money=format_money,
        counted=counted,
        cards=parse_cards,
        percent=percent,
        tally=format_count,
    )
    jinja.globals.update(
        version=__version__,
        about=settings.about,
        stacked=bool(settings.stacked_cards),
        doors=doors,
        wings=WINGS,
        menu=[*((door.label, door.path) for door in doors), ("Display", "/display")],
    )


def cached(macro: Callable[..., str]) -> Callable[..., str]:
    """Remember what a macro gives. It must depend on its arguments alone, never the session."""
    return lru_cache(maxsize=512, typed=True)(macro)


def percent(share: float, digits: int = 0) -> str:
    """Write a share as a percentage, with a true minus sign and no negative zero."""
    return f"{float(share):z.{digits}%}".replace("-", "−")


def address(path: str, **query: Any) -> str:
    """Give the address of one of the site's paths, under whatever prefix it is served."""
    prefix = quote(request.script_root)
    return f"{prefix}{path}?{urlencode(query)}" if query else prefix + path


def see_other(path: str, **query: Any) -> Response:
    """Answer 303 with one of the site's paths."""
    return current_app.response_class(status=303, headers={"Location": address(path, **query)})


def display() -> list[str]:
    """Give the display choices that this browser has made."""
    chosen = request.cookies.get(DISPLAY_COOKIE, "").split(".")
    return [choice for choice in DISPLAY_CHOICES if choice in chosen]


def render(template: str, refusal: Refusal | None = None, **context: Any) -> Response:
    """Render a page: with 422 and the reason if there is a `refusal`.

    Templates also get `root`, the prefix of every address, and `typed`, what was sent in the
    query string or in a refused form.
    """
    typed = request.form if refusal and request.method == "POST" else request.args
    page = render_template(
        template,
        root=address(""),
        path=request.url_rule and request.url_rule.rule,
        display=display(),
        refusal=refusal,
        typed=typed,
        **context,
    )
    return current_app.response_class(page, 422 if refusal else 200)
