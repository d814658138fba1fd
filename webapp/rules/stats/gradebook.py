"""Named grades and their means."""

import math
import statistics
from collections.abc import Iterator, Mapping

from webapp.rules.errors import BadInput, require


class GradeBook(Mapping[str, float]):
    """Grades by name. It prints a grade a line, and then both means."""

    def __init__(self, grades: Mapping[str, float] | None = None) -> None:
        require(grades or {}, "The grades", Mapping)
        self._grades: dict[str, float] = {}
        for name, grade in (grades or {}).items():
            self.add(name, grade)

    def __getitem__(self, name: str) -> float:
        return self._grades[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._grades)

    def __len__(self) -> int:
        return len(self._grades)

    def __str__(self) -> str:
        if not self:
            return "No grades"
        rows = [*self.items(), ("Mean", self.mean()), ("Geometric mean", self.geometric_mean())]
        return "\n".join(f"{name}: {round(grade, 2):.12g}" for name, grade in rows)

    def __repr__(self) -> str:
        return f"GradeBook({self._grades!r})"

    def add(self, name: str, grade: float) -> None:
        """Record a grade, in place of any that has the same name."""
        if not hasattr(grade, "__float__") or not math.isfinite(grade):
            raise BadInput(f"The grade for {name} must be a finite number, not {grade!r}.")
        if grade < 0:
            raise BadInput(f"The grade for {name} cannot be negative, and is {grade}.")
        self._grades[name] = float(grade)

    def mean(self) -> float:
        """Give the arithmetic mean."""
        return statistics.mean(self._values_or_refuse())

    def geometric_mean(self) -> float:
        """Give the geometric mean, which one low grade drags down. It is 0 if any grade is."""
        grades = self._values_or_refuse()
        if 0 in grades:
            return 0.0
        # Logarithms cannot overflow, but they blur the last digits: 60 comes out as 59.999….
        return float(f"{statistics.geometric_mean(grades):.14g}")

    def _values_or_refuse(self) -> list[float]:
        if not self._grades:
            raise BadInput("The grade book is empty, so it has no mean.")
        return list(self._grades.values())
