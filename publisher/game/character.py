"""Checks a game's character steps together with all that prints a character: the sheet, packet and decks."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from publisher.formula.expression import Formula
from publisher.game.checks.character_steps import (
    CHARACTER_NAMES,
    check_recipe,
    check_reserved,
    usable_class_switch,
    usable_target_numbers,
)
from publisher.game.checks.names import BATCH_NAMES, PARTY_NAMES, NameCheck
from publisher.game.checks.step_lists import check_growth, check_steps
from publisher.game.decks import check_decks
from publisher.game.game import Game
from publisher.game.omissions import Omissions
from publisher.game.omitted_steps import working_steps


def with_characters_checked(
    game: Game, declared_names: list[str], cell_texts: Sequence[Formula], check: NameCheck, omissions: Omissions
) -> Game:
    """Checks every formula that can say a character's names. Returns the game with those names in its `shapes`.

    `declared_names` are those of all the steps, broken ones too. `cell_texts` are the table cells with formulas.
    """
    problems, recipe = check.problems, game.recipe
    free_names = {*PARTY_NAMES, *BATCH_NAMES} - game.shapes.keys() - set(declared_names)
    known = game.shapes | dict.fromkeys(
        [*CHARACTER_NAMES, *(name for name in (*PARTY_NAMES, *BATCH_NAMES) if name in free_names)]
    )
    readers = (game.sheet, game.packet, game.decks, *cell_texts)
    steps, optional_steps = working_steps(recipe, known, omissions, readers, game.optional_steps)
    recipe = structs.replace(recipe, steps=steps)
    class_switch = usable_class_switch(game, recipe, check, omissions)
    target_numbers = usable_target_numbers(game, recipe, problems)

    known = check.steps(steps, known, declared_names)
    # Only steps can see the rest of the party.
    shapes = {name: shape for name, shape in known.items() if not (name in PARTY_NAMES and name in free_names)}
    check_recipe(recipe, shapes, problems)
    check_steps(steps, shapes, game.generator_shapes, problems, has_a_party=True)
    problems.extend(check_growth(steps))
    check_reserved(game.manifest, recipe, problems)

    recipe = structs.replace(
        recipe,
        class_switch=class_switch,
        target_numbers=target_numbers,
        remarks=omissions.working_parts(recipe.remarks, shapes),
        export=omissions.working_exports(recipe.export, shapes),
    )
    sheet, packet = omissions.trimmed(game.sheet, shapes), omissions.trimmed(game.packet, shapes)
    game = replace(game, recipe=recipe, sheet=sheet, packet=packet, shapes=shapes, optional_steps=optional_steps)
    for formula in recipe.export.values():
        check.formula(formula, shapes)
    for printed in (*recipe.remarks, sheet, packet):
        check.model(printed, shapes)
    decks = check_decks(game, check, omissions)

    generator_names = {name: None for names in game.generator_shapes.values() for name in names}
    known_in_a_cell = generator_names | shapes | game.book_values | {"it": None}
    for text in cell_texts:
        check.formula(text, known_in_a_cell)
    return replace(game, decks=decks)
