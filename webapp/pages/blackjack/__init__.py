"""/blackjack and the pages under it."""

from flask import Blueprint

from webapp.pages.blackjack.calculator import calculator
from webapp.pages.blackjack.chart import chart
from webapp.pages.blackjack.report import report
from webapp.pages.blackjack.rules import RulesPage
from webapp.pages.blackjack.table import TablePage
from webapp.pages.blackjack.train import TrainPage
from webapp.pages.common.doors import Door

blueprint = Blueprint("blackjack", __name__)

for page in (TablePage, RulesPage, TrainPage):
    page.serve(blueprint)
blueprint.get("/blackjack/chart")(chart)
blueprint.get("/blackjack/odds")(calculator)
blueprint.get("/blackjack/report")(report)

DOORS = (
    Door(
        "Play",
        "/blackjack",
        "Blackjack",
        "Blackjack",
        "The full game, by your rules, with an exact coach.",
        "AS KH",
        10,
    ),
    Door(
        "Learn",
        "/blackjack/train",
        "Trainer",
        "Blackjack trainer",
        "Drill strategy and counting until you make no mistakes.",
        "8C 8D",
        10,
    ),
    Door(
        "Learn",
        "/blackjack/chart",
        "Chart",
        "Strategy chart",
        "The best move and the house edge, for any rules.",
        "AH 7C",
        20,
    ),
    Door(
        "Learn",
        "/blackjack/odds",
        "Odds",
        "Odds calculator",
        "The exact value of every move, for any hand.",
        "TS 6H",
        30,
    ),
    Door(
        "Learn",
        "/blackjack/report",
        "Report",
        "Report card",
        "Your grades, and what was luck and what was not.",
        "AC AD",
        40,
    ),
)
