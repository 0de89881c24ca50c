"""Reads inline Markdown (words, styles, links, pictures and notes) into the paragraph that is being built."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from markdown_it.token import Token

from publisher import sanitize
from publisher.markdown import events
from publisher.markdown.attributes import (
    SPAN_STYLES,
    Attribute,
    marks_a_secret,
    placement_of,
    unused_attributes,
    value_of,
)
from publisher.markdown.dialect import Dialect
from publisher.markdown.footnotes import Footnotes
from publisher.markdown.leftovers import PlainText
from publisher.markdown.notices import doubtful_secret, hidden, printed_as_typed
from publisher.markdown.open_blocks import OpenBlocks
from publisher.markdown.paragraph_builder import ParagraphBuilder
from publisher.markdown.secrets import unread_marks
from publisher.richtext.tree import Container, Image, IndexTerm, Link, Secret, Style, Styled

Tokenize = Callable[[str], list[Token]]  # gives the tokens of some inline Markdown

MAY_BE_MARKDOWN = re.compile(r"[\n*_`\\\[<&~^{$]|==|::|%%")
_STYLES: dict[str, Style] = {"strong": "bold", "em": "italic", "s": "struck"}


class InlineBuilder:
    """Adds inline content to the open paragraph of `blocks`, and passes events about blocks to `on_block_event`."""

    def __init__(
        self,
        tokenize: Tokenize,
        dialects: Sequence[Dialect],
        blocks: OpenBlocks,
        on_block_event: Callable[[events.BlockEvent], None],
    ) -> None:
        self.tokenize, self.dialects = tokenize, dialects
        self.blocks, self.on_block_event = blocks, on_block_event
        self.footnotes, self.plain_text = Footnotes(), PlainText()
        self._picture: events.Picture | None = None  # held back in case attributes follow it
        self._span_depths: list[int] = []  # how many containers each open span has started
        self._interrupted: list[ParagraphBuilder | None] = []  # by a note that is written within the line

    def read(self, text: str) -> None:
        """Reads inline Markdown, and ends the paragraph."""
        self.plain_text.start(self.blocks.line)
        if MAY_BE_MARKDOWN.search(text):
            self._read_tokens(text)
        else:
            self.add_typed(text)
        self.blocks.end_paragraph()

    def _read_tokens(self, text: str) -> None:
        for token, following in pairwise([*self.tokenize(text), None]):
            assert token
            if self._picture and not _is_attach(token):
                if token.content == " " and following and _is_attach(following):
                    continue
                self._add_picture()
            self._add_token(token)
        self._add_picture()

    def add_typed(self, text: str) -> None:
        """Adds text in which no rule found syntax."""
        self.blocks.open_paragraph().add(text)
        self.plain_text.add(text)

    def _add_token(self, token: Token) -> None:
        kind = token.type
        if kind == "text" or (kind == "text_special" and token.content == token.markup):  # or a \ that escapes nothing
            self.add_typed(token.content)
        elif kind == "event":
            self.apply(token.meta["event"])
        elif kind in ("softbreak", "hardbreak"):
            self.blocks.open_paragraph().end_line(is_a_break=kind == "hardbreak")
            self.plain_text.add("\n")
            self.blocks.line += 1
        elif kind == "text_special":
            self.apply(
                events.Words(
                    sanitize.drop_control_characters(token.content) if token.info == "entity" else token.content
                )
            )
        elif kind == "code_inline":
            self.apply(events.Words(token.content, is_code=True))
        elif kind == "image":
            self.apply(events.Picture(str(token.attrs["src"]), token.content, str(token.attrs.get("title", ""))))
        elif kind == "link_open":
            self.apply(events.StartLink(str(token.attrs["href"])))
        elif token.nesting > 0:
            self.blocks.open_paragraph().start(token.tag, Styled((), _STYLES[token.tag]))
        else:
            self.blocks.open_paragraph().end("link" if kind == "link_close" else token.tag)

    def apply(self, event: events.BlockEvent | events.InlineEvent) -> None:
        paragraph = self.blocks.open_paragraph
        match event:
            case events.Words(text, is_code):
                (paragraph().add_code if is_code else paragraph().add)(text)
                self.plain_text.skip()
            case events.LineBreak(at_end_of_line=True):
                paragraph().breaks_at_line_end = True
            case events.LineBreak():
                paragraph().end_line(is_a_break=True)
            case events.StartStyle(name, style):
                paragraph().start(name, Styled((), style))
            case events.StartLink(address, is_wiki, is_bare, is_embed):
                if address := " ".join(address.split()):
                    paragraph().start("link", Link((), address, is_wiki, is_bare, is_embed=is_embed))
            case events.StartSpan(attributes):
                self._start_span(attributes)
            case events.StartNote():
                self._interrupted.append(paragraph())
                self.blocks.paragraph = None
            case events.End("note"):
                mark = self.footnotes.add_inline(paragraph().finish(), self.blocks.line)
                self.blocks.paragraph = self._interrupted.pop()
                paragraph().add_node(mark)
            case events.End("span"):
                for _ in range(self._span_depths.pop()):
                    paragraph().end("span")
            case events.End(name, if_not_open):
                if not paragraph().end(name) and if_not_open:
                    self.blocks.notify(if_not_open)
            case events.Cite(label):
                self._cite(label)
            case events.Picture():
                self._picture = event
            case events.Attach(attributes) if self._picture:
                self._picture.attributes = [*self._picture.attributes, *attributes]
            case events.Open() | events.Wrap() | events.Close() | events.Add() if self._interrupted:
                # A note has no blocks.
                self._report_secret_block(event)
                paragraph().add(f" {event.block.text} " if isinstance(event, events.Add) else " ")
            case _:
                self.on_block_event(event)

    def _cite(self, label: str) -> None:
        if mark := self.footnotes.cite(label):
            self.blocks.open_paragraph().add_node(mark)
        else:
            self.blocks.open_paragraph().add(f"[^{label}]")
            cure = f"Add a line that starts “[^{label}]:”, or remove the mark."
            self.blocks.notify(printed_as_typed(f"[^{label}]", "the mark of a note that is missing", cure))

    def _start_span(self, attributes: Sequence[Attribute]) -> None:
        keys = [attribute.key for attribute in attributes]
        containers: list[Container] = [Secret(())] if marks_a_secret(attributes) else []
        containers += [Styled((), style) for key, style in SPAN_STYLES.items() if key in keys]
        if "stats" in keys:
            name = value_of(attributes, "stats").lstrip("#")
            containers.append(Link((), name and f"#{name}", is_wiki=True, quotes_stats=True))
        if "index" in keys:
            containers.append(IndexTerm((), " ".join(value_of(attributes, "index").split())))
        for container in containers:
            self.blocks.open_paragraph().start("span", container)
        self._span_depths.append(len(containers))
        self._use_attributes(attributes, "span")

    def _use_attributes(self, attributes: Sequence[Attribute], holder: str) -> None:
        """Gives the ids among a span's or a picture's attributes to its paragraph, and names those with no use."""
        self.blocks.attach([attribute for attribute in attributes if attribute.key == "id"])
        for notice in unused_attributes(attributes, holder):
            self.blocks.notify(notice)

    def _add_picture(self) -> None:
        picture, self._picture = self._picture, None
        if picture is None:
            return
        if hiding := next((attribute for attribute in picture.attributes if attribute.hides), None):
            self.blocks.notify(hidden(str(hiding)))
            return
        for split_caption in filter(None, (dialect.split_caption for dialect in self.dialects)):
            picture.caption, attributes = split_caption(picture.caption)
            picture.attributes = [*picture.attributes, *attributes]
        self._use_attributes(picture.attributes, "picture")
        source, description = (" ".join(words.split()) for words in (picture.source, picture.description))
        for _, notice in unread_marks(description):
            self.blocks.notify(notice)
        if marks_a_secret(picture.attributes):
            self._start_secret_picture()
        self.blocks.open_paragraph().start("picture", Image((), source, description, placement_of(picture.attributes)))
        for token in self.tokenize(picture.caption):
            event = token.meta.get("event")
            if token.type == "image" or isinstance(event, events.Picture):
                self.apply(events.Words(event.caption if event else token.content))
            elif not isinstance(event, events.Open | events.Wrap | events.Close | events.Add):
                self._add_token(token)
            else:
                self._report_secret_block(event)
        self.blocks.open_paragraph().end("picture")
        self.blocks.open_paragraph().end("secret picture")

    def _report_secret_block(self, event: events.Open | events.Wrap | events.Close | events.Add) -> None:
        """Warns if a block that is ignored, because it stands in a note or a caption, was to be a secret."""
        attributes = event.block.attributes if isinstance(event, events.Open) else getattr(event, "attributes", ())
        if marks_a_secret(attributes):
            self.blocks.notify(doubtful_secret("A secret box cannot stand within a line."))

    def _start_secret_picture(self) -> None:
        self.blocks.open_paragraph().start("secret picture", Secret(()))
        if self.blocks.is_in_a_title:
            cure = "For the section, put words between them. For the picture, write [![](…)]{.secret}."
            self.blocks.notify(doubtful_secret("This {.secret} is on a picture, and not on its heading.", cure))


def _is_attach(token: Token) -> bool:
    return isinstance(token.meta.get("event"), events.Attach)
