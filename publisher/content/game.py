"""A game, loaded and checked."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from publisher import limits
from publisher.content import model
from publisher.content.build import Builder
from publisher.content.folder import Sources, find_game, is_game
from publisher.content.merge import STEP_KEYS
from publisher.content.names import Known, NameCheck, step_name
from publisher.content.nodes import Mapping, Node, Sequence, mapping, scalar
from publisher.content.tables import TableMaker, typed
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote, suggest
from publisher.language.values import Names, slug
from publisher.language.work import job

DEFAULT_GAME = "ddd"
CHARACTER_NAMES = ("level", "number", "seed", "raw", "player", "loot", "notes")
_NOT_NAMES = ("id", "when", "prefer", "require", "distinct")


class Game(Struct, frozen=True, eq=False):
    id: str
    title: str
    folders: tuple[Path, ...]  # those that it extends, then its own
    files: tuple[Place, ...]
    manifest: model.Manifest
    levels: range
    level_word: str
    values: Names
    tables: Names
    recipe: model.Recipe
    sheet: model.Sheet
    packet: model.Packet
    theme: model.Theme
    book: model.BookSettings
    book_values: Names
    chapters: tuple[model.Chapter, ...]
    shapes: Known  # what a finished character has, for checking names in prose
    book_shapes: Known

    def names(self, options: Iterable[str] = ()) -> Names:
        """What every formula can say, with or without a character."""
        flags = Names({slug(option.id): option.id in options for option in self.manifest.options})
        return Names(self.values, tables=self.tables, options=flags, title=self.title)

    def find_options(self, wanted: Iterable[str]) -> tuple[str, ...]:
        """In the game's own order and spelling."""
        ids = {slug(option.id): option.id for option in self.manifest.options}
        chosen = [(slug(name), name) for name in wanted]
        for key, name in chosen:
            if key not in ids:
                near = suggest(name, ids.values())
                listed = f"Its options are: {', '.join(ids.values())}." if ids else "It has none."
                cure = f"{near} {listed}" if near.endswith("?") else listed
                raise Fault(f"{self.title} has no option {quote(name)}.", cure).at(getattr(name, "place", None))
        return tuple(name for key, name in ids.items() if key in dict(chosen))

    def check_level(self, level: int, place: Place | None = None) -> int:
        if level not in self.levels:
            allowed = f"{self.levels[0]} to {self.levels[-1]}" if len(self.levels) > 1 else f"only {self.levels[0]}"
            raise Fault(f"{self.title} has no level {level}.", f"Its range is {allowed}.").at(place)
        return level


def locate(name: str | None) -> Path:
    """The folder that `--game` means."""
    here = Path.cwd()
    try:
        return find_game(name or ("." if is_game(here) else DEFAULT_GAME), here)
    except Fault as fault:
        raise fault.at(None) from None


def load_game(folder: Path, *, with_book: bool = False) -> Game:
    problems = Problems()
    game = read_game(folder, problems, with_book=with_book)
    if problems or game is None:
        raise refusal(folder, problems)
    return game


def refusal(folder: Path, problems: Iterable[Problem]) -> UserError:
    """A hack's change can break a line that it inherits, which its author must not be sent to edit."""

    def told(problem: Problem) -> Problem:
        if not problem.place or problem.place.folder == folder:
            return problem
        own = problem.place.file.relative_to(problem.place.folder).as_posix()
        cure = f"This line is inherited: you can change or remove its item by id in your own {own}."
        return problem._replace(cure=f"{problem.cure} {cure}".strip())

    return UserError(*map(told, problems))


def read_game(folder: Path, problems: list[Problem], *, with_book: bool) -> Game | None:
    """As much of a game as can be made out, with stand-ins for the rest, so that one run finds every problem."""
    job.begin({}, limits.BOOK_WORK)
    sources, builder = Sources(folder, problems), Builder(problems)
    here = sources.manifest.place
    manifest = builder.build(model.Manifest, sources.manifest) or Builder([]).build(
        model.Manifest, mapping(sources.manifest | {scalar("title", here): scalar("", here)}, here)
    )
    theme = builder.build(model.Theme, sources.theme()) or builder.build(model.Theme, sources.theme(with_changes=False))
    specs = {str(name): builder.build(model.TableSpec, node) for name, node in sources.tables().items()}
    maker = TableMaker(specs, problems)
    recipe_node = sources.document("character") or _default(sources, "character")
    recipe = builder.build(model.Recipe, recipe_node)
    has_steps = recipe is not None and "character" not in sources.unreadable
    recipe = recipe or model.Recipe(place=here, steps=())
    if len(recipe.steps) > limits.STEPS:
        raise Fault(f"There are more than {limits.STEPS} steps.", "Move facts into tables.").at(recipe.place)
    sheet = builder.build(model.Sheet, sources.document("sheet") or _default(sources, "sheet"))
    packet = builder.build(model.Packet, sources.document("packet", sources.template("packet.yaml")) or recipe_node)
    packet = packet or builder.build(model.Packet, _default(sources, "packet"))
    chapters = [builder.build(model.Chapter, node) for node in sources.chapters()] if with_book else []
    if not (manifest and theme and packet):
        return None
    sheet = sheet or model.Sheet(place=here, panels=())
    if sources.removed_sections:
        kept = tuple(one for one in packet.reference.sections if slug(one.id) not in sources.removed_sections)
        packet = structs.replace(packet, reference=structs.replace(packet.reference, sections=kept))

    levels = manifest.levels or model.Levels(place=manifest.place)
    if levels.lowest > levels.highest:
        problems.append(Problem(levels.place, "The lowest level is above the highest.", "Raise `highest`."))
    book = manifest.book or model.BookSettings(place=manifest.place)
    game = Game(
        id=slug(manifest.id or folder.name).replace("_", "-")[:60].strip("./\\") or "game",
        title=manifest.title.plain_words,
        folders=tuple(sources.folders),
        files=tuple(sources.files),
        manifest=manifest,
        levels=range(levels.lowest, levels.highest + 1),
        level_word=levels.called,
        values=_values(manifest.values, problems),
        tables=maker.tables,
        recipe=recipe,
        sheet=sheet,
        packet=packet,
        theme=theme,
        book=book,
        book_values=_values(book.values, problems),
        chapters=tuple(filter(None, chapters)),
        shapes={},
        book_shapes={},
    )
    # Where a file could not be read, any name might have been in it.
    tables = None if "tables" in sources.unreadable else dict.fromkeys(specs) | maker.tables
    check, known = NameCheck(problems), game.names() | {"tables": tables}
    if has_steps:
        game.shapes.update(check.steps(recipe.steps, known | dict.fromkeys(CHARACTER_NAMES), _declared(recipe_node)))
        _check_recipe(recipe, game.shapes, problems)
        for formula in recipe.export.values():
            check.formula(formula, game.shapes)
        in_a_cell = game.shapes | game.book_values | {"it": None}
        for text in maker.texts:
            check.formula(text, in_a_cell)
        check.model(sheet, game.shapes)
        check.model(packet, game.shapes)
    check.model(manifest, known)
    game.book_shapes.update(known | game.book_values | {"example": game.shapes or None})
    for chapter in game.chapters:
        check.model(chapter, game.book_shapes)
    return game


def book_names(game: Game) -> Known:
    """What the book can say, in shape only."""
    return game.book_shapes


def _default(sources: Sources, name: str) -> Mapping:
    """A game may be only a book."""
    return sources.template(f"{name}.yaml") or mapping({}, sources.manifest.place)


def _values(nodes: dict[model.Name, Node], problems: list[Problem]) -> Names:
    values = Names()
    for name, node in nodes.items():
        try:
            values[name] = typed(node)
        except Fault as fault:
            values[name] = None
            problems.append(Problem(node.place, fault.message, fault.cure))
    return values


def _declared(recipe: Mapping) -> list[str]:
    """The names of all steps, broken ones too, so that one mistake is not reported again at every use."""
    steps: Any = recipe.get("steps") if isinstance(recipe.get("steps"), Sequence) else []
    firsts = [(step, next(iter(step))) for step in steps if isinstance(step, Mapping) and step]
    names = [
        str(step[key]) for step, first in firsts for key in (first, *STEP_KEYS) if key in step and key not in _NOT_NAMES
    ]
    return [slug(name) if " " in name else name for name in names if re.fullmatch(r"[\w -]+", name)]


def _check_recipe(recipe: model.Recipe, known: Known, problems: list[Problem]) -> None:
    if "name" not in known:
        problems.append(Problem(recipe.place, "No step gives the character a name.", "Add one, like `pick: name`."))
    built = {step_name(step) for step in recipe.steps}
    random: list[str] = []
    for step in recipe.steps:
        for name in getattr(step, "reroll", ()):
            if name not in random and (name in built or name not in known):
                problems.append(Problem(name.place, f"No roll or pick above is {quote(name)}.", suggest(name, random)))
        if isinstance(step, model.Pick) and bool(step.budget) != bool(step.cost):
            problems.append(Problem(step.place, "`budget` and `cost` go together.", "Add the other."))
        if isinstance(step, model.Roll | model.Pick | model.Assign | model.Spend):
            random.append(step_name(step))
    picks = [str(step.pick) for step in recipe.steps if isinstance(step, model.Pick)]
    if (name := recipe.class_step) and name not in picks and (name in built or name not in known):
        problems.append(Problem(name.place, f"No `pick` step is called {quote(name)}.", suggest(name, picks)))
