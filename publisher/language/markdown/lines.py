"""Reads what stands within a line: words, styles, links, pictures and notes, and HTML's tags."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from publisher.errors import quote
from publisher.language import markup
from publisher.language.markdown import html, tidying
from publisher.language.markdown.blocks import Block, Kind
from publisher.language.markdown.html import Tag
from publisher.language.markdown.preparing import held, released
from publisher.language.markdown.stack import Stack
from publisher.language.markdown.words import Words

_EMPHASES = {"strong": "b", "em": "i", "s": "s", "link": "a"}
_BELONGS_IN: dict[Kind, Kind] = {
    "item": "list",
    "row": "table",
    "cell": "row",
    "term": "definitions",
    "definition": "definitions",
}
SPECIAL = re.compile(r"[\n*_`\\\[<&~^{]|==")
_BLOCK_NAME = re.compile(r" \^([A-Za-z][A-Za-z0-9-]+|[0-9a-f]{6})$")
_BREW_DEFINITION = re.compile(r"^(.*?) *:: *(.*)$", re.MULTILINE)
_ROLLER = re.compile(
    r"`dice: *(\d*d[\d%][^`|\n\[]{0,40}?|\[\[[^`\n]{1,300}?\]\](?:\\?\|[\w ]{1,40})?) *`|^dice: *(\d*d\d+)$"
)
_WORDS = "\0"  # stands in for those of a link, which are yet to be read
_PLACING = re.compile(r"\d+(x\d+)?|left|right|wide|center|icon")


class LineReader:
    def __init__(self, stack: Stack, parser: MarkdownIt, facts: dict[str, Any]) -> None:
        self.stack, self.parser, self.facts = stack, parser, facts
        self.notes: dict[str, Block] = {}  # that are written within a line
        self.cited: set[str] = set()
        self._interrupted: list[Words | None] = []  # by such a note

    def read(self, source: str) -> None:
        if "^" in source and (name := _BLOCK_NAME.search(source)):
            source = source[: name.start()]
            self.stack.names.append(f"^{name[1]}")
        if "::" in source and (self.facts["is a brew"] or re.match(r"\*\*[^\n]*?\*\* *::", source)):
            source = _BREW_DEFINITION.sub(r"\1 \2<br>", source)
        source = without_rollers(source)
        if not SPECIAL.search(source):
            self.stack.words().add(source)
        else:
            for token in self.parser.inline.parse(held(source), self.parser, self.facts, []):
                self._inline(token)
        self.stack.flush()

    def _inline(self, token: Token) -> None:
        kind = token.type
        if kind == "text":
            self.stack.words().add(token.content)
        elif kind == "text_special":
            self.stack.words().add(markup.unmarked(token.content) if token.info == "entity" else token.content)
        elif kind == "softbreak":
            self.stack.words().end_line()
            self.stack.line += 1
        elif kind == "hardbreak":
            self.stack.words().add("\n")
            self.stack.line += 1
        elif kind == "code_inline":
            self.stack.words().add_code(token.content)
        elif kind == "tag":
            self._tag(token.meta["tag"])
        elif kind == "image":
            self._picture(str(token.attrs["src"]), str(token.attrs.get("title", "")), token.children or [])
        elif kind == "footnote_ref":
            self.cited.add(token.meta["label"])
            self.stack.words().add(markup.embedded("note", token.meta["label"], ""))
        elif kind == "picture attributes":
            self.stack.words().amend_picture(token.content)
        elif kind == "attributes":
            self.stack.attributes(token.content, are_for_the_last=False)
        elif kind == "furniture":
            if token.content:
                self.stack.notice(f"The running foot {quote(released(token.content))} gives way to the book's own.")
        else:
            name, _, side = kind.rpartition("_")
            self._tag(Tag(_EMPHASES[name], side == "close", {"href": str(token.attrs.get("href", ""))}))

    def _picture(self, source: str, title: str, caption: list[Token], attributes: str = "") -> None:
        if caption and "|" in caption[-1].content and caption[-1].type == "text":  # Obsidian's `words|left|200`
            parts = caption[-1].content.split("|")
            attributes += "".join(_as_attribute(one) for one in parts[1:] if _PLACING.fullmatch(one))
            words = " ".join([parts[0], *(one for one in parts[1:] if not _PLACING.fullmatch(one))]).strip()
            caption = [*caption[:-1], Token("text", "", 0, content=words)]
        target = "\t".join(map(markup.address, (source, title, attributes)))
        self.stack.words().open("img", *_ends(markup.embedded("picture", target, _WORDS)))
        for token in caption:
            if token.type not in ("image", "tag") or token.content:
                self._inline(Token("text", "", 0, content=token.content) if token.type == "image" else token)
        self.stack.words().close("img")

    def _tag(self, tag: Tag) -> None:
        name = tag.name
        if name in html.BLOCK_LEVEL:
            self._block_tag(tag)
            return
        self.stack.names += filter(None, [tag.get("id"), tag.get("name") if name == "a" else ""])
        if name == "(note)":
            self._inline_note(tag.is_closing)
        elif name == "br":
            self.stack.words().add("\n")
        elif tag.is_closing:
            self.stack.words().close(name)
        elif name in html.MARKS:
            self.stack.words().open(name, *html.MARKS[name])
        elif name == "a" and (address := markup.address(tag.get("href"))):
            link = markup.embedded("wiki", address, _WORDS) if tag.get("wiki") else markup.link(address, _WORDS)
            self.stack.words().open(name, *_ends(link))
        elif "index" in (tag.attributes or ()):
            entry = markup.embedded("index", markup.address(tag.get("index")), _WORDS)
            self.stack.words().open(name, *_ends(entry))
        elif name == "img":
            self._picture(tag.get("src"), tag.get("title"), [Token("text", "", 0, content=tag.get("alt"))], tag.placing)
        elif name == "input" and tag.get("type") == "checkbox":
            self.stack.words().add("☑" if "checked" in (tag.attributes or ()) else "☐")
        elif name in html.EMBEDS:
            self.stack.notice(f"The <{name}> is for a web page, and is left out.")

    def _inline_note(self, is_closing: bool) -> None:
        if not is_closing:
            self._interrupted.append(self.stack.words())
            self.stack.paragraph = None
        elif self._interrupted:
            label, text = f" {len(self.notes)}", self.stack.words().finish()
            paragraph = Block("paragraph", self.stack.line, text)
            self.notes[label] = Block("note", self.stack.line, children=[paragraph], label=label)
            self.stack.paragraph = self._interrupted.pop()
            self.stack.words().add(markup.embedded("note", label, ""))

    def _block_tag(self, tag: Tag) -> None:
        name, kind = tag.name, html.KINDS.get(tag.name)
        if self._interrupted:
            self.stack.words().add(" ")
            return
        if tag.is_closing:
            self.stack.close(name)
            return
        self.stack.flush()
        self.stack.names += filter(None, [tag.get("id")])
        classes = tag.get("class").split()
        if re.search(r"(?:page-)?break-(?:after|before): *(?:always|page)", tag.get("style")):
            self.stack.append(Block("break", self.stack.line, label="page"))
        if kind in _BELONGS_IN and not self.stack.make_way(_BELONGS_IN[kind]):
            kind = None
        if name == "hr":
            self.stack.append(Block("rule", self.stack.line))
        elif kind:
            block = Block(kind, self.stack.line, align=tag.align, classes=classes, label=tidying.label_of(tag))
            block.level = int(name[1]) if kind == "heading" else tidying.span_of(tag)
            self.stack.push(name, block)
        elif name == "div" and tidying.box_style(classes):
            self.stack.push(name, Block("box", self.stack.line, classes=classes))
        elif name != "p" or self.stack.top.closer != "p" or self.stack.close("p"):
            self.stack.wrap(name, tag.align)


def without_rollers(source: str) -> str:
    """Obsidian makes a button of `dice: 2d6`, of which a page needs only the dice, or the link to the table."""
    return _ROLLER.sub(r"\1\2", source) if "dice:" in source else source


def _ends(link: str) -> list[str]:
    """What opens and what closes a link that was made round `_WORDS`."""
    return link.split(_WORDS)


def _as_attribute(placing: str) -> str:
    return f" width={placing.partition('x')[0]}" if placing[:1].isdigit() else f" {placing}"
