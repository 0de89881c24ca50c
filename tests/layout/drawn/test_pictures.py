"""Pages against reference pictures. After a change that is meant, run `python -m tests.layout.drawn.redraw`."""

import pytest
from PIL import Image, ImageDraw

from tests.layout.drawn import pictures
from tests.layout.drawn.specimens import specimens


def assert_alike(reference, actual, folder):
    expected = pictures.load(reference)
    mask = pictures.differences(expected, actual)
    if area := mask.getbbox():
        actual_file, difference_file = (folder / f"{reference.stem}-{kind}.png" for kind in ("actual", "difference"))
        actual.save(actual_file)
        pictures.difference_picture(expected, actual, mask).save(difference_file)
        pytest.fail(
            f"The page differs from its reference within the pixels {area}.\n"
            f"Reference: {reference}\n"
            f"Actual: {actual_file}\n"
            f"Difference (lost ink is red, new ink is blue): {difference_file}\n"
            "If the change is meant, run `python -m tests.layout.drawn.redraw`.",
            pytrace=False,
        )


@pytest.mark.parametrize("name", specimens())
def test_page_looks_like_its_reference(name, tmp_path):
    assert_alike(pictures.REFERENCES / f"{name}.png", specimens()[name].draw(tmp_path / "game"), tmp_path)


def test_no_reference_is_left_over():
    assert {path.stem for path in pictures.REFERENCES.glob("*.png")} == set(specimens())


def test_a_failure_writes_and_names_two_pictures(tmp_path):
    blank = Image.new("L", (40, 20), "white")
    pictures.save(blank, tmp_path / "rule.png")
    ruled = blank.copy()
    ImageDraw.Draw(ruled).line((0, 10, 40, 10), fill=170)
    with pytest.raises(pytest.fail.Exception) as failure:
        assert_alike(tmp_path / "rule.png", ruled, tmp_path)
    for name in ("rule-actual.png", "rule-difference.png"):
        assert str(tmp_path / name) in str(failure.value)
        assert pictures.load(tmp_path / name).size == blank.size
