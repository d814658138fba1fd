"""/blackjack/report."""

from flask import Response

from webapp.coach.progress.report import MIN_ANSWERS, report_card
from webapp.pages.common.charts import share_points
from webapp.pages.common.templating import render
from webapp.saves.rows.progress import PROGRESS
from webapp.saves.rows.table import TABLE
from webapp.saves.store import store


def report() -> Response:
    """Show the report card."""
    card = report_card(store().get(TABLE), store().get(PROGRESS))
    points = share_points([share for _, share in card.trend.accuracy()])
    return render(
        "blackjack/report.html", report=card, accuracy_points=points, min_answers=MIN_ANSWERS
    )
