"""Every inline style shows in print and on a screen, so a new one cannot be left out of either."""

from typing import get_args

import pytest

import publisher
from publisher.export.html.anchors import Anchors
from publisher.export.html.inline import InlineWriter
from publisher.export.html.pictures import PictureStore
from publisher.export.html.stylesheet import Stylesheet
from publisher.richtext.tree import Style, Styled
from publisher.text.font_library import FontLibrary
from publisher.text.spans import spans_of

TEXTS = ["word", *((Styled(("word",), style),) for style in get_args(Style))]


def print_form(text):
    return tuple(spans_of(text))


def screen_form(text):
    game = publisher.load_game("minidnd")
    stylesheet = Stylesheet(game.theme, FontLibrary(game.theme.fonts), game.conventions)
    return InlineWriter(stylesheet, Anchors(), PictureStore()).write(text)


@pytest.mark.parametrize("form_of", [print_form, screen_form])
def test_each_style_differs_from_plain_text_and_from_the_others(form_of):
    assert len(set(map(form_of, TEXTS))) == len(TEXTS)
