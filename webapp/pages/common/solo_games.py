"""The solo games of this site, for the pages that list them all."""

from collections.abc import Iterator
from typing import Any

from flask import current_app

from webapp.pages.common.game_page import GamePage
from webapp.pages.common.offered import offered_sections
from webapp.pages.navigation import NavLink
from webapp.saves.store import store


def solo_games() -> Iterator[tuple[NavLink, GamePage[Any]]]:
    """Give the link and the page of each offered game in the section "play"."""
    for section in offered_sections(current_app, store().settings):
        for link in section.links if section.name == "play" else ():
            page = getattr(current_app.view_functions[link.endpoint], "view_class", object)()
            if isinstance(page, GamePage):
                yield link, page
