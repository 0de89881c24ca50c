"""Scraps of every dialect, jumbled and in floods. `PUBLISH_TEST_TEXTS=20000` tries more jumbles."""

import os
import sys
from random import Random

import pytest

from publisher import load_manuscript, render_book
from publisher.errors import Fault
from publisher.locale.conventions import ENGLISH
from publisher.markdown.parser import parse, parse_inline
from tests.support import write_files

COUNT = int(os.environ.get("PUBLISH_TEST_TEXTS", 300))
SCRAPS = (
    "eel ", "7", " ", "\n", "\n", "\n\n", "\n    ", "*", "**", "_", "__/__", "`", "\n```\n", "\n~~~ a\n", "\\",
    "&#0;", "[", "]", "](", ")", "![", "![a](b.png)", "[a]", "\n[a]: b\n", "\n[a]: /b 'c\n", "[^1]", "\n[^1]: ",
    "^[", "^", "^^", "[[", "]]", "![[a.png|9]]", "|", "\n| a | b |\n", "\n|-|-|\n", "\n|:- 9% -:|\n", "\n> ",
    "\n> [!tip] ", "\n- ", "\n+ 2", "\n1. ", "\n- [ ] ", "\n# ", "\n##a", "\n---\n", "\n===\n", "\n: ",
    "\n::: note a\n", "\n:::\n", "::", '\n!!! a "b"\n', "%%", "<!--", "-->", "<", ">", "<b>", "</b>", "<div>",
    "</div>", "<div hidden>", "<table><tr><td>", "<td colspan=9>", "</table>", "<li>", "<pre>", "\n<pre>", "</pre>",
    "<a href='", '<a b="', "<style>", "<summary>", "<h2>", "<br>", "<?php", "{", "}", "{.wide}", "\n{: .note }\n",
    "{#a}", "{.hidden}", "]{.index}", "{{", "}}", "\n{{note\n", "\n}}\n", "{{pen ", "{% if a %}", "{% endif %}",
    "{% raw %}", "{% endraw %}", "{%", "{# ", "\n{{< a >}}\n", "\n{{< /a >}}\n", "{color:red}", "\n\\page\n",
    "\n[TOC]\n", "\n{:toc}\n", "$", "$$", "$[a]", "==", "~~", ":a", "`dice: d6`", "\n```ad-a\n", "「", "は",
)  # fmt: skip


def jumble(seed):
    random = Random(seed)
    favourites = random.sample(SCRAPS, 12)
    return "".join(random.choice(favourites if random.random() < 0.7 else SCRAPS) for _ in range(random.randint(1, 60)))


def test_a_jumble_is_read_or_refused():
    for seed in range(COUNT):
        text = jumble(seed)
        try:
            notices = parse(text, ENGLISH, is_manuscript=bool(seed % 2)).notices
            parse_inline(text, ENGLISH)
        except Fault as fault:
            assert "nested" in fault.message, (seed, text)
        else:
            assert all(0 <= notice.line <= text.count("\n") + 1 and notice.cure for notice in notices), (seed, text)


def test_jumbles_make_a_book():
    for first in range(0, COUNT // 5, 60):
        files = {f"page{seed}.md": f"Eel{seed}x\n\n{jumble(seed)}" for seed in range(first, first + 60)}
        page = render_book(load_manuscript(write_files(f"work{first}", files)), format="html").data.decode()
        assert [seed for seed in range(first, first + 60) if f"Eel{seed}x" not in page] == []


def calls_to_read(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        parse(text, ENGLISH, is_manuscript=True)
    except Fault:
        pass
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("part", range(2))
def test_the_work_for_a_flood_grows_no_faster_than_the_flood(part):
    for scrap in SCRAPS[part::2]:
        if scrap not in ("[", "![", "^["):  # the parser looks up to its limit of nesting into each
            small, large = (calls_to_read(f"{scrap}a " * times) for times in (40, 120))
            assert large < 4 * small, scrap
