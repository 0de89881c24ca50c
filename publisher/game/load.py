"""Loads a game's folder or a manuscript into a `Game`. A stand-in replaces what is broken, so one run finds it all."""

import unicodedata
from dataclasses import replace
from functools import partial
from pathlib import Path

from publisher import limits
from publisher.errors import Fault, Problem, Problems
from publisher.formula.context import FormulaContext
from publisher.formula.scope import CONVENTIONS_KEY
from publisher.formula.values import NamedValues
from publisher.game import model
from publisher.game.book import read_book
from publisher.game.character import with_characters_checked
from publisher.game.checks.names import NameCheck
from publisher.game.checks.step_lists import declared_names
from publisher.game.decks import read_decks
from publisher.game.folder import find_game, is_game
from publisher.game.game import Game, Manuscript
from publisher.game.game_files import GameFiles
from publisher.game.generators import read_generators, with_steps_expanded
from publisher.game.manuscript.book_files import BookFiles, Parse, parse_markdown
from publisher.game.manuscript.sources import ManuscriptSources, find_manuscript, is_manuscript
from publisher.game.omissions import Omissions
from publisher.game.packet import read_packet
from publisher.game.sheet import read_sheet
from publisher.game.table_shorthand import TableShorthand
from publisher.game.tables.collect import collect_tables
from publisher.game.tables.loader import TableLoader
from publisher.game.themes import read_theme
from publisher.game.typed_values import typed_value
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode, Node, Scalar, child_mapping, with_keys
from publisher.ids import slug
from publisher.locale.conventions import ENGLISH, Conventions, conventions_for
from publisher.media.file_types import OTHER_WORD_PROCESSOR_SUFFIXES, WORD_SUFFIX
from publisher.work_budget import WorkBudget

DEFAULT_GAME = "ddd"
_LONGEST_ID = 60


def locate(name: str | None) -> Path | Manuscript:
    """Finds a shipped game by its id, or else a path. With no name, it is the current folder's game or the default."""
    try:
        here = Path.cwd()
        return find_game(name or ("." if is_game(here) else DEFAULT_GAME), here)
    except FileNotFoundError:
        raise Fault("The current folder no longer exists.", "Change to one that does.").at(None) from None
    except Fault as fault:
        is_a_document = bool(name) and str(name).lower().endswith((".md", WORD_SUFFIX, *OTHER_WORD_PROCESSOR_SUFFIXES))
        if name and not name.startswith(("//", "\\\\")) and (is_a_document or is_manuscript(Path(name))):
            return Manuscript(find_manuscript([name]))
        raise fault.at(None) from None


def read_game(source: Path | Manuscript, problems: Problems, parse: Parse = parse_markdown) -> Game | None:
    """Reads and checks all of a game but its book, and adds its mistakes to `problems`.

    It returns None only if too little is left to make a `Game` of.
    """
    work_budget = WorkBudget(limits.BOOK_WORK)
    if isinstance(source, Manuscript):
        files: GameFiles = ManuscriptSources(problems, work_budget, source)
    else:
        files = GameFiles(problems, work_budget)
        files.manifest = files.read_manifest(source)
    conventions = _conventions(files.manifest, problems)
    recipe_node = files.character_document()
    names = frozenset([*_value_names(files.manifest), *declared_names(recipe_node)])
    formula_context = FormulaContext(conventions, names, has_formulas=isinstance(source, Path))

    book_files, builder = BookFiles(files, formula_context, parse), ModelBuilder(problems, work_budget, formula_context)
    if isinstance(files, ManuscriptSources):
        files.choose_theme(book_files)
    if theme := read_theme(files, builder):
        book_files.own_boxes = frozenset(theme.boxes)
    collected = collect_tables(files, book_files.tables(), conventions)
    table_nodes, tables_in_book = files.migration.finish("tables", collected.nodes), collected.in_book
    recipe_node = files.migration.finish("character", recipe_node)
    if isinstance(files, ManuscriptSources):
        files.describe(book_files)
        tables_in_book.update(table_nodes)

    manifest = _build_manifest(files.migration.finish("game", files.manifest), builder)
    if isinstance(source, Manuscript) and manifest and theme:
        problems.extend(book_files.problems)  # of files that cannot be read, and that may have held tables
        if book_files.markdown_files:
            problems.demote_to_warnings()
    table_loader = TableLoader(collected, book_files, builder)
    cell_templates, tables = table_loader.build_declared(table_nodes, tables_in_book), table_loader.tables
    shorthand = TableShorthand(tables, conventions)

    # Even a manuscript has formulas in the templates that stand in for these files.
    builder = ModelBuilder(problems, work_budget, formula_context._replace(has_formulas=True))
    if recipe := builder.build(model.Recipe, recipe_node):
        recipe = with_steps_expanded(recipe, builder.formula_context)
    generators_node = files.document("generators")
    packet = read_packet(files, builder, conventions)
    sheet = read_sheet(files, builder, shorthand, packet)
    decks = read_decks(files.document("decks", expand=shorthand.expand), builder)
    if not (manifest and theme and packet):
        return None

    conventions = _with_packet_words(conventions, packet)
    levels = manifest.levels or model.Levels(place=manifest.place)
    if levels.lowest > levels.highest:
        problems.append(Problem(levels.place, "The lowest level is above the highest.", "Raise `highest`."))
    names_its_levels = "called" in child_mapping(files.manifest, "levels")
    book = manifest.book or model.BookSettings(place=manifest.place)
    game = Game(
        id=_game_id(manifest, files.folders[-1]),
        title=manifest.title.plain_words,
        folders=tuple(files.folders),
        files=tuple(files.files),
        manifest=manifest,
        formula_context=formula_context,
        conventions=conventions,
        levels=range(levels.lowest, levels.highest + 1),
        level_word=levels.called if names_its_levels else conventions.words["level"],
        values=_typed_values(manifest.values, builder, conventions),
        tables=tables,
        recipe=recipe or model.Recipe(place=files.manifest.place, steps=()),
        sheet=sheet or model.Sheet(place=files.manifest.place, panels=()),
        packet=packet,
        decks=decks,
        theme=theme,
        book=book,
        book_values=_typed_values(book.values, builder, conventions),
        read_book=partial(read_book, book_files, shorthand),
        shapes={},
        optional_steps=frozenset(files.migration.optional_places),
        manuscript=source if isinstance(source, Manuscript) else None,
    )

    # Where a file could not be read, any table might have been in it.
    table_shapes = None if "tables" in files.unreadable else table_loader.shapes()
    shapes = game.names() | {"tables": table_shapes}
    del shapes[CONVENTIONS_KEY]
    check = NameCheck(problems, tables, game.folder)
    check.model(manifest, shapes)
    omissions = Omissions(game.folders, tables, problems)
    game = read_generators(replace(game, shapes=shapes), generators_node, builder, omissions)
    if recipe and not files.unreadable & {"character", "taste"}:
        game = with_characters_checked(game, declared_names(recipe_node), cell_templates, check, omissions)
    game = replace(game, formulas=tuple(check.formulas))
    table_loader.check_tables_in_use(_tables_in_use(game), problems)
    return replace(game, notes=tuple(problems.notes))


def _conventions(manifest: MapNode, problems: Problems) -> Conventions:
    """Returns the conventions of the game's language. English stands in for a language that is refused."""
    tag = manifest.get("language")
    if not (isinstance(tag, Scalar) and tag):
        return ENGLISH
    try:
        return conventions_for(tag)
    except Fault as fault:
        problems.append(fault.problem(tag.place))
        return ENGLISH


def _with_packet_words(conventions: Conventions, packet: model.Packet) -> Conventions:
    """Returns the conventions with the program's own words as the game's packet.yaml changes them."""
    changed = {key: text for key, text in packet.words.items() if text.text != conventions.words.get(key)}
    return conventions.with_words({key: text.plain_words for key, text in changed.items()})


def _build_manifest(node: MapNode, builder: ModelBuilder) -> model.Manifest | None:
    """Builds game.yaml's model. An empty title stands in for a missing one, so that the rest can be checked."""
    if manifest := builder.build(model.Manifest, node):
        return manifest
    untitled = with_keys(node, {"title": ""})
    return ModelBuilder(Problems(), builder.work_budget, builder.formula_context).build(model.Manifest, untitled)


def _game_id(manifest: model.Manifest, folder: Path) -> str:
    """Returns an id that is safe to start file names with."""
    name = manifest.id or unicodedata.normalize("NFC", folder.name)
    return slug(name).replace("_", "-")[:_LONGEST_ID].strip("./\\") or "game"


def _value_names(manifest: MapNode) -> list[str]:
    return [*child_mapping(manifest, "values"), *child_mapping(child_mapping(manifest, "book"), "values")]


def _typed_values(nodes: dict[model.Name, Node], builder: ModelBuilder, conventions: Conventions) -> NamedValues:
    values = NamedValues()
    for name, node in nodes.items():
        try:
            values[name] = typed_value(node, builder.work_budget, conventions)
        except Fault as fault:
            values[name] = None
            builder.problems.append(fault.problem(node.place))
    return values


def _tables_in_use(game: Game) -> set[str]:
    """Returns the names of the tables that formulas outside the book refer to."""
    paths = (path for formula in (*game.formulas, *game.generator_formulas) for path in formula.references)
    return {slug(path[1]) for path in paths if path[0] == "tables" and len(path) > 1}
