"""The row `goal`, in the ledger only: the index plays and the ramp that a player is graded by."""

from webapp.coach.goal import Goal
from webapp.saves.slots import Slot

GOAL = Slot(
    "goal",
    lambda source, settings: Goal(),
    lambda goal: {"plays": goal.plays, "ramp": goal.ramp, "ramp_system": goal.ramp_system},
    lambda row, source: Goal(row["plays"], row["ramp"], row.get("ramp_system", "")),
)
