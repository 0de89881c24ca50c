"""Records the mistakes in one table: as errors, or as warnings if the table is typed in the book and may only print."""

from publisher import limits
from publisher.errors import Problem, Problems


class TableProblems:
    """The mistakes in one table. Those of a table in the book are `deferred`, and become errors if it is rolled on."""

    def __init__(self, problems: Problems, *, is_in_book: bool) -> None:
        self.is_in_book = is_in_book
        self.deferred: list[Problem] = []
        self._problems = problems

    def add(self, mistake: Problem) -> None:
        if not self.is_in_book:
            self._problems.append(mistake)
        elif len(self.deferred) < limits.PROBLEMS:
            self.deferred.append(mistake)
            self._problems.warn(mistake)

    def warn(self, warning: Problem) -> None:
        self._problems.warn(warning)
