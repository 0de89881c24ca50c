"""Reads Markdown attributes such as `{.wide fold=2 #name}`, and lists which ones each kind of block uses."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, get_args

from publisher.errors import misspelling_of, quote
from publisher.lengths import MM, length_of
from publisher.markdown.notices import Notice, doubtful_secret
from publisher.richtext.tree import Placement, Position, Style

_ATTRIBUTE = re.compile(
    r"""(?P<key>\#[^\s,;]+|\.?[^\s,;=:."']+)"""
    r"""(?:\ *(?P<sign>[=:])\ *(?P<value>"[^"]*"|'[^']*'|“[^”]*”|(?:\([^()]*\)|[^\s,;"'])++))?"""
)

_FLAG, _WORDS = "", ".+"
_LENGTH = r"(?i)auto|[0-9]{1,5}([.,][0-9]{1,4})? ?(mm|cm|in|pt|px)?"
_PICTURE_FLAGS = "left right wide page top bottom side background spread column bleed fill icon crop center centre"
_TURNS = {"right": 90, "left": 270, "90": 90, "180": 180, "270": 270}  # degrees clockwise

SPAN_STYLES: dict[str, Style] = {"underline": "underlined", "mark": "bold"}  # by class, as in `[words]{.underline}`

# By what they are on: each attribute's key, and a pattern for its value.
_USED: dict[str, dict[str, str]] = {
    "heading": {"index": ".*", "no_toc": _FLAG, "unlisted": _FLAG, "unnumbered": _FLAG, "-": _FLAG},
    "table": {"wide": _FLAG, "fold": "[1-6]", "index": ".*", "die": _WORDS, "roll": _WORDS, "heads": _WORDS},
    "box": {"wide": _FLAG, "across": "[1-4]", "compact": _FLAG, "index": ".*"},
    "span": {"index": ".*", "stats": ".*", **dict.fromkeys(SPAN_STYLES, _FLAG)},
    "picture": {
        **dict.fromkeys(_PICTURE_FLAGS.split(), _FLAG),
        "width": rf"{_LENGTH}|[0-9]{{1,3}}(\.[0-9]+)?%",
        "height": _LENGTH,
        "float": "left|right",
        "turn": "|".join(_TURNS),
    },
}
_TAKES_SECRET = ("heading", "table", "box", "span", "picture")  # a paragraph or a list that has it becomes a box
_USED_OUTERMOST = {"start": "column|top|page|spread|right"}  # these do nothing inside a box or a list
_USED_BY_OUTERMOST_HEADINGS = {"fit": "page|spread", "columns": "[1-4]", "short": _WORDS, "page": _WORDS}

_NAMED_STYLES = ("example", "rule", "panel", "steps", "handout")  # each is asked for by its own name
READ_ALOUD = frozenset(["read-aloud", "readaloud", "descriptive"])
STAT_BLOCKS = frozenset(["statblock", "monster", "stats", "stat-block"])
ASIDES = frozenset(
    [
        *("note", "aside", "sidebar", "quote", "callout", "notice", "hint", "tip", "info", "example"),
        *("warning", "important", "caution", "danger", "highlight", "new", "admonition", "alert"),
    ]
)
_OTHER_CALLOUTS = frozenset(  # these name a box where one is asked for, but do not make a box of a paragraph
    [
        *("abstract", "summary", "tldr", "todo", "success", "check", "done", "question", "help", "faq", "attention"),
        *("failure", "fail", "missing", "error", "bug", "cite", "details", "infobox", "seealso", "toc"),
    ]
)
BOX_KINDS = frozenset(["secret", *_NAMED_STYLES, *READ_ALOUD, *STAT_BLOCKS, *ASIDES, *_OTHER_CALLOUTS])
LAYOUTS = frozenset(["wide", "columns", "column", "center", "centre", "div"])  # a group of blocks, but no box
_HIDING_CLASSES = frozenset(["hidden", "hide", "d-none", "content-hidden", "comment"])
_WORDS_FOR_SECRETS = frozenset(["gm", "dm", "gmonly", "dmonly", "gmnote", "dmnote", "secretbox", "spoiler", "private"])
_LONGEST_CLASS = 40


class Attribute(NamedTuple):
    """One attribute of a block, a span or a picture. `.wide` has no value, and `#map` has the key `id`."""

    key: str
    value: str = ""
    is_css: bool = False  # it styles a web page, and was never meant for this program
    line: int | None = None  # which the builder fills in

    def __str__(self) -> str:
        return f"{self.key}{':' if self.is_css else '='}{self.value}" if self.value else self.key

    @property
    def hides(self) -> bool:
        """Whether a browser would not show the thing that has this attribute."""
        if self.key in ("display", "visibility"):
            return self.value.lower().startswith(("none", "hidden"))
        return self.key in _HIDING_CLASSES

    @property
    def box_kind(self) -> str:
        """The kind of box that this class would name. Jekyll themes write `note-title` for a note with a title."""
        return "" if self.value else self.key.removesuffix("-title")


def parse_attributes(text: str) -> list[Attribute]:
    """Reads `.wide width=50% #map`, or Homebrewery's `wide,width:50%`, without the braces."""
    attributes = []
    for match in _ATTRIBUTE.finditer(text):
        key, value = match["key"], (match["value"] or "").strip("\"'“”")
        if key.startswith("#"):
            attributes.append(Attribute("id", key[1:]))
        elif key == "style" and match["sign"] == "=":
            attributes += parse_css(value)
        else:
            attributes.append(Attribute(key.lstrip(".").lower(), value, is_css=match["sign"] == ":"))
    return attributes


def parse_css(style: str) -> list[Attribute]:
    """Reads the declarations in a `style`, such as `color: red; width: 50%`."""
    declarations = [declaration.partition(":") for declaration in style.split(";")]
    return [Attribute(key.strip().lower(), value.strip(), is_css=True) for key, _, value in declarations if value]


def classes_hidden_by_css(text: str) -> frozenset[str]:
    """Returns the classes that a style sheet in a text hides, as in `.gm { display: none }`."""
    rules = re.findall(r"(?i)\.([\w-]{1,99})\s*\{[^{}]{0,999}?(?:display: *none|visibility: *hidden)", text)
    return frozenset(map(str.lower, rules))


def marks_a_secret(attributes: Iterable[Attribute]) -> bool:
    return any(attribute.box_kind == "secret" for attribute in attributes)


def looks_secret(name: str) -> bool:
    """Tells whether a class or a kind of box is `secret`, a slip for it, or a word such as `gm` that may mean it."""
    return any(
        word.removesuffix("s") in _WORDS_FOR_SECRETS or misspelling_of(word, ["secret", "secrets"])
        for word in re.findall(r"[^\W\d_]+", name[:_LONGEST_CLASS].lower())
    )


def value_of(attributes: Iterable[Attribute], key: str) -> str:
    """Returns the first value that is given for a key, or an empty text."""
    return next((attribute.value for attribute in attributes if attribute.key == key and attribute.value), "")


def placement_of(attributes: Sequence[Attribute]) -> Placement:
    """Returns the size and the position that a picture's attributes ask for."""
    flags = {attribute.key for attribute in attributes if not attribute.value} | {value_of(attributes, "float")}
    positions: list[Position] = [name for name in get_args(Position) if name in flags]
    width, height = value_of(attributes, "width"), value_of(attributes, "height")
    per_cent = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]+)?)%", width)
    position = positions[0] if positions else "top" if "bleed" in flags else "column"
    return Placement(
        "page" if "spread" in flags and position not in ("top", "bottom") else position,
        width=(length_of(width) or 0) / MM,
        height=(length_of(height) or 0) / MM,
        share=min(float(per_cent[1]) / 100, 1) if per_cent else 0,
        fills="fill" in flags,
        is_cropped="crop" in flags,
        is_spread="spread" in flags,
        is_icon="icon" in flags,
        turn=_TURNS.get(value_of(attributes, "turn"), 0),
    )


def has_another_meaning(name: str) -> bool:
    """Tells whether a word means something other than a kind of box where one would be named."""
    return name in {"id", "toc", *LAYOUTS, *_HIDING_CLASSES, *_USED["box"]} or name.endswith("-title")


def box_style(attributes: Iterable[Attribute], own_boxes: frozenset[str]) -> str | None:
    """Returns the style of box that these classes ask for, which may be one of the theme's own, or else None."""
    kinds = {attribute.box_kind for attribute in attributes}
    if kinds & own_boxes:
        return min(kinds & own_boxes)
    if kinds & STAT_BLOCKS:
        return "statblock"
    if kinds & READ_ALOUD:
        return "read-aloud"
    for style in (*_NAMED_STYLES, "secret"):
        if style in kinds:
            return style
    return "aside" if kinds & ASIDES else None


def asks_for_a_box(attributes: Sequence[Attribute], own_boxes: frozenset[str]) -> bool:
    """Tells whether these classes make a box of a group of blocks. A list of contents starts as one."""
    return bool(box_style(attributes, own_boxes)) or any(attribute.key == "toc" for attribute in attributes)


def unused_attributes(
    attributes: Iterable[Attribute], holder: str, is_outermost: bool = False, own_boxes: frozenset[str] = frozenset()
) -> list[Notice]:
    """Names each attribute that does nothing on its holder, which is a kind of block, a span or a picture."""
    used = _USED.get(holder, {})
    if is_outermost:
        used = used | _USED_OUTERMOST | (_USED_BY_OUTERMOST_HEADINGS if holder == "heading" else {})
    box_kinds = BOX_KINDS | own_boxes if holder == "box" else own_boxes
    attributes = list(attributes)
    is_secret = holder in _TAKES_SECRET and marks_a_secret(attributes)
    doubtful = [] if is_secret else [attribute for attribute in attributes if _may_mean_secret(attribute)]
    return [_doubtful(attribute, holder) for attribute in doubtful] + [
        _unused(attribute, holder, used, box_kinds)
        for attribute in attributes
        if attribute.key != "id"
        and attribute not in doubtful
        and not (is_secret and marks_a_secret([attribute]))
        and not (attribute.key in used and re.fullmatch(used[attribute.key], attribute.value))
        and not (holder == "box" and attribute.box_kind in box_kinds)
    ]


def _may_mean_secret(attribute: Attribute) -> bool:
    return looks_secret(attribute.value if attribute.key == "class" else attribute.key)


def _doubtful(attribute: Attribute, holder: str) -> Notice:
    notice = doubtful_secret(f"{quote(attribute)} does not make this {holder} a secret.")
    return notice._replace(line=attribute.line or 0)


def _unused(attribute: Attribute, holder: str, used: dict[str, str], box_kinds: frozenset[str]) -> Notice:
    if attribute.is_css:
        message = f"Styling for a web page, such as {quote(attribute)}, is not applied."
        return Notice(
            attribute.line or 0, message, "Remove it if it has no use. The theme decides the look.", "styling"
        )
    if attribute.key in used:
        cure = _allowed_values(attribute.key, used[attribute.key])
    elif meant := misspelling_of(attribute.key, [*used, *sorted(box_kinds - {attribute.key})]):
        cure = f"Did you mean {quote(meant)}?"
    else:
        cure = f"Remove it. Those that work here are: {', '.join(used)}." if used else "Remove it."
    message = f"The attribute {quote(attribute)} does nothing on this {holder}."
    return Notice(attribute.line or 0, message, cure, f"attribute {attribute.key}")


def _allowed_values(key: str, pattern: str) -> str:
    if pattern == _FLAG:
        return f"Write .{key}, with no value."
    if re.fullmatch(r"[a-z0-9|]+", pattern):
        return f"Choose from: {pattern.replace('|', ', ')}."
    if numbers := re.fullmatch(r"\[(\d)-(\d)\]", pattern):
        return f"Give it a number from {numbers[1]} to {numbers[2]}."
    return f'Write it as {key}="words".' if pattern == _WORDS else f"Give it a length, such as {key}=40mm."
