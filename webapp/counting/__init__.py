"""What a card counter needs, for any table and any count: index plays, simulations and risk."""

from webapp.counting.correlations import (
    betting_correlation,
    effects_of_removal,
    insurance_correlation,
)
from webapp.counting.indices.search import index_plays
from webapp.counting.outlook import Outlook
from webapp.counting.ramps import Ramp
from webapp.counting.results import CountResult, Simulation
from webapp.counting.simulator.running import simulate
from webapp.counting.strategy import IndexPlay, Strategy
from webapp.counting.tags import Tags

__all__ = [
    "CountResult",
    "IndexPlay",
    "Outlook",
    "Ramp",
    "Simulation",
    "Strategy",
    "Tags",
    "betting_correlation",
    "effects_of_removal",
    "index_plays",
    "insurance_correlation",
    "simulate",
]
