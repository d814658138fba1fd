import pytest

from webapp.rules import BadInput, GradeBook


def test_a_grade_book_prints_its_grades_with_both_means():
    grades = GradeBook({"hard": 90, "soft": 40})
    assert (grades.mean(), grades.geometric_mean()) == (65.0, 60.0)
    assert str(grades) == "hard: 90\nsoft: 40\nMean: 65\nGeometric mean: 60"


@pytest.mark.parametrize("grade", [99, 1e-5, 1e308])
def test_the_means_of_thousands_of_grades_do_not_overflow(grade):
    grades = GradeBook({str(number): grade for number in range(5000)})
    assert (grades.mean(), grades.geometric_mean()) == pytest.approx((grade, grade))


def test_one_zero_makes_the_geometric_mean_zero():
    assert GradeBook({"hard": 90, "soft": 0}).geometric_mean() == 0


def test_an_empty_book_has_no_means():
    assert str(GradeBook()) == "No grades"
    for mean in (GradeBook().mean, GradeBook().geometric_mean):
        with pytest.raises(BadInput, match="empty"):
            mean()


@pytest.mark.parametrize(
    ("grade", "cause"), [(-1, "negative"), (float("nan"), "finite"), ("A", "number")]
)
def test_a_bad_grade_is_refused_by_name(grade, cause):
    with pytest.raises(BadInput, match=f"soft.*{cause}"):
        GradeBook({"soft": grade})
