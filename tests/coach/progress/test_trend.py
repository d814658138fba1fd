from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

from tests.tables import coached
from webapp.coach.progress.events import Answered, Rebought
from webapp.coach.progress.skills import SKILLS
from webapp.coach.progress.state import Progress
from webapp.coach.progress.trend import MAX_BLOCKS, MAX_DAYS, Trend
from webapp.saves.rows.progress import PROGRESS
from webapp.saves.save import encode

DAY = date(2030, 1, 1)


def test_runs_of_answers_merge_and_stay_true():
    trend = Trend()
    for number in range(1000):
        trend = trend.after_answer(DAY, "hard", right=number >= 480)
    assert len(trend.blocks) <= MAX_BLOCKS
    assert trend.accuracy() == [(last, float(last > 480)) for last in range(40, 1001, 40)]
    assert trend.recent == {"hard": "1" * 20}


def test_the_last_days_are_kept_and_a_slow_clock_adds_to_the_latest():
    trend = Trend()
    for later in (*range(40), 38):
        trend = trend.after_round(DAY + timedelta(later), Decimal(5), 0.25)
    assert len(trend.days) == MAX_DAYS
    assert trend.days[-1][:4] == (DAY + timedelta(39), 2, 10, 0.5)


def test_progress_stops_growing():
    earned = coached("AS 5H KD 6C", "bet").table.earned
    progress, start = Progress(), datetime(2030, 1, 1, tzinfo=UTC)
    for number in range(3000):
        answer = Answered(list(SKILLS)[number % len(SKILLS)], right=True)
        progress = progress.after(
            [*earned, answer, Rebought(Decimal(0))], start + timedelta(number)
        )
    assert len(encode(PROGRESS.write(progress))) < 4000
