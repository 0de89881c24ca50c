"""Treats a manuscript's file as its website would: fills in its variables, and finds its cover."""

import re

from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.game.yaml.nodes import MapNode, Scalar, as_node, with_text
from publisher.markdown.blocks import escape

_VARIABLE = re.compile(r"\{\{-? *(page|site)\.(title|description|author|name|version) *-?\}\}")
_LONGEST_VALUE, _MOST_VARIABLES = 300, 200  # so that a flood of variables cannot swell the text
_COVER_PAGE = re.compile(r"(?sm)\s*(?:```css\n[^`]*+```\s*)?(\{\{frontCover\}\}\n.{0,3000}?)^\\page\b")
_ON_A_COVER = re.compile(
    r"^(?:# +(?P<title>.+)|(?:## +|\{\{banner +)(?P<subtitle>[^{}\n]+)(?:\}\})?|\{\{footnote\s(?P<blurb>[^{}]+)\}\}"
    r"|\{\{frontCover\}\}|___) *$",
    re.MULTILINE,
)


def with_variables(file: MarkdownFile, site: MapNode) -> MarkdownFile:
    """Fills in `{{ page.title }}` and its like from the front matter, and `{{ site.title }}` from `_config.yml`."""

    def value(match: re.Match[str]) -> str:
        stated = (file.front_matter if match[1] == "page" else site).get(match[2])
        is_known = isinstance(stated, Scalar) and len(stated) <= _LONGEST_VALUE
        return escape(" ".join(str(stated).split())) if is_known else match[0]

    if "{{" not in file:
        return file
    filled = with_text(file, _VARIABLE.sub(value, file, _MOST_VARIABLES))
    filled.quoted_keys |= {key for owner, key in _VARIABLE.findall(file) if owner == "page"}
    return filled


def with_cover_as_front_matter(file: MarkdownFile) -> MarkdownFile:
    """Moves the words of a Homebrewery front cover into front matter that asks for one of our covers."""
    if not (page := _COVER_PAGE.match(file)):
        return file
    cover: dict[str, list[str]] = {"title": [], "subtitle": [], "blurb": []}
    for match in _ON_A_COVER.finditer(page[1]):
        if match.lastgroup:
            cover[match.lastgroup].append(" ".join(match[match.lastgroup].split()))
    keys = {key: " · ".join(lines) for key, lines in cover.items() if lines}
    book = {"covers": "yes"} | {key: keys[key] for key in keys if key == "blurb"}
    rest = _ON_A_COVER.sub(lambda match: "\n" * match[0].count("\n"), page[1])  # later lines keep their numbers
    changed = with_text(file, file[: page.start(1)] + rest + file[page.end(1) :])
    changed.front_matter = as_node({"book": book} | file.front_matter | keys, file.place)
    changed.quoted_keys = frozenset(["blurb"])
    changed.had_a_cover = bool(cover["title"])
    return changed
