"""A large batch is written as two halves at once."""

import os

import pytest

from publisher import UserError, parallel, render_sheets, roll
from tests import pages


def test_halves_make_one_file_that_is_the_same_on_one_core(monkeypatch):
    monkeypatch.setattr("publisher.build.sheets._MAX_BOOKMARKS", 4)
    party = roll(pages.game("minidnd"), seed="halves", count=7)
    halved = render_sheets(party)
    monkeypatch.setattr(parallel, "_may_fork", lambda: False)
    assert render_sheets(party).data == halved.data
    monkeypatch.undo()
    assert pages.texts(halved.data) == pages.texts(render_sheets(party).data)
    assert halved.sheet_pages == (1,) * 7
    reader = pages.reader(halved.data)
    tags = reader.root_object["/StructTreeRoot"]
    numbers = tags["/ParentTree"]["/Nums"]
    owners = dict(zip(numbers[::2], numbers[1::2], strict=True))
    assert list(owners) == sorted(owners)
    for page, part in zip(reader.pages, tags["/K"]["/K"], strict=True):
        assert part["/Pg"] == owners[page["/StructParents"]][0]["/Pg"] == page


def test_a_job_on_the_other_core_gives_its_result_or_its_error(monkeypatch):
    monkeypatch.setattr(parallel, "_may_fork", lambda: hasattr(os, "fork"))

    def failing():
        raise UserError

    assert parallel.run_both(lambda: 1, lambda: [2]) == (1, [2])
    for jobs in ((failing, list), (list, failing)):
        with pytest.raises(UserError):
            parallel.run_both(*jobs)
