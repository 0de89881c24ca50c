"""Applies a game's `class_switch` to a saved character whose class the GM has changed."""

from msgspec import structs

from publisher.engine import given
from publisher.engine.build_character import build_character
from publisher.engine.character import CharacterRequest, ClassChange
from publisher.engine.class_pool import class_pool
from publisher.engine.custom_items import read_items
from publisher.engine.plan import Plan
from publisher.engine.saved_values import as_node
from publisher.formula.item_finder import name_of
from publisher.game.yaml.nodes import Node
from publisher.party.serialize import whole_choice


def after_class_switch(plan: Plan, order: CharacterRequest, level: int | None) -> CharacterRequest:
    """Takes off the levels and the choices that a switch costs, if there is one. `level` is what to print them at."""
    game, entry = plan.game, order.entry
    if entry is None or entry.saved_class is None or (rule := plan.class_switch(order.options)) is None:
        return order
    new_class = order.given.get(str(game.recipe.class_step))
    former = _class_names(plan, entry.saved_class)
    if new_class is None or sorted(former) == sorted(_class_names(plan, new_class)):
        return order

    former_level = max(entry.level, entry.saved_level or 0)
    new_level = min(entry.level, max(former_level - rule.costs, game.levels[0]))  # the GM may have lowered it already
    written_level = entry.level if entry.saved_level is None else entry.saved_level
    kept_level = min(written_level, new_level)
    change = ClassChange(former_classes=former, former_level=former_level)
    kept = {name: node for name, node in order.given.items() if name not in rule.resets}

    # Making them in their new class, and younger, shows which choices still apply and how much of each is left.
    trial_entry = structs.replace(entry, level=written_level, class_change=change)
    trial = build_character(plan, structs.replace(order, level=kept_level, given=kept, entry=trial_entry))
    for name in [step.name for step in plan.solo_phase.deciding if step.name in kept]:
        if name not in trial.outcomes:
            del kept[name]
        elif trial.older and name in plan.level_dependent:
            if (shortened := whole_choice(plan, trial, name)) is None:
                del kept[name]
            else:
                kept[name] = as_node(shortened, kept[name].place)

    entry = structs.replace(
        entry,
        level=new_level,
        saved_level=None if entry.saved_level is None else kept_level,
        owed={} if trial.older else entry.owed,
        class_change=structs.replace(change, dropped={key: order.given[key] for key in order.given if key not in kept}),
    )
    return structs.replace(order, level=new_level if level is None else level, given=kept, entry=entry)


def _class_names(plan: Plan, node: Node) -> tuple[str, ...]:
    """Names the classes as the game does, so that another spelling of one is no switch."""
    pool = class_pool(plan.game)
    return tuple(name_of(given.find_item(plan, text, pool) or str(text)) for text in read_items(node))
