from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from publisher.layout.frame import Frame
from publisher.layout.page import Region
from publisher.layout.paginate.fragments import NEVER, Filler, Fragment
from publisher.layout.paginate.pagination import Pagination
from publisher.layout.paginate.plain_pages import fill_pages
from publisher.layout.paginate.rows import row_fragments

PIECES = st.lists(
    st.tuples(st.integers(5, 90), st.integers(0, 12), st.sampled_from([0, 6, 150, NEVER]), st.booleans()),
    min_size=1,
    max_size=60,
)


@given(PIECES, st.integers(1, 3), st.integers(0, 6))
def test_pieces_are_placed_once_in_order_and_never_collide(specs, columns, most):
    region = Region(300, 400, columns, 10)
    fragments = [
        Fragment(
            Frame(300 if wide else region.column_width, height),
            before,
            penalty,
            "block",
            columns=1 if wide else 0,
        )
        for height, before, penalty, wide in specs
    ]
    flow = Pagination(fragments, region, 12, max_pages=most)
    drawn = [[(one.x, one.y, one.frame) for one in flow.draw(page).children] for page in flow.pages]
    assert [box for parts in drawn for _, _, box in parts] == [fragment.frame for fragment in fragments]
    for parts in drawn:
        for index, (x, y, box) in enumerate(parts):
            assert y + box.height <= 400.02
            for left, top, earlier in parts[:index]:
                assert y >= top + earlier.height - 0.02 or x >= left + earlier.width


@given(PIECES)
def test_space_is_never_stretched(specs):
    fragments = [Fragment(Frame(145, height), before, penalty, "block") for height, before, penalty, _ in specs]
    flow = Pagination(fragments, Region(300, 400, 2, 10), 12)
    for page in flow.pages:
        placed = flow.draw(page).children
        for (above, below), fragment in zip(pairwise(placed), page.fragments[1:], strict=True):
            assert below.y == (above.y + above.frame.height + fragment.space_before if below.x == above.x else 0)


@pytest.mark.parametrize(("line_count", "height"), [(10, 100), (28, 64), (30, 0)])
def test_a_filler_picture_takes_what_room_there_is_within_its_range(line_count, height):
    filler = Fragment(Frame(0, 0), filler=Filler(50, 100, lambda height: Frame(300, height)))
    flow = Pagination([*(Fragment(Frame(300, 12)) for _ in range(line_count)), filler], Region(300, 400, 1, 10), 12)
    assert flow.draw(flow.pages[0]).children[-1].frame.height == height


def test_words_across_the_page_stand_clear_of_the_columns_above():
    lines = [*(Fragment(Frame(145, 12)) for _ in range(4)), Fragment(Frame(300, 12), columns=1)]
    flow = Pagination(lines, Region(300, 400, 2, 10), 12)
    *narrow, wide = flow.draw(flow.pages[0]).children
    assert wide.y - max(line.y + 12 for line in narrow) > 6


def test_a_heading_goes_across_the_columns_with_its_table():
    heading = Fragment(Frame(145, 20), kind="heading", wider=lambda: Frame(300, 20))
    table = Fragment(Frame(145, 240), penalty=NEVER, kind="block", is_table=True, wider=lambda: Frame(300, 120))
    flow = Pagination([heading, table], Region(300, 400, 2, 10), 12)
    assert [(placed.y, placed.frame.width) for placed in flow.draw(flow.pages[0]).children] == [(0, 300), (20, 300)]


@pytest.mark.parametrize(("lines_after", "width"), [(0, 300), (40, 145)])
def test_a_block_goes_across_the_columns_only_rather_than_leave_one_empty(lines_after, width):
    def lines(count):
        return [Fragment(Frame(145, 12), penalty=6) for _ in range(count)]

    block = Fragment(Frame(145, 240), kind="block", smaller=lambda: Frame(145, 228), wider=lambda: Frame(300, 120))
    chapter = Fragment(Frame(300, 24), kind="heading", columns=1, opens_chapter=True)
    flow = Pagination([*lines(4), block, *lines(lines_after), chapter, *lines(60)], Region(300, 400, 2, 10), 12)
    assert [fragment.frame.width for fragment in flow.pages[0].fragments if fragment.kind == "block"] == [width]


def test_each_band_has_its_own_number_of_columns():
    lines = [Fragment(Frame(10, 12), columns=count) for count in (2, 2, 3, 3, 3, 1)]
    flow = Pagination(lines, Region(320, 400, 2, 10), 12)
    placed = flow.draw(flow.pages[0]).children
    assert [child.x for child in placed] == [0, 165, 0, 110, 220, 0]
    assert placed[0].y == placed[1].y < placed[2].y == placed[4].y < placed[5].y


@pytest.mark.parametrize(
    ("count", "height", "rows_on_each_page"), [(9, 10, [9]), (10, 10, [7, 3]), (20, 10, [9, 8, 3]), (2, 50, [1, 1])]
)
def test_rows_run_on_under_their_head_and_no_short_one_is_left_alone(count, height, rows_on_each_page):
    head, rows = Frame(50, 10), [Frame(50, height) for _ in range(count)]
    pages = fill_pages([Fragment(head), *row_fragments(rows, head)], 50, 100)
    assert all(page.children[0].frame is head for page in pages)
    assert [len(page.children) - 1 for page in pages] == rows_on_each_page


def test_further_pages_open_with_their_top_and_what_is_too_tall_gets_no_pages():
    blocks = [Fragment(Frame(50, 90), 5), Fragment(Frame(50, 70), 5)]
    assert [page.height for page in fill_pages(blocks, 50, 100, page_top=Frame(50, 20))] == [90, 90]
    assert fill_pages(blocks, 50, 100, page_top=Frame(50, 40)) == []


def lines(count):
    return [Fragment(Frame(145, 12)) for _ in range(count)]


def heading(**facts):
    return Fragment(Frame(145, 20), kind="heading", heading_level=2, **facts)


@pytest.mark.parametrize(
    ("floats", "next_heading", "is_moved"),
    [
        ("past headings", {}, True),
        ("past headings", {"is_numbered": True}, False),
        ("past headings", {"opens_chapter": True}, False),
        ("in its section", {}, False),
    ],
)
def test_a_named_table_takes_its_heading_past_the_next_rather_than_leave_a_hole(floats, next_heading, is_moved):
    title, later = heading(columns=1), heading(**next_heading)
    table = Fragment(Frame(300, 300), 0, NEVER, "block", columns=1, floats=floats, introduction_length=1)
    first, second, *_ = Pagination([*lines(24), title, table, later, *lines(60)], Region(300, 400, 2, 10), 12).pages
    assert second.fragments[:2] == [title, table]
    assert (later in first.fragments) == is_moved


def test_tables_that_float_keep_their_order():
    tall, short = (
        Fragment(Frame(300, height), kind="block", columns=1, floats="past headings") for height in (280, 60)
    )
    fragments = [*lines(24), tall, heading(), *lines(4), short, heading(), *lines(60)]
    flow = Pagination(fragments, Region(300, 400, 2, 10), 12)
    assert flow.fullness(flow.pages[0]) > 0.9
    assert flow.pages[1].fragments[:2] == [tall, short]


def test_a_heading_that_floats_within_the_columns_never_lands_over_another_sections_text():
    title = heading()
    table = Fragment(Frame(145, 250), 0, NEVER, "block", floats="past headings", introduction_length=1)
    later = [part for count in (5, 30, 30) for part in (heading(), *lines(count))]
    flow = Pagination([*lines(22), title, table, *later], Region(145, 400, 1, 10), 12)
    order = [fragment for page in flow.pages for fragment in page.fragments]
    assert order.index(title) > order.index(later[0])
    assert order[order.index(title) + 1 : order.index(title) + 3] == [table, later[6]]
