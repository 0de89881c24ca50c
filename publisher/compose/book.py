"""A game's chapters as a book."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from urllib.parse import unquote

from msgspec import structs

from publisher import limits
from publisher.compose import prose as tags
from publisher.compose.filling import Filler, Wording
from publisher.compose.markdown_blocks import MarkdownReader
from publisher.compose.spans import inline
from publisher.content import model
from publisher.content.game import Game
from publisher.content.nodes import Scalar
from publisher.document import prose
from publisher.document.inline import Inline, joined, plain, spans_of, strong
from publisher.document.tables import Figure
from publisher.engine import given
from publisher.engine.character import Order
from publisher.engine.dealer import Dealer
from publisher.engine.making import Making
from publisher.engine.plan import Plan
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote, suggest
from publisher.language.ids import anchor_for
from publisher.language.owners import seen_from_outside
from publisher.language.scope import Scope
from publisher.language.work import Allowance

_LONG_BOOK = 60_000  # characters of prose, which is about a dozen pages
_LONGEST_STAT = 12  # a longer value gets a line to itself
_MOST_IN_A_COMPACT_LIST = 15
_CONTENTS = "contents of the book"  # no id has spaces

Part = model.Chapter | model.Section


def anchor_of(part: Part) -> str:
    name = part.id or getattr(part, "option", "") or (part.title.text if part.title else "")
    return anchor_for(name) if name else ""


def _parts_of(chapter: model.Chapter) -> list[Part]:
    return [chapter, *chapter.sections]


def _uses_example(part: Part) -> bool:
    table = getattr(part, "table", None)
    formulas = [part.title, *getattr(part, "stats", {}).values(), table and table.for_each.items]
    in_prose = any(re.search(r"\bexample\b", tag) for tag in tags.tags_in(part.text or ""))
    return in_prose or any(formula and "example" in formula.names for formula in formulas)


def _entries(blocks: Iterable[prose.Block]) -> Iterator[prose.ContentsEntry]:
    for block in blocks:
        if isinstance(block, prose.Section):
            if block.title and block.anchor:
                yield prose.ContentsEntry(
                    block.place, 1 if block.role == "chapter" else 2, plain(block.title), block.anchor
                )
            yield from _entries(block.blocks)


class BookComposer:
    """Gathers the problems of every section before giving up."""

    def __init__(
        self, game: Game, chapters: tuple[model.Chapter, ...], options: tuple[str, ...], with_example: bool = True
    ) -> None:
        """Without the example, which a game with mistakes cannot roll, the parts that use it are passed over."""
        self.game, self.chapters, self.options, self.with_example = game, chapters, options, with_example
        self.problems, self.length = Problems(), 0
        self.scope = Scope(game.names(options) | game.book_values, Allowance(limits.BOOK_WORK))
        self.fill = Filler(Wording(game, self._linked), self.scope)
        self.unlinked = Filler(Wording(game), self.scope)
        self.tags = tags.Prose(game, self.scope, self.problems)
        self.every_part = {part: index for index, part in enumerate(chain.from_iterable(map(_parts_of, chapters)))}
        self.parts: dict[str, Part] = {}
        own_ids = {anchor_for(part.id) for part in self.every_part if part.id}
        for part in self.every_part:
            if (anchor := anchor_of(part)) in self.parts and part.id:
                message = f"The id {quote(part.id)} is also at {self.parts[anchor].place}."
                self.problems.append(Problem(part.place, message, "Rename one, or put the change in that chapter."))
            elif anchor and (part.id or anchor not in own_ids):
                self.parts.setdefault(anchor, part)

    def whole(self) -> prose.Book:
        self._roll_example(self.every_part)
        chapters = [
            block for chapter in self.chapters if self.fill.holds(chapter.when) for block in self._chapter(chapter)
        ]
        if self.problems:
            raise UserError(*self.problems)
        game, manifest, text = self.game, self.game.manifest, self.fill.text
        opening = prose.Opening(
            manifest.title.place or manifest.place, text(manifest.title), text(manifest.subtitle), text(manifest.credit)
        )
        description = plain(text(game.book.cover_description)) or game.title
        cover = Figure(game.book.place, game.book.cover, description) if game.book.cover else None
        return prose.Book(
            game.book.place, game.title, opening, tuple(self._with_front_matter(opening, chapters)), cover
        )

    def excerpt(self, wanted: model.Excerpt) -> tuple[prose.Block, ...]:
        sections = {anchor: part for anchor, part in self.parts.items() if isinstance(part, model.Section)}
        if (section := sections.get(anchor_for(wanted.id))) is None:
            cure = f"{suggest(wanted.id, sections)} Or remove it from `reference` in packet.yaml."
            raise Fault(f"The book has no section {quote(wanted.id)}.", cure).at(wanted.place)
        self._roll_example([section])
        found = self._gathering(section, "")
        opened = next((one for one in self.chapters if one.sections[:1] == (section,)), None)
        if opened and found and not self._title(section):  # it had its chapter's title to stand under
            found = [prose.Section(opened.place, "section", self._title(opened), tuple(found))]
        if self.problems:
            raise UserError(*self.problems)
        return tuple(found)

    def _roll_example(self, parts: Iterable[Part]) -> None:
        game = self.game
        if "example" in self.scope or not (self.with_example and (game.book.example or any(map(_uses_example, parts)))):
            return
        wish, plan = game.book.example or model.Example(place=game.book.place), Plan(game)
        choices = {given.choice_called(plan, key): node for key, node in wish.set.items()}  # type: ignore[arg-type]
        level = game.check_level(game.levels[0] if wish.level is None else wish.level, wish.place)
        making = Making(plan, Order(number=1, seed=wish.seed, level=level, given=choices), Dealer())
        making.begin()
        self.scope["example"] = seen_from_outside(making.finish().scope())

    def _with_front_matter(self, opening: prose.Opening, chapters: list[prose.Block]) -> list[prose.Block]:
        entries, place, style = tuple(_entries(chapters)), opening.place, self.game.book.contents
        main = tuple(entry for entry in entries if entry.level == 1)
        if style == "auto":
            is_long = self.length > _LONG_BOOK or len(main) > _MOST_IN_A_COMPACT_LIST
            style = "page" if is_long else "compact" if len(main) > 2 else "none"
        if style == "compact" and main:
            return [structs.replace(opening, contents=prose.Contents(place, main)), *chapters]
        if style != "page" or not entries:
            return [opening, *chapters]
        first = (
            structs.replace(chapters[0], is_on_new_page=True) if isinstance(chapters[0], prose.Section) else chapters[0]
        )
        contents = prose.Section(
            place, "chapter", self.game.word("contents"), (prose.Contents(place, entries),), _CONTENTS
        )
        return [opening, contents, first, *chapters[1:]]

    def _anchor(self, part: Part) -> str:
        """Two may share a title."""
        anchor = anchor_of(part)
        return anchor if not anchor or self.parts[anchor] is part else f"{anchor} {self.every_part[part]}"

    def _chapter(self, chapter: model.Chapter) -> list[prose.Block]:
        own = self._gathering(chapter, self._anchor(chapter))
        sections = [block for section in chapter.sections for block in self._gathering(section, self._anchor(section))]
        if own and isinstance(own[0], prose.Section):
            return [structs.replace(own[0], blocks=(*own[0].blocks, *sections))]
        return sections

    def _gathering(self, part: Part, anchor: str) -> list[prose.Block]:
        if self.scope.allowance.is_spent or (not self.with_example and _uses_example(part)):
            return []
        try:
            if isinstance(part, model.Chapter):
                blocks = tuple(self._prose(part.text))
                return [
                    prose.Section(
                        part.place, "chapter", self._title(part), blocks, anchor, is_on_new_page=part.new_page
                    )
                ]
            return [self._section(part, anchor)] if self.fill.holds(part.when) else []
        except Fault as fault:
            self.problems += fault.at(part.place).problems
        except UserError as error:
            self.problems += error.problems
        return []

    def _option(self, section: model.Section) -> model.Option | None:
        chosen = self.game.find_options([section.option] if section.option else [])
        return next((option for option in self.game.manifest.options if option.id in chosen), None)

    def _title(self, part: Part) -> Inline:
        """It holds no cross-reference, since one to it would have to quote it."""
        option = self._option(part) if isinstance(part, model.Section) else None
        return self.unlinked.text(part.title or (option.name if option else None))

    def _section(self, section: model.Section, anchor: str) -> prose.Block:
        option, title, place = self._option(section), self._title(section), section.place
        body: list[prose.Block] = []
        if option:
            paragraphs = self.fill.styled(option.text).split("\n")
            body += [prose.Paragraph(option.place, self._linked(inline(text), option.place)) for text in paragraphs]
        body += self._prose(section.text)
        if section.table and (table := self.fill.table(section.table)).rows:
            body.append(table)
        if section.style == "plain" and not section.stats:
            badge = self.game.word("in_force") if option and option.id in self.options else ""
            return prose.Section(place, "section", title, tuple(body), anchor, badge)
        stats = [
            prose.Stat(value.place or place, self.game.conventions.typeset(label), self.fill.text(value))
            for label, value in section.stats.items()
        ]
        short = tuple(stat for stat in stats if len(plain(stat.value)) <= _LONGEST_STAT)
        long = [
            prose.Paragraph(one.place, joined(strong(f"{one.label}."), " ", one.value))
            for one in stats
            if one not in short
        ]
        return prose.Aside(
            place, "aside" if section.style == "aside" else "statblock", title, (*long, *body), anchor, short
        )

    def _prose(self, text: Scalar | None) -> list[prose.Block]:
        if not text:
            return []
        if text.unfolded:  # Markdown joins lines itself, and needs to see where lists and paragraphs start
            vars(whole := Scalar(text.unfolded)).update(vars(text))
            text = whole
        source = self.tags.render(text)
        self.length += len(source)
        return MarkdownReader(self.game, source, text, self.scope.allowance, self._linked).read()

    def _linked(self, text: Inline, place: Place) -> Inline:
        """Checks each cross-reference, and gives one with no words the title of its target."""
        if isinstance(text, str):
            return text
        spans = []
        for span in text:
            wanted = unquote(span.link[1:])
            if not span.link.startswith("#"):
                spans.append(span)
            elif part := self.parts.get(anchor := anchor_for(wanted)):
                title = [structs.replace(span, text=one.text) for one in spans_of(self._title(part) or wanted)]
                spans += [structs.replace(one, link=f"#{anchor}") for one in ([span] if span.text else title)]
            else:
                message = f"No chapter or section has the id {quote(wanted)}."
                self.problems.append(Problem(place, message, suggest(wanted, self.parts)))
        return tuple(spans)
