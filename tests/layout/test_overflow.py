"""Layout returns what does not fit as typed results, and the build decides what to do about them."""

import pytest

from publisher import UserError, load_game, render_book
from publisher.build.context import BuildContext
from publisher.compose.book.composer import BookComposer
from publisher.layout.book.overflow import Misfits
from publisher.layout.paper import Paper
from tests.build.sample_books import SampleBook, manuscript, paragraphs
from tests.support import write_files


def fit(text, budget=None):
    game = manuscript(text)
    blocks = BookComposer(game, game.chapters, ()).compose().blocks
    return BuildContext(game).book_setter(Paper.named("a5"), blocks).fit_text(budget, multiple=1, other_pages=0)


def wide_tables(count):
    def table(number):
        cells = [f"w{number}x{column}unbreakable" for column in range(16)]
        return f"| {' | '.join(cells)} |\n|{'-|' * 16}\n| {' | '.join(cells)} |\n\n"

    return "".join(f"Before {number}.\n\n{table(number)}" for number in range(count))


def test_a_text_within_its_budget_has_no_overflow():
    text = fit(paragraphs(4), budget=2)
    assert (text.over_budget, text.long_topics) == (None, [])


def test_a_text_over_its_budget_names_its_extra_pages_and_its_longest_chapter():
    text = fit(f"# Short\n\n{paragraphs(2)}# Long\n\n{paragraphs(60)}", budget=1)
    assert list(text.over_budget.page_numbers) == list(range(2, text.layout.page_count + 1)) != []
    assert [chapter.title for chapter in text.over_budget.longest_chapters] == ["Long", "Short"]
    assert text.over_budget.lines_over > 20


def test_one_layout_finds_every_table_that_is_too_wide():
    result = fit(wide_tables(3))
    assert isinstance(result, Misfits)
    lines = [problem.place.line for problem in result.problems]
    assert lines == [lines[0], lines[0] + 6, lines[0] + 12]


def test_a_manuscript_prints_the_words_of_any_number_of_such_tables():
    book = SampleBook(wide_tables(35))
    assert sum("Its words print without it" in warning for warning in book.warnings) == 35
    assert book.all("w34x15unbreakable")


def test_a_game_is_refused_at_the_first_of_them():
    game = load_game(write_files("game", {"game.yaml": "title: Fen\n", "book/1.md": wide_tables(3)}))
    with pytest.raises(UserError, match="16 columns is too wide") as error:
        render_book(game, paper="a5")
    assert [problem.place.line for problem in error.value.problems] == [3]
