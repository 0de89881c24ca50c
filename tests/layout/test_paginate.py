import pytest
from hypothesis import given
from hypothesis import strategies as st

from publisher.layout.book.fragments import NEVER, Fragment
from publisher.layout.book.paginate import Pagination
from publisher.layout.frame import Frame
from publisher.layout.page import Region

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
            max_extra_lines=before % 2,
            is_wide=wide,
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


@pytest.mark.parametrize(("lines_after", "width"), [(0, 300), (40, 145)])
def test_a_block_goes_across_the_columns_only_rather_than_leave_one_empty(lines_after, width):
    def lines(count):
        return [Fragment(Frame(145, 12), penalty=6) for _ in range(count)]

    block = Fragment(Frame(145, 240), kind="block", smaller=lambda: Frame(145, 228), wider=lambda: Frame(300, 120))
    chapter = Fragment(Frame(300, 24), kind="heading", is_wide=True, opens_chapter=True)
    flow = Pagination([*lines(4), block, *lines(lines_after), chapter, *lines(60)], Region(300, 400, 2, 10), 12)
    assert [fragment.frame.width for fragment in flow.pages[0].fragments if fragment.kind == "block"] == [width]
