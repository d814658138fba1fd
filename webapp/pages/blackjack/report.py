"""/blackjack/report."""

from flask import Response

from webapp.coach.progress.report import report_card
from webapp.pages.blackjack.shared import SEAT
from webapp.pages.common.templating import render
from webapp.saves.store import store


def report() -> Response:
    """Show the report card."""
    return render("blackjack/report.html", report=report_card(store().peek(SEAT)))
