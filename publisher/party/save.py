"""Writes a party file: either a new one, or the GM's own with everything that was rolled since put into it."""

from pathlib import Path
from typing import Any

from publisher.engine import given
from publisher.engine.character import Character
from publisher.engine.party import Party, PartySource
from publisher.errors import UserError
from publisher.game.folder import reference_to
from publisher.game.yaml import nodes
from publisher.game.yaml.editor import dump, update_yaml
from publisher.game.yaml.nodes import MapNode, Node, Scalar
from publisher.party.load import game_folder
from publisher.party.migrate import FORMAT
from publisher.party.read_entry import ADJUSTED, OUT_OF_PLAY, PRINTING, SAVED_FROM_PDF, choice_keys
from publisher.party.serialize import key_for, record_of, saved_choices, whole_choice
from publisher.sanitize import one_line

_PREFACE = """\
# Print again with `publish sheet FILE`. Raise a `level:` to grow someone, and add `--save FILE` to keep their gains.
# Change any choice; one that you delete is rolled afresh. Everything else is worked out afresh.
# Give a character `player:`, `loot:` and `notes:` if you like. A new one needs only a name.
# In a list, a thing of your own is {name: …, like: …}. Under `adjusted for:` goes `A reason: some_number +1`.
# For the dead and retired, write `out of play:` and why.
# Leave the lines that start with `saved` alone: they tell what you have changed since.
"""


def write_party(party: Party, folder: Path | None) -> bytes:
    """Returns the file's bytes. `folder` is where it will be saved, if known, so that it can point to the game."""
    if party.source:
        return _updated_file(party, party.source, folder)
    head = {"format": FORMAT, "game": reference_to(party.game.folder, folder), "seed": party.seed}
    entries = "\n".join(dump([_new_entry(party, character)]) for character in party.characters)
    settings = {"options": list(party.options), **({"raw": True} if party.raw else {}), **_event(party)}
    return f"{_PREFACE}{dump(head | settings)}characters:\n\n{entries}".encode()


def sheet_record(party: Party, character: Character) -> bytes:
    """Returns a party file of one character, for their fillable sheet to carry. It names the game only by its id."""
    entry, seed = _new_entry(party, character), character.request.seed
    if party.source and character.adjustments:
        entry[ADJUSTED] = party.source.entries[character.position][ADJUSTED]
    if party.source and (merged := nodes.child_mapping(party.source.entries[character.position], SAVED_FROM_PDF)):
        entry[SAVED_FROM_PDF] = {PRINTING: merged.get(PRINTING, "")}  # so that this printing differs from that one
    entry.pop("seed", None)
    head = {"format": FORMAT, "game": party.game.id, "seed": seed, "options": list(party.options), "raw": party.raw}
    return dump(head | _event(party) | {"characters": [entry]}).encode()


def _event(party: Party) -> dict[str, str]:
    return {"event": party.event} if party.event else {}


def _new_entry(party: Party, character: Character) -> dict[str, Any]:
    choices = {
        key_for(party.plan, name): whole_choice(party.plan, character, name)
        for name in saved_choices(party.plan, character)
    }
    entry = {"name": choices.get("name")} | record_of(party, character) | choices
    entry |= {key: list(character.names[key]) for key in given.FREE_TEXT_KEYS if character.names[key]}
    return {key: value for key, value in entry.items() if value is not None}


def _updated_file(party: Party, source: PartySource, folder: Path | None) -> bytes:
    """Returns the GM's file with only those lines changed whose meaning has changed."""
    root = source.root
    head: dict[str, Any] = {"format": FORMAT}
    if not _leads_to_game(party, root.get("game"), folder):
        head["game"] = reference_to(party.game.folder, folder)
    options = given.free_texts(root["options"]) if root.get("options") else ()
    if added := [option for option in party.options if option not in party.game.find_options(options)]:
        head["options"] = [*options, *added]
    if party.event != one_line(source.head.event):
        head["event"] = party.event
    new_keys = {key: value for key, value in head.items() if key not in root}  # these go at the top
    return update_yaml(source.data, root, new_keys | root | head | {"characters": _updated_characters(party, source)})


def _updated_characters(party: Party, source: PartySource) -> object:
    """Returns what to write under `characters:`, which is a list unless the GM wrote one character with no dash."""
    entries: list[Any] = list(source.entries)
    saved = {character.position for character in party.characters}
    left_unnumbered = [
        position
        for position, entry in enumerate(source.entries)
        if position not in saved and not entry.get("number") and OUT_OF_PLAY not in entry
    ]
    for character in party.characters:
        node = entries[character.position]
        entry = entries[character.position] = _updated_entry(party, character, node)
        # Those with no number count on from the highest, so giving one now would renumber those above.
        if "number" not in node and left_unnumbered and left_unnumbered[0] < character.position:
            del entry["number"]
    if isinstance(characters := source.root["characters"], nodes.ListNode):
        return entries
    if len(entries) > 1:
        raise given.refuse(characters, "To add to them, the characters must be a list.", "Put a dash before this one.")
    return entries[0]


def _leads_to_game(party: Party, name: Node | None, folder: Path | None) -> bool:
    try:
        return bool(isinstance(name, Scalar) and name and folder and game_folder(name, folder) == party.game.folder)
    except UserError:
        return False


def _updated_entry(party: Party, character: Character, node: MapNode) -> dict[str, Any]:
    """Returns a character's entry to save. One who was printed at a lower level is saved at their real level."""
    plan, keys, saved = party.plan, choice_keys(party.plan, node), character.older or character
    record = record_of(party, saved)
    class_change = saved.request.entry and saved.request.entry.class_change
    if character.older and "level" in node and not class_change:
        del record["level"]
    # New keys such as `saved at level` go under the level or the name, where they will be seen.
    after = "level" if "level" in node else keys.get("name")
    entry: dict[str, Any] = {}
    for key, value in node.items():
        entry[key] = value
        if key == after:
            entry |= {key: None for key in record if key not in node}
    entry |= record | {keys[name]: None for name in (class_change.dropped if class_change else ())}
    for name in plan.choices.keys() & keys.keys() - saved.outcomes.keys():
        if node[keys[name]]:  # it applied at an earlier level, and no longer does
            entry[keys[name]] = None
    for name in saved_choices(plan, saved):
        key, old = keys.get(name) or key_for(plan, name), saved.request.given.get(name)
        step, outcomes = plan.choices[name], saved.outcomes[name]
        entry[key] = step.save_all(outcomes) if old is None else step.resave_all(outcomes, old, saved.scope())
    return {key: value for key, value in entry.items() if value is not None}
