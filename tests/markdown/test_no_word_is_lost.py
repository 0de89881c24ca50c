"""Made-up manuscripts, tidy and sloppy, in which every word is one of its kind and must come out."""

import os
import re
from itertools import count
from random import Random

import pytest

from tests import pages
from tests.outlines import composed, lines
from tests.support import run, write_files

# Each `@` is a word that must print, and each `¶` is more blocks.
INLINE = (
    *("@", "@ @", "**@**", "*@* @", "~~@~~", "`@`", "==@==", "<b>@</b>", "<i>@", "@</i>", "<sup>@</sup>", "@<br>@"),
    *("[@](#nowhere)", "[@](https://example.org)", "[[@]]", "[[x|@]]", "![@](none.png)", "@^[@]", "@[^1]", "<your @>"),
    *(
        "@<@",
        "&amp; @",
        "**@",
        "[@",
        "@]",
        "@ | @",
        "{{ @ }}",
        "{@}",
        "<span>@</span>",
        "@ <!-- no --> @",
        "[@][@]",
        "<p>@",
    ),
    *(
        "<td>@</td>",
        "</div>@",
        "<li>@",
        "\\@",
        "[**@** ![@](a.png)](b.md)",
        '<a href="#x">@',
        "<summary>@</summary>",
        "<h2>@</h2>",
    ),
)
BLOCKS = (
    *(
        "@",
        "@\n@",
        "# @",
        "## @",
        "### @ ###",
        "###### @",
        "@\n===",
        "@\n---",
        "- @\n- @",
        "1. @\n7. @",
        "- [ ] @",
        "- @\n\n  ¶",
    ),
    *(
        "> @",
        "> [!note] @\n> @",
        "> ¶",
        "@\n: @",
        "[^1]: @",
        "[^2]: @\n    @",
        "```\n@\n```",
        "``` @ @\n@\n```",
        "~~~ @",
        "    @",
    ),
    *(
        "| @ | @ |\n|-|-|\n| @ | @ | @ |\n| @ |",
        "|||\n|-|-|\n|1|@|\n|2|@|",
        "|d4|@|d4|@|\n|-|-|-|-|\n|1|@|3|@|\n|2|@|4|@|",
    ),
    *(
        "|1|2|3|\n|-|-|-|\n|@|@|@|",
        "| @ | @ |\n| @ | @ |",
        "| @ |\n|-|",
        "Table: @",
        "**@**",
        "\\page",
        "\\column",
        "---",
        "{: .note }",
    ),
    *(
        "<div>\n¶\n</div>",
        "<details><summary>@</summary>\n¶\n</details>",
        "<details>",
        "</table>",
        "::: tip @\n¶\n:::",
        "[TOC]",
    ),
    *(
        "<table>@<tr><td>@<td>\n\n¶\n\n</table>",
        "<table><tr><th>@<tr><td>@<td>@</table>",
        "<ul>@<li>@</ul>",
        "<dl><dt>@<dd>@</dl>",
    ),
    *('!!! note "@"\n    @', "[@]: @", "- [@](#a)\n- [@](#b)\n- [@](#c)", "<blockquote>\n¶"),
)


def made_up(seed):
    """Its text, and its words."""
    random, numbers, words = Random(seed), count(), []

    def word(_):
        words.append(f"w{next(numbers)}z")
        return words[-1]

    def block(depth):
        shape = random.choice([one for one in BLOCKS if depth < 2 or "¶" not in one])
        if not shape.startswith(("```", "!!!")):
            shape = re.sub("@", lambda _: random.choice(INLINE) if random.random() < 0.5 else "@", shape)
        return re.sub(r"(?m)^(.*)¶", lambda line: re.sub(r"(?m)^", line[1], blocks(2, depth + 1)), shape)

    def blocks(many, depth):
        return "".join(block(depth) + random.choice(["\n", "\n\n", "\n\n"]) for _ in range(many)).rstrip()

    return re.sub("@", word, blocks(12, 0)), words


@pytest.mark.more_in_ci
def test_every_word_reaches_the_document():
    for seed in range(int(os.environ.get("PUBLISH_TEST_MANUSCRIPTS", "60"))):
        text, words = made_up(seed)
        book, _ = composed(text)
        printed = " ".join([book.title, *lines(book.blocks)])
        assert [word for word in words if word not in printed] == [], (seed, text)


@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_every_word_reaches_the_page(paper):
    made = [made_up(f"{paper} {number}") for number in range(20)]
    files = {
        f"{number}.md": text.replace("w", f"f{number}w").replace(f"nof{number}w", "now")
        for number, (text, _) in enumerate(made)
    }
    run("book", write_files("work", files), "--paper", paper, "-o", "book.pdf")
    printed = pages.squeezed("".join(pages.texts("book.pdf"))).lower()
    assert [f"f{n}{word}" for n, (_, words) in enumerate(made) for word in words if f"f{n}{word}" not in printed] == []
    assert pages.faults("book.pdf") == []
