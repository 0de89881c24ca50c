"""Plain CommonMark gives the same text and structure through our reader as through markdown-it alone.

The texts keep clear of the differences that `docs/markdown.md` lists. `PUBLISH_TEST_TEXTS=20000` tries more of them.
"""

import os
import re
from random import Random

from markdown_it import MarkdownIt

from publisher.locale.conventions import ENGLISH
from publisher.markdown.parser import parse
from tests.outlines import marked_words

COUNT = int(os.environ.get("PUBLISH_TEST_TEXTS", 300))

# Each `@` is a word, each `§` is inline text, and each `¶` is more blocks.
INLINE = (
    *("@", "@", "@ @", "*§*", "**§**", "_§_", "__§__", "***§***", "*@ **@** @*", "@_@_@", "* @", "**@", "@*", "_@"),
    *("`@`", "`` @`@ ``", "`*@*`", "`@", "\\*@\\*", "\\[@\\]", "\\@", "&amp;", "&#35;", "&@;", "@ (@)", "@!", "@, @"),
    *("[§](a.md)", "[@](<https://example.org/b c> 'title')", "[§][one]", "[two]", "[two][]", "[@]"),
    *("[@](https://example.org/(c))", "<https://example.org/d>", "[@ [@] @](https://example.org)", "@ < @", "@ > @"),
    *("@ # @", "@ + @", "@ = @", "@ & @"),
)
BLOCKS = (
    *("§", "@ §\n@ §", "@ §  \n@ §", "@ §\\\n@ §", "# §", "## § ##", "###### §", "####### @", "@ @\n===", "@ (@)\n---"),
    *("@\n@ @\n=", "@\n-------", "***", "- - -", "___", "```\n@ *@*\n\n  @\n```", "~~~~text\n```\n@\n~~~~"),
    *("- @\n- @", "* @ §\n\n* @ §", "+ @\n  - @\n  - @\n+ @", "1. @\n2. @", "7) @\n8) @", "- @\n@", "- @\n-\n- @"),
    *("- @\n\n  ¶", "1. @\n\n   ¶", "> @\n@", "> @\n>\n> ¶", "> > @", " - @\n  - @", "@\n2. @", "@\n1. @"),
)
DEFINITIONS = "\n\n[one]: https://example.org/1\n[TWO]:\n  <https://example.org/2>\n  'A title'\n"


def made_up(seed):
    random = Random(seed)

    def inline(depth):
        shapes = [random.choice(INLINE) for _ in range(random.randint(1, 3))] if depth < 2 else ["@"]
        return re.sub("§", lambda _: f"@ {inline(depth + 1)} @", " ".join(shapes))

    def blocks(many, depth):
        shapes = [random.choice([shape for shape in BLOCKS if depth < 2 or "¶" not in shape]) for _ in range(many)]
        nested = lambda line: re.sub(r"(?m)^", line[1], blocks(2, depth + 1))  # noqa: E731
        return "\n\n".join(re.sub(r"(?m)^(.*)¶", nested, shape) for shape in shapes)

    text = re.sub("§", lambda _: inline(0), blocks(5, 0))
    return re.sub("@", lambda _: random.choice(["eel", "reed", "weir", "toll"]), text) + DEFINITIONS


def bare_words(tokens):
    """Each letter, with whether it is bold, whether it is italic, and where it leads."""
    letters, levels, links = [], {"strong": 0, "em": 0}, [""]
    for token in tokens:
        if token.tag in levels:
            levels[token.tag] += token.nesting
        elif token.tag == "a":
            links = [*links, token.attrs["href"]] if token.nesting > 0 else links[:-1]
        else:
            text = {"softbreak": " ", "hardbreak": "\n"}.get(token.type, token.content)
            letters += [(letter, levels["strong"] > 0, levels["em"] > 0, links[-1]) for letter in text]
    return letters


def comparable(letters):
    """Without spaces, whose style nobody sees, and with quotes and dashes as they were typed."""
    typed = dict(zip("‘’–", "''-", strict=True))
    return [
        (typed.get(letter, letter), *style) if letter != "\n" else letter for letter, *style in letters if letter != " "
    ]


def bare(text):
    parser = MarkdownIt("commonmark", {"html": False})
    parser.normalizeLink = str
    kinds = {"blockquote": "box", "bullet_list": "list", "ordered_list": "list", "list_item": "item"}
    found = []
    for token in parser.parse(text):
        name = token.type.rpartition("_")[0]
        if token.type == "inline":
            found.append(comparable(bare_words(token.children)))
        elif token.type in ("fence", "hr"):
            found.append(token.content.rstrip("\n") or "rule")
        elif name == "heading":
            found += [token.tag] if token.nesting > 0 else []
        elif name in kinds:
            found.append(kinds[name] if token.nesting > 0 else "end")
    return found


def ours(blocks):
    for block in blocks:
        if block.kind in ("code", "rule"):
            yield block.text or "rule"
        elif block.kind in ("paragraph", "heading"):
            yield from [f"h{block.level}"] if block.level else []
            yield comparable(marked_words(block.text))
        else:
            yield from (block.kind, *ours(block.children), "end")


def test_plain_commonmark_is_read_as_the_specification_says():
    for seed in range(COUNT):
        text = made_up(seed)
        assert list(ours(parse(text, ENGLISH, True).blocks)) == bare(text), (seed, text)
