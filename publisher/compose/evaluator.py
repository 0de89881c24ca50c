"""Fills in texts, counts, pictures and loops: for a character, for the book, or for nobody."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Self, TypeVar

from publisher import limits
from publisher.compose.cache import DocumentCache
from publisher.document.tables import Figure
from publisher.engine.character import Character
from publisher.errors import Fault, Place, Problem, UserError, quote
from publisher.formula import values
from publisher.formula.expression import Formula, Loop
from publisher.formula.format_value import format_value, label_of
from publisher.formula.scope import Scope
from publisher.formula.template import TextTemplate
from publisher.game import model
from publisher.game.picture_name import PictureName
from publisher.media.assets import Picture
from publisher.richtext.inline import join, plain
from publisher.richtext.tree import Inline
from publisher.work_budget import WorkBudget

_SHORT_TEXT = 40  # letters, which the work of its row or entry covers
_SETTING_A_LETTER = 3
ROW_WORK = 50
P = TypeVar("P", bound=model.Part)


class Evaluator:
    """Inside a loop, `origin` is where the loop's row is written, since that is where its words come from."""

    __slots__ = ("cache", "character", "constant_names", "row_place", "scope")

    def __init__(
        self,
        cache: DocumentCache,
        scope: Scope,
        origin: Place | None = None,
        fixed: frozenset[str] | None = None,
        character: Character | None = None,
    ) -> None:
        self.cache, self.scope, self.row_place, self.character = cache, scope, origin, character
        self.constant_names = fixed or cache.constant_names  # the names that are the same for everyone

    @classmethod
    def for_character(cls, cache: DocumentCache, character: Character, origin: Place | None = None) -> Self:
        return cls(cache, character.scope(), origin, None, character)

    def styled_string(self, text: TextTemplate) -> str:
        return text.fixed or text.evaluate(self.scope)

    def text(self, text: TextTemplate | None) -> Inline:
        if text is None:
            return ""
        filled = self.styled_string(text)
        if len(filled) > _SHORT_TEXT:
            try:
                self.scope.spend(_SETTING_A_LETTER * len(filled))
            except Fault as fault:
                raise fault.at(text.place) from None
        return filled if type(filled) is str else self.cache.inline(filled, text.place)

    def texts(self, formula: Formula | None) -> tuple[Inline, ...]:
        """Each item of a list."""
        found = formula.evaluate(self.scope) if formula and self.scope.knows(formula.names) else None
        if found is None:
            return ()
        items = found if isinstance(found, tuple) else (found,)
        return tuple([self.cache.inline(format_value(self.scope, item), None) for item in items])

    def figure(self, name: PictureName, description: TextTemplate | None, height: float = 0) -> Figure | None:
        """None if it names no file."""
        place, game, known = name.place, self.cache.game, self.cache.pictures
        assert place
        if (picture := name.picture) is None:
            if not (file := name.file(self.scope)):
                return None
            if file not in known:
                try:
                    known[file] = Picture(file, place, folders=game.folders[::-1])
                except Fault as fault:
                    raise fault.at(place) from None
            picture = known[file]
        return Figure(place, picture, plain(self.text(description)) or game.word("picture"), height=height)

    def first_figure(self, names: Sequence[PictureName], description: TextTemplate | None) -> Figure | None:
        """The first whose file exists, or else the last."""
        for name in names:
            if name.picture or name is names[-1] or self.cache.has_picture(name.file(self.scope)):
                return self.figure(name, description)
        return None

    @property
    def for_whom(self) -> str:
        """For a message: ` for “Ilse”`."""
        root = self.scope.root
        return f" for {quote(plain(format_value(root, root['name'])))}" if "name" in root else ""

    def for_spare_copy(self, loop: Loop | None) -> "Evaluator":
        """For an empty copy of something that repeats, where the loop's item is room to write."""
        return (
            BlankEvaluator(self.cache, self.scope, None, self.constant_names - {loop.name}, self.character)
            if loop
            else self
        )

    def depends_on_character(self, text: TextTemplate | None) -> bool:
        """Whether it depends on the character."""
        return text is not None and not text.names <= self.constant_names

    def varying_texts(self, part: model.Model, **texts: TextTemplate | None) -> frozenset[str]:
        """Which of a part's texts depend on the character."""
        if part not in self.cache.values:
            self.cache.values[part] = frozenset(key for key, text in texts.items() if self.depends_on_character(text))
        return self.cache.values[part]

    def holds(self, when: Formula | None) -> bool:
        return when is None or bool(when.evaluate(self.scope))

    @property
    def is_edited(self) -> bool:
        """Whether a GM may have changed the character's numbers, which must then print whatever they are."""
        if self.character is None:
            return False
        order = self.character.request
        return bool(order.entry or order.given.keys() - {"name", "class", self.cache.game.recipe.class_step})

    def number(self, formula: Formula | None) -> int | float:
        """Of things to draw. Only a GM's may be a fraction, or more than there could be room for."""
        if formula is None:
            return 0
        value = values.int_if_whole(formula.evaluate(self.scope)) or 0
        if isinstance(value, int) and value <= limits.TICK_BOXES:
            return value
        if isinstance(value, int | float) and self.is_edited:
            return value
        raise self._miscount(formula, value)

    def size(self, formula: Formula, unknown: int) -> int | float:
        """`unknown` is what a blank sheet has, where it depends on a character."""
        return self.number(formula)

    def count(self, formula: Formula | None, unknown: int = 0) -> int:
        """Of slots or the like, where no figure could stand in for them."""
        if formula is None:
            return 0
        value = self.size(formula, unknown) if unknown else self.number(formula)
        if isinstance(value, float) or value > limits.TICK_BOXES:
            raise self._miscount(formula, value)
        return value if value > 0 else 0

    def boxes(self, formula: Formula, unknown: int, words: Inline) -> tuple[int, Inline]:
        """How many to tick, and the words that go with them, which say the number if it cannot be drawn."""
        value = self.size(formula, unknown)
        if isinstance(value, int) and value <= limits.TICK_BOXES:
            return value if value > 0 else 0, words
        figure = self.numbers_with_warning(formula, value)
        return 0, join(words, f" ({figure})") if words else figure

    def format_numbers(self, *numbers: int | float) -> str:
        """`6`, or `6 of 4`."""
        between = f" {self.cache.game.conventions.words['of']} "
        return between.join(plain(format_value(self.scope, one)).replace("-", "−") for one in numbers)

    def numbers_with_warning(self, formula: Formula, *numbers: int | float) -> str:
        """For what cannot be drawn, with a warning: for each of a GM's characters, or once for the author."""
        figures, entry = self.format_numbers(*numbers), self.character and self.character.request.entry
        whose = self.for_whom if self.is_edited else ""
        message = f"{quote(formula.text)} cannot be drawn{whose}, so it is printed in figures: {figures}."
        cure = "If that is not meant, change their numbers." if whose else "Allow for it, or hold it in with clamp()."
        key = (formula, entry.place, figures) if entry else formula
        self.cache.warnings.setdefault(key, Problem(entry.place if entry else formula.place, message, cure))
        return figures

    def _miscount(self, formula: Formula, value: object) -> UserError:
        named = [self.scope[name] for name in sorted(formula.names) if self.scope.knows([name])]
        row = next((one for one in named if isinstance(one, values.Row)), None)
        whose = self.for_whom if row is None else f" for {quote(plain(format_value(self.scope, row)))}"
        cure = "Divide with //, or use floor()." if isinstance(value, float) else "Print a number instead."
        if row is not None and not isinstance(value, int | float):
            cure = f"Correct the row, at {row.place}."
        found = f"it gives {quote(label_of(value))}"
        return formula.refuse(f"This must give a whole number up to {limits.TICK_BOXES}, and{whose} {found}.", cure)

    def items(self, loop: Loop) -> tuple[object, ...]:
        return loop.evaluate(self.scope)

    def constant_names_within(self, loop: Loop) -> frozenset[str]:
        return (
            self.constant_names | {loop.name}
            if loop.items.names <= self.constant_names
            else self.constant_names - {loop.name}
        )

    def for_each(self, loop: Loop, cost: int = ROW_WORK) -> list[Self]:
        """A filler for each item, which knows it by the loop's name."""
        items, fixed, kind = self.items(loop), self.constant_names_within(loop), type(self)
        try:
            self.scope.spend(cost * len(items))
        except Fault as fault:
            raise fault.at(loop.items.place) from None
        return [
            kind(self.cache, self.scope.inner(loop.name, item), getattr(item, "place", None), fixed, self.character)
            for item in items
        ]

    def visible_parts(self, parts: Iterable[P]) -> Iterator[tuple[P, Self]]:
        """Each part once for every item of its `for_each`, where its `when` holds."""
        for part in parts:
            loop = getattr(part, "for_each", None)
            for fill in self.for_each(loop) if loop else (self,):
                if part.when is None or fill.holds(part.when):
                    yield part, fill


class BlankEvaluator(Evaluator):
    """For a sheet with nobody on it: what depends on a character is left as room to write."""

    @classmethod
    def for_sheet(cls, cache: DocumentCache, options: tuple[str, ...], known: Mapping[str, object]) -> Self:
        """`known` is what it has of a character all the same: their class."""
        return cls(cache, Scope(cache.game.names(options) | dict(known), WorkBudget(), is_blank=True))

    def _knows(self, formula: Formula) -> bool:
        return self.scope.knows(formula.names)

    def styled_string(self, text: TextTemplate) -> str:
        return text.for_blank_sheet(self.scope)

    def holds(self, when: Formula | None) -> bool:
        return when is None or (self._knows(when) and super().holds(when))

    def number(self, formula: Formula | None) -> int | float:
        return super().number(formula) if formula and self._knows(formula) else 0

    def size(self, formula: Formula, unknown: int) -> int | float:
        return self.number(formula) if self._knows(formula) else self.size_for_everyone(formula) or unknown

    def size_for_everyone(self, formula: Formula) -> int:
        """A size that the steps give everyone alike, or 0. Elsewhere such a value is left to be written in."""
        scope = Scope({}, WorkBudget(), self.scope)
        for step in self.cache.game.recipe.steps:
            if (value_formula := step.value_formula) and not step.loop and scope.knows(value_formula.names):
                with suppress(UserError):
                    if not scope.knows([step.name]) and BlankEvaluator(self.cache, scope).holds(step.when):
                        scope[step.name] = value_formula.evaluate(scope)
        with suppress(UserError):
            return Evaluator(self.cache, scope).count(formula) if scope.knows(formula.names) else 0
        return 0

    def items(self, loop: Loop) -> tuple[object, ...]:
        return super().items(loop) if self._knows(loop.items) else ()
