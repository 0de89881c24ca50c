"""A game's chapters as blocks."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from msgspec import structs

from publisher import limits
from publisher.content import model
from publisher.content.game import Game
from publisher.content.nodes import Scalar
from publisher.documents import prose
from publisher.documents.filling import Filler, word
from publisher.documents.markdown_blocks import MarkdownReader
from publisher.engine import given
from publisher.engine.character import Order
from publisher.engine.dealer import Dealer
from publisher.engine.making import Making
from publisher.engine.plan import Plan
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote, suggest
from publisher.language import markup
from publisher.language.ids import slug
from publisher.language.owners import seen_from_outside
from publisher.language.scope import Scope
from publisher.language.work import Allowance
from publisher.pdf import blocks

_LONG_BOOK = 60_000  # characters of prose, which is about a dozen pages
_LONGEST_STAT = 12  # a longer value gets a line to itself
_MOST_IN_A_COMPACT_LIST = 15


def anchor_of(part: model.Chapter | model.Section) -> str:
    name = part.id or getattr(part, "option", "") or (part.title.text if part.title else "")
    return slug(name) if name else ""


def _parts_of(chapter: model.Chapter) -> list[model.Chapter | model.Section]:
    return [chapter, *chapter.sections]


def _uses_example(part: model.Chapter | model.Section) -> bool:
    others = [
        part.title,
        *getattr(part, "stats", {}).values(),
        (table := getattr(part, "table", None)) and table.for_each.items,
    ]
    return any(re.search(r"\bexample\b", tag) for tag in prose.tags_in(part.text or "")) or any(
        one and "example" in one.names for one in others
    )


class Manuscript:
    """Gathers the problems of every section before giving up."""

    def __init__(
        self, game: Game, chapters: tuple[model.Chapter, ...], options: tuple[str, ...], with_example: bool = True
    ) -> None:
        """Without the example, which a game with mistakes cannot roll, the parts that use it are passed over."""
        self.game, self.options, self.with_example = game, options, with_example
        self.chapters, self.problems = chapters, Problems()
        self.scope = Scope(game.names(options) | game.book_values, Allowance(limits.BOOK_WORK))
        self.fill, self.prose = Filler(self.scope), prose.Prose(game, self.scope, self.problems)
        self.parts: dict[str, model.Chapter | model.Section] = {}
        every_part = [part for chapter in chapters for part in _parts_of(chapter)]
        own_ids = {slug(part.id) for part in every_part if part.id}
        for part in every_part:
            if (anchor := anchor_of(part)) in self.parts and part.id:
                message = f"The id {quote(part.id)} is also at {self.parts[anchor].place}."
                self.problems.append(Problem(part.place, message, "Rename one, or put the change in that chapter."))
            elif anchor and (part.id or anchor not in own_ids):
                self.parts.setdefault(anchor, part)

    def _begin(self, parts: list[model.Chapter | model.Section]) -> None:
        game = self.game
        if "example" in self.scope or not (self.with_example and (game.book.example or any(map(_uses_example, parts)))):
            return
        wish, plan = game.book.example or model.Example(place=game.book.place), Plan(game)
        choices = {given.choice_called(plan, key): node for key, node in wish.set.items()}  # type: ignore[arg-type]
        level = game.check_level(game.levels[0] if wish.level is None else wish.level, wish.place)
        making = Making(plan, Order(number=1, seed=wish.seed, level=level, given=choices), Dealer())
        making.begin()
        self.scope["example"] = seen_from_outside(making.finish().scope())

    def opening(self, contents: tuple[blocks.Heading, ...] = ()) -> blocks.Opening:
        manifest, text = self.game.manifest, self.fill.text
        return blocks.Opening(text(manifest.title), text(manifest.subtitle), text(manifest.credit), contents)

    def whole(self) -> list[blocks.Prose]:
        self._begin([part for chapter in self.chapters for part in _parts_of(chapter)])
        body: list[blocks.Prose] = []
        for chapter in self.chapters:
            if self.fill.holds(chapter.when):
                for part in _parts_of(chapter):
                    body += self._gathering(part, anchored=True)
        if self.problems:
            raise UserError(*self.problems)
        return self._with_front_matter(body)

    def excerpt(self, wanted: model.Excerpt) -> list[blocks.Prose]:
        sections = {anchor: part for anchor, part in self.parts.items() if isinstance(part, model.Section)}
        if slug(wanted.id) not in sections:
            cure = f"{suggest(wanted.id, sections)} Or remove it from `reference` in packet.yaml."
            raise Fault(f"The book has no section {quote(wanted.id)}.", cure).at(wanted.place)
        self._begin([section := sections[slug(wanted.id)]])
        found = self._gathering(section, anchored=False)
        opened = next((one for one in self.chapters if one.sections[:1] == (section,)), None)
        if opened and found and not self._title(section):  # it had its chapter's title to stand under
            found.insert(0, blocks.Heading(2, self._title(opened)))
        if self.problems:
            raise UserError(*self.problems)
        return found

    def _with_front_matter(self, body: list[blocks.Prose]) -> list[blocks.Prose]:
        headings = tuple(one for one in body if isinstance(one, blocks.Heading) and one.anchor)
        chapters = tuple(one for one in headings if one.level == 1)
        style = self.game.book.contents
        if style == "auto":
            length = sum(len(one.text) for one in body if isinstance(one, blocks.Paragraph))
            is_long = length > _LONG_BOOK or len(chapters) > _MOST_IN_A_COMPACT_LIST
            style = "page" if is_long else "compact" if len(chapters) > 2 else "none"
        if style != "page" or not headings:
            return [self.opening(chapters if style == "compact" else ()), *body]
        if isinstance(body[0], blocks.Heading):
            body[0] = structs.replace(body[0], new_page=True)
        return [
            self.opening(),
            blocks.Heading(1, word(self.game, "contents"), "@contents"),
            blocks.Contents(headings),
            *body,
        ]

    def _gathering(self, part: model.Chapter | model.Section, anchored: bool) -> list[blocks.Prose]:
        if self.scope.allowance.is_spent or (not self.with_example and _uses_example(part)):
            return []
        anchor = anchor_of(part) if anchored else ""
        if anchor and self.parts[anchor] is not part:
            anchor += f"@{part.place.file.name}-{part.place.line}"  # two may share a title
        try:
            if isinstance(part, model.Chapter):
                return [
                    blocks.Heading(1, self.fill.text(part.title), anchor, new_page=part.new_page),
                    *self._prose(part.text),
                ]
            return list(self._section(part, anchor)) if self.fill.holds(part.when) else []
        except Fault as fault:
            self.problems += fault.at(part.place).problems
        except UserError as error:
            self.problems += error.problems
        return []

    def _option(self, section: model.Section) -> model.Option | None:
        chosen = self.game.find_options([section.option] if section.option else [])
        return next((option for option in self.game.manifest.options if option.id in chosen), None)

    def _title(self, part: model.Chapter | model.Section) -> str:
        option = self._option(part) if isinstance(part, model.Section) else None
        return self.fill.text(part.title or (option.name if option else None))

    def _section(self, section: model.Section, anchor: str) -> Iterator[blocks.Prose]:
        option, title = self._option(section), self._title(section)
        body: list[blocks.Prose] = []
        if option:
            body += [
                blocks.Paragraph(self._linked(text, option.place)) for text in self.fill.text(option.text).split("\n")
            ]
        body += self._prose(section.text)
        if section.table and (table := self.fill.table(section.table)).rows:
            rows = tuple(
                tuple((self._linked(a, section.place), self._linked(b, section.place), c, d) for a, b, c, d in row)
                for row in table.rows
            )
            body.append(structs.replace(table, rows=rows))
        if section.style != "plain" or section.stats:
            filled = [(label, self.fill.text(value)) for label, value in section.stats.items()]
            stats = tuple(stat for stat in filled if len(stat[1]) <= _LONGEST_STAT)
            body[:0] = [blocks.Paragraph(f"{markup.bold(a + '.')} {b}") for a, b in filled if len(b) > _LONGEST_STAT]
            yield from [blocks.Anchor(anchor)] * (bool(anchor) and not title)
            yield blocks.Aside(title, tuple(body), anchor * bool(title), stats, section.style == "aside")
        elif title:
            yield blocks.Heading(
                2, title, anchor, word(self.game, "in_force") if option and option.id in self.options else ""
            )
            yield from body
        else:
            yield from [blocks.Anchor(anchor)] * bool(anchor) + body

    def _prose(self, text: Scalar | None) -> list[blocks.Prose]:
        if not text:
            return []
        if text.unfolded:  # Markdown joins lines itself, and needs to see where lists and paragraphs start
            vars(whole := Scalar(text.unfolded)).update(vars(text))
            text = whole

        def place_of(words: str) -> Place:
            found = text.find(words.strip()[:30])
            return prose.place_in(text, 1 + text.count("\n", 0, max(found, 0)))

        source = self.prose.render(text)
        return MarkdownReader(
            source, self.game.conventions, self.scope.allowance, lambda styled: self._linked(styled, text), place_of
        ).read()

    def _linked(self, styled: str, origin: Scalar | Place) -> str:
        """Checks each cross-reference, and gives one with no words the title of its target."""
        if markup.LINK not in styled:
            return styled
        pieces = markup.CROSS_REFERENCE.split(styled)
        for index in range(1, len(pieces), 3):
            wanted, words = unquote(pieces[index]), pieces[index + 1]
            if part := self.parts.get(slug(wanted)):
                pieces[index] = markup.link(f"#{slug(wanted)}", words or self._title(part) or wanted)
            else:
                place = (
                    origin
                    if isinstance(origin, Place)
                    else prose.place_in(origin, 1 + origin.count("\n", 0, max(origin.find(f"#{wanted}"), 0)))
                )
                self.problems.append(
                    Problem(place, f"No chapter or section has the id {quote(wanted)}.", suggest(wanted, self.parts))
                )
            pieces[index + 1] = ""
        return "".join(pieces)
