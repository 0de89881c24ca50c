"""Applies a game's `class_switch` to a saved character whose class the GM has changed."""

from msgspec import structs

from publisher.engine import given
from publisher.engine.build_character import build_character
from publisher.engine.character import CharacterRequest, ClassChange
from publisher.engine.class_pool import class_pool
from publisher.engine.custom_items import read_items
from publisher.engine.plan import Plan
from publisher.formula.item_finder import name_of
from publisher.game.yaml.nodes import Node, as_node
from publisher.party.serialize import whole_choice


def after_class_switch(plan: Plan, request: CharacterRequest, level: int | None) -> CharacterRequest:
    """Takes off the levels and the choices that a switch costs, if there is one. `level` is what to print them at."""
    game, entry = plan.game, request.entry
    if entry is None or entry.saved_class is None or (rule := plan.class_switch(request.options)) is None:
        return request
    new_class = request.given.get(str(game.recipe.class_step))
    former_classes = _class_names(plan, entry.saved_class)
    if new_class is None or sorted(former_classes) == sorted(_class_names(plan, new_class)):
        return request

    former_level = max(entry.level, entry.saved_level or 0)
    new_level = min(entry.level, max(former_level - rule.costs, game.levels[0]))  # the GM may have lowered it already
    written_level = entry.level if entry.saved_level is None else entry.saved_level
    kept_level = min(written_level, new_level)
    change = ClassChange(former_classes=former_classes, former_level=former_level)
    kept_choices = {name: node for name, node in request.given.items() if name not in rule.resets}

    # Building them in their new class, and younger, shows which choices still apply and how much of each is left.
    trial_entry = structs.replace(entry, level=written_level, class_change=change)
    trial = build_character(plan, structs.replace(request, level=kept_level, given=kept_choices, entry=trial_entry))
    for name in [step.name for step in plan.solo_phase.deciding if step.name in kept_choices]:
        if name not in trial.outcomes:
            del kept_choices[name]
        elif trial.older and name in plan.level_dependent:
            if (shortened := whole_choice(plan, trial, name)) is None:
                del kept_choices[name]
            else:
                kept_choices[name] = as_node(shortened, kept_choices[name].place)

    dropped = {name: node for name, node in request.given.items() if name not in kept_choices}
    entry = structs.replace(
        entry,
        level=new_level,
        saved_level=None if entry.saved_level is None else kept_level,
        owed={} if trial.older else entry.owed,
        class_change=structs.replace(change, dropped=dropped),
    )
    return structs.replace(request, level=new_level if level is None else level, given=kept_choices, entry=entry)


def _class_names(plan: Plan, node: Node) -> tuple[str, ...]:
    """Names the classes as the game does, so that another spelling of one is no switch."""
    pool = class_pool(plan.game)
    return tuple(name_of(given.find_item(plan, text, pool) or str(text)) for text in read_items(node))
