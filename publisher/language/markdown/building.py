"""Builds blocks from the parser's tokens."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from publisher.errors import quote
from publisher.language.conventions import Conventions
from publisher.language.markdown import tidying
from publisher.language.markdown.blocks import Block, Kind, Notice, Parsed, attributes_in, walk
from publisher.language.markdown.lines import SPECIAL, LineReader, without_rollers
from publisher.language.markdown.stack import Stack

_CONTAINERS: dict[str, Kind] = {
    "heading": "heading", "blockquote": "box", "admonition": "box", "footnote_reference": "note",
    "bullet_list": "list", "ordered_list": "list", "list_item": "item",
    "dl": "definitions", "dt": "term", "dd": "definition",
}  # fmt: skip
_CALLOUT = re.compile(r"\[!([\w -]+)(?:\|(?P<classes>[^\]]*))?\][+-]? *(?P<title>.*)")
_TASK = re.compile(r"\[([ xX])\](?: +|$)")


class TreeBuilder:
    def __init__(self, parser: MarkdownIt, facts: dict[str, Any], lines: list[int], conventions: Conventions) -> None:
        self.facts, self.lines, self.conventions = facts, lines, conventions
        self.stack = Stack(conventions)
        self.words = LineReader(self.stack, parser, facts)
        self._end_of_last = -1
        self._page = 1

    def finish(self) -> Parsed:
        blocks, notes = self.stack.finish(), self.words.notes
        for block in walk(blocks):
            if block.kind == "note" and block.label in self.words.cited:
                notes.setdefault(block.label, block)
        return Parsed(blocks, notes, self.stack.notices)

    def add(self, tokens: list[Token]) -> None:
        for index, token in enumerate(tokens):
            self.stack.line = self.lines[token.map[0]] if token.map else self.stack.line
            if token.type == "inline":
                self.words.read(token.content)
            elif token.type.rpartition("_")[0] in _CONTAINERS and token.nesting:
                self._container(token, tokens[index + 1 : index + 3])
            elif token.type == "marker":
                self._marker(token.meta["kind"], token.meta["text"].strip())
            elif token.type == "tags":
                self.words.read(token.meta["text"])
            elif token.type == "table":
                self._table(token.meta["rows"], token.meta["sides"])
            elif token.type == "fence":
                self._code(token)
            elif token.type == "hr":
                self.stack.append(Block("rule", self.stack.line))
            if token.map and not token.nesting and token.type != "marker":
                self._end_of_last = self.lines[min(token.map[1], len(self.lines) - 1)]

    def _container(self, token: Token, following: list[Token]) -> None:
        if token.nesting < 0:
            self.stack.close("")
            return
        block = Block(_CONTAINERS[token.type.removesuffix("_open")], self.stack.line)
        first = following[1] if following[1:] and following[0].type == "paragraph_open" else Token("", "", 0)
        title = None
        if block.kind == "heading":
            block.level, block.typed = int(token.tag[1]), following[0].content
        elif block.kind == "note":
            block.label = token.meta["label"]
        elif block.kind == "item":
            block.label = token.info and token.info + token.markup
            if task := _TASK.match(first.content):
                block.label = f"{block.label} {'☐' if task[1] == ' ' else '☑'}".strip()
                first.content = first.content[task.end() :]
        elif token.type == "admonition_open":
            block.line = self.stack.line = self.lines[token.meta["line"]]
            block.label, title = token.meta["style"], token.meta["title"]
            title = block.label.capitalize() if title is None else title
        elif block.kind == "box" and (callout := _CALLOUT.match(first.content)):
            block.label, first.content = callout[1].lower(), first.content[callout.end() :]
            block.classes = attributes_in(callout["classes"] or "")
            title = callout["title"] or ("" if block.label in tidying.UNTITLED else callout[1].capitalize())
        self.stack.push("", block)
        if title:
            self._within(Block("caption", self.stack.line), title)

    def _within(self, block: Block, source: str) -> None:
        self.stack.push("", block)
        self.words.read(source)
        self.stack.close("")

    def _marker(self, kind: str, text: str) -> None:
        if kind in ("page", "column", "spread", "right"):
            self.stack.append(Block("break", self.stack.line, label=kind))
            if kind == "page":
                self._page += 1
                self.stack.names.append(f"p{self._page}")  # as Homebrewery's links call it
        elif kind == "contents":
            siblings = self.stack.siblings
            if text == "{:toc}" and siblings and siblings[-1].kind == "list":  # Jekyll's stand-in for the contents
                siblings.pop()
            self.stack.append(Block("contents", self.stack.line))
        elif kind in ("attributes", "name"):
            are_for_the_last = kind == "name" or self._end_of_last == self.stack.line
            self.stack.attributes(f"#^{text}" if kind == "name" else text, are_for_the_last)
        elif kind == "end":
            if not self.stack.close("end") and text == "}}" and not self.facts["is a brew"]:
                self.words.read(text)
        elif kind != "space":
            self._fenced(kind, text)

    def _fenced(self, kind: str, text: str) -> None:
        """`::: note Title`, Homebrewery's `{{note` and Hugo's `{{< hint >}}`."""
        style, title = text, ""
        if kind == "container" and (titled := re.fullmatch(r"([\w-]+) *\[?(.*?)\]? *(?:\{[^{}]*[.#=][^{}]*\})?", text)):
            style, title = titled[1], titled[2]
        elif kind == "shortcode":
            style, title = text.split()[0], "".join(re.findall(r'(?:title=|^\S+ +)"([^"]*)"', text)[:1])
            if style not in self.facts["closed shortcodes"]:
                self.stack.notice(f"The shortcode {quote(text)} is for a web page, and is left out.")
                return
        classes = attributes_in(" ".join([style, *re.findall(r"\{[^{}]*\}", text)]))
        is_styled = re.search("[{.]", style) or tidying.LAYOUTS.intersection(classes) or tidying.box_style(classes)
        if kind == "container" and not is_styled:
            classes.append("note")
        if title or tidying.box_style(classes) or "toc" in classes:
            self.stack.push("end", Block("box", self.stack.line, classes=classes))
            if title:
                self._within(Block("caption", self.stack.line), title)
        else:
            self.stack.wrap("end")
            if "wide" in classes:
                self.stack.classes.append("wide")

    def _table(self, rows: list[tuple[int, list[str]]], sides: list[str]) -> None:
        self.stack.push("", Block("table", self.stack.line, label="has heads"))
        for number, cells in rows:
            self.stack.line = self.lines[number]
            if sides and any(cells[max(len(sides), len(rows[0][1])) :]):
                cure = "They print in a column with no head. For a bar within a cell, write \\|."
                self.stack.notices.append(
                    Notice(self.stack.line, "This row has more cells than the table has heads.", cure)
                )
            with self.stack.in_a_row():
                for index, typed in enumerate(cells):
                    self._cell(typed, sides[index] if index < len(sides) else "")
        self.stack.close("")

    def _cell(self, typed: str, align: str) -> None:
        typed = typed.removesuffix("^").rstrip() if self.facts["is a brew"] and typed.count("^") == 1 else typed
        typed = without_rollers(typed)
        cell = Block("cell", self.stack.line, align=align, typed=typed)
        if "://" in typed or SPECIAL.search(typed):
            self._within(cell, typed)
        else:
            cell.text = self.conventions.typeset(typed)
            self.stack.siblings.append(cell)

    def _code(self, token: Token) -> None:
        language, text = token.info.strip(), token.content.rstrip("\n")
        if language in ("metadata", "css") and self.facts["is a brew"] and not self.stack.blocks:
            return
        if language and not re.fullmatch(r"[a-z{.][^\s]*(\s+\S*[={]\S.*)?|[A-Z]+", language):  # it names no language
            text = f"{language}\n{text}"
        if text.strip():
            self.stack.append(Block("code", self.stack.line, text))
        elif self.facts["is a brew"]:  # where an empty one ends the column
            self.stack.append(Block("break", self.stack.line, label="column"))
