from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from publisher.pdf import breaking
from publisher.pdf.box import Box
from publisher.pdf.flow import Flow, Frame
from publisher.pdf.galley import NEVER, Piece

WORDS = st.lists(st.text("abcdefgh-/", min_size=1, max_size=30), min_size=1, max_size=60).map(" ".join)


@given(WORDS, st.floats(3, 40), st.booleans())
def test_lines_hold_every_letter_and_never_overflow(text, width, justify):
    edges = list(accumulate([0.0, *(0.25 if letter == " " else 0.5 for letter in text)]))
    lines = breaking.justified(text, edges, width, lambda word: [3]) if justify else breaking.ragged(text, edges, width)
    assert "".join(text[line.start : line.end] for line in lines).replace(" ", "") == text.replace(" ", "")
    for line in lines:
        squeeze = 0.05 * text.count(" ", line.start, line.end) * justify
        assert edges[line.end] - edges[line.start] + 0.3 * line.hyphen <= width + squeeze + 0.03


PIECES = st.lists(
    st.tuples(st.integers(5, 90), st.integers(0, 12), st.sampled_from([0, 6, 150, NEVER]), st.booleans()),
    min_size=1,
    max_size=60,
)


@given(PIECES, st.integers(1, 3), st.booleans())
def test_pieces_are_placed_once_in_order_and_never_collide(specs, columns, thrifty):
    frame = Frame(300, 400, columns, 10)
    pieces = [
        Piece(Box(300 if wide else frame.column, height), before, before / 2, penalty, wide=wide)
        for height, before, penalty, wide in specs
    ]
    flow = Flow(pieces, frame, 12, thrifty)
    drawn = [flow.draw(page).parts for page in flow.pages]
    assert [box for parts in drawn for _, _, box in parts] == [piece.box for piece in pieces]
    for parts in drawn:
        for index, (x, y, box) in enumerate(parts):
            assert y + box.height <= 400.02
            for left, top, earlier in parts[:index]:
                assert y >= top + earlier.height - 0.02 or x >= left + earlier.width
