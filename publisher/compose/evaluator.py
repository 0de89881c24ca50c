"""Evaluates the formulas in a layout into what is printed: texts, counts, pictures, conditions and loops."""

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

# What things take from the work budget, which keeps a stranger's game from running for ever.
ROW_WORK = 50
_LETTER_WORK = 3
_SHORT_TEXT = 40  # letters; the work of its row or entry covers a text this short

PartType = TypeVar("PartType", bound=model.Part)


class Evaluator:
    """Evaluates the formulas of a layout in one scope: a character's, the book's, or that of one item of a loop."""

    __slots__ = ("cache", "character", "constant_names", "row_place", "scope")

    def __init__(
        self,
        cache: DocumentCache,
        scope: Scope,
        row_place: Place | None = None,
        constant_names: frozenset[str] | None = None,
        character: Character | None = None,
    ) -> None:
        self.cache, self.scope, self.character = cache, scope, character
        self.row_place = row_place  # in a loop, where its row is written, since that is where the words come from
        self.constant_names = constant_names or cache.constant_names  # those that are the same for everyone

    @classmethod
    def for_character(cls, cache: DocumentCache, character: Character, row_place: Place | None = None) -> Self:
        return cls(cache, character.scope(), row_place, character=character)

    def styled_string(self, text: TextTemplate) -> str:
        """Returns a text as formulas hold it, before its links and pictures are resolved."""
        return text.fixed or text.evaluate(self.scope)

    def text(self, text: TextTemplate | None) -> Inline:
        """Returns a text as it is printed."""
        if text is None:
            return ""
        string = self.styled_string(text)
        if len(string) > _SHORT_TEXT:
            try:
                self.scope.spend(_LETTER_WORK * len(string))
            except Fault as fault:
                raise fault.at(text.place) from None
        return string if type(string) is str else self.cache.inline(string, text.place)

    def texts(self, formula: Formula | None) -> tuple[Inline, ...]:
        """Returns each item of a formula's list as it is printed, or none if the formula cannot be evaluated."""
        value = formula.evaluate(self.scope) if formula and self.scope.knows(formula.names) else None
        if value is None:
            return ()
        items = value if isinstance(value, tuple) else (value,)
        return tuple([self.cache.inline(format_value(self.scope, item), None) for item in items])

    def figure(self, name: PictureName, description: TextTemplate | None, height: float = 0) -> Figure | None:
        """Returns a picture as a figure, or None if its formula names no file."""
        place, game, pictures = name.place, self.cache.game, self.cache.pictures
        assert place
        if (picture := name.picture) is None:
            if not (file := name.file(self.scope)):
                return None
            if file not in pictures:
                try:
                    pictures[file] = Picture(file, place, folders=game.folders[::-1])
                except Fault as fault:
                    raise fault.at(place) from None
            picture = pictures[file]
        return Figure(place, picture, plain(self.text(description)) or game.word("picture"), height=height)

    def first_figure(self, names: Sequence[PictureName], description: TextTemplate | None) -> Figure | None:
        """Returns the figure of the first picture whose file exists, or else of the last."""
        for name in names:
            if name.picture or name is names[-1] or self.cache.has_picture(name.file(self.scope)):
                return self.figure(name, description)
        return None

    @property
    def for_whom(self) -> str:
        """The words ` for “Ilse”` for a message, or nothing if there is no character."""
        root = self.scope.root
        return f" for {quote(plain(format_value(root, root['name'])))}" if "name" in root else ""

    def for_spare_copy(self, loop: Loop | None) -> "Evaluator":
        """Returns the evaluator for an empty copy of a repeated part, in which the loop's item is room to write."""
        return (
            BlankEvaluator(self.cache, self.scope, None, self.constant_names - {loop.name}, self.character)
            if loop
            else self
        )

    def depends_on_character(self, text: TextTemplate | None) -> bool:
        return text is not None and not text.names <= self.constant_names

    def varying_texts(self, part: model.Model, **texts: TextTemplate | None) -> frozenset[str]:
        """Returns the keys of those of a part's texts that depend on the character."""
        if part not in self.cache.values:
            self.cache.values[part] = frozenset(key for key, text in texts.items() if self.depends_on_character(text))
        return self.cache.values[part]

    def holds(self, when: Formula | None) -> bool:
        """Tells whether a condition is true or absent."""
        return when is None or bool(when.evaluate(self.scope))

    @property
    def is_edited(self) -> bool:
        """Whether a GM may have changed the character's numbers, which must then print whatever they are."""
        if self.character is None:
            return False
        request = self.character.request
        return bool(request.entry or request.given.keys() - {"name", "class", self.cache.game.recipe.class_step})

    def number(self, formula: Formula | None) -> int | float:
        """Returns how many things to draw. Only after a GM's edit may it be a fraction, or too many to draw."""
        if formula is None:
            return 0
        value = values.int_if_whole(formula.evaluate(self.scope)) or 0
        if isinstance(value, int) and value <= limits.TICK_BOXES:
            return value
        if isinstance(value, int | float) and self.is_edited:
            return value
        raise self._count_error(formula, value)

    def size(self, formula: Formula, on_a_blank: int) -> int | float:
        """Returns `number`. A blank sheet gets `on_a_blank` instead, if the number depends on the character."""
        return self.number(formula)

    def count(self, formula: Formula | None, on_a_blank: int = 0) -> int:
        """Returns how many slots or the like to draw. No numeral could replace them, so it must be a whole number."""
        if formula is None:
            return 0
        value = self.size(formula, on_a_blank) if on_a_blank else self.number(formula)
        if isinstance(value, float) or value > limits.TICK_BOXES:
            raise self._count_error(formula, value)
        return value if value > 0 else 0

    def boxes(self, formula: Formula, on_a_blank: int, words: Inline) -> tuple[int, Inline]:
        """Returns how many tick boxes to draw, and their words, which give the number if it cannot be drawn."""
        value = self.size(formula, on_a_blank)
        if isinstance(value, int) and value <= limits.TICK_BOXES:
            return value if value > 0 else 0, words
        numeral = self.numbers_with_warning(formula, value)
        return 0, join(words, f" ({numeral})") if words else numeral

    def format_numbers(self, *numbers: int | float) -> str:
        """Returns `6` for one number, and `6 of 4` for two."""
        between = f" {self.cache.game.conventions.words['of']} "
        return between.join(plain(format_value(self.scope, number)).replace("-", "−") for number in numbers)

    def numbers_with_warning(self, formula: Formula, *numbers: int | float) -> str:
        """Formats numbers that cannot be drawn, and warns: once for each of a GM's characters, or once in all."""
        figures, entry = self.format_numbers(*numbers), self.character and self.character.request.entry
        whose = self.for_whom if self.is_edited else ""
        message = f"{quote(formula.text)} cannot be drawn{whose}, so it is printed in figures: {figures}."
        cure = "If that is not meant, change their numbers." if whose else "Allow for it, or hold it in with clamp()."
        key = (formula, entry.place, figures) if entry else formula
        self.cache.warnings.setdefault(key, Problem(entry.place if entry else formula.place, message, cure))
        return figures

    def _count_error(self, formula: Formula, value: object) -> UserError:
        """Returns the error for a count that cannot be drawn. It names the table's row, if the formula reads one."""
        operands = [self.scope[name] for name in sorted(formula.names) if self.scope.knows([name])]
        row = next((operand for operand in operands if isinstance(operand, values.Row)), None)
        whose = self.for_whom if row is None else f" for {quote(plain(format_value(self.scope, row)))}"
        cure = "Divide with //, or use floor()." if isinstance(value, float) else "Print a number instead."
        if row is not None and not isinstance(value, int | float):
            cure = f"Correct the row, at {row.place}."
        message = (
            f"This must give a whole number up to {limits.TICK_BOXES}, and{whose} it gives {quote(label_of(value))}."
        )
        return formula.refuse(message, cure)

    def loop_items(self, loop: Loop) -> tuple[object, ...]:
        return loop.evaluate(self.scope)

    def constant_names_within(self, loop: Loop) -> frozenset[str]:
        """Returns the names that are the same for everyone inside a loop, whose item may be one of them."""
        return (
            self.constant_names | {loop.name}
            if loop.items.names <= self.constant_names
            else self.constant_names - {loop.name}
        )

    def for_each(self, loop: Loop, cost: int = ROW_WORK) -> list[Self]:
        """Returns an evaluator for each item of a loop. `cost` is what each takes from the work budget."""
        items, constant_names, cls = self.loop_items(loop), self.constant_names_within(loop), type(self)
        try:
            self.scope.spend(cost * len(items))
        except Fault as fault:
            raise fault.at(loop.items.place) from None
        return [
            cls(
                self.cache,
                self.scope.inner(loop.name, item),
                getattr(item, "place", None),
                constant_names,
                self.character,
            )
            for item in items
        ]

    def visible_parts(self, parts: Iterable[PartType]) -> Iterator[tuple[PartType, Self]]:
        """Yields each part with its evaluator, once for every item of its `for_each`, where its `when` holds."""
        for part in parts:
            loop = getattr(part, "for_each", None)
            for evaluator in self.for_each(loop) if loop else (self,):
                if part.when is None or evaluator.holds(part.when):
                    yield part, evaluator


class BlankEvaluator(Evaluator):
    """The evaluator for a blank sheet, on which whatever depends on a character is left as room to write."""

    @classmethod
    def for_sheet(cls, cache: DocumentCache, options: tuple[str, ...], known: Mapping[str, object]) -> Self:
        """Returns the evaluator for a blank. `known` holds what is settled even so, such as the class."""
        return cls(cache, Scope(cache.game.names(options) | dict(known), WorkBudget(), is_blank=True))

    def _knows(self, formula: Formula) -> bool:
        return self.scope.knows(formula.names)

    def styled_string(self, text: TextTemplate) -> str:
        return text.for_blank_sheet(self.scope)

    def holds(self, when: Formula | None) -> bool:
        return when is None or (self._knows(when) and super().holds(when))

    def number(self, formula: Formula | None) -> int | float:
        return super().number(formula) if formula and self._knows(formula) else 0

    def size(self, formula: Formula, on_a_blank: int) -> int | float:
        return self.number(formula) if self._knows(formula) else self.size_for_everyone(formula) or on_a_blank

    def size_for_everyone(self, formula: Formula) -> int:
        """Returns a size that the game's steps give every character alike, or 0 if they do not."""
        scope = Scope({}, WorkBudget(), self.scope)
        for step in self.cache.game.recipe.steps:
            if (value_formula := step.value_formula) and not step.loop and scope.knows(value_formula.names):
                with suppress(UserError):
                    if not scope.knows([step.name]) and BlankEvaluator(self.cache, scope).holds(step.when):
                        scope[step.name] = value_formula.evaluate(scope)
        with suppress(UserError):
            return Evaluator(self.cache, scope).count(formula) if scope.knows(formula.names) else 0
        return 0

    def loop_items(self, loop: Loop) -> tuple[object, ...]:
        return super().loop_items(loop) if self._knows(loop.items) else ()
