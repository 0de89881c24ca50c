"""Reads a game's folder into a `Game`, with stand-ins for what is broken, so that one run finds every problem."""

import unicodedata
from dataclasses import replace
from functools import partial
from pathlib import Path

from msgspec import structs

from publisher import limits
from publisher.errors import Fault, Problem, Problems
from publisher.formula.context import FormulaContext
from publisher.formula.scope import CONVENTIONS_KEY
from publisher.formula.values import NamedValues
from publisher.game import model
from publisher.game.checks.character_steps import (
    CHARACTER_NAMES,
    check_recipe,
    check_reserved,
    usable_class_switch,
    usable_remarks,
    usable_target_numbers,
)
from publisher.game.checks.names import BATCH_NAMES, PARTY_NAMES, NameCheck
from publisher.game.checks.step_lists import check_growth, check_steps, declared_names
from publisher.game.decks import read_decks, usable_decks
from publisher.game.extras import Extras, gone_names, make_way
from publisher.game.folder import find_game, is_game
from publisher.game.game import BookText, Game, Manuscript
from publisher.game.game_files import GameFiles
from publisher.game.generators import read_generators
from publisher.game.manuscript.book_files import BookFiles, Parse, parse_markdown
from publisher.game.manuscript.sources import ManuscriptSources, find_manuscript, is_manuscript
from publisher.game.model.step_base import expand_steps
from publisher.game.packets import read_packet, read_sheet
from publisher.game.table_shorthand import TableShorthand
from publisher.game.tables.build import TableBuilder
from publisher.game.tables.collect import collect_tables
from publisher.game.themes import theme_of
from publisher.game.typed_values import typed_value
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode, Node, Scalar, child_mapping, mapping, scalar
from publisher.ids import slug
from publisher.locale.conventions import ENGLISH, Conventions, conventions_for
from publisher.sanitize import unhinted
from publisher.work_budget import WorkBudget

DEFAULT_GAME = "ddd"


def locate(name: str | None) -> Path | Manuscript:
    """A shipped game's id or a path; with neither, the current folder's game or else the default."""
    try:
        here = Path.cwd()
        return find_game(name or ("." if is_game(here) else DEFAULT_GAME), here)
    except FileNotFoundError:
        raise Fault("The current folder no longer exists.", "Change to one that does.").at(None) from None
    except Fault as fault:
        if name and not name.startswith(("//", "\\\\")) and (name.lower().endswith(".md") or is_manuscript(Path(name))):
            return Manuscript(find_manuscript([name]))
        raise fault.at(None) from None


def read_game(source: Path | Manuscript, problems: Problems, parse: Parse = parse_markdown) -> Game | None:
    work_budget = WorkBudget(limits.BOOK_WORK)
    if isinstance(source, Manuscript):
        sources: GameFiles = ManuscriptSources(problems, work_budget, source)
    else:
        sources = GameFiles(problems, work_budget)
        sources.open(source)
    folder, here = sources.folders[-1], sources.manifest.place
    conventions = _language(sources.manifest, problems)
    recipe_node = sources.document("character", then="taste") or sources.default("character")
    make_way(sources, recipe_node, child_mapping(sources.manifest, "values"))
    names = frozenset([*_value_names(sources.manifest), *declared_names(recipe_node)])
    formula_context = FormulaContext(conventions, names, has_formulas=isinstance(source, Path))
    book_files = BookFiles(sources, formula_context, parse)
    table_nodes, written, typed_tables = collect_tables(sources, book_files.tables(), conventions)
    book_files.formula_context = formula_context = formula_context._replace(withdrawn=gone_names(sources))
    if isinstance(sources, ManuscriptSources):
        sources.describe(book_files)
        written.update(table_nodes)
    builder = ModelBuilder(problems, work_budget, formula_context)
    manifest = _manifest(sources.manifest, builder)
    theme = builder.build(model.Theme, theme_of(sources))
    theme = theme or builder.build(model.Theme, theme_of(sources, with_changes=False))
    if isinstance(source, Manuscript) and manifest and theme:
        problems.forgive()
    specs = {str(unhinted(name)): builder.build(model.TableSpec, node) for name, node in table_nodes.items()}
    maker = TableBuilder(specs, problems, work_budget, formula_context, written, typed_tables)
    table_shorthand = TableShorthand(maker.tables, conventions)
    builder = ModelBuilder(problems, work_budget, formula_context._replace(has_formulas=True))
    recipe = builder.build(model.Recipe, recipe_node)
    has_steps = recipe is not None and not sources.unreadable & {"character", "taste"}
    recipe = recipe or model.Recipe(place=here, steps=())
    recipe = structs.replace(recipe, steps=expand_steps(recipe.steps, builder.formula_context))
    if len(recipe.steps) > limits.STEPS:
        raise Fault(f"There are more than {limits.STEPS} steps.", "Move facts into tables.").at(recipe.place)
    generators_node = sources.document("generators") or mapping({}, here)
    packet = read_packet(sources, builder, conventions)
    sheet = read_sheet(sources, builder, table_shorthand, packet)
    decks = read_decks(sources.document("decks", spell_out=table_shorthand.spelt_out), builder)
    if not (manifest and theme and packet):
        return None

    extras = Extras(sources, maker.tables)
    own_words = {key: text for key, text in packet.words.items() if text.text != conventions.words.get(key)}
    conventions = conventions.with_words({key: text.plain_words for key, text in own_words.items()})
    levels = manifest.levels or model.Levels(place=manifest.place)
    if levels.lowest > levels.highest:
        problems.append(Problem(levels.place, "The lowest level is above the highest.", "Raise `highest`."))
    book = manifest.book or model.BookSettings(place=manifest.place)
    own_id = manifest.id or unicodedata.normalize("NFC", folder.name)
    game = Game(
        id=slug(own_id).replace("_", "-")[:60].strip("./\\") or "game",
        title=manifest.title.plain_words,
        folders=tuple(sources.folders),
        files=tuple(sources.files),
        manifest=manifest,
        formula_context=formula_context,
        conventions=conventions,
        levels=range(levels.lowest, levels.highest + 1),
        level_word=levels.called
        if "called" in child_mapping(sources.manifest, "levels")
        else conventions.words["level"],
        values=_values(manifest.values, problems, work_budget, conventions),
        tables=maker.tables,
        recipe=recipe,
        sheet=sheet or model.Sheet(place=here, panels=()),
        packet=packet,
        decks=decks,
        theme=theme,
        book=book,
        book_values=_values(book.values, problems, work_budget, conventions),
        read_book=partial(_read_book, book_files, table_shorthand, extras),
        shapes={},
        manuscript=source if isinstance(source, Manuscript) else None,
    )
    # Where a file could not be read, any name might have been in it.
    tables = None if "tables" in sources.unreadable else NamedValues(dict.fromkeys(specs) | maker.tables)
    check = NameCheck(problems, game.tables, folder)
    thing_check = NameCheck(problems, game.tables, folder)
    shapes = game.names() | {"tables": tables}
    del shapes[CONVENTIONS_KEY]
    check.model(manifest, shapes)
    generators, generator_shapes = read_generators(generators_node, builder, thing_check, shapes)
    if has_steps:
        declared = declared_names(recipe_node)
        of_the_party = [name for name in PARTY_NAMES if name not in shapes and name not in declared]
        of_the_batch = [name for name in BATCH_NAMES if name not in shapes and name not in declared]
        known = shapes | dict.fromkeys([*CHARACTER_NAMES, *of_the_party, *of_the_batch])
        recipe = structs.replace(recipe, steps=extras.steps(recipe.steps, known))
        recipe = structs.replace(
            recipe,
            class_switch=usable_class_switch(game, recipe, shapes, check),
            target_numbers=usable_target_numbers(game, recipe, problems),
        )
        known = check.steps(recipe.steps, known, declared)
        shapes = {name: shape for name, shape in known.items() if name not in of_the_party}
        check_recipe(recipe, shapes, problems)
        check_steps(recipe.steps, shapes, generator_shapes, problems, has_a_party=True)
        problems.extend(check_growth(recipe.steps))
        check_reserved(manifest, recipe, problems)
        recipe = structs.replace(recipe, remarks=usable_remarks(game, shapes))
        for formula in recipe.export.values():
            check.formula(formula, shapes)
        game = replace(game, sheet=extras.printed(game.sheet, shapes), packet=extras.printed(packet, shapes))
        for part in (*recipe.remarks, game.sheet, game.packet):
            check.model(part, shapes)
        decks = usable_decks(game, shapes, generator_shapes, check)
        of_things = {name: None for known in generator_shapes.values() for name in known}
        in_a_cell = of_things | shapes | game.book_values | {"it": None}
        for text in maker.texts:
            check.formula(text, in_a_cell)
    formulas = (*check.formulas, *thing_check.formulas)
    used = {slug(one[1]) for formula in formulas for one in formula.references if one[0] == "tables" and one[1:]}
    for name in sorted(used & written):
        problems.insist(game.tables[name].faults)
    return replace(
        game,
        recipe=recipe,
        decks=decks,
        shapes=shapes,
        formulas=tuple(check.formulas),
        generators=generators,
        generator_shapes=generator_shapes,
        generator_formulas=tuple(thing_check.formulas),
    )


def _manifest(node: MapNode, builder: ModelBuilder) -> model.Manifest | None:
    """An empty title stands in for a missing one, so that the rest of the game can be checked."""
    if manifest := builder.build(model.Manifest, node):
        return manifest
    untitled = mapping(node | {scalar("title", node.place): scalar("", node.place)}, node.place)
    return ModelBuilder(Problems(), builder.work_budget, builder.formula_context).build(model.Manifest, untitled)


def _language(manifest: MapNode, problems: Problems) -> Conventions:
    """English stands in for one that is refused, so that the rest of the game can be checked."""
    tag = manifest.get("language")
    if not (isinstance(tag, Scalar) and tag):
        return ENGLISH
    try:
        return conventions_for(tag)
    except Fault as fault:
        problems.append(fault.problem(tag.place))
        return ENGLISH


def _read_book(files: BookFiles, table_shorthand: TableShorthand, extras: Extras, game: Game) -> BookText:
    problems = files.problems
    builder = ModelBuilder(problems, files.sources.work_budget, game.formula_context)
    check = NameCheck(problems, game.tables, game.folder)
    nodes = files.chapters(table_shorthand)
    chapters = tuple(filter(None, [builder.build(model.Chapter, node) for node in nodes]))
    chapters = tuple(extras.printed(chapter, game.book_shapes) for chapter in chapters)
    for chapter in chapters:
        check.model(chapter, game.book_shapes)
    if game.is_manuscript and chapters:
        problems.forgive()
    return BookText(
        chapters=chapters,
        files=tuple(files.sources.files),
        removed_sections=frozenset(files.removed_sections),
        problems=tuple(problems),
        warnings=tuple(problems.warnings),
        parsed=files.parsed,
        bare=() if problems else extras.bare(chapters, nodes),
    )


def _value_names(manifest: MapNode) -> list[str]:
    return [*child_mapping(manifest, "values"), *child_mapping(child_mapping(manifest, "book"), "values")]


def _values(
    nodes: dict[model.Name, Node], problems: Problems, work_budget: WorkBudget, conventions: Conventions
) -> NamedValues:
    values = NamedValues()
    for name, node in nodes.items():
        try:
            values[name] = typed_value(node, work_budget, conventions)
        except Fault as fault:
            values[name] = None
            problems.append(fault.problem(node.place))
    return values
